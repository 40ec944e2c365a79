//! A record that gets no answer.

use std::error::Error;
use std::fmt::{self, Display};

use serde::{Serialize, Serializer};

use super::head::Head;
use super::question::{OwnedQuestion, Question};
use super::status::Status;
use crate::read::ParseError;
use crate::setter::{GenerateError, Symmetry};
use crate::write::json;

/// Why a record gets no answer: it is not a puzzle, or the command cannot take it.
///
/// A refusal prints as its cause. Its JSON has its [`status`](Self::status).
#[derive(Clone, Debug)]
pub struct Refusal(Box<Refused>);

#[derive(Clone, Debug)]
enum Refused {
    Puzzle { question: OwnedQuestion, cause: String, status: Status },
    Text { index: u64, source: Option<String>, error: ParseError },
}

impl Refusal {
    #[cold]
    pub(crate) fn new(question: Question, cause: impl Display) -> Self {
        Self::with_status(question, cause, Status::Invalid)
    }

    /// The time ran out before it was known whether the record can be answered.
    #[cold]
    pub(super) fn timed_out(question: Question, cause: impl Display) -> Self {
        Self::with_status(question, cause, Status::Timeout)
    }

    fn with_status(question: Question, cause: impl Display, status: Status) -> Self {
        let (question, cause) = (OwnedQuestion::new(question), cause.to_string());
        Self(Box::new(Refused::Puzzle { question, cause, status }))
    }

    /// Refuses text that could not be read as a record.
    #[cold]
    pub(super) fn unreadable(index: u64, source: Option<&str>, error: ParseError) -> Self {
        Self(Box::new(Refused::Text { index, source: source.map(str::to_owned), error }))
    }

    /// Refuses a puzzle that has rules, and names them. `work` names a command or an option.
    #[inline]
    pub(super) fn of_rules(question: Question, work: &str) -> Result<(), Self> {
        if question.puzzle().rules().is_empty() {
            return Ok(());
        }
        let names = question.rule_names();
        let cause = format!("{work} works on plain sudoku alone, but this puzzle has {names}");
        Err(Self::new(question, cause))
    }

    /// Refuses a puzzle whose pencil marks are part of it. `work` names a command or an option.
    pub(super) fn of_marks(question: Question, work: &str) -> Result<(), Self> {
        if question.puzzle().marks().is_none() {
            return Ok(());
        }
        let cause =
            format!("{work} works on givens alone, but pencil marks are part of this puzzle");
        Err(Self::new(question, cause))
    }

    /// Refuses a board whose outline lacks the symmetry that was asked for.
    pub(super) fn of_symmetry(question: Question, asked: Option<Symmetry>) -> Result<(), Self> {
        let shape = question.puzzle().shape();
        match asked.filter(|&symmetry| symmetry != Symmetry::None && !symmetry.fits(shape)) {
            Some(symmetry) => Err(Self::new(question, GenerateError::Outline(symmetry))),
            None => Ok(()),
        }
    }

    /// Refuses any board but one grid with digits from 1. `work` names a command or an option.
    #[inline]
    pub(crate) fn of_board(question: Question, work: &str) -> Result<(), Self> {
        match question.puzzle().shape() {
            shape if shape.is_plain() => Ok(()),
            shape => Err(Self::new(question, format!("{work} cannot take {}", shape.in_words()))),
        }
    }

    /// Refuses digits from 0 in the format `numbers`, where 0 is a blank.
    #[inline]
    pub(crate) fn of_zero_as_blank(question: Question) -> Result<(), Self> {
        match question.puzzle().shape() {
            shape if shape.lowest_value() != 0 => Ok(()),
            shape => Err(Self::new(
                question,
                format!("the format numbers cannot take {}", shape.in_words()),
            )),
        }
    }

    /// `Invalid`, or `Timeout` if the time ran out before it was known whether the answer needs
    /// what was [not read](crate::Record::unread).
    pub fn status(&self) -> Status {
        match *self.0 {
            Refused::Puzzle { status, .. } => status,
            Refused::Text { .. } => Status::Invalid,
        }
    }

    /// The record's place among all the records, from 1.
    pub(super) fn index(&self) -> u64 {
        match &*self.0 {
            Refused::Puzzle { question, .. } => question.get().index,
            Refused::Text { index, .. } => *index,
        }
    }

    /// What was refused, if it is a puzzle.
    pub fn question(&self) -> Option<Question<'_>> {
        let Refused::Puzzle { question, .. } = &*self.0 else { return None };
        Some(question.get())
    }

    /// What is wrong with the text, if it is not a puzzle.
    pub fn parse_error(&self) -> Option<&ParseError> {
        let Refused::Text { error, .. } = &*self.0 else { return None };
        Some(error)
    }

    /// Appends the JSON and a line break, exactly as the program writes them.
    pub fn write_json(&self, out: &mut Vec<u8>) {
        json::write_line(out, self);
    }
}

impl Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &*self.0 {
            Refused::Puzzle { cause, .. } => f.write_str(cause),
            Refused::Text { error, .. } => error.fmt(f),
        }
    }
}

impl Error for Refusal {}

impl Serialize for Refusal {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let head = match &*self.0 {
            Refused::Puzzle { question, .. } => Head::of(question.get(), self.status()),
            Refused::Text { index, source, error } => Head {
                source: source.as_deref(),
                line: Some(error.line()).filter(|&line| line > 0),
                ..Head::bare(*index, Status::Invalid)
            },
        };
        head.serialize_with(serializer, |fields| _ = fields.field("error", self.to_string()))
    }
}
