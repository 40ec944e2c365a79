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
