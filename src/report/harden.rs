//! `harden`: a harder puzzle, reached by moving clues.

use std::ops::RangeInclusive;

use super::revision::{Aim, RevisionReport};
use super::{Command, Costs, Question, Refusal, Status};
use crate::logic::step::Difficulty;
use crate::setter::{Attempt, Hardened, Hardening, Revision, Symmetry, patience};
use crate::solve::{Solver, Verdict};

/// Changes, moves and drops a few clues at a time, and keeps what makes the puzzle harder. The
/// solution changes too. It refuses a puzzle that has pencil marks.
///
/// ```
/// use xsolve::report::{Command, Harden};
/// use xsolve::{Level, Puzzle};
///
/// let easy: Puzzle =
///     "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79".parse()?;
/// let report = Harden::new().rating(Level::Hard.ratings()).report(&easy)?;
/// assert!(report.rating().is_some_and(|rating| Level::Hard.ratings().contains(&rating)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Harden {
    solver: Solver,
    hardening: Hardening,
}

impl Harden {
    /// Goes as far as a fixed amount of work allows, and keeps every symmetry that the pattern of
    /// the draft's clues has.
    pub fn new() -> Self {
        Self::default()
    }

    /// Searches with the engine and the time limit of `solver`.
    #[must_use]
    pub fn solver(self, solver: Solver) -> Self {
        Self { solver, ..self }
    }

    /// Goes on until the rating is in this range. It may never be, so if the solver has no timeout
    /// there is a limit anyway: 20 seconds, and more from 16×16 up.
    #[must_use]
    pub fn rating(mut self, rating: RangeInclusive<Difficulty>) -> Self {
        self.hardening.rating = Some(rating);
        self
    }

    /// Gives the pattern of clues this symmetry, whatever the draft has.
    #[must_use]
    pub fn symmetry(mut self, symmetry: Symmetry) -> Self {
        self.hardening.symmetry = Some(symmetry);
        self
    }

    /// Takes another way. The same draft and seed give the same result within one release.
    #[must_use]
    pub fn seed(mut self, seed: u64) -> Self {
        self.hardening.seed = seed;
        self
    }

    #[cfg(feature = "cli")]
    pub(crate) fn best_so_far(&self) -> crate::setter::BestSoFar {
        self.hardening.best_so_far.clone()
    }
}

impl Command for Harden {
    type Report<'a> = RevisionReport<'a>;

    fn answer<'a>(
        &self,
        question: Question<'a>,
        costs: &mut Costs,
    ) -> Result<RevisionReport<'a>, Refusal> {
        question.refuse_marks("harden")?;
        let limit = self.hardening.rating.as_ref().map(|_| patience(question.puzzle.shape()));
        let mut run = self.solver.start_or_time(limit);
        let hardened = self.hardening.apply(&mut run, question.puzzle);
        costs.add(run);
        let report = |attempt: Attempt, is_timed_out| {
            let result = attempt.puzzle.givens().clone();
            let revision = Revision { result, is_proved: false, is_timed_out };
            RevisionReport::new(question, Aim::Harder(attempt.distance.rating()), Ok(revision))
        };
        let failure = |status| RevisionReport::new(question, Aim::Harder(None), Err(status));
        Ok(match hardened {
            Hardened::Done(attempt) => report(attempt, false),
            Hardened::Short(Some(attempt)) => report(attempt, true),
            Hardened::Short(None) => failure(Status::Timeout),
            Hardened::Unfit(Verdict::NoSolution) => failure(Status::NoSolution),
            Hardened::Unfit(_) => failure(Status::Multiple),
        })
    }
}
