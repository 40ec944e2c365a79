//! The search of a grid by propagation: when it is used, and when it hands over.

use std::ops::ControlFlow::{self, Break, Continue};

use super::{Engine, Run, Verdict};
use crate::base::budget::Stop;
use crate::base::counter::Counter;
use crate::base::limits;
use crate::grid::{Grid, Shape};
use crate::puzzle::Puzzle;

/// An exact cover with this many solutions within that work is not handed over.
const MOST_HANDED_OVER: usize = 16;

type GridVisitor<'a> = dyn FnMut(&Grid) -> ControlFlow<()> + 'a;

/// Whether the board is no larger than a 9×9.
pub(super) fn is_small(puzzle: &Puzzle) -> bool {
    puzzle.shape().cell_count() <= Shape::classic().cell_count()
}

/// Whether propagation is likely to beat `learning` on an exact cover. `learning` does better on a large
/// grid, on houses alone, and where most rules only put digits in order, as a thermometer does.
fn is_suited(puzzle: &Puzzle) -> bool {
    let constraints = puzzle.model().constraints();
    let orders = constraints.iter().filter(|it| it.is_order()).count();
    is_small(puzzle) && 2 * orders < constraints.len()
}

impl Run {
    /// Whether no other engine may search `puzzle`.
    pub(super) fn must_propagate(&self, puzzle: &Puzzle) -> bool {
        self.engine == Engine::Propagation || !puzzle.rules().is_exact_cover()
    }

    /// Whether propagation has the first try at an exact cover.
    pub(super) fn tries_propagation(&self, puzzle: &Puzzle) -> bool {
        matches!(self.engine, Engine::Auto | Engine::Simd)
            && !puzzle.rules().is_empty()
            && (is_small(puzzle) || !puzzle.model().constraints().is_empty())
    }

    pub(super) fn visit_by_propagation(
        &mut self,
        puzzle: &Puzzle,
        visit: &mut GridVisitor,
    ) -> Result<(), Stop> {
        let Some(mut search) = self.start_propagation(puzzle)? else { return Ok(()) };
        search.visit(&puzzle.candidates(), &mut self.budget, visit)
    }

    /// Gives propagation its try. Whichever engine goes on passes by the solutions of that try.
    pub(super) fn propagate_or_hand_over(
        &mut self,
        puzzle: &Puzzle,
        visit: &mut GridVisitor,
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
        let counter = Counter::new(Some(2));
        self.count_on_threads(puzzle, threads, &counter)?;
        Ok(Verdict::of_count(counter.total().saturated() as u64))
    }
}
