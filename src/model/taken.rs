//! The digits that placed cells rule out for their peers.

use smallvec::{SmallVec, smallvec};

use crate::grid::{Candidate, Cell, DigitSet};
use crate::model::Model;

/// The digits that stand in each house and in each distinct set.
pub(crate) struct Taken<'a> {
    model: &'a Model,
    /// A 9×9 needs no allocation.
    in_house: SmallVec<[DigitSet; 32]>,
    in_distinct_set: Vec<DigitSet>,
}

impl<'a> Taken<'a> {
    /// No digit anywhere.
    #[inline]
    pub fn new(model: &'a Model) -> Self {
        Self {
            model,
            in_house: smallvec![DigitSet::EMPTY; model.houses().len()],
            in_distinct_set: vec![DigitSet::EMPTY; model.distinct_sets().len()],
        }
    }

    #[inline]
    pub fn place(&mut self, Candidate { cell, digit }: Candidate) {
        let in_house = self.in_house.as_mut_slice();
        for &house in self.model.house_indices(cell) {
            in_house[usize::from(house)].insert(digit);
        }
        for &set in self.model.distinct_sets_of(cell) {
            self.in_distinct_set[set as usize].insert(digit);
        }
    }

    /// The placed digits that `cell` sees.
    #[inline]
    pub fn seen_from(&self, cell: Cell) -> DigitSet {
        let (mut seen, in_house) = (DigitSet::EMPTY, self.in_house.as_slice());
        for &house in self.model.house_indices(cell) {
            seen |= in_house[usize::from(house)];
        }
        for &set in self.model.distinct_sets_of(cell) {
            seen |= self.in_distinct_set[set as usize];
        }
        seen
    }
}
