//! Which givens of a puzzle with no solution cannot stand together.

use super::allowance::{Allowance, SECOND};
use super::without;
use crate::grid::{Candidate, Grid, Puzzle};
use crate::search::Stop;
use crate::solve::Run;

pub(crate) struct Conflict {
    /// Givens that have no solution, even in an otherwise empty grid.
    pub givens: Vec<Candidate>,
    /// Whether they are proved to gain one when any of them goes.
    pub is_minimal: bool,
}

impl Conflict {
    /// A conflict in `puzzle`, which has no solution. There is none if its marks are to blame.
    pub fn of(run: &mut Run, puzzle: &Puzzle) -> Result<Option<Self>, Stop> {
        if puzzle.marks().is_some() && run.first(&puzzle.givens().clone().into())?.is_some() {
            return Ok(None);
        }
        Self::among(&mut Allowance::new(run, puzzle.shape(), 4 * SECOND), puzzle.givens()).map(Some)
    }

    /// A conflict among `givens`, which have no solution.
    pub(super) fn among(allowance: &mut Allowance, givens: &Grid) -> Result<Self, Stop> {
        if let Some(clash) = Puzzle::from(givens.clone()).clash() {
            let givens = clash.cells.map(|cell| Candidate::new(cell, clash.digit)).to_vec();
            return Ok(Self { givens, is_minimal: true });
        }
        // Givens go in runs, and a run that cannot go is halved. So a small conflict in a large
        // grid takes few questions.
        let cells: Vec<_> = givens.filled().map(Candidate::cell).collect();
        let mut runs: Vec<_> = cells.chunks(cells.len().div_ceil(8).max(1)).collect();
        let (mut rest, mut is_minimal) = (givens.clone(), true);
        while let Some(run) = runs.pop() {
            let fewer = without(&rest, run.iter().copied());
            match allowance.is_solvable(&fewer)? {
                Some(false) => rest = fewer.givens().clone(),
                _ if run.len() > 1 => runs.extend(run.chunks(run.len().div_ceil(2))),
                Some(true) => {}
                None => is_minimal = false,
            }
        }
        Ok(Self { givens: rest.filled().collect(), is_minimal })
    }
}
