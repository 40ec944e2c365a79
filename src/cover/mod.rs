//! Exact cover: choose options so that each item is covered exactly once.
//!
//! ```
//! use xsolve::cover::Problem;
//!
//! let mut problem = Problem::new(1..=7);
//! problem.add_option('A', [1, 4, 7])?;
//! problem.add_option('B', [1, 4])?;
//! problem.add_option('C', [4, 5, 7])?;
//! problem.add_option('D', [3, 5, 6])?;
//! problem.add_option('E', [2, 3, 6, 7])?;
//! problem.add_option('F', [2, 7])?;
//! assert_eq!(problem.solutions(), [[&'B', &'D', &'F']]);
//! # Ok::<(), xsolve::cover::ProblemError>(())
//! ```
//!
//! A [`Problem`] may also have secondary items and colours. A [`Solver`] counts, stops early, and
//! chooses among the engines.

mod bits;
mod cells;
mod columns;
mod count;
pub(crate) mod dict;
pub(crate) mod learning;
mod links;
mod matrix;
mod memo;
mod problem;
mod progress;
mod rival;
mod run;
mod setup;
mod simplify;
mod solver;
mod split;
#[cfg(test)]
mod tests;
mod tree;
mod uncovered;
mod walk;

pub(crate) use count::Count;
pub(crate) use matrix::{Colour, Entry, ItemId, Matrix, OptionId, Visitor};
pub use problem::{Problem, ProblemError};
pub(crate) use progress::Progress;
pub(crate) use run::{Run, search};
pub(crate) use simplify::{Simplified, simplify};
pub use solver::Solver;
pub(crate) use split::Share;
