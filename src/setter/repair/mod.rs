//! The fewest changes that leave a draft with one solution.
//!
//! Removals come first: [`removals`] lists the smallest sets of givens whose loss makes the draft
//! solvable. Each leaves a [`Base`], and the repair is the base that needs the fewest added clues.
//!
//! Digging from any solution gives a first answer. Two exact searches then try to beat it:
//! [`by_clue`] where few clues are needed, and [`by_solution`] where there are few solutions. If
//! neither can finish, [`polish`] runs the second on parts of the best answer. Under rules, the first
//! puts its trials through a [`sieve`].

mod base;
mod by_clue;
mod by_solution;
mod polish;
mod removals;
mod sieve;

use self::base::Base;
use self::removals::Removals;
use super::dig::Dig;
use super::givens::{Revision, clue_count, givens_beyond, without};
use super::question::all_solutions;
use super::symmetry::{Orbit, Symmetry};
use crate::base::budget::Stop;
use crate::base::limits;
use crate::grid::Grid;
use crate::puzzle::Puzzle;
use crate::solve::Run;

/// With no more solutions than this, the search by solution is the quicker at any depth.
const FEW_SOLUTIONS: usize = 2_000;

/// The most cells, over all the solutions of a base, that are held at once.
const LISTED_CELLS: usize = 8 << 20;

/// Givens for `draft` that have one solution, and a pattern with all of `symmetries`. There are
/// none if its rules have no solution by themselves. Marks are not allowed.
///
/// If the time runs out, they are the best so far. It fails only if no solution was found by then.
pub(crate) fn repair(
    run: &mut Run,
    draft: &Puzzle,
    symmetries: &[Symmetry],
) -> Result<Option<Revision>, Stop> {
    let orbits = Orbit::all(draft.shape(), symmetries);
    let (mut nearest, mut best) = (None, None);
    let searched = removals::fewest(run, draft, &mut nearest).and_then(|removals| {
        removals.map(|removals| add_fewest(run, removals, &orbits, &mut best)).transpose()
    });
    let revision = |result| Revision {
        result,
        is_proved: searched == Ok(Some(true)),
        is_timed_out: searched.is_err(),
    };
    match (best, nearest) {
        (Some(best), _) => Ok(Some(revision(best))),
        (None, Some(solution)) => Ok(Some(revision(hasty_answer(draft, solution, &orbits)))),
        (None, None) => searched.map(|_| None),
    }
}

/// Keeps in `best` the fewest clues that any of `removals` needs. Returns whether that is proved.
fn add_fewest(
    run: &mut Run,
    removals: Removals,
    orbits: &[Orbit],
    best: &mut Option<Grid>,
) -> Result<bool, Stop> {
    let bases: Vec<_> = removals.rests.into_iter().map(|rest| Base::new(rest, orbits)).collect();
    let (mut source, best) = (&bases[0], best.insert(first_answer(run, &bases[0])?));
    run.budget.poll()?;
    let is_settled = run.within(limits::REPAIR_EXACT, |run| {
        let mut is_settled = true;
        for base in &bases {
            let before = clue_count(best);
            is_settled &= challenge(run, base, best)?;
            if clue_count(best) < before {
                source = base;
            }
        }
        Ok(is_settled)
    })? == Some(true);
    if !is_settled {
        run.within(limits::REPAIR_POLISH, |run| polish::polish(run, source, orbits, best))?;
    }
    Ok(removals.is_complete && is_settled)
}

/// A first repair, by a dig. A timeout during the dig is not reported, so the caller must poll.
fn first_answer(run: &mut Run, base: &Base) -> Result<Grid, Stop> {
    let found = run.solutions(&base.puzzle, 2)?;
    let solution = found.first().expect("a base has a solution");
    if found.len() == 1 {
        return Ok(base.with(solution, []));
    }
    let mut dig = base.dig(solution);
    if Dig::finish_all(run, std::slice::from_mut(&mut dig), limits::REPAIR_PER_CLUE).is_err() {
        dig.finish_by_singles();
    }
    Ok(dig.givens)
}

/// An answer that takes no search. It keeps the givens of `draft` that agree with `solution`.
fn hasty_answer(draft: &Puzzle, solution: Grid, orbits: &[Orbit]) -> Grid {
    let wrong = givens_beyond(draft.givens(), &solution).into_iter().map(|given| given.cell);
    let mut dig = Base::new(without(draft, wrong), orbits).dig(&solution);
    dig.finish_by_singles();
    dig.givens
}

/// Replaces `best` if `base` can do with fewer clues. Returns whether that is settled.
fn challenge(run: &mut Run, base: &Base, best: &mut Grid) -> Result<bool, Stop> {
    let mut floor = base.least_clues();
    if floor >= clue_count(best) {
        return Ok(true);
    }
    let mut listed = all_solutions(run, &base.puzzle, FEW_SOLUTIONS)?;
    if listed.is_none() {
        floor = by_clue::search(run, base, best)?;
        if floor >= clue_count(best) {
            return Ok(true);
        }
        listed = all_solutions(run, &base.puzzle, LISTED_CELLS / best.shape().cell_count())?;
    }
    let Some(solutions) = listed else { return Ok(false) };
    by_solution::search(&mut run.budget, base, &solutions, floor..clue_count(best), best)
}
