//! The parts of a step that several writers show.

use crate::grid::{Cell, DigitSet};
use crate::logic::finders::Position;
use crate::logic::step::{Chain, Colouring, Reason, Step};

/// A cell that a step changes, with its candidates before and after.
pub(super) struct CellChange {
    pub cell: Cell,
    pub before: DigitSet,
    pub after: DigitSet,
}

/// The cells that `step` names in its conclusions, row by row.
pub(super) fn changes(step: &Step, position: &Position) -> Vec<CellChange> {
    let mut cells =
        Vec::from_iter(step.placements.iter().chain(&step.eliminations).map(|it| it.cell));
    cells.sort_unstable();
    cells.dedup();
    let mut next = position.clone();
    next.apply(step);
    let change =
        |cell| CellChange { cell, before: position.marks()[cell], after: next.marks()[cell] };
    cells.into_iter().map(change).collect()
}

pub(super) fn colouring_of(step: &Step) -> Option<&Colouring> {
    match &step.reason {
        Reason::Colouring(colouring) => Some(colouring),
        _ => None,
    }
}

pub(super) fn chain_of(step: &Step) -> Option<&Chain> {
    match &step.reason {
        Reason::Chain(chain) => Some(chain),
        _ => colouring_of(step).map(|colouring| &colouring.chain),
    }
}
