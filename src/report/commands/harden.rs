//! `harden`: a harder puzzle, reached by moving clues.

use std::ops::RangeInclusive;

use serde::Deserialize;

use super::revision::{Aim, Revised, redrawn, revised};
use crate::logic::step::Difficulty;
use crate::report::{Answer, Answering, Context, Question, Refusal, Report, Status, values};
use crate::setter::{Attempt, Hardened, Hardening, Symmetry, patience};
use crate::solve::Verdict;

/// Changes, moves and drops a few clues at a time, and keeps what makes the puzzle harder. The
/// solution changes too. If the puzzle has no givens, its drawn clues change instead. A puzzle that
/// has pencil marks is refused.
///
/// A range of ratings may never be reached, so without a timeout it has a limit anyway: 20 seconds,
/// and more from 16×16 up. The same draft and seed give the same result within one release.
///
/// ```
/// use xsolve::report::{Command, Harden};
/// use xsolve::{Level, Puzzle};
///
/// let easy: Puzzle =
///     "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79".parse()?;
/// let report = Harden { rating: Some(Level::Hard.ratings()), ..Harden::new() }.report(&easy)?;
/// assert!(report.rating().is_some_and(|rating| Level::Hard.ratings().contains(&rating)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Harden {
    /// The rating to reach, such as 8-, 3-4.5 or expert [default: the highest in a few seconds]
    #[cfg_attr(feature = "cli", arg(long, value_name = "LOW-HIGH"))]
    #[cfg_attr(feature = "cli", arg(value_parser = values::parse_rating))]
    #[cfg_attr(feature = "cli", arg(long_help = values::RATING_HELP, allow_hyphen_values = true))]
    #[serde(deserialize_with = "values::rating")]
    pub rating: Option<RangeInclusive<Difficulty>>,
    /// The symmetry of the pattern of clues [default: whatever the puzzle has]
    #[cfg_attr(feature = "cli", arg(long, value_name = "S"))]
    #[cfg_attr(feature = "cli", arg(value_parser = values::symmetry_choice()))]
    #[serde(deserialize_with = "values::symmetry")]
    pub symmetry: Option<Symmetry>,
    /// Another seed gives another result
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", default_value_t = 0))]
    pub seed: u64,
}

impl Answering for Harden {
    type Findings = Revised;

    fn answer<'a>(&self, question: Question<'a>, context: &mut Context) -> Answer<'a, Revised> {
        Refusal::of_marks(question, "harden")?;
        Refusal::of_symmetry(question, self.symmetry)?;
        let Self { rating, symmetry, seed } = self.clone();
        let best_so_far = context.settings.best_so_far.clone();
        let limit = rating.as_ref().map(|_| patience(question.puzzle().shape()));
        let mut run = context.settings.solver.start_or_time(limit);
        let hardened =
            Hardening { rating, symmetry, seed, best_so_far }.apply(&mut run, question.puzzle());
        context.add(run);
        let report = |Attempt { puzzle, distance }, status| {
            Report::new(question, status, redrawn(question, Aim::Rated(distance.rating()), puzzle))
        };
        let failure = |status| revised(question, Aim::Rated(None), Err(status));
        Ok(match hardened {
            Hardened::Done(attempt) => report(attempt, Status::Done),
            Hardened::Short(Some(attempt)) => report(attempt, Status::Timeout),
            Hardened::Short(None) => failure(Status::Timeout),
            Hardened::Unfit(Verdict::NoSolution) => failure(Status::NoSolution),
            Hardened::Unfit(_) => failure(Status::Multiple),
        })
    }
}
