//! The search of a grid by propagation: when it is used, and how threads share it.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};

use super::crowd::is_hopeless;
use super::{Engine, Run, Verdict};
use crate::base::budget::{Effort, Stop};
use crate::base::limits;
use crate::cover::on_threads;
use crate::grid::{Grid, Shape};
use crate::model::Constraint;
use crate::puzzle::Puzzle;
use crate::solve::propagate::Search;

/// An exact cover with this many solutions within that work is not handed over.
const MOST_HANDED_OVER: usize = 16;
/// One thread has this much work before others join it: a few milliseconds.
const EFFORT_ALONE: Effort = Effort::steps(10_000_000);
/// Parts differ widely in size, so each thread should get many.
const PARTS_PER_THREAD: usize = 32;
/// Each part is a whole grid of marks, and all are held at once.
const MOST_PARTS: usize = 1024;

type Visitor<'a> = dyn FnMut(&Grid) -> ControlFlow<()> + 'a;

/// Whether propagation is likely to beat `learning` on an exact cover. That does better on a large
/// grid, on houses alone, and where most rules only put digits in order, as a thermometer does.
fn is_suited(puzzle: &Puzzle) -> bool {
    let constraints = puzzle.model().constraints();
    let orders = constraints.iter().filter(|it| is_order(it)).count();
    puzzle.shape().size() <= Shape::classic().size() && 2 * orders < constraints.len()
}

/// Whether it is on a pair of cells, and a larger digit in the first only ever adds to what the
/// second may hold, or only ever takes from it.
fn is_order(constraint: &Constraint) -> bool {
    let Constraint::Pair { partners, .. } = constraint else { return false };
    let never_loses =
        |from: usize, to: usize| partners.windows(2).all(|it| (it[from] - it[to]).is_empty());
    never_loses(0, 1) || never_loses(1, 0)
}

impl Run {
    /// Whether no other engine may search `puzzle`.
    pub(super) fn must_propagate(&self, puzzle: &Puzzle) -> bool {
        self.engine == Engine::Propagation || !puzzle.rules().is_exact_cover()
    }

    /// Whether propagation has the first try at an exact cover.
    pub(super) fn tries_propagation(&self, puzzle: &Puzzle) -> bool {
        let is_small = puzzle.shape().size() <= Shape::classic().size();
        matches!(self.engine, Engine::Auto | Engine::Simd)
            && !puzzle.is_classic()
            && (is_small || !puzzle.model().constraints().is_empty())
    }

    pub(super) fn visit_by_propagation(
        &mut self,
        puzzle: &Puzzle,
        visit: &mut Visitor,
    ) -> Result<(), Stop> {
        self.stats.note(Engine::Propagation);
        let marks = puzzle.candidates();
        if is_hopeless(puzzle.model(), marks.clone()) {
            return Ok(());
        }
        Search::new(puzzle).visit(&marks, &mut self.budget, visit)
    }

    /// Gives propagation its try. Whichever engine goes on passes by the solutions of that try.
    pub(super) fn propagate_or_hand_over(
        &mut self,
        puzzle: &Puzzle,
        visit: &mut Visitor,
    ) -> Result<(), Stop> {
        let mut found = Vec::new();
        let effort =
            if is_suited(puzzle) { limits::PROPAGATION } else { limits::BRIEF_PROPAGATION };
        let tried = self.within(effort, |run| {
            run.visit_by_propagation(puzzle, &mut |solution| {
                visit(solution)?;
                found.push(solution.clone());
                if found.len() < MOST_HANDED_OVER { Continue(()) } else { Break(()) }
            })
        })?;
        let mut if_new =
            |solution: &Grid| if found.contains(solution) { Continue(()) } else { visit(solution) };
        if found.len() == MOST_HANDED_OVER {
            self.visit_by_propagation(puzzle, &mut if_new)
        } else if tried.is_none() {
            self.visit_covers(puzzle, &mut |encoding, cover| if_new(&encoding.decode(cover)))
        } else {
            Ok(())
        }
    }

    /// As [`verdict`](Self::verdict), but `threads` share a hard search by propagation.
    pub fn verdict_on_threads(&mut self, puzzle: &Puzzle, threads: usize) -> Result<Verdict, Stop> {
        if threads == 1 || !self.must_propagate(puzzle) {
            return self.verdict(puzzle);
        }
        let mut found = 0;
        self.count_by_propagation(puzzle, threads, 2, &mut found).map(|()| Verdict::of_count(found))
    }

    /// Counts up to `limit`, which is not 0. If that takes long, `threads` start again on its parts.
    pub(super) fn count_by_propagation(
        &mut self,
        puzzle: &Puzzle,
        threads: usize,
        limit: u64,
        found: &mut u64,
    ) -> Result<(), Stop> {
        self.stats.note(Engine::Propagation);
        *found = 0;
        let marks = puzzle.candidates();
        if is_hopeless(puzzle.model(), marks.clone()) {
            return Ok(());
        }
        let mut search = Search::new(puzzle);
        let effort = if threads == 1 { Effort::UNLIMITED } else { EFFORT_ALONE };
        let alone =
            self.budget.within(effort, |budget| search.count(&marks, limit, found, budget))?;
        if alone.is_some() {
            return Ok(());
        }

        self.budget.forget_solutions(*found);
        let part_count = threads.saturating_mul(PARTS_PER_THREAD).min(MOST_PARTS);
        let parts = search.split(&marks, part_count, &mut self.budget)?;
        let (taken, total) = (AtomicUsize::new(0), AtomicU64::new(0));
        let searched = on_threads(threads, &mut self.budget, |_, budget| {
            let mut search = search.clone();
            while let Some(part) = parts.get(taken.fetch_add(1, Ordering::Relaxed)) {
                let (wanted, mut own) = (limit.saturating_sub(total.load(Ordering::Relaxed)), 0);
                let searched = search.count(part, wanted, &mut own, budget);
                if total.fetch_add(own, Ordering::Relaxed) + own >= limit {
                    return Ok(Break(()));
                }
                searched?;
            }
            Ok(Continue(()))
        });
        *found = total.into_inner().clamp(*found, limit);
        searched
    }
}
