//! A grid as an exact-cover matrix, and a cover as a grid.

use crate::cover::{Entry, ItemId, Matrix, OptionId};
use crate::grid::{Candidate, Grid, Marks};

/// The matrix of a position, whose options are the candidates.
pub(crate) struct Encoding {
    /// The digits that are left out of the matrix.
    placed: Grid,
    candidates: Vec<Candidate>,
    matrix: Matrix,
}

impl Encoding {
    /// The whole matrix. Its items are those of [`Shape::items`](crate::Shape::items), and a given
    /// is the only option of its cell.
    pub fn new(marks: &Marks) -> Self {
        Self::of_remainder(Grid::empty(marks.shape()), marks)
    }

    /// The matrix without the cells of `placed`, and the items that their digits cover. Those
    /// digits must not clash with each other, or with any candidate of another cell.
    pub fn of_remainder(placed: Grid, marks: &Marks) -> Self {
        let shape = marks.shape();
        let blanks = || shape.cells().filter(|&cell| placed[cell].is_none());
        let option_count = blanks().map(|cell| marks[cell].len()).sum();
        let mut candidates = Vec::with_capacity(option_count);
        let mut matrix = Matrix::new(4 * blanks().count(), 0);
        if option_count > 0 {
            let ids = number_open_items(&placed);
            for cell in blanks() {
                for candidate in marks[cell].into_iter().map(|digit| Candidate::new(cell, digit)) {
                    let items = shape.items_of(candidate);
                    matrix.push(items.map(|item| Entry::from(ids[shape.item_index(item)])));
                    candidates.push(candidate);
                }
            }
        }
        Self { placed, candidates, matrix }
    }

    pub fn matrix(&self) -> &Matrix {
        &self.matrix
    }

    /// The grid in which the candidates of these options are placed.
    pub fn decode(&self, options: &[OptionId]) -> Grid {
        let mut grid = self.placed.clone();
        for option in options {
            let Candidate { cell, digit } = self.candidates[option.index()];
            grid.set(cell, Some(digit));
        }
        grid
    }

    /// The options whose candidates are placed in `grid`.
    pub fn options_in(&self, grid: &Grid) -> Vec<OptionId> {
        let is_placed = |option: &OptionId| {
            let Candidate { cell, digit } = self.candidates[option.index()];
            grid[cell] == Some(digit)
        };
        self.matrix.options().filter(is_placed).collect()
    }
}

/// For each item of the grid, how many of those before it `placed` leaves uncovered.
fn number_open_items(placed: &Grid) -> Vec<ItemId> {
    let shape = placed.shape();
    let mut is_open = vec![true; shape.item_count()];
    for item in placed.filled().flat_map(|candidate| shape.items_of(candidate)) {
        is_open[shape.item_index(item)] = false;
    }
    let mut count = 0;
    let number = |is_open| {
        let id = ItemId::new(count);
        count += usize::from(is_open);
        id
    };
    is_open.into_iter().map(number).collect()
}
