//! A grid that may have blanks, as the plain test of a rule sees it.

use super::Markings;
use crate::grid::{Cell, Digit, DigitSet, Grid, Shape};

/// Some digits, what each blank may hold, and what the rules have marked on the grid.
///
/// Each method asks what *may* be so, of the values of digits. Each answer is exact if the cells
/// are filled, and otherwise errs only towards yes.
pub(super) struct PartialGrid<'a> {
    pub filled: &'a Grid,
    pub open: &'a dyn Fn(Cell) -> DigitSet,
    pub markings: &'a Markings,
}

impl PartialGrid<'_> {
    pub fn shape(&self) -> Shape {
        self.filled.shape()
    }

    pub fn digit_count(&self) -> i32 {
        self.shape().digit_count() as i32
    }

    /// The values of `digits`, lowest first.
    pub fn values(&self, digits: DigitSet) -> impl Iterator<Item = i32> + Clone + use<> {
        let shape = self.shape();
        digits.into_iter().map(move |digit| shape.value(digit))
    }

    /// What `cell` may hold.
    pub fn digits(&self, cell: Cell) -> DigitSet {
        self.filled[cell].map_or_else(|| (self.open)(cell), DigitSet::of)
    }

    /// What each of `cells` may hold.
    pub fn digits_of(&self, cells: &[Cell]) -> Vec<DigitSet> {
        cells.iter().map(|&cell| self.digits(cell)).collect()
    }

    /// The value of `cell`, if the cell can hold only one digit.
    pub fn settled(&self, cell: Cell) -> Option<i32> {
        self.digits(cell).single().map(|digit| self.shape().value(digit))
    }

    /// Whether `test` accepts some digit of `cell`.
    pub fn may_hold(&self, cell: Cell, test: impl Fn(i32) -> bool) -> bool {
        self.values(self.digits(cell)).any(test)
    }

    /// Whether `test` accepts some digit of one cell with some digit of the other.
    pub fn may_pair(&self, [one, other]: [Cell; 2], test: impl Fn(i32, i32) -> bool) -> bool {
        let others = self.values(self.digits(other));
        self.may_hold(one, |a| others.clone().any(|b| test(a, b)))
    }

    /// Whether `test` may accept the digit of each of `cells` with that of the next.
    pub fn each_step(&self, cells: &[Cell], test: impl Fn(i32, i32) -> bool) -> bool {
        let mut reached = self.digits(cells[0]);
        for &cell in &cells[1..] {
            let follows = |&next: &Digit| {
                self.values(reached).any(|last| test(last, self.shape().value(next)))
            };
            reached = self.digits(cell).into_iter().filter(follows).collect();
        }
        !reached.is_empty()
    }

    /// Whether `test` may accept the digit of each of `cells` with that of every later one.
    pub fn every_two(&self, cells: &[Cell], test: impl Fn(i32, i32) -> bool) -> bool {
        (0..cells.len())
            .all(|at| cells[at + 1..].iter().all(|&later| self.may_pair([cells[at], later], &test)))
    }

    /// Whether the digits of `cells` may all differ.
    pub fn may_differ(&self, cells: &[Cell]) -> bool {
        cells.len() <= self.shape().digit_count() && self.every_two(cells, |a, b| a != b)
    }

    /// The cells that share a side with `cell`.
    pub fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        self.shape().neighbours(cell)
    }
}
