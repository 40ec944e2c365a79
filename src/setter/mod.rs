//! A setter's work: diagnose, repair, minimize, generate and harden, on any board.
//!
//! [`ambiguity`] and [`conflict`] say what is wrong with a draft.
//! [`minimize`] and [`generate`] both [`dig`] clues out of a puzzle with one
//! solution, in the orbits of a [`symmetry`], and [`mod@repair`] starts from a dig too. Where digs do not
//! meet the [`demand`], which may be for a [`feel`] too, a [`climb`] closes the [`distance`],
//! as it does for [`harden`]. All of them
//! learn about a puzzle by asking the solver, so they are right under any rules. Where grids overlap,
//! a new puzzle must need its [`overlaps`]. Thermometers, dots and other drawn [`clues`] have a search
//! of their own, which [`suggest`] shares.

mod ambiguity;
mod climb;
mod clues;
mod conflict;
mod demand;
mod dig;
mod distance;
mod feel;
mod generate;
mod givens;
mod harden;
mod minimize;
mod overlaps;
mod question;
mod repair;
mod spare_rules;
mod suggest;
mod symmetry;
#[cfg(test)]
mod tests;

pub(crate) use ambiguity::Ambiguity;
pub(crate) use climb::{Attempt, BestSoFar};
pub use clues::ClueKinds;
pub(crate) use conflict::Conflict;
pub(crate) use demand::is_on_scale;
pub(crate) use distance::Distance;
pub(crate) use generate::{GaveUp, Generated, patience};
pub use generate::{GenerateError, Generator};
pub(crate) use givens::{Revision, givens_beyond};
pub(crate) use harden::{Hardened, Hardening};
pub(crate) use minimize::{Redundancy, minimize_each, minimize_with_rules};
pub(crate) use repair::repair;
pub(crate) use suggest::{Advice, Suggesting};
pub use symmetry::Symmetry;
