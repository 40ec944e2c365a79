//! A record that gets no answer.

use std::error::Error;
use std::fmt::{self, Display};

use serde::{Serialize, Serializer};

use super::{Head, Question, Report, Status};
use crate::puzzle::Puzzle;
use crate::puzzle::record::Record;
use crate::read::ParseError;

/// Why a record gets no answer: it is not a puzzle, or the command cannot take it.
///
/// It prints as its cause. As a [`Report`], its status is [`Status::Invalid`].
#[derive(Clone, Debug)]
pub struct Refusal(Box<Refused>);

#[derive(Clone, Debug)]
struct Refused {
    index: u64,
    source: Option<String>,
    subject: Subject,
    cause: String,
}

/// A copy of what was refused, so that the error can outlive the question.
#[derive(Clone, Debug)]
enum Subject {
    Puzzle(Puzzle, Option<Record>),
    Text(ParseError),
}

impl Refusal {
    #[cold]
    pub(crate) fn new(question: Question, cause: impl Display) -> Self {
        let subject = Subject::Puzzle(question.puzzle.clone(), question.record.cloned());
        Self::of(question.index, question.source, subject, cause.to_string())
    }

    /// Refuses text that could not be read as a record.
    #[cold]
    pub(crate) fn unreadable(index: u64, source: Option<&str>, error: ParseError) -> Self {
        let cause = error.to_string();
        Self::of(index, source, Subject::Text(error), cause)
    }

    fn of(index: u64, source: Option<&str>, subject: Subject, cause: String) -> Self {
        Self(Box::new(Refused { index, source: source.map(str::to_owned), subject, cause }))
    }

    /// The record's place among all the records of all the inputs, from 1.
    pub fn index(&self) -> u64 {
        self.0.index
    }

    /// What was refused, if it is a puzzle.
    pub fn question(&self) -> Option<Question<'_>> {
        let Subject::Puzzle(puzzle, record) = &self.0.subject else { return None };
        let (index, source) = (self.0.index, self.0.source.as_deref());
        let question = record.as_ref().map_or(puzzle.into(), Question::from);
        Some(Question { index, source, puzzle, ..question })
    }

    /// What is wrong with the text, if it is not a puzzle.
    pub fn parse_error(&self) -> Option<&ParseError> {
        match &self.0.subject {
            Subject::Puzzle(..) => None,
            Subject::Text(error) => Some(error),
        }
    }
}

impl Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.cause)
    }
}

impl Error for Refusal {}

impl Report for Refusal {
    fn status(&self) -> Status {
        Status::Invalid
    }
}

impl Serialize for Refusal {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let head = match self.question() {
            Some(question) => Head::of(question, Status::Invalid),
            None => Head {
                source: self.0.source.as_deref(),
                line: self.parse_error().map(ParseError::line).filter(|&line| line > 0),
                ..Head::bare(self.0.index, Status::Invalid)
            },
        };
        head.serialize_with(serializer, |fields| _ = fields.field("error", &self.0.cause))
    }
}
