//! The report that every command makes.

use std::ops::Deref;

use serde::{Serialize, Serializer};

use super::question::{OwnedQuestion, Question};
use super::refusal::Refusal;
use super::status::Status;
use crate::write::json;

/// A report on a record, or why there is none.
pub type Answer<'a, T> = Result<Report<'a, T>, Refusal>;

/// What was asked, how the work ended, and the findings `T`, to which the report dereferences. The
/// `Serialize` form is the JSON that the program prints.
///
/// A report owns its data, with one exception. A [`Collection`](super::Collection) lends each
/// report its record, to spare a copy, and [`into_owned`](Self::into_owned) makes that copy.
#[derive(Clone, Debug)]
pub struct Report<'a, T> {
    question: Held<'a>,
    status: Status,
    pub(super) findings: T,
}

#[derive(Clone, Debug)]
enum Held<'a> {
    Lent(Question<'a>),
    Owned(Box<OwnedQuestion>),
}

/// What one command finds out about a record.
pub trait Findings: Sized {
    /// Serializes a whole report.
    fn serialize<S: Serializer>(report: &Report<Self>, serializer: S) -> Result<S::Ok, S::Error>;
}

impl<'a, T> Report<'a, T> {
    #[inline]
    pub(super) fn new(question: Question<'a>, status: Status, findings: T) -> Self {
        Self { question: Held::Lent(question), status, findings }
    }

    /// What was asked.
    #[inline]
    pub fn question(&self) -> Question<'_> {
        match &self.question {
            Held::Lent(question) => *question,
            Held::Owned(question) => question.get(),
        }
    }

    /// How the work ended.
    #[inline]
    pub fn status(&self) -> Status {
        self.status
    }

    /// The report with its own copy of the record.
    pub fn into_owned(self) -> Report<'static, T> {
        let question = match self.question {
            Held::Lent(question) => Box::new(OwnedQuestion::new(question)),
            Held::Owned(question) => question,
        };
        Report { question: Held::Owned(question), status: self.status, findings: self.findings }
    }
}

impl<T: Findings> Report<'_, T> {
    /// Appends the JSON and a line break, exactly as the program writes them.
    pub fn write_json(&self, out: &mut Vec<u8>) {
        json::write_line(out, self);
    }

    /// The JSON, without the line break.
    pub fn to_json(&self) -> String {
        let mut line = Vec::new();
        self.write_json(&mut line);
        line.pop();
        String::from_utf8(line).expect("JSON is UTF-8")
    }
}

impl<T> Deref for Report<'_, T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        &self.findings
    }
}

impl<T: Findings> Serialize for Report<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        T::serialize(self, serializer)
    }
}

/// Appends the JSON line of a report or of a refusal.
pub(super) fn write_json<T: Findings>(answer: Answer<T>, out: &mut Vec<u8>) {
    match answer {
        Ok(report) => report.write_json(out),
        Err(refusal) => refusal.write_json(out),
    }
}
