//! Counts the solutions of one puzzle on several threads.

use super::{Engine, Run, Stats};
use crate::base::budget::{Effort, Stop};
use crate::base::shard::Shard;
use crate::cover::{SearchProgress, SplitCount};
use crate::grid::{DigitSet, Grid};
use crate::puzzle::Puzzle;
use crate::solve::encode::Encoding;

/// One thread has the first try, and keeps a puzzle with fewer solutions than this. Such a 9×9 is
/// counted before threads could start, and a search that learns gains nothing from being split.
const SOLUTIONS_ALONE: u64 = 10_000;
/// An engine that only backtracks gives up that try after this much work.
const EFFORT_ALONE: Effort = Effort::nodes(20_000);

impl Run {
    /// Counts as [`count`](Self::count) does, but splits a long search among `threads`.
    pub(super) fn count_on_threads(
        &mut self,
        puzzle: &Puzzle,
        threads: usize,
        limit: u64,
        found: &mut u64,
    ) -> Result<(), Stop> {
        if threads == 1 || limit == 0 {
            return self.count(puzzle, limit, found);
        }
        if self.must_propagate(puzzle) {
            return self.count_by_propagation(puzzle, threads, limit, found);
        }
        let effort = match self.engine {
            Engine::Dict | Engine::Links | Engine::Cells | Engine::Bits => EFFORT_ALONE,
            _ => Effort::UNLIMITED,
        };
        let alone =
            self.within(effort, |run| run.count(puzzle, limit.min(SOLUTIONS_ALONE), found))?;
        if alone.is_some() && (*found < SOLUTIONS_ALONE || *found == limit) {
            return Ok(());
        }

        self.budget.forget_solutions(*found);
        let (engine, encoding) = (self.engine, Encoding::new(puzzle));
        let progress = SearchProgress::default();
        let count =
            SplitCount { limit: limit.into(), threads, shard: Shard::WHOLE, progress: &progress };
        let searched =
            count.by_parts(encoding.matrix(), &mut self.budget, |part, limit, found, budget| {
                let mut own = Self { engine, budget: budget.clone(), stats: Stats::default() };
                let searched =
                    own.count(&with_placed(puzzle, &encoding.decode(part)), limit, found);
                *budget = own.budget;
                if *found == limit {
                    // A part that was cut short may be counted again.
                    budget.forget_solutions(*found);
                }
                searched
            });
        *found = u64::try_from(progress.read().found).unwrap_or(limit).max(*found);
        searched
    }
}

fn with_placed(puzzle: &Puzzle, placed: &Grid) -> Puzzle {
    let mut marks = puzzle.candidates();
    for cell in puzzle.shape().cells().filter(|&cell| placed[cell].is_some()) {
        *marks.at_mut(cell) = DigitSet::from_iter(placed[cell]);
    }
    puzzle.with_marks(marks)
}
