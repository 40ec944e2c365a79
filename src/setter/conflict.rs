//! Which givens of a puzzle with no solution cannot stand together.

use super::givens::without;
use super::question::is_solvable;
use crate::grid::{Candidate, Grid, Puzzle};
use crate::limits;
use crate::search::Stop;
use crate::solve::Run;

#[derive(Clone, Debug)]
pub(crate) struct Conflict {
    /// Givens that have no solution, even in an otherwise empty grid with the same rules. There
    /// are none if the rules have no solution by themselves.
    pub givens: Vec<Candidate>,
    /// Whether they are proved to gain one when any of them goes.
    pub is_minimal: bool,
}

impl Conflict {
    /// A conflict in `puzzle`, which has no solution. There is none if its marks are to blame.
    pub fn of(run: &mut Run, puzzle: &Puzzle) -> Result<Option<Self>, Stop> {
        let unmarked = puzzle.with_givens(puzzle.givens().clone());
        if puzzle.marks().is_some() && run.first(&unmarked)?.is_some() {
            return Ok(None);
        }
        run.within(limits::CONFLICT, |run| Self::among(run, &unmarked))
    }

    /// A conflict among the givens of `puzzle`, which has no marks and no solution. It is as small
    /// as the effort that is left can make it.
    pub(super) fn among(run: &mut Run, puzzle: &Puzzle) -> Result<Self, Stop> {
        let mut rest = puzzle.clone();
        if let Some(clash) = puzzle.clash() {
            let givens = clash.cells.map(|cell| Candidate::new(cell, clash.digit));
            // A plain grid with one given has a solution, but rules may have none.
            if puzzle.is_classic() {
                return Ok(Self { givens: givens.to_vec(), is_minimal: true });
            }
            let mut pair = Grid::empty(puzzle.shape());
            for Candidate { cell, digit } in givens {
                pair.set(cell, Some(digit));
            }
            rest = puzzle.with_givens(pair);
        }
        // Givens go in groups, and a group that cannot go is halved. So a small conflict in a
        // large grid takes few questions.
        let cells: Vec<_> = rest.givens().filled().map(Candidate::cell).collect();
        let mut groups: Vec<_> = cells.chunks(cells.len().div_ceil(8).max(1)).collect();
        let mut is_minimal = true;
        while let Some(group) = groups.pop() {
            let fewer = without(&rest, group.iter().copied());
            match is_solvable(run, &fewer)? {
                Some(false) => rest = fewer,
                _ if group.len() > 1 => groups.extend(group.chunks(group.len().div_ceil(2))),
                Some(true) => {}
                None => is_minimal = false,
            }
        }
        Ok(Self { givens: rest.givens().filled().collect(), is_minimal })
    }
}
