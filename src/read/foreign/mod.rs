//! Variant puzzles in the formats of other programs: f-puzzles, SudokuPad, Interactive Sudoku
//! Solver (ISS), JSudoku, SumoCue and SudokuWiki.
//!
//! These readers guess nothing. Each knows its format by a sure sign, fills in a [`Draft`], and
//! refuses by name whatever it does not know, since to leave out a rule would change the answer.
//! What the formats call our rules is in [`crate::puzzle::dialect`].

mod draft;
pub(super) mod fpuzzles;
pub(super) mod iss;
pub(super) mod killer;
pub(super) mod links;

pub(super) use draft::Draft;
