//! The fewest changes that leave a draft with one solution.
//!
//! Removals come first: [`removals`] lists the smallest sets of givens whose loss makes the draft
//! solvable. Each leaves a [`Base`], and the repair is the base that needs the fewest added clues.
//!
//! Digging from any solution gives a first answer. Two exact searches then try to beat it:
//! [`by_clue`] where few clues are needed, and [`by_solution`] where there are few solutions. If
//! neither can finish, [`polish`] runs the second on parts of the best answer.

mod by_clue;
mod by_solution;
mod polish;
mod removals;

use super::allowance::{Allowance, SECOND};
use super::dig::Dig;
use super::symmetry::{Orbit, Symmetry};
use super::{Revision, clue_count};
use crate::grid::{Cell, Grid};
use crate::search::Stop;
use crate::solve::Run;

/// Above 9×9, the nodes that the first answer may spend on doing without one clue.
const NODES_PER_CLUE: u64 = 5_000;

/// With no more solutions than this, the search by solution is the quicker at any depth.
const FEW_SOLUTIONS: usize = 2_000;

/// The most cells, over all the solutions of a base, that are held at once.
const LISTED_CELLS: usize = 8 << 20;

/// Givens that have a solution, and what may be added to them.
struct Base {
    givens: Grid,
    /// Blank cells that the symmetry demands, since they share an orbit with a given.
    forced: Vec<Cell>,
    /// The wholly blank orbits.
    free: Vec<Orbit>,
}

impl Base {
    fn new(givens: Grid, orbits: &[Orbit]) -> Self {
        let (free, started): (Vec<Orbit>, _) =
            orbits.iter().partition(|orbit| orbit.is_blank_in(&givens));
        let cells = started.iter().flat_map(|orbit| orbit.iter().copied());
        Self { forced: cells.filter(|&cell| givens[cell].is_none()).collect(), free, givens }
    }

    /// How many clues it has once the forced cells are filled.
    fn least_clues(&self) -> usize {
        clue_count(&self.givens) + self.forced.len()
    }

    /// Its givens, with the digits of `solution` in the forced cells and in `orbits`.
    fn with<'a>(&self, solution: &Grid, orbits: impl IntoIterator<Item = &'a Orbit>) -> Grid {
        let mut givens = self.givens.clone();
        let cells = orbits.into_iter().flat_map(|orbit| orbit.iter().copied());
        cells.chain(self.forced.iter().copied()).for_each(|cell| givens.set(cell, solution[cell]));
        givens
    }

    fn first_answer(&self, run: &mut Run) -> Result<Grid, Stop> {
        let found = run.solutions(&self.givens.clone().into(), 2)?;
        let solution = found.first().expect("a base has a solution");
        if found.len() == 1 {
            return Ok(self.with(solution, []));
        }
        let mut dig = [Dig::new(solution.clone(), solution.clone(), self.free.clone())];
        Dig::finish_all(run, &mut dig, NODES_PER_CLUE)?;
        let [dig] = dig;
        Ok(dig.givens)
    }

    /// Replaces `best` if this base can do with fewer clues. Returns whether that is settled.
    fn challenge(&self, allowance: &mut Allowance, best: &mut Grid) -> Result<bool, Stop> {
        let mut floor = self.least_clues();
        if floor >= clue_count(best) {
            return Ok(true);
        }
        let puzzle = self.givens.clone().into();
        let mut listed = allowance.solutions(&puzzle, FEW_SOLUTIONS)?;
        if listed.is_none() {
            floor = by_clue::search(allowance, self, best)?;
            if floor >= clue_count(best) {
                return Ok(true);
            }
            listed = allowance.solutions(&puzzle, LISTED_CELLS / best.shape().cell_count())?;
        }
        let Some(solutions) = listed else { return Ok(false) };
        let outcome = by_solution::search(allowance, self, &solutions, floor..clue_count(best))?;
        if let Some(better) = outcome.best {
            *best = better;
        }
        Ok(outcome.is_settled)
    }
}

/// `draft` with one solution and a pattern that has all of `symmetries`.
pub(crate) fn repair(
    run: &mut Run,
    draft: &Grid,
    symmetries: &[Symmetry],
) -> Result<Revision, Stop> {
    let shape = draft.shape();
    let orbits = Orbit::all(shape, symmetries);
    let (rests, mut is_proved) = removals::fewest(run, draft)?;
    let bases: Vec<_> = rests.into_iter().map(|rest| Base::new(rest, &orbits)).collect();

    let (mut source, mut best) = (&bases[0], bases[0].first_answer(run)?);
    let allowance = &mut Allowance::new(run, shape, 2 * SECOND);
    let mut is_settled = true;
    for base in &bases {
        let before = clue_count(&best);
        is_settled &= base.challenge(allowance, &mut best)?;
        if clue_count(&best) < before {
            source = base;
        }
    }
    if !is_settled {
        is_proved = false;
        best = polish::polish(&mut Allowance::new(run, shape, SECOND / 2), source, &orbits, best)?;
    }
    Ok(Revision { result: best, is_proved })
}
