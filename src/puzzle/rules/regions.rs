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

    // Shorter labels come first, so that 9 is before 10.
    let mut order = Vec::from_iter(labels.iter().map(|label| (label.len(), label.as_str())));
    order.cold_sort();
    let regions = Vec::from_iter(order.chunk_by(|one, other| one == other));
    let sizes = Shape::MIN_SIZE..=Shape::MAX_SIZE;
    let size = labels.len().isqrt();
    let are_alike = (2..=Shape::MAX_SIZE).contains(&regions.len())
        && regions.iter().all(|it| it.len() == regions[0].len() && sizes.contains(&it.len()));
    // Regions of unequal sizes are most likely meant for a square grid.
    if !are_alike {
        let count = labels.len();
        let odd = regions.iter().find(|it| it.len() != size);
        return Err(match odd.filter(|_| size * size == count && sizes.contains(&size)) {
            Some(odd) => {
                format!("each region needs {size} cells, but {:?} has {}", odd[0].1, odd.len())
            }
            None => {
                format!("expected a label for each cell, such as 81 for 9x9, but found {count}")
            }
        });
    }
    order.dedup();
    let region = |label: &str| order.partition_point(|&it| it < (label.len(), label)) as i32;
    Ok(labels.iter().map(|label| region(label)).collect())
}

/// The text that [`parse_labels`] reads as `regions`.
pub(super) fn labels(regions: &[i32]) -> String {
    if regions.iter().all(|&region| (region as usize) < LABELS.len()) {
        regions.iter().map(|&region| char::from(LABELS[region as usize])).collect()
    } else {
        Vec::from_iter(regions.iter().map(|region| (region + 1).to_string())).join(" ")
    }
}
