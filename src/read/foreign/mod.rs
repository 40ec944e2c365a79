//! Puzzles in the formats of other programs, such as f-puzzles, SudokuPad, Interactive Sudoku
//! Solver (ISS) and JSudoku.
//!
//! These readers guess nothing. Each knows its format by a sure sign, and fills in a [`Draft`].
//! Whatever it does not know, it refuses by name or keeps as unread, since to leave out a rule
//! would change the answer. What the formats call our rules is in [`crate::puzzle::dialect`].

mod classics;
mod coach;
mod draft;
pub(super) mod fpuzzles;
pub(super) mod iss;
pub(super) mod killer;
pub(super) mod links;
mod own_words;
mod presentation;

pub(super) use draft::Draft;
