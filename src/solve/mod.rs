//! One solution, all of them, or a count, from the engine that suits the puzzle.
//!
//! A [`run`] holds the budget and picks the engine: the 9×9 kernel, [`propagation`], or the engines of
//! exact cover by way of [`handover`]. Before the last two start, [`singles`] and [`crowd`] look for a
//! quick refutation. [`bulk`] picks the way to count, of which [`twins`] and [`parallel`] are two.
//! Where there are too many solutions to count, [`estimate`] samples them.

pub(crate) mod bands;
mod bulk;
mod candidate_counts;
mod crowd;
pub(crate) mod encode;
mod estimate;
pub(crate) mod fast9;
mod handover;
mod parallel;
mod price;
pub(crate) mod propagate;
mod propagation;
mod run;
mod second_solution;
mod singles;
#[cfg(test)]
mod tests;
mod true_candidates;
mod twins;
mod typos;

use std::ops::ControlFlow;
use std::time::Duration;

pub(crate) use candidate_counts::CandidateCounts;
pub(crate) use crowd::Crowd;
#[cfg(test)]
pub(crate) use estimate::Weights;
pub(crate) use estimate::{Amount, Interval};
pub(crate) use price::Price;
pub(crate) use run::{BATCH, Run, Stats};
pub(crate) use true_candidates::TrueCandidates;
pub(crate) use typos::typos;

use crate::base::budget::{Cancel, Stop};
use crate::base::count::Count;
use crate::base::counter::Counter;
use crate::base::engine::Engine;
use crate::grid::Grid;
use crate::puzzle::Puzzle;

/// How many solutions a puzzle has, as a setter counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Verdict {
    /// None.
    NoSolution,
    /// Exactly one.
    Unique,
    /// Two or more.
    Multiple,
}

impl Verdict {
    pub(crate) fn of_count(count: u64) -> Self {
        match count {
            0 => Self::NoSolution,
            1 => Self::Unique,
            _ => Self::Multiple,
        }
    }
}

impl Engine {
    /// Whether the engine can search `puzzle`, rules included.
    pub fn can_search(self, puzzle: &Puzzle) -> bool {
        match self {
            Self::Auto | Self::Propagation => true,
            Self::Simd => fast9::accepts(puzzle),
            _ => puzzle.rules().is_exact_cover(),
        }
    }
}

/// Solves puzzles, on the calling thread. Without a timeout or a [`Cancel`], it never fails.
///
/// ```
/// use xsolve::{Puzzle, Solver, Verdict};
///
/// let puzzle: Puzzle = "3.2..........1.3".parse()?;
/// let solver = Solver::new();
/// assert_eq!(solver.check(&puzzle)?, Verdict::Unique);
/// assert_eq!(solver.solve(&puzzle)?.unwrap().to_string(), "3421123443122143");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Solver {
    engine: Engine,
    timeout: Option<Duration>,
    cancel: Option<Cancel>,
}

impl Solver {
    /// A solver that picks its own engine and has no time limit.
    pub fn new() -> Self {
        Self::default()
    }

    /// Uses `engine` on every puzzle that it [can search](Engine::can_search), and chooses for itself on others.
    #[must_use]
    pub fn engine(self, engine: Engine) -> Self {
        Self { engine, ..self }
    }

    /// Gives each call this long.
    #[must_use]
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout: Some(timeout), ..self }
    }

    /// Lets `cancel` stop each call.
    #[must_use]
    pub fn cancel(self, cancel: Cancel) -> Self {
        Self { cancel: Some(cancel), ..self }
    }

    /// A solution, if there is any.
    pub fn solve(&self, puzzle: &Puzzle) -> Result<Option<Grid>, Stop> {
        self.start().first(puzzle)
    }

    /// Whether there is exactly one solution.
    pub fn check(&self, puzzle: &Puzzle) -> Result<Verdict, Stop> {
        self.start().verdict(puzzle)
    }

    /// The number of solutions, or `limit` if there are at least that many.
    pub fn count(&self, puzzle: &Puzzle, limit: u64) -> Result<u64, Stop> {
        let counter = Counter::new(Some(limit.into()));
        self.start().count_into(puzzle, 1, &counter)?;
        Ok(counter.total().try_into().unwrap_or(limit))
    }

    /// The number of solutions, however many there are.
    ///
    /// ```
    /// let empty: xsolve::Puzzle = ".".repeat(36).parse()?;
    /// assert_eq!(xsolve::Solver::new().count_all(&empty)?.to_string(), "28200960");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn count_all(&self, puzzle: &Puzzle) -> Result<Count, Stop> {
        let counter = Counter::new(None);
        self.start().count_into(puzzle, 1, &counter).map(|()| counter.total())
    }

    /// Hands each solution to `visit`, until that breaks.
    pub fn for_each_solution(
        &self,
        puzzle: &Puzzle,
        mut visit: impl FnMut(&Grid) -> ControlFlow<()>,
    ) -> Result<(), Stop> {
        self.start().visit(puzzle, &mut visit)
    }
}
