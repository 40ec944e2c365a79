//! From what each cell holds to a puzzle, and a player's progress with it.

use crate::grid::{Digit, DigitSet, Grid, Marks, Shape};
use crate::puzzle::record::{PlayerState, Record, TextForm};

/// What one cell holds.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum CellContent {
    Blank,
    Given(Digit),
    /// By the player.
    Placed(Digit),
    Candidates(DigitSet),
}

/// The record of a grid that does not tell givens from cells with one candidate. Its pencil marks
/// are the puzzle, unless placed digits show them to be a player's notes.
pub(super) fn record(
    contents: &[CellContent],
    shape: Shape,
    line: u64,
    layout: TextForm,
) -> Record {
    let mut record = saved_game(contents, shape, line, layout);
    if let Some(PlayerState { placed, marks: Some(marks) }) = record.player_state()
        && placed == record.puzzle.givens()
    {
        record.set_marks(marks.clone());
    }
    record
}

/// The record of a grid whose givens are the puzzle. All else in it is the player's.
pub(super) fn saved_game(
    contents: &[CellContent],
    shape: Shape,
    line: u64,
    layout: TextForm,
) -> Record {
    let (mut givens, mut placed) = (Grid::empty(shape), Grid::empty(shape));
    for (cell, &content) in shape.cells().zip(contents) {
        if let CellContent::Given(digit) = content {
            givens.set(cell, Some(digit));
        }
        if let CellContent::Given(digit) | CellContent::Placed(digit) = content {
            placed.set(cell, Some(digit));
        }
    }
    let candidates = |cell| match contents[shape.cell_index(cell)] {
        CellContent::Blank => shape.digits(),
        CellContent::Given(digit) | CellContent::Placed(digit) => DigitSet::of(digit),
        CellContent::Candidates(candidates) => candidates,
    };
    let has_marks = contents.iter().any(|content| matches!(content, CellContent::Candidates(_)));
    let has_state = has_marks || placed != givens;
    let mut record = Record::new(givens.into(), line, layout);
    if has_state {
        let marks = has_marks.then(|| Marks::from_fn(shape, candidates));
        record.set_player_state(PlayerState { placed, marks });
    }
    record
}

/// Whether `later` has every digit of `earlier`.
pub(super) fn keeps(later: &Grid, earlier: &Grid) -> bool {
    later.shape() == earlier.shape()
        && earlier.filled().all(|given| later[given.cell] == Some(given.digit))
}

#[inline]
pub(super) fn is_full(grid: &Grid) -> bool {
    !grid.digits().contains(&None)
}
