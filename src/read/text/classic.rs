//! The quick way through the lines of a large 9×9 collection.
//!
//! What it does not take goes the general way, which gives the same answers.

use super::setting::Setting;
use super::{jigsaw, name};
use crate::grid::Grid;
use crate::puzzle::Puzzle;
use crate::puzzle::record::{Record, TextForm};
use crate::read::scan::find::WIDEST_ROW;
use crate::read::{Context, decode, review};

/// Queues the puzzle that starts `line`, and says whether there is one. A record is large, so it
/// is built once, on its way into the queue.
#[inline(always)]
pub(super) fn push(number: u64, line: &[u8], context: &mut Context) -> bool {
    let Some((cells, notes)) = cells_and_notes(line) else { return false };
    let Some(numbers) = numbers(cells) else { return false };
    let box_guessed = context.hints.shape.is_none();
    let puzzle = Grid::classic(&numbers).into();
    context.push(Ok(Record { box_guessed, ..Record::new(puzzle, number, TextForm::OneLine) }));
    if !notes.is_empty() {
        return annotate_last(notes, line, context);
    }
    true
}

/// How many plain lines `bytes` starts with, and the length of each with its line end. A plain line
/// is 81 digits and dots. A full grid is not plain, since it may be the solution of the line above.
pub(in crate::read) fn plain_lines(bytes: &[u8]) -> (usize, usize) {
    let stride = if bytes.get(81) == Some(&b'\r') { 83 } else { 82 };
    let is_plain = |line: &&[u8]| {
        let (cells, end) = line.split_first_chunk::<81>().expect("a line has 81 cells and its end");
        let (mut highest, mut lowest) = (0, u8::MAX);
        for &cell in cells {
            // A dot becomes 0, a digit its number, and anything else more than 9.
            let number = cell.wrapping_sub(b'0') & u8::from(cell == b'.').wrapping_sub(1);
            (highest, lowest) = (highest.max(number), lowest.min(number));
        }
        matches!(end, b"\n" | b"\r\n") && highest <= 9 && lowest == 0 && !jigsaw::has_labels(cells)
    };
    (bytes.chunks_exact(stride).take_while(is_plain).count(), stride)
}

/// Whether [`push`] would take `line`.
pub(super) fn takes(line: &[u8]) -> bool {
    cells_and_notes(line).is_some_and(|(cells, _)| numbers(cells).is_some())
}

/// The first 81 bytes, and the rest less any solution, if that is plainly no second puzzle.
#[inline(always)]
fn cells_and_notes(line: &[u8]) -> Option<(&[u8; 81], &[u8])> {
    match line.split_first_chunk()? {
        (cells, []) => Some((cells, &[])),
        // Removed candidates follow.
        (_, [b':', b'1'..=b'9', b'1'..=b'9', b'1'..=b'9'])
        | (_, [b':', b'1'..=b'9', b'1'..=b'9', b'1'..=b'9', b' ', ..]) => None,
        (cells, [b' ' | b'\t' | b',' | b';' | b':', notes @ ..]) => {
            let notes = if is_full(cells) { notes } else { without_solution(notes) };
            (notes.len() <= WIDEST_ROW).then_some((cells, notes))
        }
        _ => None,
    }
}

/// Gives the last record its rating and name. If `line` is not text or has a setting, it takes the
/// record back and returns false, so that the line goes the general way.
fn annotate_last(notes: &[u8], line: &[u8], context: &mut Context) -> bool {
    let Some(Ok(record)) = context.entries.back_mut() else { return false };
    record.set_rating(name::rating(notes));
    if !is_figures(notes) {
        let text = decode::text(line, record.line).ok();
        let Some(text) = text.filter(|text| Setting::after_cells(text).is_none()) else {
            context.take_last();
            return false;
        };
        record.set_name(name::after_puzzle(&text[81..]));
        // A name may be unread, and then the solution decides whether the puzzle is answered.
        if let Some(solution) = line[81..].last_chunk().and_then(solution) {
            review::store_solution(&solution, record);
        }
    }
    true
}

/// The puzzle in `cells`, if they are 81 digits and dots.
#[inline]
pub(in crate::read) fn bare_puzzle(cells: &[u8]) -> Option<Puzzle> {
    Some(Grid::classic(&numbers(cells.as_array()?)?).into())
}

/// The record on line `number`, if `cells` are 81 digits and dots.
#[inline]
pub(super) fn record(number: u64, cells: &[u8]) -> Option<Record> {
    Some(Record::new(bare_puzzle(cells)?, number, TextForm::OneLine))
}

/// The record of `cells`, if they are a full grid.
pub(super) fn solution(cells: &[u8; 81]) -> Option<Record> {
    is_full(cells).then(|| record(1, cells))?
}

/// The number in each cell, or 0 for a blank. The loop has no branches, so that it vectorises.
#[inline(always)]
fn numbers(cells: &[u8; 81]) -> Option<[u8; 81]> {
    let mut numbers = [0; 81];
    let mut highest = 0;
    for (number, &cell) in numbers.iter_mut().zip(cells) {
        *number = if cell == b'.' { 0 } else { cell.wrapping_sub(b'0') };
        highest = highest.max(*number);
    }
    (highest <= 9).then_some(numbers)
}

#[inline]
fn is_figures(notes: &[u8]) -> bool {
    let figures = notes.strip_prefix(b"ED=").unwrap_or(notes);
    figures.iter().all(|byte| matches!(byte, b'.'..=b';' | b' ' | b'\t' | b','))
}

#[inline]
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
