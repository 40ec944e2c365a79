//! `candidates`: the digits that some solution has in each cell.

use serde::{Serialize, Serializer};

use super::command::start;
use super::{Command, Costs, Head, Question, Refusal, Report, Status};
use crate::grid::Marks;
use crate::solve::{Solver, TrueCandidates};
use crate::write::json::Json;

/// Finds each cell's true candidates: the digits that some solution has there.
#[derive(Clone, Debug, Default)]
pub struct Candidates {
    solver: Solver,
}

impl Candidates {
    /// Settles every candidate, with no time limit.
    pub fn new() -> Self {
        Self::default()
    }

    /// Keeps to the time limit of `solver`.
    #[must_use]
    pub fn solver(self, solver: Solver) -> Self {
        Self { solver }
    }
}

impl Command for Candidates {
    type Report<'a> = CandidatesReport<'a>;

    fn answer<'a>(
        &self,
        question: Question<'a>,
        costs: &mut Costs,
    ) -> Result<CandidatesReport<'a>, Refusal> {
        let mut run = start(&self.solver, question)?;
        let mut found = TrueCandidates::new(question.puzzle);
        let status = match found.settle(&mut run) {
            Ok(()) if found.has_solution() => Status::Done,
            Ok(()) => Status::NoSolution,
            Err(_) => Status::Timeout,
        };
        costs.add(run);
        Ok(CandidatesReport { question, status, found })
    }
}

/// The true candidates. Its status is `Done`, `NoSolution` or `Timeout`.
#[derive(Clone, Debug)]
pub struct CandidatesReport<'a> {
    question: Question<'a>,
    status: Status,
    found: TrueCandidates<'a>,
}

impl<'a> CandidatesReport<'a> {
    /// What was asked.
    pub fn question(&self) -> Question<'a> {
        self.question
    }

    /// The true candidates. After a timeout, it has those that were not settled too.
    pub fn remaining(&self) -> &Marks {
        self.found.possible()
    }

    /// The candidates that are known to be true. Only after a timeout are they fewer than the
    /// [`remaining`](Self::remaining) ones.
    pub fn confirmed(&self) -> &Marks {
        self.found.seen()
    }

    /// Whether every candidate was settled.
    pub fn is_complete(&self) -> bool {
        self.status != Status::Timeout
    }
}

impl Report for CandidatesReport<'_> {
    fn status(&self) -> Status {
        self.status
    }
}

impl Serialize for CandidatesReport<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Head::of(self.question, self.status).serialize_with(serializer, |fields| {
            fields
                .field("remaining", Json(self.remaining()))
                .field("complete", self.is_complete())
                .optional("confirmed", (!self.is_complete()).then(|| Json(self.confirmed())));
        })
    }
}
