//! Which way a count takes its solutions: by bands, by twins, or one at a time.

use super::twins::Twins;
use super::{Engine, Run};
use crate::base::budget::Stop;
use crate::grid::Shape;
use crate::puzzle::Puzzle;
use crate::solve::bands::Bands;

/// A search finds this many solutions of a classic 9×9 in the time that [`Bands`] needs to set up.
const FIRST_TRY_BY_KERNEL: u64 = 4_000;
/// The same for any other puzzle.
const FIRST_TRY: u64 = 300;
/// A search goes on to a limit of up to this many times the first try.
const NEAR_LIMIT_FACTOR: u64 = 8;
/// A 9×9 with more candidates than this has about a dozen givens or fewer, and large tables.
const MANY_CANDIDATES: usize = 400;
/// A search finds this many solutions in the time that those tables take.
const NEAR_LIMIT_IF_SPARSE: u64 = 2_000_000;

impl Run {
    /// Counts solutions into `found`, up to any `limit`, on up to `threads` threads. After a
    /// [`Stop`], that is a lower bound. An engine that was asked for by name visits each solution.
    pub fn count_in_bulk(
        &mut self,
        puzzle: &Puzzle,
        threads: usize,
        limit: Option<u64>,
        found: &mut u128,
    ) -> Result<(), Stop> {
        let is_far = limit.is_none_or(|limit| limit > NEAR_LIMIT_FACTOR * first_try(puzzle));
        if self.engine == Engine::Auto && is_far {
            if suits_bands(puzzle, limit) {
                return self.count_by_bands(puzzle, threads, limit, found);
            }
            if let Some(twins) = Twins::of(puzzle) {
                return self.count_with_twins(puzzle, &twins, threads, limit, found);
            }
        }
        let mut visited = 0;
        let searched =
            self.count_on_threads(puzzle, threads, limit.unwrap_or(u64::MAX), &mut visited);
        *found = visited.into();
        searched
    }

    /// A search has the first try, and keeps a puzzle with few solutions.
    fn count_by_bands(
        &mut self,
        puzzle: &Puzzle,
        threads: usize,
        limit: Option<u64>,
        found: &mut u128,
    ) -> Result<(), Stop> {
        let (first_try, mut visited) = (first_try(puzzle), 0);
        let searched = self.count(puzzle, first_try, &mut visited);
        *found = visited.into();
        if searched.is_err() || visited < first_try {
            return searched;
        }
        self.budget.forget_solutions(visited);
        let limit = limit.map_or(u128::MAX, u128::from);
        let counted = Bands::new(puzzle).count(threads, limit, found, &mut self.budget);
        *found = u128::max(*found, visited.into());
        counted
    }
}

fn suits_bands(puzzle: &Puzzle, limit: Option<u64>) -> bool {
    let is_sparse = || puzzle.candidates().candidates().count() > MANY_CANDIDATES;
    Bands::can_count(puzzle)
        && limit.is_none_or(|limit| limit > NEAR_LIMIT_IF_SPARSE || !is_sparse())
}

fn first_try(puzzle: &Puzzle) -> u64 {
    let is_for_kernel = puzzle.shape() == Shape::classic() && puzzle.is_classic();
    if is_for_kernel { FIRST_TRY_BY_KERNEL } else { FIRST_TRY }
}
