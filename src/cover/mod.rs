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

pub(crate) mod dict;
pub(crate) mod learning;
mod matrix;
mod problem;

pub(crate) use matrix::{Colour, Entry, ItemId, Matrix, OptionId, Visitor};
pub use problem::{Problem, ProblemError};
