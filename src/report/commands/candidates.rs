//! `candidates`: the digits that some solution has in each cell.

use serde::{Deserialize, Serializer};

use crate::grid::Marks;
use crate::report::{Answer, Answering, Context, Findings, Head, Question, Report, Status};
use crate::solve::TrueCandidates;
use crate::write::json::Json;

/// Finds each cell's true candidates: the digits that some solution has there.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Candidates {}

impl Answering for Candidates {
    type Findings = Settled;

    fn answer<'a>(&self, question: Question<'a>, context: &mut Context) -> Answer<'a, Settled> {
        context.check_engine(question)?;
        let mut found = TrueCandidates::new(question.puzzle());
        let status = match context.search(|run| found.settle(run)) {
            Ok(()) if found.has_solution() => Status::Done,
            Ok(()) => Status::NoSolution,
            Err(_) => Status::Timeout,
        };
        let (remaining, confirmed) = (found.possible().clone(), found.seen().clone());
        Ok(Report::new(question, status, Settled { remaining, confirmed }))
    }
}

/// The true candidates. The status is `Done`, `NoSolution` or `Timeout`.
pub type CandidatesReport<'a> = Report<'a, Settled>;

/// The findings of [`CandidatesReport`].
#[derive(Clone, Debug)]
pub struct Settled {
    remaining: Marks,
    /// The candidates that are known to be true. Only after a timeout are they fewer.
    confirmed: Marks,
}

impl CandidatesReport<'_> {
    /// The true candidates. After a timeout, those that were not settled are among them.
    pub fn remaining(&self) -> &Marks {
        &self.remaining
    }
}

impl Findings for Settled {
    fn serialize<S: Serializer>(report: &Report<Self>, serializer: S) -> Result<S::Ok, S::Error> {
        let is_complete = report.status() != Status::Timeout;
        Head::of(report.question(), report.status()).serialize_with(serializer, |fields| {
            fields
                .field("remaining", Json(report.remaining()))
                .field("complete", is_complete)
                .optional("confirmed", (!is_complete).then_some(Json(&report.confirmed)));
        })
    }
}
