//! A setter's work: diagnose, repair, minimize and generate, for any box shape.

mod allowance;
mod ambiguity;
mod conflict;
mod dig;
mod generate;
mod minimize;
mod repair;
mod symmetry;

pub(crate) use ambiguity::Ambiguity;
pub(crate) use conflict::Conflict;
pub(crate) use generate::Generated;
pub use generate::{GenerateError, Generator};
pub(crate) use minimize::{minimize_each, redundant, redundant_in_batch};
pub(crate) use repair::repair;
pub use symmetry::Symmetry;

use crate::grid::{Candidate, Cell, Grid, Puzzle};

/// A draft made into a puzzle with one solution.
pub(crate) struct Revision {
    pub result: Grid,
    /// Whether it is proved to be what was sought: minimal, or the fewest changes away.
    pub is_proved: bool,
}

/// The givens of `grid` that `other` does not share.
pub(crate) fn givens_beyond(grid: &Grid, other: &Grid) -> Vec<Candidate> {
    grid.filled().filter(|given| other[given.cell] != Some(given.digit)).collect()
}

fn without(givens: &Grid, cells: impl IntoIterator<Item = Cell>) -> Puzzle {
    let mut rest = givens.clone();
    cells.into_iter().for_each(|cell| rest.set(cell, None));
    rest.into()
}

fn clue_count(givens: &Grid) -> usize {
    givens.digits().iter().flatten().count()
}
