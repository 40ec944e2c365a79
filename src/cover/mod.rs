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
//! A [`Problem`] may also have secondary items, colours, multiplicities and costs. A [`Solver`]
//! counts, finds the cheapest, stops early, and chooses among the engines.

mod bits;
mod builder;
mod bulk;
mod cells;
mod cheapest;
mod columns;
mod components;
mod count;
pub(crate) mod dict;
pub(crate) mod learning;
mod links;
mod matrix;
mod memo;
mod named;
mod problem;
mod product;
mod race;
mod search;
mod setup;
mod simplify;
mod slack;
mod solver;
mod split;
#[cfg(test)]
mod tests;
mod tree;
mod uncovered;
mod walk;
mod workload;

pub use builder::ProblemError;
pub(crate) use builder::{MatrixBuilder, Numbering};
pub(crate) use cheapest::Ranking;
pub(crate) use matrix::{Bounds, Colour, Entry, ItemId, Matrix, OptionId, Visitor};
pub use named::NamedProblem;
pub use problem::Problem;
pub(crate) use search::{MatrixSearch, search};
pub use solver::{Cheapest, Solver};
