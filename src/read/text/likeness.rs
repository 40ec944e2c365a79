//! Tells the fields that hold puzzles from those that do not, without reading them.

use super::line::{Line, is_gap};
use super::{find, link, split};
use crate::read::Hints;

/// Whether `field` was meant as a puzzle, and is not a name, a date or an id.
pub(in crate::read) fn looks_like_puzzle(field: &str, hints: &Hints) -> bool {
    if field.len() < 7 {
        return false;
    }
    let line = Line::new(1, &field.replace(['\n', '\r', '+'], " "), hints);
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
        || link::is_on(field) && field.contains("S9B")
        || has_cells()
}
