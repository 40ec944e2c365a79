//! Decides which lines of dashes or delimiters are rows of blanks, and which are borders.

use super::row::{Border, Row};
use crate::read::Hints;

pub(super) fn is_whole(rows: &[Row], size: usize, hints: &Hints) -> bool {
    needed(rows, size, hints).is_some()
}

/// Which of `rows` make whole grids of `size`, if there is one clear way.
pub(super) fn needed(rows: &[Row], size: usize, hints: &Hints) -> Option<Vec<bool>> {
    if !hints.allow_size(size) {
        return None;
    }
    let fits = |row: &Row| !row.is_filler || row.width() == size;
    let is_whole = |kept: &Vec<bool>| {
        let count = kept.iter().filter(|&&kept| kept).count();
        count > 0
            && count.is_multiple_of(size)
            && rows
                .iter()
                .zip(kept)
                .all(|(row, &kept)| if kept { fits(row) } else { row.is_filler })
    };
    let without_fillers = rows.iter().map(|row| !row.is_filler).collect();
    let with_fillers = rows.iter().map(fits).collect();
    let plain = [without_fillers, with_fillers].into_iter().find(is_whole);
    plain.or_else(|| {
        let is_spreadsheet = rows.iter().any(|row| row.texts().any(<[char]>::is_empty));
        if is_spreadsheet {
            only_window(rows, size).filter(is_whole)
        } else {
            even_bands(rows.len(), size).find(is_whole)
        }
    })
}

/// The `size` adjacent rows of a spreadsheet that hold all its digits, unless blank rows both above
/// and below leave a choice.
fn only_window(rows: &[Row], size: usize) -> Option<Vec<bool>> {
    let first = rows.iter().position(|row| !row.is_filler)?;
    let last = rows.iter().rposition(|row| !row.is_filler)?;
    let start = (last + 1).saturating_sub(size);
    (start == first.min(rows.len().checked_sub(size)?))
        .then(|| (0..rows.len()).map(|at| (start..start + size).contains(&at)).collect())
}

/// Each way to take `count` lines as bands of one height, with or without a border on top.
fn even_bands(count: usize, size: usize) -> impl Iterator<Item = Vec<bool>> {
    let heights = (2..size).filter(move |&height| size.is_multiple_of(height));
    heights.flat_map(move |height| {
        [0, 1].map(|first| (first..first + count).map(|at| at % (height + 1) != 0).collect())
    })
}

/// Drops the rows that are not `kept`. Each counts as a border.
pub(super) fn keep(rows: Vec<Row>, kept: &[bool]) -> Vec<Row> {
    let mut result: Vec<Row> = Vec::with_capacity(rows.len());
    let mut dropped: Option<Row> = None;
    for (mut row, &kept) in rows.into_iter().zip(kept) {
        if let Some(border) = dropped.take() {
            row.above = row.above.max(border.above).max(Border::Light);
            row.follows_text |= border.follows_text;
            row.title = row.title.or(border.title);
        }
        if kept { result.push(row) } else { dropped = Some(row) }
    }
    result
}
