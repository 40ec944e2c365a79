//! Candidates, items and facts as small numbers, which index the tables of the techniques.

use std::ops::Not;

use crate::base::sets::Set;

/// Some candidates of one item: by digit in a cell, and by position in a house.
pub(super) type Slots = Set<usize>;

/// A candidate's position among all candidates, cell by cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct CandidateIndex(u32);

/// An item's position in [`Model::items`](crate::model::Model::items).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct ItemIndex(u16);

/// That a candidate is true, or that it is false.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct FactIndex(u32);

impl CandidateIndex {
    #[inline]
    pub fn new(index: usize) -> Self {
        Self(index as u32)
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    pub fn is(self, holds: bool) -> FactIndex {
        FactIndex(self.0 << 1 | u32::from(holds))
    }
}

impl ItemIndex {
    /// [`Incidence`](super::incidence::Incidence) checks that every item's position fits.
    #[inline]
    pub fn new(index: usize) -> Self {
        Self(index as u16)
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

impl FactIndex {
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    pub fn candidate(self) -> CandidateIndex {
        CandidateIndex(self.0 >> 1)
    }

    #[inline]
    pub fn holds(self) -> bool {
        self.0 & 1 == 1
    }
}

impl Not for FactIndex {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}
