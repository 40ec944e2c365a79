//! Pencil marks.

use std::ops::Index;

use super::{Candidate, Cell, DigitSet, Shape};

/// The candidates of each cell. Indexing with a cell that the board lacks panics.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Marks {
    shape: Shape,
    cells: Box<[DigitSet]>,
}

impl Marks {
    /// Every digit in every cell.
    pub fn full(shape: Shape) -> Self {
        Self { shape, cells: vec![shape.digits(); shape.cell_count()].into() }
    }

    /// The marks that `candidates` gives for each cell, less any digit too large for the shape.
    pub fn from_fn(shape: Shape, mut candidates: impl FnMut(Cell) -> DigitSet) -> Self {
        Self { shape, cells: shape.cells().map(|cell| candidates(cell) & shape.digits()).collect() }
    }

    /// The shape of the grid.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The candidates of each cell, row by row.
    pub fn sets(&self) -> &[DigitSet] {
        &self.cells
    }

    /// The candidates of each cell, to change. They must stay digits of this shape.
    #[inline]
    pub(crate) fn sets_mut(&mut self) -> &mut [DigitSet] {
        &mut self.cells
    }

    /// Every candidate, row by row, lowest digit first.
    pub fn candidates(&self) -> impl Iterator<Item = Candidate> {
        let cells = self.shape.cells().zip(self.sets());
        cells.flat_map(|(cell, set)| set.into_iter().map(move |digit| Candidate::new(cell, digit)))
    }

    /// The candidates of `cell`, to change. They must stay digits of this shape.
    #[inline]
    pub(crate) fn at_mut(&mut self, cell: Cell) -> &mut DigitSet {
        &mut self.cells[self.shape.cell_index(cell)]
    }
}

impl Index<Cell> for Marks {
    type Output = DigitSet;

    #[inline]
    fn index(&self, cell: Cell) -> &DigitSet {
        &self.cells[self.shape.cell_index(cell)]
    }
}
