//! `rate`: the difficulty on the scale of Sudoku Explainer.

use serde::{Serialize, Serializer};

use super::command::start;
use super::{Command, Costs, Head, Question, Refusal, Report, Status};
use crate::logic::rate::{Assessment, Rating};
use crate::logic::step::{Difficulty, Technique};
use crate::solve::Solver;

/// What JSON calls the scale of a puzzle with rules.
const EXTENDED_SCALE: &str = "sudoku-explainer-extended";

/// Rates a puzzle that has exactly one solution. For a puzzle with rules, the scale is extended.
#[derive(Clone, Debug, Default)]
pub struct Rate {
    solver: Solver,
}

impl Rate {
    /// Rates each puzzle, however long that takes.
    pub fn new() -> Self {
        Self::default()
    }

    /// Counts the solutions with the engine of `solver`, and keeps to its time limit throughout.
    #[must_use]
    pub fn solver(self, solver: Solver) -> Self {
        Self { solver }
    }
}

impl Command for Rate {
    type Report<'a> = RateReport<'a>;

    fn answer<'a>(
        &self,
        question: Question<'a>,
        costs: &mut Costs,
    ) -> Result<RateReport<'a>, Refusal> {
        let mut run = start(&self.solver, question)?;
        let assessment = Assessment::of(question.puzzle, &mut run);
        costs.add(run);
        Ok(RateReport { question, assessment })
    }
}

/// A rating, or why there is none. Its status is `Rated`, `NoSolution`, `Multiple` or `Timeout`,
/// or `Stuck` if the puzzle needs more than any technique of the scale.
#[derive(Clone, Debug)]
pub struct RateReport<'a> {
    question: Question<'a>,
    assessment: Assessment,
}

impl<'a> RateReport<'a> {
    /// What was asked.
    pub fn question(&self) -> Question<'a> {
        self.question
    }

    /// The rating, if the puzzle has one.
    pub fn rating(&self) -> Option<Rating> {
        let Assessment::Rated(rating) = self.assessment else { return None };
        Some(rating)
    }

    /// If the rating was left unfinished: the difficulty of the hardest step until then.
    pub fn lower_bound(&self) -> Option<Difficulty> {
        match self.assessment {
            Assessment::Stuck(bound) | Assessment::Stopped(_, bound) => bound,
            _ => None,
        }
    }
}

impl Report for RateReport<'_> {
    fn status(&self) -> Status {
        match self.assessment {
            Assessment::Rated(_) => Status::Rated,
            Assessment::Multiple => Status::Multiple,
            Assessment::NoSolution => Status::NoSolution,
            Assessment::Stuck(_) => Status::Stuck,
            Assessment::Stopped(..) => Status::Timeout,
        }
    }
}

impl Serialize for RateReport<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // A rating that the input carried gives way to this one.
        let difficulty = self.rating().map(|rating| rating.difficulty()).or(self.lower_bound());
        let head =
            Head { rating: difficulty.map(f64::from), ..Head::of(self.question, self.status()) };
        head.serialize_with(serializer, |fields| {
            let is_extended = difficulty.is_some() && !self.question.puzzle.is_classic();
            fields.optional("scale", is_extended.then_some(EXTENDED_SCALE));
            if let Some(rating) = self.rating() {
                fields
                    .field("pearl", f64::from(rating.pearl()))
                    .field("diamond", f64::from(rating.diamond()))
                    .field("level", rating.level().name())
                    .optional("hardest", rating.hardest().map(Technique::name));
            }
        })
    }
}
