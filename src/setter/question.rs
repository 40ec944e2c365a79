//! Questions to the solver from a task that has a fixed [`Effort`] to spend.
//!
//! Diagnosis and repair could go on for ever, so each stage runs [`within`](Run::within) an effort,
//! and keeps the best that it has when nothing is left. A stage mixes its own work with searches in
//! grids of any size, so all of it is priced in steps of about a nanosecond. It is counted and not
//! timed, so results never vary.

use crate::base::budget::{Budget, Effort, Stop};
use crate::base::limits;
use crate::grid::Grid;
use crate::puzzle::Puzzle;
use crate::solve::{Price, Run, fast9};

/// What a question costs in a full batch on the kernel.
const BATCHED_STEPS: u64 = 1_000;

#[inline]
pub(super) fn is_spent(budget: &Budget) -> bool {
    budget.left() == Effort::steps(0)
}

/// Pays for `steps` of work, or as many as are left. It fails only at the deadline or on
/// cancellation, so the caller can finish what it has begun, and then ask [`is_spent`].
#[inline]
pub(super) fn pay(budget: &mut Budget, steps: u64) -> Result<(), Stop> {
    budget.spend(Effort::steps(steps).min(budget.left()))
}

/// The answer to a `question` about `puzzle`, unless it would take over a quarter of what is left.
pub(super) fn ask<T>(
    run: &mut Run,
    puzzle: &Puzzle,
    question: impl FnOnce(&mut Run) -> Result<T, Stop>,
) -> Result<Option<T>, Stop> {
    run.budget.poll()?;
    if is_spent(&run.budget) {
        return Ok(None);
    }
    let price = Price::of(puzzle);
    let (spent_before, nodes_before) = (run.budget.spent(), run.budget.work.nodes);
    let most_nodes = price.nodes_for(Effort::steps(run.budget.left().in_steps() / 4));
    let answer = run.within(most_nodes, question)?;
    let nodes = run.budget.work.nodes - nodes_before;
    let paid = (run.budget.spent() - spent_before).in_steps();
    pay(&mut run.budget, price.with_nodes(nodes).saturating_sub(paid))?;
    Ok(answer)
}

/// Every solution, if there are at most `limit` and they can be afforded.
pub(super) fn all_solutions(
    run: &mut Run,
    puzzle: &Puzzle,
    limit: usize,
) -> Result<Option<Vec<Grid>>, Stop> {
    let listed = ask(run, puzzle, |run| run.solutions(puzzle, limit + 1))?;
    Ok(listed.filter(|solutions| solutions.len() <= limit))
}

/// The first `limit` solutions of each puzzle, unless that one is too slow to be worth it.
pub(super) fn solutions_of_each(
    run: &mut Run,
    puzzles: &[Puzzle],
    limit: usize,
) -> Result<Vec<Option<Vec<Grid>>>, Stop> {
    if !puzzles.iter().all(fast9::accepts) {
        let list = |puzzle| {
            let list = |run: &mut Run| ask(run, puzzle, |run| run.solutions(puzzle, limit));
            Ok(run.within(limits::GENERATE_PROOF, list)?.flatten())
        };
        return puzzles.iter().map(list).collect();
    }
    run.budget.poll()?;
    let lists = run.solutions_of_each(&Vec::from_iter(puzzles), limit);
    pay(&mut run.budget, BATCHED_STEPS * puzzles.len() as u64)?;
    Ok(lists.into_iter().map(Some).collect())
}

/// Whether each puzzle has exactly one solution, as far as that can be afforded.
pub(super) fn are_unique(run: &mut Run, puzzles: &[Puzzle]) -> Result<Vec<Option<bool>>, Stop> {
    if !puzzles.iter().all(fast9::accepts) {
        let is_unique = |puzzle| ask(run, puzzle, |run| Ok(run.solutions(puzzle, 2)?.len() == 1));
        return puzzles.iter().map(is_unique).collect();
    }
    run.budget.poll()?;
    let counts = run.count_each(&Vec::from_iter(puzzles), 2);
    pay(&mut run.budget, puzzles.iter().map(|it| Price::of(it).start).sum())?;
    Ok(counts.into_iter().map(|count| Some(count == 1)).collect())
}
