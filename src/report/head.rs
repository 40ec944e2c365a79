//! The fields with which the JSON of every record starts.

use serde::Serializer;

use super::question::Question;
use super::status::Status;
use crate::grid::Symbols;
use crate::puzzle::Puzzle;
use crate::puzzle::record::Unread;
use crate::write::json::{Fields, GridText, Json};

/// Where a record stands and how it ended, then the fields from which it can be read back.
#[derive(Clone, Copy)]
pub(crate) struct Head<'a> {
    pub index: u64,
    pub status: Status,
    pub source: Option<&'a str>,
    pub line: Option<u64>,
    pub name: Option<&'a str>,
    /// A bad record has no puzzle.
    pub puzzle: Option<&'a Puzzle>,
    pub symbols: &'a Symbols,
    /// The rating that the input carried.
    pub rating: Option<f64>,
    pub unread: &'a [Unread],
}

impl<'a> Head<'a> {
    pub fn of(question: Question<'a>, status: Status) -> Self {
        Self {
            index: question.index,
            status,
            source: question.source,
            line: question.line(),
            name: question.name(),
            puzzle: Some(question.puzzle()),
            symbols: question.symbols(),
            rating: question.record.rating(),
            unread: question.record.unread(),
        }
    }

    /// A head that says nothing but `index` and `status`.
    pub fn bare(index: u64, status: Status) -> Self {
        let symbols = &Symbols::NUMBERS;
        let (source, line, name, puzzle, rating) = (None, None, None, None, None);
        Self { index, status, source, line, name, puzzle, symbols, rating, unread: &[] }
    }

    /// Serializes an object of these fields, followed by those that `more` adds.
    pub fn serialize_with<S: Serializer>(
        &self,
        serializer: S,
        more: impl FnOnce(&mut Fields<S>),
    ) -> Result<S::Ok, S::Error> {
        Fields::object(serializer, |fields| {
            self.add_place(fields);
            self.add_puzzle(fields);
            more(fields);
        })
    }

    /// Adds `index`, `status`, `source` and `line`.
    pub fn add_place<S: Serializer>(&self, fields: &mut Fields<S>) {
        fields
            .field("index", self.index)
            .field("status", self.status)
            .optional("source", self.source)
            .optional("line", self.line);
    }

    /// Adds the fields from which the puzzle is read back, and its `name` and `rating`.
    pub fn add_puzzle<S: Serializer>(&self, fields: &mut Fields<S>) {
        let Some(puzzle) = self.puzzle else { return };
        let shape = puzzle.shape();
        fields
            .optional("name", self.name)
            .field("box", [shape.box_rows(), shape.box_columns()])
            .optional("layout", shape.layout())
            .optional(
                "digits",
                shape.unusual_digits().map(|it| format!("{}-{}", it.start(), it.end())),
            )
            .optional("symbols", self.symbols.list())
            .field("puzzle", GridText(puzzle.givens(), self.symbols))
            .optional("candidates", puzzle.marks().map(Json))
            .optional("rules", (!puzzle.rules().is_empty()).then(|| Json(puzzle.rules())))
            .optional("unread", (!self.unread.is_empty()).then_some(Json(self.unread)))
            .optional("rating", self.rating);
    }
}
