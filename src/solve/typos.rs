//! The givens that may have been mistyped, in a puzzle with no solution.

use crate::base::budget::Stop;
use crate::grid::Candidate;
use crate::puzzle::Puzzle;
use crate::solve::Run;

/// Each given whose removal alone leaves `puzzle` with a solution, row by row.
pub(crate) fn typos(puzzle: &Puzzle, run: &mut Run) -> Result<Vec<Candidate>, Stop> {
    let mut typos = Vec::new();
    for given in puzzle.givens().filled() {
        if run.first(&without(puzzle, given))?.is_some() {
            typos.push(given);
        }
    }
    Ok(typos)
}

/// Pencil marks get back whatever `given` may have struck out of them.
fn without(puzzle: &Puzzle, Candidate { cell, digit }: Candidate) -> Puzzle {
    let mut givens = puzzle.givens().clone();
    givens.set(cell, None);
    if puzzle.marks().is_none() {
        return puzzle.with_givens(givens);
    }
    let mut marks = puzzle.candidates();
    *marks.at_mut(cell) = puzzle.shape().digits();
    puzzle.model().peers(cell).iter().for_each(|&peer| marks.at_mut(peer).insert(digit));
    puzzle.limited_to(givens, &marks)
}
