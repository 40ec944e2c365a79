//! The 9×9 kernel: many searches at once, one in each lane of the processor's vectors.

#![allow(unsafe_code)]

mod board;
mod cpu;
mod lanes;
mod pool;
mod sweep;
mod vector;
#[cfg(target_arch = "x86_64")]
mod x86;

use std::ops::ControlFlow;

use self::cpu::Cpu;
use crate::grid::{Grid, Puzzle};
use crate::search::{Budget, Stop, Work};

/// How many puzzles to pass at once, so that lanes seldom stand idle at the end of a batch.
pub(crate) const BATCH: usize = 512;

/// Visits every solution, until the visitor breaks.
pub(crate) fn search(
    puzzle: &Puzzle,
    budget: &mut Budget,
    visit: &mut dyn FnMut(&Grid) -> ControlFlow<()>,
) -> Result<(), Stop> {
    pool::run(Cpu::best(), &[puzzle], budget, |_, board| visit(&board.solution()))
}

/// Counts solutions into `found`, up to `limit`. After a [`Stop`], that is a lower bound.
pub(crate) fn count(
    puzzle: &Puzzle,
    limit: u64,
    found: &mut u64,
    budget: &mut Budget,
) -> Result<(), Stop> {
    if limit == 0 {
        return Ok(());
    }
    pool::run(Cpu::best(), &[puzzle], budget, |_, _| tally(found, limit))
}

/// For each puzzle, the first solution that [`search`] would visit.
pub(crate) fn solve_each(puzzles: &[&Puzzle], work: &mut Work) -> Vec<Option<Grid>> {
    let mut solutions = vec![None; puzzles.len()];
    let mut budget = Budget::default();
    let _ = pool::run(Cpu::best(), puzzles, &mut budget, |index, board| {
        solutions[index] = Some(board.solution());
        ControlFlow::Break(())
    });
    *work += budget.work;
    solutions
}

/// How many solutions each puzzle has, up to `limit`.
pub(crate) fn count_each(puzzles: &[&Puzzle], limit: u64, work: &mut Work) -> Vec<u64> {
    let mut counts = vec![0; puzzles.len()];
    let mut budget = Budget::default();
    if limit > 0 {
        let _ = pool::run(Cpu::best(), puzzles, &mut budget, |index, _| {
            tally(&mut counts[index], limit)
        });
    }
    *work += budget.work;
    counts
}

fn tally(found: &mut u64, limit: u64) -> ControlFlow<()> {
    *found += 1;
    if *found < limit { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
}
