//! The parts of a step that several writers show.

use crate::grid::{Cell, DigitSet, House, Item};
use crate::logic::step::{Chain, Colouring, Reason, Step};

/// The cells, houses and digits that some items name.
#[derive(Default)]
pub(super) struct ItemParts {
    pub cells: Vec<Cell>,
    pub houses: Vec<House>,
    pub digits: DigitSet,
}

impl ItemParts {
    pub fn of(items: &[Item]) -> Self {
        let mut parts = Self::default();
        for &item in items {
            match item {
                Item::Cell(cell) => parts.cells.push(cell),
                Item::House(house, digit) => {
                    parts.houses.push(house);
                    parts.digits.insert(digit);
                }
            }
        }
        parts.houses.dedup();
        parts
    }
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
