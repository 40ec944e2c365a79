//! The fewest changes that leave a draft with one solution.
//!
//! Removals come first: [`removals`] lists the smallest sets of givens whose loss makes the draft
//! solvable. Each leaves a [`Base`], and the repair is the base that needs the fewest added clues.
//!
//! Digging from any solution gives a first answer. Two exact searches then try to beat it:
//! [`by_clue`] where few clues are needed, and [`by_solution`] where there are few solutions. If
//! neither can finish, [`polish`] runs the second on parts of the best answer.

mod base;
mod by_clue;
mod by_solution;
mod polish;
mod removals;

use self::base::Base;
use super::dig::Dig;
use super::givens::{Revision, clue_count};
use super::question::all_solutions;
use super::symmetry::{Orbit, Symmetry};
use crate::grid::{Grid, Puzzle};
use crate::limits;
use crate::search::Stop;
use crate::solve::Run;

/// With no more solutions than this, the search by solution is the quicker at any depth.
const FEW_SOLUTIONS: usize = 2_000;

/// The most cells, over all the solutions of a base, that are held at once.
const LISTED_CELLS: usize = 8 << 20;

/// Givens for `draft` that have one solution, and a pattern with all of `symmetries`. There are
/// none if its rules have no solution by themselves. Marks are not allowed.
pub(crate) fn repair(
    run: &mut Run,
    draft: &Puzzle,
    symmetries: &[Symmetry],
) -> Result<Option<Revision>, Stop> {
    let orbits = Orbit::all(draft.shape(), symmetries);
    let Some(removals) = removals::fewest(run, draft)? else { return Ok(None) };
    let bases: Vec<_> = removals.rests.into_iter().map(|rest| Base::new(rest, &orbits)).collect();

    let (mut source, mut best) = (&bases[0], first_answer(run, &bases[0])?);
    let is_settled = run.within(limits::REPAIR_EXACT, |run| {
        let mut is_settled = true;
        for base in &bases {
            let before = clue_count(&best);
            is_settled &= challenge(run, base, &mut best)?;
            if clue_count(&best) < before {
                source = base;
            }
        }
        Ok(is_settled)
    })? == Some(true);
    if !is_settled {
        run.within(limits::REPAIR_POLISH, |run| polish::polish(run, source, &orbits, &mut best))?;
    }
    Ok(Some(Revision { result: best, is_proved: removals.is_complete && is_settled }))
}

fn first_answer(run: &mut Run, base: &Base) -> Result<Grid, Stop> {
    let found = run.solutions(&base.puzzle, 2)?;
    let solution = found.first().expect("a base has a solution");
    if found.len() == 1 {
        return Ok(base.with(solution, []));
    }
    let solved = base.puzzle.with_givens(solution.clone());
    let mut dig = [Dig::new(solution.clone(), solved, base.free.clone())];
    Dig::finish_all(run, &mut dig, limits::REPAIR_PER_CLUE)?;
    let [dig] = dig;
    Ok(dig.givens)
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
