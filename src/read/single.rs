//! Text that should hold exactly one puzzle.

use std::str::FromStr;

use super::text::bare_puzzle;
use super::{Hints, ParseError, Reader};
use crate::puzzle::Puzzle;
use crate::puzzle::record::{Record, TextForm};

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

/// The record of `text`, if that is 81 digits and dots. To set up a reader takes longer than to
/// solve most such puzzles.
pub(crate) fn bare_record(text: &[u8]) -> Option<Record> {
    Some(Record::new(bare_puzzle(text.trim_ascii_end())?, 1, TextForm::OneLine))
}

/// All the text of `source`, which should hold one record.
#[cfg(feature = "cli")]
pub(crate) fn record_text(source: impl std::io::Read) -> std::io::Result<String> {
    whole_text(source, "one grid")
}

/// All the text of `source`, which may be as long as a record. `what` names it if it is longer.
#[cfg(feature = "cli")]
pub(crate) fn whole_text(source: impl std::io::Read, what: &str) -> std::io::Result<String> {
    use std::io::Read;

    use super::decode::{self, Decoded};
    use crate::base::limits::RECORD_BYTES;

    let mut bytes = Vec::new();
    Decoded::new(source)?.take(RECORD_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > RECORD_BYTES {
        return Err(super::refusal(format!("{what} is at most {} MiB", RECORD_BYTES >> 20)));
    }
    Ok(decode::text(&bytes, 1)?.to_owned())
}

/// Reads exactly one puzzle, in any form that the command line reads.
impl FromStr for Puzzle {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let record = bare_record(text.as_bytes());
        record.map_or_else(|| parse_one(text, &Hints::default()), Ok).map(Record::into_puzzle)
    }
}
