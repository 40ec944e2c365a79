//! Changes to the givens of a puzzle.

use crate::grid::{Candidate, Cell, Grid};
use crate::puzzle::Puzzle;

/// The givens that make a draft into a puzzle with one solution.
pub(crate) struct Revision {
    pub result: Grid,
    /// Whether it is proved to be what was sought: minimal, or the fewest changes away.
    pub is_proved: bool,
    /// Whether the time ran out, so that it is only the best so far.
    pub is_timed_out: bool,
}

/// The givens of `grid` that `other` does not share.
pub(crate) fn givens_beyond(grid: &Grid, other: &Grid) -> Vec<Candidate> {
    grid.filled().filter(|given| other[given.cell] != Some(given.digit)).collect()
}

/// `puzzle` with these `clues` too, in place of any that their cells had. It keeps its rules.
#[inline]
pub(super) fn with(puzzle: &Puzzle, clues: impl IntoIterator<Item = Candidate>) -> Puzzle {
    let mut givens = puzzle.givens().clone();
    for Candidate { cell, digit } in clues {
        givens.set(cell, Some(digit));
    }
    puzzle.with_givens(givens)
}

/// `puzzle` with `cells` blank. It keeps its rules.
#[inline]
pub(super) fn without(puzzle: &Puzzle, cells: impl IntoIterator<Item = Cell>) -> Puzzle {
    let mut rest = puzzle.givens().clone();
    for cell in cells {
        rest.set(cell, None);
    }
    puzzle.with_givens(rest)
}

#[inline]
pub(super) fn clue_count(givens: &Grid) -> usize {
    givens.digits().iter().flatten().count()
}
