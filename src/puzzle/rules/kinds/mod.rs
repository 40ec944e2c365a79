//! The table of rules, with a file for each family.
//!
//! Each entry says what it means twice: `holds` tests a grid as plainly as it can, and `compile`
//! states the rule in primitives. They share no code, so the tests can hold each to the other.

mod cages;
mod cells;
mod counts;
pub(super) mod different;
pub(super) mod general;
mod global;
mod lines;
mod neighbours;
mod outside;
mod patterns;
mod pointers;
mod ranks;
mod sums;

use super::drawable::Draw;
use super::look::Look;
use super::partial::PartialGrid;
use super::syntax::{Arguments, Syntax};
use super::{Markings, PlainSum, Primitives};

/// Everything that is known about the rules of one name.
pub(super) struct Kind {
    pub name: &'static str,
    pub syntax: Syntax,
    pub look: Look,
    pub draw: Draw,
    /// A sentence for a player, with the placeholders of [`Syntax::fill_in`].
    pub words: &'static str,
    pub holds: Holds,
    pub compile: fn(&Arguments, &mut Primitives) -> Fit,
}

/// When a rule holds, in a grid whose houses each have every digit.
#[derive(Clone, Copy)]
pub(super) enum Holds {
    /// If this test passes. The test is exact on a full grid, and must pass any grid with blanks
    /// that could be completed to keep the rule. The sooner it rejects a hopeless grid, the quicker
    /// a proof is checked.
    If(fn(&Arguments, &PartialGrid) -> bool),
    /// If these sums add up. Proofs cite them, so each keeps its place and its sign for good.
    Sums(fn(&Arguments, &Markings) -> Vec<PlainSum>),
    /// If these sums add up, and the rule's cells differ.
    DistinctSums(fn(&Arguments, &Markings) -> Vec<PlainSum>),
}

/// The result of compiling a rule. An error is the reason why the rule does not fit the board.
pub(super) type Fit = Result<(), String>;

/// Every entry of the table.
pub(super) fn all() -> impl Iterator<Item = &'static Kind> {
    [
        different::KINDS,
        sums::KINDS,
        neighbours::KINDS,
        lines::KINDS,
        cells::KINDS,
        outside::KINDS,
        cages::KINDS,
        patterns::KINDS,
        counts::KINDS,
        pointers::KINDS,
        ranks::KINDS,
        global::KINDS,
        general::KINDS,
    ]
    .into_iter()
    .flatten()
}
