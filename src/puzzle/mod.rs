//! A puzzle as its setter states it.
//!
//! A [`Puzzle`] is some givens and its [`rules`], which compile to a [`Model`](crate::model::Model).
//! A [`record`] adds what an input said about a puzzle, such as its name, and [`lines`] are
//! puzzles too plain to need one. [`canon`] finds the form
//! that equivalent puzzles share, and [`dialect`] has the names that other programs give our rules.

pub(crate) mod canon;
pub(crate) mod dialect;
pub(crate) mod lines;
pub(crate) mod record;
pub(crate) mod rules;
pub(crate) mod shuffle;
mod statement;

pub use rules::{Rule, RuleError, RuleNumber, Rules};
pub use statement::Puzzle;
