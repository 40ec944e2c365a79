//! The 9×9 kernel: many searches at once, one in each lane of the processor's vectors.
//!
//! A lane holds a `board`, and `lanes` lays sixteen of them side by side. A `sweep` propagates in
//! all of them with the same instructions, whatever puzzles they hold. Between sweeps, the `pool`
//! tends the few lanes that have come to a halt:
//!
//! ```text
//!   puzzles --> idle lane --> sweep --+--> still changing: sweep again
//!                   ^                 +--> stuck: guess, and save the other branch
//!                   |                 +--> failed or solved: take up the last saved branch
//!                   +---------------------------- none left --+
//! ```
//!
//! `guess` chooses where to branch, and `blame` takes over when that is getting nowhere. The rules
//! of propagation are in `narrow`, and the widest vectors are picked at run time. `probe` uses the
//! same sweep to guess how hard a puzzle is. Plain lines meet the `first_pass` before any of this, and
//! most easy ones end there.

mod blame;
mod board;
mod first_pass;
mod guess;
mod lanes;
mod narrow;
mod pool;
mod probe;
mod sweep;
#[cfg(test)]
mod tests;

use std::ops::ControlFlow;

use fearless_simd::Level;

use self::pool::{Listener, Pool, Supply};
pub(crate) use self::probe::resistance;
use crate::base::budget::{Budget, Stop, Work};
use crate::base::counter::OnSolution;
use crate::grid::{Grid, Shape};
use crate::puzzle::Puzzle;
use crate::puzzle::lines::{AnswerLine, PlainLines};

/// How many puzzles to pass at once, so that lanes seldom stand idle at the end of a batch.
pub(crate) const BATCH: usize = 512;

/// Whether `puzzle` is a classic 9×9, which is all that the kernel searches.
#[inline]
pub(crate) fn accepts(puzzle: &Puzzle) -> bool {
    puzzle.shape() == Shape::classic() && puzzle.rules().ask_nothing()
}

/// Visits every solution, until the visitor breaks.
pub(crate) fn search(
    puzzle: &Puzzle,
    budget: &mut Budget,
    visit: &mut dyn FnMut(&Grid) -> ControlFlow<()>,
) -> Result<(), Stop> {
    let mut visit = |_, solution| visit(&solution);
    Pool::new(&[puzzle], u64::MAX, Listener::Visitor(&mut visit)).run(Level::new(), budget)
}

/// Calls `on_solution` for every solution, until it breaks. The search may spread to all lanes.
pub(crate) fn note_each(
    puzzle: &Puzzle,
    budget: &mut Budget,
    on_solution: &mut OnSolution,
) -> Result<(), Stop> {
    Pool::new(&[puzzle], u64::MAX, Listener::Counter(on_solution)).run(Level::new(), budget)
}

/// For each puzzle, the first solution that [`search`] would visit.
pub(crate) fn solve_each(puzzles: &[&Puzzle], work: &mut Work) -> Vec<Option<Grid>> {
    let mut solutions = vec![None; puzzles.len()];
    let mut keep = |index: usize, solution| {
        solutions[index] = Some(solution);
        ControlFlow::Break(())
    };
    finish(&mut Pool::new(puzzles, 1, Listener::Visitor(&mut keep)), work);
    solutions
}

/// For each puzzle, the first `limit` solutions that [`search`] would visit.
pub(crate) fn list_each(puzzles: &[&Puzzle], limit: u64, work: &mut Work) -> Vec<Vec<Grid>> {
    let mut lists = vec![Vec::new(); puzzles.len()];
    let mut keep = |index: usize, solution| {
        lists[index].push(solution);
        ControlFlow::Continue(())
    };
    finish(&mut Pool::new(puzzles, limit, Listener::Visitor(&mut keep)), work);
    lists
}

/// How many solutions each puzzle has, up to `limit`.
pub(crate) fn count_each(puzzles: &[&Puzzle], limit: u64, work: &mut Work) -> Vec<u64> {
    let mut pool = Pool::new(puzzles, limit, Listener::Nobody);
    finish(&mut pool, work);
    pool.counts().collect()
}

/// How many solutions each of `lines` has, up to `limit`. If there are `answers`, each gets the last
/// solution that was counted for its line.
pub(crate) fn search_lines(
    lines: &PlainLines,
    limit: u64,
    mut answers: Option<&mut [AnswerLine]>,
    work: &mut Work,
) -> Vec<u64> {
    let survivors = first_pass::survivors(Level::new(), lines, answers.as_deref_mut());
    let listener = answers.map_or(Listener::Nobody, |it| Listener::Lines(it, &survivors));
    let mut pool = Pool::with_supply(Supply::Lines(lines, &survivors), limit, listener);
    finish(&mut pool, work);
    let mut counts = vec![1; lines.len()];
    for (&position, count) in survivors.iter().zip(pool.counts()) {
        counts[position] = count;
    }
    counts
}

fn finish(pool: &mut Pool, work: &mut Work) {
    let mut budget = Budget::default();
    pool.run(Level::new(), &mut budget).expect("a budget without limits never stops a search");
    *work += budget.work;
}
