//! What the readers of all formats share.

use std::collections::VecDeque;

use super::error::{ParseError, Warning};
use super::hints::Hints;
use crate::record::Record;

/// A record, good or bad. Either kind gets its line in the output.
pub(crate) type Entry = Result<Record, Box<ParseError>>;

/// The hints for one input, and what has been read from it.
#[derive(Default)]
pub(super) struct Context {
    pub hints: Hints,
    /// The records that are ready.
    pub entries: VecDeque<Entry>,
    /// How many records there have been.
    pub count: u64,
    /// Whether the last record was written on one line.
    pub is_among_lines: bool,
    /// Each kind once, in order.
    pub warnings: Vec<Warning>,
}

impl Context {
    pub fn new(hints: Hints) -> Self {
        Self { hints, ..Self::default() }
    }

    #[inline]
    pub fn push(&mut self, entry: Entry) {
        self.count += 1;
        self.entries.push_back(entry);
    }

    /// What `read` yields under other hints. Its warnings are kept.
    pub fn with_hints<T>(&mut self, hints: Hints, read: impl FnOnce(&mut Self) -> T) -> T {
        let mut inner =
            Self { hints, warnings: std::mem::take(&mut self.warnings), ..Self::default() };
        let result = read(&mut inner);
        self.warnings = inner.warnings;
        result
    }

    pub fn warn(&mut self, warning: Warning) {
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }
}
