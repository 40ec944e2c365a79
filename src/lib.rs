//! A sudoku solver and puzzle analyzer, built on exact cover.
//!
//! Parse a [`Puzzle`] of any box shape, and hand it to a [`Solver`]:
//!
//! ```
//! use xsolve::{Puzzle, Solver};
//!
//! let puzzle: Puzzle =
//!     ".....3.6........1..975...8.....9.2....8.7.4....3.6.....1...289..4........5.1.....".parse()?;
//! let solution = Solver::new().solve(&puzzle)?.expect("it has a solution");
//! assert!(solution.to_string().starts_with("185923764"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The [`report`] module has each command of the program, for one puzzle or for millions on all
//! cores. The [`cover`] module solves any exact-cover problem.
//!
//! There are two features, both on by default. `cli` builds the `xsolve` program, and `print` draws
//! pages as PDF, SVG and PNG.

// In layers: each module imports only from those above it.
mod base;

pub mod cover;
mod grid;

mod model;

mod puzzle;

mod solve;

mod logic;

mod proof;
mod setter;

mod read;
mod write;

pub mod report;

#[cfg(feature = "cli")]
mod workbench;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;

/// Compiles and runs the examples of the manual.
#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct Manual;

pub use base::budget::{Cancel, Stop};
pub use base::count::{Count, CountOverflow};
pub use base::engine::Engine;
pub use base::progress::Progress;
pub use base::shard::{Shard, ShardError};
pub use grid::{
    BoardPlan, Candidate, Cell, Digit, DigitSet, Grid, House, HouseKind, Item, LinkedGrid, Marks,
    Pattern, Shape, ShapeError, Symbols, SymbolsError,
};
pub use logic::explain::{Explainer, Explanation, Goal, GoalQuery, Mistake, Outcome, QueryError};
pub use logic::finders::{Ladder, LadderError};
pub use logic::rate::{Grade, Level, Rating};
pub use logic::step::{Difficulty, Step, Technique};
pub use proof::{Proof, Trusted};
pub use puzzle::record::{PlayerState, Record, Unread};
pub use puzzle::{Puzzle, Rule, RuleError, RuleNumber, Rules};
pub use read::proof::ProofReader;
pub use read::{HintKind, Hints, InputFormat, ParseError, ReadError, Reader};
pub use setter::{ClueKinds, GenerateError, Generator, Symmetry};
pub use solve::{Solver, Verdict};
