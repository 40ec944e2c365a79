//! A symmetry of a puzzle.

use crate::grid::{Candidate, Cell, Digit};

/// A way to move the rows and the columns, and to rename the digits, that leaves a puzzle as it was.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Automorphism {
    /// Whether each row becomes a column, and each column a row.
    pub transposes: bool,
    /// The line that each row becomes, from 0.
    pub rows: Vec<usize>,
    /// The line that each column becomes, from 0.
    pub columns: Vec<usize>,
    /// The digit that each digit becomes.
    pub digits: Vec<Digit>,
}

impl Automorphism {
    pub fn cell(&self, cell: Cell) -> Cell {
        let (row, column) = (self.rows[cell.row()], self.columns[cell.column()]);
        if self.transposes { Cell::new(column, row) } else { Cell::new(row, column) }
    }

    pub fn image(&self, Candidate { cell, digit }: Candidate) -> Candidate {
        Candidate::new(self.cell(cell), self.digits[digit.index()])
    }

    /// Whether `cell` stays put.
    pub fn fixes(&self, cell: Cell) -> bool {
        self.cell(cell) == cell
    }
}
