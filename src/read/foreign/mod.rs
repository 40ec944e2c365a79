//! Puzzles in the formats of other programs, such as f-puzzles, SudokuPad, Interactive Sudoku
//! Solver (ISS) and JSudoku.
//!
//! These readers guess nothing. Each knows its format by a sure sign, and fills in a [`Draft`].
//! Whatever it does not know, it refuses by name or keeps as unread, since to leave out a rule
//! would change the answer. What the formats call our rules is in [`crate::puzzle::dialect`].

mod classics;
mod coach;
mod draft;
mod fog;
mod fpuzzles;
pub(super) mod iss;
pub(super) mod killer;
pub(super) mod links;
mod own_words;
mod presentation;
mod sudokumaker;

pub(super) use draft::Draft;

use super::error::FieldFault;
use super::value::Members;
use super::{Context, Hints};
use crate::puzzle::record::Record;

/// Whether `object` is the JSON of an editor.
pub(super) fn is_in(object: &Members, hints: &Hints) -> bool {
    sudokumaker::is_in(object) || fpuzzles::is_in(object, hints)
}

/// Reads the JSON of an editor.
pub(super) fn read(object: &Members, context: &mut Context) -> Result<Record, FieldFault> {
    let read = if sudokumaker::is_in(object) { sudokumaker::read } else { fpuzzles::read };
    read(object, context)
}
