//! What is left of a draft after its removals, to which clues are then added.

use crate::grid::{Cell, Grid};
use crate::puzzle::Puzzle;
use crate::setter::dig::Dig;
use crate::setter::givens::clue_count;
use crate::setter::symmetry::Orbit;

/// A puzzle that has a solution, and what may be added to it.
pub(super) struct Base {
    pub puzzle: Puzzle,
    /// Blank cells that the symmetry demands, since they share an orbit with a given.
    pub forced: Vec<Cell>,
    /// The wholly blank orbits.
    pub free: Vec<Orbit>,
}

impl Base {
    pub fn new(puzzle: Puzzle, orbits: &[Orbit]) -> Self {
        let givens = puzzle.givens();
        let (free, started): (Vec<Orbit>, _) =
            orbits.iter().partition(|orbit| orbit.is_blank_in(givens));
        let cells = started.iter().flat_map(|orbit| orbit.iter().copied());
        Self { forced: cells.filter(|&cell| givens[cell].is_none()).collect(), free, puzzle }
    }

    /// How many clues the base has once the forced cells are filled.
    pub fn least_clues(&self) -> usize {
        clue_count(self.puzzle.givens()) + self.forced.len()
    }

    /// A dig from its `solution` that leaves its givens and the forced cells alone.
    pub fn dig(&self, solution: &Grid) -> Dig {
        Dig::new(solution.clone(), self.puzzle.with_givens(solution.clone()), self.free.clone())
    }

    /// The givens of the base, with the digits of `solution` in the forced cells and in `orbits`.
    pub fn with<'a>(&self, solution: &Grid, orbits: impl IntoIterator<Item = &'a Orbit>) -> Grid {
        let mut givens = self.puzzle.givens().clone();
        let cells = orbits.into_iter().flat_map(|orbit| orbit.iter().copied());
        for cell in cells.chain(self.forced.iter().copied()) {
            givens.set(cell, solution[cell]);
        }
        givens
    }
}
