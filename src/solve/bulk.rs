//! When a count stops visiting solutions, and takes them in bulk.

use super::{Engine, Run, Solver};
use crate::bands::Bands;
use crate::grid::{Puzzle, Shape};
use crate::search::Stop;

/// A search finds this many solutions of a 9×9 in the time that [`Bands`] needs to set up.
const VISITED_FIRST: u64 = 4_000;
/// The same for a smaller grid.
const VISITED_FIRST_IF_SMALL: u64 = 300;
/// A limit is searched for to the end, unless it is over this many times the first try.
const LIMIT_FACTOR: u64 = 8;
/// A 9×9 with more candidates than this has about a dozen givens or fewer, and large tables.
const MANY_CANDIDATES: usize = 400;
/// A search finds this many solutions in the time that those tables take.
const LIMIT_IF_SPARSE: u64 = 2_000_000;

impl Solver {
    /// Counts solutions into `found`, up to any `limit`, on up to `threads` threads. After a
    /// [`Stop`], that is a lower bound.
    pub(crate) fn count_in_bulk(
        &self,
        run: &mut Run,
        puzzle: &Puzzle,
        threads: usize,
        limit: Option<u64>,
        found: &mut u128,
    ) -> Result<(), Stop> {
        let (first_try, mut visited) = (first_try(puzzle), 0);
        if !self.suits_bands(puzzle, limit) {
            let limit = limit.unwrap_or(u64::MAX);
            let searched = self.count_on_threads(run, puzzle, threads, limit, &mut visited);
            *found = visited.into();
            return searched;
        }
        let searched = run.count(puzzle, first_try, &mut visited);
        *found = visited.into();
        if searched.is_err() || visited < first_try {
            return searched;
        }
        run.budget.forget_solutions(visited);
        let limit = limit.map_or(u128::MAX, u128::from);
        let counted = Bands::new(puzzle).count(threads, limit, found, &mut run.budget);
        *found = u128::max(*found, visited.into());
        counted
    }

    /// An engine that was asked for by name visits every solution.
    fn suits_bands(&self, puzzle: &Puzzle, limit: Option<u64>) -> bool {
        let is_sparse = || puzzle.candidates().candidates().count() > MANY_CANDIDATES;
        let is_far = |limit| {
            limit > LIMIT_IF_SPARSE || limit > LIMIT_FACTOR * first_try(puzzle) && !is_sparse()
        };
        self.engine == Engine::Auto && Bands::can_count(puzzle) && limit.is_none_or(is_far)
    }
}

fn first_try(puzzle: &Puzzle) -> u64 {
    if puzzle.shape() == Shape::classic() { VISITED_FIRST } else { VISITED_FIRST_IF_SMALL }
}
