//! Text that should hold exactly one puzzle.

use std::str::FromStr;

use super::{Hints, ParseError, Reader};
use crate::grid::Puzzle;
use crate::record::Record;

/// The one puzzle in `text`, in any form.
pub(crate) fn parse_one(text: &str, hints: &Hints) -> Result<Record, ParseError> {
    let mut reader = Reader::new(text.as_bytes(), hints.clone());
    let mut next = || match reader.next_entry() {
        Ok(entry) => entry.transpose().map_err(|error| *error),
        Err(error) => Err(*ParseError::new(1, 1, error.to_string(), "")),
    };
    let first = next()?.ok_or_else(|| *ParseError::new(1, 1, "no puzzle found", ""))?;
    match next()? {
        None => Ok(first),
        Some(second) => Err(*ParseError::new(second.line, 1, "there is more than one puzzle", "")),
    }
}

/// Reads exactly one puzzle, in any form that the command line reads.
impl FromStr for Puzzle {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        parse_one(text, &Hints::default()).map(|record| record.puzzle)
    }
}

/// Whether an argument that names no file was meant as a puzzle, even a faulty one.
pub(crate) fn looks_like_puzzle(argument: &str) -> bool {
    let length = argument.chars().count();
    let has_extension = argument.rsplit_once('.').is_some_and(|(stem, extension)| {
        (2..=10).contains(&extension.len())
            && extension.bytes().all(|byte| byte.is_ascii_lowercase())
            && stem.matches('.').count() < 4
    });
    let plain = argument.chars().filter(|&c| c.is_numeric() || ".-_*·, |".contains(c)).count();
    let is_path = has_extension || argument.contains(['/', '\\']) && plain * 4 < length * 3;
    argument.contains("://")
        || parse_one(argument, &Hints::default()).is_ok()
        || !is_path && (length >= 12 && plain * 4 >= length * 3 || length > 64)
        || !is_path && length >= 16 && argument.matches('.').count() >= 4
}
