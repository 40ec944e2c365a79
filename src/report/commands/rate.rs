//! `rate`: the difficulty on the scale of Sudoku Explainer, and in minutes and stars.

use serde::{Deserialize, Serializer};

use crate::logic::rate::{Assessment, Grade, Rating};
use crate::logic::step::{Difficulty, Technique};
use crate::report::{Answer, Answering, Context, Findings, Head, Question, Report, Status};
use crate::solve::Solver;

/// What JSON calls the scale of a puzzle with rules, or on a board that is not one square grid.
const EXTENDED_SCALE: &str = "sudoku-explainer-extended";

/// Rates a puzzle that has exactly one solution. For a puzzle with rules, the scale is extended.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Rate {}

impl Answering for Rate {
    type Findings = Rated;

    fn answer<'a>(&self, question: Question<'a>, context: &mut Context) -> Answer<'a, Rated> {
        context.check_engine(question)?;
        let assessment = context.search(|run| Assessment::of(question.puzzle(), run));
        let status = match assessment {
            Assessment::Rated(_) => Status::Rated,
            Assessment::Multiple => Status::Multiple,
            Assessment::NoSolution => Status::NoSolution,
            Assessment::Stuck(_) => Status::Stuck,
            Assessment::Stopped(..) => Status::Timeout,
        };
        let solver = context.settings.solver.clone();
        Ok(Report::new(question, status, Rated { assessment, solver }))
    }
}

/// A rating, or why there is none. The status is `Rated`, `NoSolution`, `Multiple` or `Timeout`,
/// or `Stuck` if the puzzle needs more than any technique of the scale, or a clue under fog.
pub type RateReport<'a> = Report<'a, Rated>;

/// The findings of [`RateReport`].
#[derive(Clone, Debug)]
pub struct Rated {
    assessment: Assessment,
    /// Finds the solution for a grade, if one is asked for.
    solver: Solver,
}

impl RateReport<'_> {
    /// The rating, if the puzzle has one.
    pub fn rating(&self) -> Option<Rating> {
        let Assessment::Rated(rating) = self.assessment else { return None };
        Some(rating)
    }

    /// The minutes and the stars, if the puzzle has a rating. Each call works them out anew, and
    /// gives none if the settings' timeout or cancellation stops it.
    pub fn grade(&self) -> Option<Grade> {
        let rating = self.rating()?.difficulty();
        Grade::of(self.question().puzzle(), rating, &mut self.solver.start()).ok()
    }

    /// If the rating was left unfinished: the difficulty of the hardest step until then.
    pub fn lower_bound(&self) -> Option<Difficulty> {
        match self.assessment {
            Assessment::Stuck(bound) | Assessment::Stopped(_, bound) => bound,
            _ => None,
        }
    }
}

impl Findings for Rated {
    fn serialize<S: Serializer>(report: &Report<Self>, serializer: S) -> Result<S::Ok, S::Error> {
        // A rating that the input carried gives way to this one.
        let difficulty = report.rating().map(|rating| rating.difficulty()).or(report.lower_bound());
        let head = Head {
            rating: difficulty.map(f64::from),
            ..Head::of(report.question(), report.status())
        };
        head.serialize_with(serializer, |fields| {
            let puzzle = report.question().puzzle();
            let is_sudoku = puzzle.rules().is_empty() && puzzle.shape().is_single_grid();
            let is_extended = difficulty.is_some() && !is_sudoku;
            fields.optional("scale", is_extended.then_some(EXTENDED_SCALE));
            if let Some(rating) = report.rating() {
                fields
                    .field("pearl", f64::from(rating.pearl()))
                    .field("diamond", f64::from(rating.diamond()))
                    .field("level", rating.level().name())
                    .optional("hardest", rating.hardest().map(Technique::name));
            }
            if let Some(grade) = report.grade() {
                fields.field("minutes", grade.minutes()).field("stars", u64::from(grade.stars()));
            }
        })
    }
}
