//! A sum as the table of rules states it, before anything is compiled.

use super::partial::PartialGrid;
use crate::base::sort::ColdSort;
use crate::grid::Cell;

/// The digits of some cells, each times its weight, add up to the total.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PlainSum {
    /// Row by row. No cell is here twice, and no weight is 0.
    pub terms: Vec<(Cell, i64)>,
    pub total: i64,
}

impl PlainSum {
    /// A cell may be in several of `terms`.
    pub fn new(terms: impl IntoIterator<Item = (Cell, i32)>, total: i32) -> Self {
        let mut stated = Vec::from_iter(terms);
        stated.cold_sort();
        let mut terms = Vec::new();
        for of_cell in stated.chunk_by(|one, other| one.0 == other.0) {
            let weight: i64 = of_cell.iter().map(|term| i64::from(term.1)).sum();
            if weight != 0 {
                terms.push((of_cell[0].0, weight));
            }
        }
        Self { terms, total: total.into() }
    }

    /// The digits of `cells` add up to `total`.
    pub(super) fn of(cells: &[Cell], total: i32) -> Self {
        Self::new(cells.iter().map(|&cell| (cell, 1)), total)
    }

    /// The digits of `cells`, less those of `others`, come to 0.
    pub(super) fn equating(cells: &[Cell], others: &[Cell]) -> Self {
        let less = others.iter().map(|&cell| (cell, -1));
        Self::new(cells.iter().map(|&cell| (cell, 1)).chain(less), 0)
    }

    /// Whether the total lies between the least and the most that the cells could make.
    pub(super) fn may_hold(&self, grid: &PartialGrid) -> bool {
        let bound = |pick: fn(i64, i64) -> i64| {
            let term = |&(cell, weight): &(Cell, i64)| {
                grid.values(grid.digits(cell)).map(|value| weight * i64::from(value)).reduce(pick)
            };
            self.terms.iter().map(term).sum::<Option<i64>>()
        };
        bound(i64::min)
            .zip(bound(i64::max))
            .is_some_and(|(least, most)| (least..=most).contains(&self.total))
    }
}
