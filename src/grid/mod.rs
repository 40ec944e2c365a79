//! The vocabulary of sudoku: cells, digits and houses, the shape of a board, and what fills one.
//!
//! Rows, columns and houses count from 0 in code, and from 1 wherever users see them.

mod digits;
mod frame;
mod layout;
mod marks;
mod parts;
mod pattern;
mod plan;
mod shape;
mod symbols;

pub use digits::Grid;
pub(crate) use frame::{PerShape, rectangle};
#[cfg(test)]
pub(crate) use layout::odd_boards;
pub use marks::Marks;
pub(crate) use parts::numeral;
pub use parts::{Candidate, Cell, Digit, DigitSet, House, HouseKind, Item};
pub use pattern::Pattern;
pub(crate) use plan::MOST_OF_A_KIND;
pub use plan::{BoardPlan, LinkedGrid};
pub use shape::{Shape, ShapeError};
pub use symbols::{Symbols, SymbolsError};
