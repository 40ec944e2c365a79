//! A sudoku solver and puzzle analyzer, built on exact cover.

mod fast9;
mod grid;
mod read;
mod search;
mod sets;

pub use grid::{
    Candidate, Cell, Digit, DigitSet, Grid, House, HouseKind, Item, Marks, Puzzle, Shape,
    ShapeError,
};
pub use search::{Cancel, Stop};
