//! Tells the fields that hold puzzles from those that do not, without reading them.

use super::alphabet::{is_blank_cell, number};
use super::line::{TextLine, is_gap};
use super::{find, split};
use crate::read::Hints;

/// Whether `field` was meant as a puzzle, and is not a name, a date or an id.
pub(crate) fn looks_like_puzzle(field: &str, hints: &Hints) -> bool {
    if field.len() < 7 {
        return false;
    }
    let line = TextLine::new(1, &field.replace(['\n', '\r', '+'], " "), hints);
    let words = line.words(line.whole(), |c| is_gap(c) || c == '=');
    let is_small = |word: &[char]| matches!(word.len(), 16 | 36 | 64) || hints.size().is_some();
    let is_puzzle = |word: &[char]| {
        (word.len() > 64 || is_small(word)) && find::is_packed_puzzle(word, false, hints)
    };
    let has_cells = || {
        let cells = split::cells(&line, line.whole(), hints);
        let digits = cells
            .iter()
            .filter(|cell| line[cell].iter().all(|&c| c.is_ascii_digit() || c == '.' || c == '-'));
        let has_hinted_size = hints.size().is_some_and(|size| cells.len() == size * size);
        words.len() >= 4
            && (has_hinted_size || cells.len() > 64 || matches!(words.len(), 16 | 36 | 64))
            && digits.count() * 2 > cells.len()
    };
    words.iter().any(|word| is_puzzle(&line[word]))
        || find::is_rounded(&Vec::from_iter(field.trim().chars()))
        || field.contains("S9B")
        || has_cells()
}

/// Whether a row of `width` cells has as many as a small puzzle.
pub(crate) fn could_be_puzzles(width: usize, hints: &Hints) -> bool {
    hints.size().is_none() && matches!(width, 16 | 36 | 64)
}

/// Whether `rows` of about `width` cells are a small puzzle each, and not the rows of a large grid.
///
/// The rows vote, so that one slip changes nothing. A row of a grid repeats no digit, and a small
/// puzzle has no large one.
pub(crate) fn are_small_puzzles(rows: &[Vec<&[char]>], width: usize) -> bool {
    let too_large = rows.iter().filter(|row| has_large_symbol(row, width.isqrt())).count();
    too_large <= rows.iter().filter(|row| repeats_digit(row)).count()
}

fn has_large_symbol(row: &[&[char]], size: usize) -> bool {
    let has_digits = row.iter().any(|text| number(text).is_some_and(|number| number > 0));
    row.iter().filter(|text| !is_blank_cell(text, size)).any(|&text| match (number(text), text) {
        (Some(number), _) => number > size,
        (None, [letter]) if !has_digits => {
            letter.to_digit(36).is_some_and(|value| value as usize > size + 9)
        }
        _ => true,
    })
}

pub(crate) fn repeats_digit(row: &[&[char]]) -> bool {
    split::has_repeats(row.iter().copied().filter(|text| !is_blank_cell(text, 9)).collect())
}
