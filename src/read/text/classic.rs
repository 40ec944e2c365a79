//! The quick way through the lines of a large 9×9 collection.
//!
//! What it does not take goes the general way, which gives the same answers.

use super::find::WIDEST_ROW;
use super::name;
use crate::grid::Grid;
use crate::read::decode;
use crate::record::{Layout, Record};

/// The puzzle that starts `line`, if the rest is plainly no second puzzle.
#[inline]
pub(super) fn line(number: u64, line: &[u8]) -> Option<Record> {
    let (cells, rest) = line.split_first_chunk()?;
    let mut record = record(number, cells)?;
    if let [separator, notes @ ..] = rest {
        if !matches!(separator, b' ' | b'\t' | b',' | b';' | b':') {
            return None;
        }
        let notes = if is_full(cells) { notes } else { without_solution(notes) };
        if notes.len() > WIDEST_ROW {
            return None;
        }
        record.set_rating(name::rating(notes));
        if !is_figures(notes) {
            record.set_name(name::after_puzzle(&decode::to_str(rest)));
        }
    }
    Some(record)
}

/// The puzzle in `cells`, if each is a digit or a dot. It has no branches, so that it vectorises.
#[inline]
pub(super) fn record(number: u64, cells: &[u8; 81]) -> Option<Record> {
    let mut numbers = [0; 81];
    let mut highest = 0;
    for (number, &cell) in numbers.iter_mut().zip(cells) {
        *number = if cell == b'.' { 0 } else { cell.wrapping_sub(b'0') };
        highest = highest.max(*number);
    }
    (highest <= 9).then(|| Record::new(Grid::classic(&numbers).into(), number, Layout::OneLine))
}

fn is_figures(notes: &[u8]) -> bool {
    let figures = notes.strip_prefix(b"ED=").unwrap_or(notes);
    figures.iter().all(|byte| matches!(byte, b'.'..=b';' | b' ' | b'\t' | b','))
}

fn without_solution(notes: &[u8]) -> &[u8] {
    match notes.split_last_chunk() {
        Some((rest, last)) if is_full(last) => rest,
        _ => notes,
    }
}

#[inline]
pub(super) fn is_full(cells: &[u8; 81]) -> bool {
    cells.iter().fold(0, |highest, cell| highest.max(cell.wrapping_sub(b'1'))) < 9
}
