//! `count --estimate`: about how many solutions there are.

use std::fmt;

use serde::{Serialize, Serializer};

use super::command::start;
use super::{Command, Costs, Head, Question, Refusal, Report, Status};
use crate::setter::{Amount, Interval};
use crate::solve::Solver;
use crate::write::json::Json;

/// Estimates the number of solutions by sampling, or counts them if that is quick.
///
/// Its seed and its amount of work are fixed, so it always gives the same answer.
#[derive(Clone, Debug, Default)]
pub struct Estimate {
    solver: Solver,
}

impl Estimate {
    /// Estimates with no time limit.
    pub fn new() -> Self {
        Self::default()
    }

    /// Keeps to the time limit of `solver`, and counts with its engine.
    #[must_use]
    pub fn solver(self, solver: Solver) -> Self {
        Self { solver }
    }
}

impl Command for Estimate {
    type Report<'a> = EstimateReport<'a>;

    fn answer<'a>(
        &self,
        question: Question<'a>,
        costs: &mut Costs,
    ) -> Result<EstimateReport<'a>, Refusal> {
        let (mut run, mut found) = (start(&self.solver, question)?, 0);
        let (status, interval) = match Interval::of(&mut run, question.puzzle, &mut found) {
            Ok(interval) => (Status::Counted, interval),
            Err(_) => (Status::Timeout, Interval::at_least(found)),
        };
        costs.add(run);
        Ok(EstimateReport { question, status, found, interval })
    }
}

/// An estimate with a 95% interval. Its status is `Counted` or `Timeout`.
///
/// It prints as `288`, `about 6.671e21 (6.512e21 to 6.834e21)`, `about 4.000e98 (at least 2.000e97)`,
/// `1000+` or `timeout`. A number past the range of an `f64` prints rightly, but is infinite here.
#[derive(Clone, Debug)]
pub struct EstimateReport<'a> {
    question: Question<'a>,
    status: Status,
    found: u64,
    interval: Interval,
}

impl<'a> EstimateReport<'a> {
    /// What was asked.
    pub fn question(&self) -> Question<'a> {
        self.question
    }

    /// The number of solutions, if they were all counted.
    pub fn exact(&self) -> Option<u64> {
        self.interval.exact()
    }

    /// The estimate, unless no sample reached a solution.
    pub fn estimate(&self) -> Option<f64> {
        self.interval.estimate.map(Amount::to_f64)
    }

    /// The lower end of the interval.
    pub fn low(&self) -> f64 {
        self.interval.low.to_f64()
    }

    /// The upper end of the interval, unless too few samples reached a solution to tell.
    pub fn high(&self) -> Option<f64> {
        self.interval.high.map(Amount::to_f64)
    }
}

impl fmt::Display for EstimateReport<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Interval { estimate, low, high } = self.interval;
        match (estimate, high) {
            _ if self.status == Status::Timeout => self.status.fmt(f),
            _ if self.exact().is_some() => low.fmt(f),
            (Some(estimate), Some(high)) => write!(f, "about {estimate} ({low} to {high})"),
            (Some(estimate), None) => write!(f, "about {estimate} (at least {low})"),
            (None, _) => write!(f, "{low}+"),
        }
    }
}

impl Report for EstimateReport<'_> {
    fn status(&self) -> Status {
        self.status
    }
}

impl Serialize for EstimateReport<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Interval { estimate, low, high } = self.interval;
        Head::of(self.question, self.status).serialize_with(serializer, |fields| {
            fields
                .field("count", self.found)
                .field("complete", self.exact().is_some())
                .optional("estimate", estimate.map(Json))
                .field("low", Json(low))
                .optional("high", high.map(Json));
        })
    }
}

/// Most parsers refuse a number past the range of an `f64`, so that is a string.
impl Serialize for Json<Amount> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match (self.0, self.0.to_f64()) {
            (Amount::Counted(count), _) => serializer.serialize_u64(count),
            (_, number) if number.is_finite() => serializer.serialize_f64(number),
            (amount, _) => serializer.collect_str(&amount),
        }
    }
}
