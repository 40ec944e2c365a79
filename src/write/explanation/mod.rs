//! Explanations as text, JSON and HTML. All three take their words from the same places.

mod argument;
mod ending;
mod eureka;
pub(crate) mod fault;
pub(crate) mod html;
pub(crate) mod json;
mod matrix;
mod names;
mod page;
mod picture;
mod sentence;
pub(crate) mod text;
mod tree;

use crate::grid::{Cell, DigitSet};
use crate::logic::Position;
use crate::step::{Chain, Colouring, Reason, Step};

/// A cell that a step changes, with its candidates before and after.
struct Change {
    cell: Cell,
    before: DigitSet,
    after: DigitSet,
}

/// The cells that `step` names in its conclusions, row by row.
fn changes(step: &Step, position: &Position) -> Vec<Change> {
    let mut cells =
        Vec::from_iter(step.placements.iter().chain(&step.eliminations).map(|it| it.cell));
    cells.sort_unstable();
    cells.dedup();
    let mut next = position.clone();
    next.apply(step);
    let change = |cell| Change { cell, before: position.marks()[cell], after: next.marks()[cell] };
    cells.into_iter().map(change).collect()
}

fn colouring_of(step: &Step) -> Option<&Colouring> {
    match &step.reason {
        Reason::Colouring(colouring) => Some(colouring),
        _ => None,
    }
}

fn chain_of(step: &Step) -> Option<&Chain> {
    match &step.reason {
        Reason::Chain(chain) => Some(chain),
        _ => colouring_of(step).map(|colouring| &colouring.chain),
    }
}
