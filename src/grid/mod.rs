//! The vocabulary of sudoku, for any box shape.
//!
//! Rows, columns and houses count from 0 in code, and from 1 wherever users see them.

mod digits;
mod geometry;
mod marks;
mod parts;
mod pattern;
mod puzzle;
pub(crate) mod rules;
mod shape;
mod symbols;
mod taken;

pub use digits::Grid;
pub(crate) use geometry::Geometry;
pub use marks::Marks;
pub use parts::{Candidate, Cell, Digit, DigitSet, House, HouseKind, Item};
pub use pattern::Pattern;
pub use puzzle::Puzzle;
pub(crate) use rules::Constraint;
pub use rules::{Rule, RuleError, RuleNumber, Rules};
pub use shape::{Shape, ShapeError};
pub use symbols::{Symbols, SymbolsError};
pub(crate) use taken::Taken;
