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

// In layers: each group imports only from those above it.
mod count;
mod engine;
mod limits;
mod search;
mod sets;
mod shard;

pub mod cover;
mod grid;

mod bands;
mod canon;
mod dialect;
mod encode;
mod fast9;
mod propagate;
mod record;
mod step;

mod logic;
mod read;
mod solve;

mod proof;
mod rate;

mod explain;
mod setter;

mod batch;
mod write;

pub mod report;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;

pub use count::{Count, CountOverflow};
pub use engine::Engine;
pub use explain::{
    CandidateQuery, Explainer, Explanation, Goal, GoalQuery, Mistake, Outcome, QueryError,
};
pub use grid::{
    Candidate, Cell, Digit, DigitSet, Grid, House, HouseKind, Item, Marks, Pattern, Puzzle, Rule,
    RuleError, RuleNumber, Rules, Shape, ShapeError,
};
pub use grid::{Symbols, SymbolsError};
pub use logic::{Ladder, LadderError};
pub use proof::{Proof, Trusted};
pub use rate::{Level, Rating};
pub use read::proof::ProofReader;
pub use read::{HintKind, Hints, InputFormat, ParseError, ReadError, Reader, Warning};
pub use record::{PlayerState, Record};
pub use search::{Cancel, Stop};
pub use setter::{GenerateError, Generator, Symmetry};
pub use shard::{Shard, ShardError};
pub use solve::{Solver, Verdict};
pub use step::{Difficulty, Step, Technique};
