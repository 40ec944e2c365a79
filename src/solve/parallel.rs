//! Counts the solutions of one puzzle on several threads, whichever engine searches its parts.

use std::sync::atomic::{AtomicUsize, Ordering};

use super::propagate::Propagation;
use super::{Run, Stats};
use crate::base::budget::{Effort, Stop};
use crate::base::counter::Counter;
use crate::base::engine::Engine;
use crate::base::threads::on_threads;
use crate::puzzle::Puzzle;

/// One thread has the first try, and keeps a puzzle with fewer solutions than this. Such a 9×9 is
/// counted before threads could start, and a search that learns gains nothing from being split.
const SOLUTIONS_ALONE: u128 = 10_000;
/// An engine that only backtracks gives up that try after this much work.
const BACKTRACKING_ALONE: Effort = Effort::nodes(20_000);
/// Propagation gives it up after a few milliseconds.
const PROPAGATION_ALONE: Effort = Effort::steps(10_000_000);
/// Parts differ widely in size, so each thread should get many.
const PARTS_PER_THREAD: usize = 32;
/// Each part is a whole grid of marks, and all are held at once.
const MOST_PARTS: usize = 1024;

impl Run {
    /// Counts each solution into `counter`, which is at zero. If that takes long, `threads` start
    /// again on parts of the puzzle.
    pub(super) fn count_on_threads(
        &mut self,
        puzzle: &Puzzle,
        threads: usize,
        counter: &Counter,
    ) -> Result<(), Stop> {
        if threads == 1 {
            return self.count_part(puzzle, None, counter);
        }
        // Propagation keeps one search throughout, since that learns where to branch.
        let mut search = None;
        let effort = match self.engine {
            _ if self.must_propagate(puzzle) => {
                search = self.start_propagation(puzzle)?;
                PROPAGATION_ALONE
            }
            Engine::Dict | Engine::Links | Engine::Cells | Engine::Bits => BACKTRACKING_ALONE,
            _ => Effort::UNLIMITED,
        };
        let alone = counter.afresh().up_to(SOLUTIONS_ALONE);
        let ended = self.within(effort, |run| run.count_part(puzzle, search.as_mut(), &alone))?;
        if ended.is_some() && (!alone.is_full() || counter.is_full()) {
            return Ok(());
        }

        let mut splitter = search.map_or_else(|| Propagation::new(puzzle, &mut self.budget), Ok)?;
        let part_count = threads.saturating_mul(PARTS_PER_THREAD).min(MOST_PARTS);
        let parts = splitter.split(&puzzle.candidates(), part_count, &mut self.budget)?;
        let (engine, must_propagate) = (self.engine, self.must_propagate(puzzle));
        let (shared, taken) = (counter.afresh(), AtomicUsize::new(0));
        on_threads(threads, &mut self.budget, &|_, budget| {
            let mut search = must_propagate.then(|| splitter.clone());
            let mut run = Self { engine, budget: budget.clone(), stats: Stats::default() };
            let mut own_parts =
                std::iter::from_fn(|| parts.get(taken.fetch_add(1, Ordering::Relaxed)));
            let searched = own_parts.try_for_each(|part| {
                run.count_part(&puzzle.with_marks(part.clone()), search.as_mut(), &shared)
            });
            *budget = run.budget;
            searched.map(|()| shared.flow())
        })
    }

    /// Adds the solutions of `part` to `counter`, by `search` or else by the usual engine.
    fn count_part(
        &mut self,
        part: &Puzzle,
        search: Option<&mut Propagation>,
        counter: &Counter,
    ) -> Result<(), Stop> {
        counter.add_each(|on_solution| match search {
            Some(search) => search.note_each(&part.candidates(), &mut self.budget, on_solution),
            None => self.note_each(part, on_solution),
        })
    }
}
