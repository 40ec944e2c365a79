//! What `minimize`, `repair` and `harden` report: a draft, and the puzzle that was made of it.

use serde::{Serialize, Serializer};

use super::{Head, Question, Report, Status};
use crate::grid::Candidate;
use crate::logic::step::Difficulty;
use crate::puzzle::Puzzle;
use crate::setter::{Revision, givens_beyond};
use crate::write::diagnosis;
use crate::write::json::{GridText, Json};

/// What a command sets out to make.
#[derive(Clone, Copy, Debug)]
pub(super) enum Aim {
    Minimal,
    FewestChanges,
    /// With the rating that was reached, if it is known.
    Harder(Option<Difficulty>),
}

/// A puzzle made from a draft, or why there is none. Its status is `Done`, `NoSolution`, `Timeout`
/// or, from [`Minimize`](super::Minimize) and [`Harden`](super::Harden), `Multiple`.
#[derive(Clone, Debug)]
pub struct RevisionReport<'a> {
    question: Question<'a>,
    aim: Aim,
    status: Status,
    result: Option<Puzzle>,
    is_proved: bool,
}

impl<'a> RevisionReport<'a> {
    pub(super) fn new(question: Question<'a>, aim: Aim, made: Result<Revision, Status>) -> Self {
        let is_proved = made.as_ref().is_ok_and(|revision| revision.is_proved);
        let status = match &made {
            Ok(revision) if revision.is_timed_out => Status::Timeout,
            Ok(_) => Status::Done,
            Err(status) => *status,
        };
        let result = made.ok().map(|revision| question.puzzle.with_givens(revision.result));
        Self { question, aim, status, result, is_proved }
    }

    /// What was asked.
    pub fn question(&self) -> Question<'a> {
        self.question
    }

    /// The new puzzle. It has one solution, and the rules of the draft. After a timeout it is the
    /// best so far, if there was any.
    pub fn result(&self) -> Option<&Puzzle> {
        self.result.as_ref()
    }

    /// The givens of the result that the draft does not have.
    pub fn added(&self) -> Vec<Candidate> {
        let Some(result) = self.result() else { return Vec::new() };
        givens_beyond(result.givens(), self.question.puzzle.givens())
    }

    /// The givens of the draft that the result does not have.
    pub fn removed(&self) -> Vec<Candidate> {
        let Some(result) = self.result() else { return Vec::new() };
        givens_beyond(self.question.puzzle.givens(), result.givens())
    }

    /// The changes in words, such as `removed r1c1=4; added r2c3=5`.
    pub fn changes(&self) -> String {
        diagnosis::changes(&self.removed(), &self.added(), self.question.symbols())
    }

    /// The rating of the result, from [`Harden`](super::Harden). After a timeout there is none if
    /// the result is above the range that was asked for.
    pub fn rating(&self) -> Option<Difficulty> {
        match self.aim {
            Aim::Harder(rating) => rating,
            Aim::Minimal | Aim::FewestChanges => None,
        }
    }

    /// Whether the result is proved to be minimal or, for a repair, to take the fewest changes.
    pub fn is_proved(&self) -> bool {
        self.is_proved
    }
}

impl Report for RevisionReport<'_> {
    fn status(&self) -> Status {
        self.status
    }
}

impl Serialize for RevisionReport<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut head = Head::of(self.question, self.status());
        let Some(result) = self.result() else { return head.serialize(serializer) };
        if result.givens() != self.question.puzzle.givens() {
            // The draft's rating would be taken for that of the result.
            head.rating = None;
        }
        head.rating = self.rating().map(f64::from).or(head.rating);
        let claim = match self.aim {
            Aim::Minimal => Some("minimal"),
            Aim::FewestChanges => Some("fewest"),
            Aim::Harder(_) => None,
        };
        head.serialize_with(serializer, |fields| {
            fields
                .field("result", GridText(result.givens(), self.question.symbols()))
                .field("added", Json(&self.added()[..]))
                .field("removed", Json(&self.removed()[..]));
            if let Some(claim) = claim {
                fields.field(claim, self.is_proved);
            }
        })
    }
}
