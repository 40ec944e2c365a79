//! Puzzles in the text of one field of a table, of JSON or of XML.

use super::line::{Line, is_gap};
use super::{Page, classic, find, link, split};
use crate::read::{Context, Entry, Hints, ParseError};

/// All the records in `field`, placed by line and column within it.
pub(in crate::read) fn puzzles(field: &str, context: &mut Context) -> Vec<Entry> {
    context.with_hints(context.hints.clone(), |context| {
        let mut page = Page { is_in_field: true, ..Page::default() };
        for (number, line) in (1..).zip(field.lines()) {
            page.line(number, line, context);
        }
        page.finish(context);
        context.entries.drain(..).collect()
    })
}

/// The one puzzle that `field` should hold.
pub(in crate::read) fn one_puzzle(field: &str, context: &mut Context) -> Entry {
    let cells = field.as_bytes().try_into().ok().filter(|_| context.hints.allow_classic());
    if let Some(mut record) = cells.and_then(|cells| classic::record(1, cells)) {
        record.box_guessed = context.hints.shape.is_none();
        return Ok(record);
    }
    match <[Entry; 1]>::try_from(puzzles(field, context)) {
        Ok([entry]) => entry,
        Err(none) if none.is_empty() => {
            Err(ParseError::new(1, 1, "this field holds no puzzle", ""))
        }
        Err(_) => Err(ParseError::new(1, 1, "this field holds more than one puzzle", "")),
    }
}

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
        words.len() >= 4
            && (cells.len() > 64 || matches!(words.len(), 16 | 36 | 64))
            && digits.count() * 2 > cells.len()
    };
    words.iter().any(|word| is_puzzle(&line[word]))
        || find::is_rounded(&Vec::from_iter(field.trim().chars()))
        || link::is_on(field) && field.contains("S9B")
        || has_cells()
}
