//! A grid as an exact-cover matrix, and a cover as a grid.

use crate::cover::{Entry, ItemId, Matrix, OptionId};
use crate::grid::{Candidate, Grid, Marks, Shape};

/// The matrix of a position. Its items are those of [`Shape::items`], and its options are the
/// candidates, so a given is the only option of its cell.
pub(crate) struct Encoding {
    shape: Shape,
    candidates: Vec<Candidate>,
    matrix: Matrix,
}

impl Encoding {
    pub fn new(marks: &Marks) -> Self {
        let shape = marks.shape();
        let candidates: Vec<_> = marks.candidates().collect();
        let mut matrix = Matrix::new(shape.item_count(), 0);
        for &candidate in &candidates {
            let items = shape.items_of(candidate);
            matrix.push(items.map(|item| Entry::from(ItemId::new(shape.item_index(item)))));
        }
        Self { shape, candidates, matrix }
    }

    pub fn matrix(&self) -> &Matrix {
        &self.matrix
    }

    /// The grid in which the candidates of these options are placed.
    pub fn decode(&self, options: &[OptionId]) -> Grid {
        let mut grid = Grid::empty(self.shape);
        for option in options {
            let Candidate { cell, digit } = self.candidates[option.index()];
            grid.set(cell, Some(digit));
        }
        grid
    }
}
