//! `candidates`: the digits that some solution has in each cell.

use std::num::NonZero;

use serde::{Deserialize, Serializer};

use crate::grid::{Candidate, Cell, Marks};
use crate::report::{Answer, Answering, Context, Findings, Head, Question, Report, Status};
use crate::solve::{CandidateCounts, TrueCandidates};
use crate::write::json::Json;

/// Where the count of a candidate stops, unless a limit is given.
const USUAL_LIMIT: u64 = 1000;

/// Finds each cell's true candidates: the digits that some solution has there.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Candidates {
    /// Also count the solutions that have each candidate
    #[cfg_attr(feature = "cli", arg(long))]
    pub counts: bool,
    /// Count up to N solutions for each candidate [default: 1000, with --counts]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub limit: Option<NonZero<u64>>,
}

impl Answering for Candidates {
    type Findings = Settled;

    fn answer<'a>(&self, question: Question<'a>, context: &mut Context) -> Answer<'a, Settled> {
        context.check_engine(question)?;
        let mut found = TrueCandidates::new(question.puzzle());
        let limit = self.limit.map(NonZero::get).or(self.counts.then_some(USUAL_LIMIT));
        let mut counts = limit.map(|limit| CandidateCounts::new(question.puzzle().shape(), limit));
        let searched = context.search(|run| match &mut counts {
            Some(counts) => counts.settle(run, question.puzzle(), &mut found),
            None => found.settle(run),
        });
        let status = match searched {
            Ok(()) if found.has_solution() => Status::Done,
            Ok(()) => Status::NoSolution,
            Err(_) => Status::Timeout,
        };
        let (remaining, confirmed) = (found.possible().clone(), found.seen().clone());
        Ok(Report::new(question, status, Settled { remaining, confirmed, counts }))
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
    counts: Option<CandidateCounts>,
}

impl CandidatesReport<'_> {
    /// The true candidates. After a timeout, those that were not settled are among them.
    pub fn remaining(&self) -> &Marks {
        &self.remaining
    }

    /// How many solutions have `candidate`, up to the limit, if counts were asked for. After a
    /// timeout it may have more.
    pub fn count(&self, candidate: Candidate) -> Option<u64> {
        Some(self.counts.as_ref()?.of(candidate))
    }

    /// The number at which each count stopped, if counts were asked for.
    pub fn limit(&self) -> Option<u64> {
        self.counts.as_ref().map(CandidateCounts::limit)
    }

    /// For each cell, the counts of its remaining candidates.
    fn count_lists(&self) -> Option<Vec<Vec<u64>>> {
        let counts = self.counts.as_ref()?;
        let list = |cell: Cell| {
            self.remaining[cell]
                .into_iter()
                .map(|digit| counts.of(Candidate { cell, digit }))
                .collect()
        };
        Some(self.remaining.shape().cells().map(list).collect())
    }
}

impl Findings for Settled {
    fn serialize<S: Serializer>(report: &Report<Self>, serializer: S) -> Result<S::Ok, S::Error> {
        let is_complete = report.status() != Status::Timeout;
        Head::of(report.question(), report.status()).serialize_with(serializer, |fields| {
            fields
                .field("remaining", Json(report.remaining()))
                .optional("counts", report.count_lists())
                .optional("limit", report.limit())
                .field("complete", is_complete)
                .optional("confirmed", (!is_complete).then_some(Json(&report.confirmed)));
        })
    }
}
