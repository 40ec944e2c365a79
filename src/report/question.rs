//! What a command is asked about.

use super::{RecordCount, Refusal};
use crate::grid::Symbols;
use crate::puzzle::Puzzle;
use crate::puzzle::record::Record;
use crate::write::words::and_list;

/// A puzzle that is put to a command, with its place in the input and what the input said of it.
///
/// A reference to a [`Puzzle`] or to a [`Record`] converts into one, as the only puzzle of an
/// input that has no name.
#[derive(Clone, Copy, Debug)]
pub struct Question<'a> {
    pub(crate) index: u64,
    pub(crate) source: Option<&'a str>,
    pub(crate) puzzle: &'a Puzzle,
    pub(crate) record: Option<&'a Record>,
    pub(crate) symbols: &'a Symbols,
    pub(crate) records: RecordCount,
}

impl<'a> Question<'a> {
    /// The puzzle.
    #[inline]
    pub fn puzzle(&self) -> &'a Puzzle {
        self.puzzle
    }

    /// Its place among all the records of all the inputs, from 1.
    pub fn index(&self) -> u64 {
        self.index
    }

    /// The name of its input.
    pub fn source(&self) -> Option<&'a str> {
        self.source
    }

    /// The record that the puzzle was read from, if it was read.
    #[inline]
    pub fn record(&self) -> Option<&'a Record> {
        self.record
    }

    /// The symbols in which the puzzle was written, and in which it is answered.
    #[inline]
    pub fn symbols(&self) -> &'a Symbols {
        self.symbols
    }

    pub(crate) fn line(&self) -> Option<u64> {
        self.record.map(|record| record.line).filter(|&line| line > 0)
    }

    pub(crate) fn name(&self) -> Option<&'a str> {
        self.record?.name()
    }

    /// Whether the puzzle has a rule that did not come as a hint.
    #[inline]
    pub(crate) fn has_own_rules(&self) -> bool {
        self.record.map_or(!self.puzzle.is_classic(), Record::has_own_rules)
    }

    /// Refuses a puzzle that has rules, and names them. `work` names a command or an option.
    #[inline]
    pub(crate) fn refuse_rules(self, work: &str) -> Result<(), Refusal> {
        if self.puzzle.is_classic() {
            return Ok(());
        }
        let names = rule_names(self.puzzle);
        let cause = format!("{work} works on plain sudoku alone, but this puzzle has {names}");
        Err(Refusal::new(self, cause))
    }

    /// Refuses a puzzle whose pencil marks are part of it. `work` names a command or an option.
    pub(crate) fn refuse_marks(self, work: &str) -> Result<(), Refusal> {
        if self.puzzle.marks().is_none() {
            return Ok(());
        }
        Err(Refusal::new(
            self,
            format_args!("{work} works on givens alone, but pencil marks are part of this puzzle"),
        ))
    }
}

/// `the rule windoku`, or `the rules diagonals and different`.
pub(super) fn rule_names(puzzle: &Puzzle) -> String {
    let mut names = Vec::new();
    for rule in puzzle.rules().iter() {
        if !names.contains(&rule.name()) {
            names.push(rule.name());
        }
    }
    format!("the rule{} {}", if names.len() == 1 { "" } else { "s" }, and_list(names))
}

impl<'a> From<&'a Puzzle> for Question<'a> {
    #[inline]
    fn from(puzzle: &'a Puzzle) -> Self {
        let symbols = &Symbols::NUMBERS;
        Self { index: 1, source: None, puzzle, record: None, symbols, records: RecordCount::One }
    }
}

impl<'a> From<&'a Record> for Question<'a> {
    #[inline]
    fn from(record: &'a Record) -> Self {
        Self { record: Some(record), symbols: &record.symbols, ..Self::from(&record.puzzle) }
    }
}
