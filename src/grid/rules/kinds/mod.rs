//! The table of rules, with a file for each family.
//!
//! Each entry says what it means twice: `holds` tests a full grid as plainly as it can, and
//! `compile` states the rule in primitives. They share no reasoning, so the tests can hold each to
//! the other.

mod cells;
pub(super) mod different;
mod lines;
mod neighbours;
mod outside;
mod sums;

use super::look::Look;
use super::syntax::{Arguments, Syntax};
use super::{Markings, Primitives};
use crate::grid::{Cell, Grid};

/// Everything that is known about the rules of one name.
pub(super) struct Kind {
    pub name: &'static str,
    pub syntax: Syntax,
    pub look: Look,
    /// A sentence for a player, with the placeholders of [`Syntax::fill_in`].
    pub words: &'static str,
    pub holds: fn(&Arguments, &FullGrid) -> bool,
    pub compile: fn(&Arguments, &mut Primitives) -> Fit,
}

/// It fails with the reason why a rule does not fit the grid.
pub(super) type Fit = Result<(), String>;

/// Every entry of the table.
pub(super) fn all() -> impl Iterator<Item = &'static Kind> {
    [different::KINDS, sums::KINDS, neighbours::KINDS, lines::KINDS, cells::KINDS, outside::KINDS]
        .into_iter()
        .flatten()
}

/// A grid with no blank, and what the rules have marked on it.
pub(super) struct FullGrid<'a> {
    pub grid: &'a Grid,
    pub markings: &'a Markings,
}

impl FullGrid<'_> {
    fn size(&self) -> i32 {
        self.grid.shape().size() as i32
    }

    fn digit(&self, cell: Cell) -> i32 {
        self.grid[cell].map_or(0, |digit| digit.get().into())
    }

    fn digits(&self, cells: &[Cell]) -> Vec<i32> {
        cells.iter().map(|&cell| self.digit(cell)).collect()
    }

    fn sum(&self, cells: &[Cell]) -> i32 {
        cells.iter().map(|&cell| self.digit(cell)).sum()
    }

    /// Whether `test` accepts the digit of each of `cells` with that of the next.
    fn each_step(&self, cells: &[Cell], test: impl Fn(i32, i32) -> bool) -> bool {
        cells.windows(2).all(|step| test(self.digit(step[0]), self.digit(step[1])))
    }

    /// Whether `test` accepts the digit of each of `cells` with that of every later one.
    fn every_two(&self, cells: &[Cell], test: impl Fn(i32, i32) -> bool) -> bool {
        let digits = self.digits(cells);
        (0..digits.len()).all(|at| digits[at + 1..].iter().all(|&later| test(digits[at], later)))
    }

    /// The cells that share a side with `cell`.
    fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        let (shape, row, column) = (self.grid.shape(), cell.row(), cell.column());
        let (above, left) = (row.wrapping_sub(1), column.wrapping_sub(1));
        [(above, column), (row, left), (row, column + 1), (row + 1, column)]
            .into_iter()
            .filter_map(move |(row, column)| shape.cell(row, column))
    }
}
