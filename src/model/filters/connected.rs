//! Cells whose digits must make one patch.

use smallvec::{SmallVec, smallvec};

use super::mask::Mask;
use super::store::{CellList, CellOrder, Narrowing, Store, require};
use crate::grid::Cell;

/// The cells that hold one of `digits` are joined by their sides.
#[derive(Clone)]
pub(crate) struct Connected {
    pub cells: CellList,
    pub digits: Mask,
    pub size: Option<usize>,
    /// For each cell, the places in `cells` of those beside it.
    pub neighbours: Vec<SmallVec<[u16; 4]>>,
}

impl Connected {
    /// `cells` are in order.
    pub(super) fn new(
        order: &dyn CellOrder,
        cells: &[Cell],
        digits: Mask,
        size: Option<usize>,
    ) -> Self {
        let beside = |&cell: &Cell| {
            let places =
                order.shape().neighbours(cell).filter_map(|it| cells.binary_search(&it).ok());
            places.map(|at| at as u16).collect()
        };
        Self {
            cells: order.indices(cells),
            digits,
            size,
            neighbours: cells.iter().map(beside).collect(),
        }
    }

    pub(super) fn narrow(&self, store: &mut (impl Store + ?Sized)) -> Narrowing {
        let may = |at: usize| store.mask(self.cells[at]) & self.digits != 0;
        let must = |at: usize| store.mask(self.cells[at]) & !self.digits == 0;
        let all = 0..self.cells.len();
        let Some(root) = all.clone().find(|&at| must(at)) else {
            return require(all.clone().any(may));
        };
        let mut seen: SmallVec<[bool; 128]> = smallvec![false; all.len()];
        let mut open = vec![root];
        seen[root] = true;
        while let Some(at) = open.pop() {
            for next in self.neighbours[at].iter().map(|&it| usize::from(it)) {
                if may(next) && !std::mem::replace(&mut seen[next], true) {
                    open.push(next);
                }
            }
        }
        let sizes =
            all.clone().filter(|&at| must(at)).count()..=seen.iter().filter(|&&it| it).count();
        require(self.size.is_none_or(|size| sizes.contains(&size)))?;
        all.filter(|&at| !seen[at]).try_for_each(|at| store.keep(self.cells[at], !self.digits))
    }
}
