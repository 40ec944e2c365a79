//! Which way a count takes its solutions: by bands, by twins, or one at a time.

use super::twins::Twins;
use super::{Run, fast9};
use crate::base::budget::Stop;
use crate::base::counter::Counter;
use crate::base::engine::Engine;
use crate::puzzle::Puzzle;
use crate::solve::bands::Bands;

/// A search finds this many solutions of a classic 9×9 in the time that [`Bands`] needs to set up.
const FIRST_TRY_BY_KERNEL: u128 = 4_000;
/// A search finds this many solutions of any other puzzle in that time.
const FIRST_TRY: u128 = 300;
/// A search goes on to a limit of up to this many times the first try.
const NEAR_LIMIT_FACTOR: u128 = 8;
/// A 9×9 with more candidates than this has about a dozen givens or fewer, and large tables.
const MANY_CANDIDATES: usize = 400;
/// A search finds this many solutions in the time that those tables take.
const NEAR_LIMIT_IF_SPARSE: u128 = 2_000_000;

impl Run {
    /// Counts solutions into `counter`, which is at zero, on up to `threads` threads. An engine that
    /// was asked for by name visits each solution.
    pub fn count_into(
        &mut self,
        puzzle: &Puzzle,
        threads: usize,
        counter: &Counter,
    ) -> Result<(), Stop> {
        let limit = counter.limit();
        let is_far = limit.is_none_or(|limit| limit > NEAR_LIMIT_FACTOR * first_try(puzzle));
        if self.engine == Engine::Auto && is_far {
            if suits_bands(puzzle, limit) {
                return self.count_by_bands(puzzle, threads, counter);
            }
            if let Some(twins) = Twins::of(puzzle) {
                return self.count_with_twins(puzzle, &twins, threads, counter);
            }
        }
        self.count_on_threads(puzzle, threads, counter)
    }

    /// A search has the first try, and keeps a puzzle with few solutions.
    fn count_by_bands(
        &mut self,
        puzzle: &Puzzle,
        threads: usize,
        counter: &Counter,
    ) -> Result<(), Stop> {
        let by_search = counter.afresh().up_to(first_try(puzzle));
        self.count_on_threads(puzzle, 1, &by_search)?;
        if !by_search.is_full() {
            return Ok(());
        }
        Bands::new(puzzle).count(threads, &counter.afresh(), &mut self.budget)
    }
}

fn suits_bands(puzzle: &Puzzle, limit: Option<u128>) -> bool {
    let is_sparse = || puzzle.candidates().candidates().count() > MANY_CANDIDATES;
    Bands::can_count(puzzle)
        && limit.is_none_or(|limit| limit > NEAR_LIMIT_IF_SPARSE || !is_sparse())
}

fn first_try(puzzle: &Puzzle) -> u128 {
    if fast9::accepts(puzzle) { FIRST_TRY_BY_KERNEL } else { FIRST_TRY }
}
