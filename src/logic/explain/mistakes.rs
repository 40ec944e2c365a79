//! Finds the cells in which a player has gone wrong, and gives no digit of the solution away.

use crate::base::budget::Stop;
use crate::base::sort::ColdSort;
use crate::grid::{Candidate, Cell, DigitSet, Grid, Marks};
use crate::model::Model;
use crate::puzzle::Puzzle;
use crate::puzzle::record::PlayerState;
use crate::solve::Run;

/// An entry of a player's that no solution has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Mistake {
    /// A digit that the player placed.
    WrongDigit(Candidate),
    /// The marks of this cell leave out its digit.
    MissingCandidate(Cell),
}

impl Mistake {
    /// The cell that is wrong.
    pub fn cell(self) -> Cell {
        match self {
            Self::WrongDigit(placed) => placed.cell,
            Self::MissingCandidate(cell) => cell,
        }
    }
}

/// `puzzle` with the player's digits as givens, and limited to their marks.
pub(super) fn position_of(puzzle: &Puzzle, game: &PlayerState) -> Puzzle {
    let mut filled = game.placed.clone();
    puzzle.givens().filled().for_each(|given| filled.set(given.cell, Some(given.digit)));
    let own = puzzle.candidates();
    let marked = game.marks.as_ref().unwrap_or(&own);
    puzzle.limited_to(filled, &Marks::from_fn(puzzle.shape(), |cell| own[cell] & marked[cell]))
}

/// The player's wrong entries. An entry is wrong if no solution has it together with the earlier
/// entries that were right.
///
/// `solution` is any solution of `puzzle`.
pub(super) fn find(
    puzzle: &Puzzle,
    game: &PlayerState,
    mut solution: Grid,
    run: &mut Run,
) -> Result<Vec<Mistake>, Stop> {
    let mut agreed = puzzle.candidates();
    let mut mistakes = Vec::new();
    for (mistake, digits) in entries(puzzle.model(), game) {
        let cell = mistake.cell();
        if puzzle.givens()[cell].is_some() {
            continue;
        }
        let before = agreed[cell];
        *agreed.at_mut(cell) &= digits;
        if solution[cell].is_some_and(|digit| !digits.contains(digit)) {
            match run.first(&puzzle.with_marks(agreed.clone()))? {
                Some(other) => solution = other,
                None => {
                    *agreed.at_mut(cell) = before;
                    mistakes.push(mistake);
                }
            }
        }
    }
    mistakes.cold_sort_by_key(|mistake| mistake.cell());
    Ok(mistakes)
}

/// The digits that each entry allows in its cell, with the mistake that it may be. Digits come
/// before marks.
fn entries(model: &Model, game: &PlayerState) -> Vec<(Mistake, DigitSet)> {
    let PlayerState { placed, marks } = game;
    let digits = placed.filled().map(|it| (Mistake::WrongDigit(it), DigitSet::of(it.digit)));
    let mut entries = Vec::from_iter(digits);
    let Some(marks) = marks else { return entries };
    for cell in placed.shape().cells().filter(|&cell| placed[cell].is_none()) {
        // Striking out a digit that the cell sees is no second mistake, even if that digit is wrong.
        let seen = model.peers(cell).iter().filter_map(|&peer| placed[peer]).collect();
        entries.push((Mistake::MissingCandidate(cell), marks[cell] | seen));
    }
    entries
}
