//! Finds where in the input a field stood, once a parser has unquoted it.

use memchr::memmem;

use super::error::MAX_QUOTED_LINE;
use super::{ParseError, Parsed};
use crate::puzzle::record::{Record, TextForm};

/// A place in the input, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Place {
    pub line: u64,
    pub column: usize,
}

impl Place {
    pub const START: Self = Self { line: 1, column: 1 };
}

/// Part of the input, and a cursor that only moves forward, so that no text is scanned twice.
pub(super) struct Excerpt<'a> {
    text: &'a str,
    offset: usize,
    place: Place,
    /// Whether a field was not found, so that later ones are not looked for.
    is_lost: bool,
    /// How many more errors may quote their line, since each keeps a copy.
    quotes_left: usize,
}

impl<'a> Excerpt<'a> {
    pub fn new(text: &'a str, place: Place) -> Self {
        Self { text, offset: 0, place, is_lost: false, quotes_left: 100 }
    }

    pub fn line(&self) -> u64 {
        self.place.line
    }

    /// Moves on to the byte `offset`.
    pub fn advance(&mut self, offset: usize) {
        let Some(passed) = self.text.get(self.offset..offset) else { return };
        match passed.rfind(['\n', '\r']) {
            Some(last) => {
                let ends = passed.matches(['\n', '\r']).count() - passed.matches("\r\n").count();
                self.place.line += ends as u64;
                self.place.column = passed[last..].chars().count();
            }
            None => self.place.column += passed.chars().count(),
        }
        self.offset = offset;
    }

    /// Moves on to `field`, and says whether it is there as it stands.
    pub fn seek(&mut self, field: &str) -> bool {
        let rest = &self.text.as_bytes()[self.offset..];
        let found = if self.is_lost { None } else { memmem::find(rest, field.as_bytes()) };
        self.advance(self.offset + found.unwrap_or(0));
        self.is_lost = found.is_none();
        found.is_some()
    }

    /// `entry`, which was read from `field`, placed where that stands at or after the cursor.
    pub fn locate(&mut self, field: &str, entry: Parsed) -> Parsed {
        let is_found = self.seek(field);
        if let (Err(error), true) = (&entry, is_found) {
            let above = field.split_inclusive('\n').take(error.line as usize - 1);
            let start = above.map(str::len).sum::<usize>();
            let before = field[start..].chars().take(error.column - 1).map(char::len_utf8);
            self.advance(self.offset + start + before.sum::<usize>());
        }
        self.adopt(entry)
    }

    /// `entry`, which was read from other text, as if it stood at the cursor.
    pub fn adopt(&mut self, entry: Parsed) -> Parsed {
        match entry {
            Ok(record) => Ok(Record { line: self.line(), layout: TextForm::OneLine, ..record }),
            Err(error) => {
                Err(Box::new(ParseError { remedy: error.remedy, ..*self.error(error.cause) }))
            }
        }
    }

    /// The error of a JSON parser that was given the whole excerpt.
    pub fn json_error(&mut self, error: &serde_json::Error) -> Box<ParseError> {
        let above = self.text.split_inclusive('\n').take(error.line().saturating_sub(1));
        let offset = above.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
        self.advance(offset.min(self.text.trim_end().len()));
        // serde_json gives a cause only with its place in the excerpt, which is not that in the file.
        let place = format!(" at line {} column {}", error.line(), error.column());
        self.error(format!("bad JSON: {}", error.to_string().trim_end_matches(&place)))
    }

    /// An error that points at `field` if that comes soon, and else at the cursor, which stays.
    pub fn error_near(&mut self, field: &str, cause: &str) -> Box<ParseError> {
        let (offset, place) = (self.offset, self.place);
        let rest = &self.text.as_bytes()[offset..];
        let found = memmem::find(&rest[..rest.len().min(MAX_QUOTED_LINE)], field.as_bytes());
        self.advance(offset + found.unwrap_or(0));
        let error = self.error(cause);
        (self.offset, self.place) = (offset, place);
        error
    }

    /// An error that points at the cursor.
    pub fn error(&mut self, cause: impl Into<String>) -> Box<ParseError> {
        let Place { line, column } = self.place;
        let mut quoted = String::new();
        if self.quotes_left > 0 && column < MAX_QUOTED_LINE {
            self.quotes_left -= 1;
            let (before, after) = self.text.split_at(self.offset);
            let before = before.rsplit(['\n', '\r']).next().unwrap_or(before);
            let after = after.split(['\n', '\r']).next().unwrap_or(after);
            // The excerpt can start in the middle of a line.
            quoted = format!("{before:>width$}{after}", width = column - 1);
        }
        ParseError::new(line, column, cause, &quoted)
    }
}
