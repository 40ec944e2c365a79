//! A change to a grid that keeps its logic: what was a solution or a sound step is one still.

use super::MAX_SIZE;
use crate::grid::{Candidate, Cell, Digit, Grid, House, HouseKind, Item, Marks, Shape};
use crate::model::Model;

/// Where each row, column or digit goes, all from 0. Entries past the grid's size mean nothing.
pub(super) type Permutation = [u8; MAX_SIZE];

/// Transposes or not, then moves the rows and the columns, and renames the digits.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Transformation {
    pub(super) shape: Shape,
    pub(super) transposes: bool,
    pub(super) rows: Permutation,
    pub(super) columns: Permutation,
    pub(super) digits: Permutation,
}

pub(super) fn inverted(permutation: &[u8]) -> Permutation {
    let mut inverse = [0; MAX_SIZE];
    for (from, &to) in (0..).zip(permutation) {
        inverse[usize::from(to)] = from;
    }
    inverse
}

impl Transformation {
    /// The transformation that undoes this one.
    pub fn inverse(&self) -> Self {
        let [rows, columns, digits] = [self.rows, self.columns, self.digits]
            .map(|permutation| inverted(&permutation[..self.shape.digit_count()]));
        let (rows, columns) = if self.transposes { (columns, rows) } else { (rows, columns) };
        Self { rows, columns, digits, ..*self }
    }

    pub fn cell(&self, cell: Cell) -> Cell {
        let (row, column) = (cell.row(), cell.column());
        let (row, column) = if self.transposes { (column, row) } else { (row, column) };
        Cell::new(self.rows[row].into(), self.columns[column].into())
    }

    pub fn digit(&self, digit: Digit) -> Digit {
        Digit::from_index(self.digits[digit.index()].into())
    }

    pub fn candidate(&self, Candidate { cell, digit }: Candidate) -> Candidate {
        Candidate::new(self.cell(cell), self.digit(digit))
    }

    pub fn house(&self, house: House) -> House {
        let model = Model::plain(self.shape);
        let member = self.cell(model.cells_of(house)[0]);
        match (house.kind(), self.transposes) {
            (HouseKind::Row, false) | (HouseKind::Column, true) => {
                House::new(HouseKind::Row, member.row())
            }
            (HouseKind::Column, false) | (HouseKind::Row, true) => {
                House::new(HouseKind::Column, member.column())
            }
            _ => model.block_of(member).expect("a grid with a canonical form has boxes"),
        }
    }

    pub fn item(&self, item: Item) -> Item {
        match item {
            Item::Cell(cell) => Item::Cell(self.cell(cell)),
            Item::House(house, digit) => Item::House(self.house(house), self.digit(digit)),
        }
    }

    pub fn grid(&self, grid: &Grid) -> Grid {
        let mut image = Grid::empty(self.shape);
        for Candidate { cell, digit } in grid.filled() {
            image.set(self.cell(cell), Some(self.digit(digit)));
        }
        image
    }

    pub fn marks(&self, marks: &Marks) -> Marks {
        let back = self.inverse();
        Marks::from_fn(self.shape, |cell| {
            marks[back.cell(cell)].into_iter().map(|digit| self.digit(digit)).collect()
        })
    }
}
