//! The layout of a jigsaw as text: a label for each cell, row by row.

use crate::base::sort::ColdSort;
use crate::grid::Shape;

/// The labels that are written, while there are enough of them.
const LABELS: &[u8] = b"123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";

/// The region of each cell, from 0, in the order of the labels.
///
/// Each character is a label, so spaces may set the rows apart. But where no word is longer than
/// two characters, each word is a label, so that a large grid can number its regions.
pub(super) fn parse_labels(words: &[&str]) -> Result<Vec<i32>, String> {
    let labels: Vec<String> = if words.iter().all(|word| word.chars().count() <= 2) {
        words.iter().map(|&word| word.to_owned()).collect()
    } else {
        words.concat().chars().map(String::from).collect()
    };
    let size = labels.len().isqrt();
    if size * size != labels.len() || !(Shape::MIN_SIZE..=Shape::MAX_SIZE).contains(&size) {
        let count = labels.len();
        return Err(format!(
            "expected a label for each cell, such as 81 for 9x9, but found {count}"
        ));
    }

    // Shorter labels come first, so that 9 is before 10.
    let mut order = Vec::from_iter(labels.iter().map(|label| (label.len(), label.as_str())));
    order.cold_sort();
    if let Some(cells) = order.chunk_by(|one, other| one == other).find(|it| it.len() != size) {
        let (label, count) = (cells[0].1, cells.len());
        return Err(format!("each region needs {size} cells, but {label:?} has {count}"));
    }
    order.dedup();
    let region = |label: &str| order.partition_point(|&it| it < (label.len(), label)) as i32;
    Ok(labels.iter().map(|label| region(label)).collect())
}

/// The text that [`parse_labels`] reads as `regions`.
pub(super) fn labels(regions: &[i32]) -> String {
    if regions.len().isqrt() <= LABELS.len() {
        regions.iter().map(|&region| char::from(LABELS[region as usize])).collect()
    } else {
        Vec::from_iter(regions.iter().map(|region| (region + 1).to_string())).join(" ")
    }
}
