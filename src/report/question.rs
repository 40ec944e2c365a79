//! What a command is asked about.

use crate::grid::Symbols;
use crate::puzzle::Puzzle;
use crate::puzzle::record::Record;
use crate::write::words::and_list;

/// A record that is put to a command, with its place in the input.
///
/// A reference to a [`Record`] converts into a question, as the only record of a nameless input.
#[derive(Clone, Copy, Debug)]
pub struct Question<'a> {
    pub(crate) index: u64,
    pub(crate) source: Option<&'a str>,
    pub(crate) record: &'a Record,
    pub(crate) records: RecordCount,
}

/// How many records the whole input holds. A lone puzzle gets more attention than one of many.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RecordCount {
    One,
    /// This is the first record on a pipe, and its answer cannot wait to see whether more come.
    OneSoFar,
    Many,
}

impl<'a> Question<'a> {
    /// The puzzle.
    #[inline]
    pub fn puzzle(&self) -> &'a Puzzle {
        &self.record.puzzle
    }

    /// The record's place among all the records of all the inputs, from 1.
    pub fn index(&self) -> u64 {
        self.index
    }

    /// The name of the input.
    pub fn source(&self) -> Option<&'a str> {
        self.source
    }

    /// The puzzle, with all that its input said of it.
    #[inline]
    pub fn record(&self) -> &'a Record {
        self.record
    }

    /// The symbols in which the puzzle was written, and in which it is answered.
    #[inline]
    pub fn symbols(&self) -> &'a Symbols {
        &self.record.symbols
    }

    pub(crate) fn line(&self) -> Option<u64> {
        Some(self.record.line).filter(|&line| line > 0)
    }

    pub(crate) fn name(&self) -> Option<&'a str> {
        self.record.name()
    }

    /// `the rule windoku`, or `the rules diagonals and different`.
    pub(super) fn rule_names(&self) -> String {
        let mut names = Vec::new();
        for rule in self.puzzle().rules().iter() {
            if !names.contains(&rule.name()) {
                names.push(rule.name());
            }
        }
        format!("the rule{} {}", if names.len() == 1 { "" } else { "s" }, and_list(names))
    }
}

impl<'a> From<&'a Record> for Question<'a> {
    #[inline]
    fn from(record: &'a Record) -> Self {
        Self { index: 1, source: None, record, records: RecordCount::One }
    }
}

/// A [`Question`] that outlives its input.
#[derive(Clone, Debug)]
pub(super) struct OwnedQuestion {
    index: u64,
    source: Option<String>,
    record: Record,
    records: RecordCount,
}

impl OwnedQuestion {
    pub fn new(Question { index, source, record, records }: Question) -> Self {
        Self { index, source: source.map(str::to_owned), record: record.clone(), records }
    }

    #[inline]
    pub fn get(&self) -> Question<'_> {
        let Self { index, ref source, ref record, records } = *self;
        Question { index, source: source.as_deref(), record, records }
    }
}

pub(super) fn puzzles<'a>(questions: &[Question<'a>]) -> Vec<&'a Puzzle> {
    questions.iter().map(Question::puzzle).collect()
}
