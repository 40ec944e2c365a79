//! What a filter needs of its caller: numbers for cells, and the candidates of each.

use smallvec::SmallVec;

use super::mask::Mask;
use crate::grid::{Cell, DigitSet, Shape};

/// The position of a cell in a [`Store`].
pub(crate) type CellIndex = u16;
pub(crate) type CellList = SmallVec<[CellIndex; 12]>;

/// The candidates allow no solution.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Contradiction;

pub(crate) type Narrowing = Result<(), Contradiction>;

/// Fails unless `condition` holds.
#[inline]
pub(crate) fn require(condition: bool) -> Narrowing {
    if condition { Ok(()) } else { Err(Contradiction) }
}

/// How a store numbers its cells, and which of them differ. Filters are built from this.
pub(crate) trait CellOrder {
    fn shape(&self) -> Shape;

    fn index(&self, cell: Cell) -> CellIndex;

    fn are_peers(&self, one: CellIndex, other: CellIndex) -> bool;

    fn indices(&self, cells: &[Cell]) -> CellList {
        cells.iter().map(|&cell| self.index(cell)).collect()
    }

    fn all_differ(&self, cells: &[CellIndex]) -> bool {
        let sees_earlier = |at: usize| cells[..at].iter().all(|&it| self.are_peers(it, cells[at]));
        (1..cells.len()).all(sees_earlier)
    }
}

/// The candidates of some cells. A filter is never given a cell that has none.
pub(crate) trait Store {
    fn mask(&self, cell: CellIndex) -> Mask;

    /// Leaves `cell` only those of its candidates that are in `allowed`, and fails if none is.
    fn keep(&mut self, cell: CellIndex, allowed: Mask) -> Narrowing;

    #[inline]
    fn keep_in_all(&mut self, cells: &[CellIndex], allowed: Mask) -> Narrowing {
        cells.iter().try_for_each(|&cell| self.keep(cell, allowed))
    }

    /// The digits that any of `cells` can hold.
    #[inline]
    fn union(&self, cells: &[CellIndex]) -> Mask {
        cells.iter().fold(0, |union, &cell| union | self.mask(cell))
    }
}

impl Store for [DigitSet] {
    #[inline]
    fn mask(&self, cell: CellIndex) -> Mask {
        self[usize::from(cell)].bits()
    }

    #[inline]
    fn keep(&mut self, cell: CellIndex, allowed: Mask) -> Narrowing {
        self[usize::from(cell)] &= DigitSet::from_bits(allowed);
        require(self.mask(cell) != 0)
    }
}

impl Store for [Mask] {
    #[inline]
    fn mask(&self, cell: CellIndex) -> Mask {
        self[usize::from(cell)]
    }

    #[inline]
    fn keep(&mut self, cell: CellIndex, allowed: Mask) -> Narrowing {
        self[usize::from(cell)] &= allowed;
        require(self.mask(cell) != 0)
    }
}
