//! A setter's work: diagnose, repair, minimize and generate, for any box shape.
//!
//! [`ambiguity`] and [`conflict`] say what is wrong with a draft, and [`estimate`] how many
//! solutions it has. [`minimize`] and [`generate`] both [`dig`] clues out of a puzzle with one
//! solution, in the orbits of a [`symmetry`], and [`mod@repair`] starts from a dig too. All of them
//! learn about a puzzle by asking the solver, so they are right under any rules.

mod ambiguity;
mod conflict;
mod dig;
mod estimate;
mod generate;
mod givens;
mod minimize;
mod question;
mod repair;
mod symmetry;
#[cfg(test)]
mod tests;

pub(crate) use ambiguity::Ambiguity;
pub(crate) use conflict::Conflict;
pub(crate) use estimate::{Amount, Interval};
pub(crate) use generate::Generated;
pub use generate::{GenerateError, Generator};
pub(crate) use givens::{Revision, givens_beyond};
pub(crate) use minimize::{Redundancy, minimize_each};
pub(crate) use repair::repair;
pub use symmetry::Symmetry;
