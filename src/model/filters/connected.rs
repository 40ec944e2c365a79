//! Cells whose digits must make one patch.

use smallvec::SmallVec;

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

    /// The patch lies within reach of a cell that must be in it, and holds each cell without which
    /// two such cells would be parted.
    pub(super) fn narrow(&self, store: &mut (impl Store + ?Sized)) -> Narrowing {
        let visit = |&cell: &u16| {
            let mask = store.mask(cell);
            Visit { may: mask & self.digits != 0, must: mask & !self.digits == 0, order: 0 }
        };
        let mut walk =
            Walk { patch: self, visits: self.cells.iter().map(visit).collect(), count: 0 };
        let Some(root) = walk.visits.iter().position(|it| it.must) else {
            return require(
                walk.visits.iter().filter(|it| it.may).count() >= self.size.unwrap_or(1),
            );
        };
        let least = walk.visits.iter().filter(|it| it.must).count();
        walk.visit(root);
        let most = walk.count.into();
        require(self.size.is_none_or(|size| (least..=most).contains(&size)))?;
        for (&cell, visit) in self.cells.iter().zip(&walk.visits) {
            if visit.order == 0 || !visit.must && self.size == Some(least) {
                store.keep(cell, !self.digits)?;
            } else if visit.must || self.size == Some(most) {
                store.keep(cell, self.digits)?;
            }
        }
        Ok(())
    }
}

/// What is known of one cell: whether it may be in the patch, and whether it must.
struct Visit {
    may: bool,
    must: bool,
    /// When the walk reached it, from 1. It is 0 if it has not.
    order: u16,
}

/// A depth-first walk that finds the cut vertices (Hopcroft and Tarjan, 1973).
struct Walk<'a> {
    patch: &'a Connected,
    visits: SmallVec<[Visit; 128]>,
    count: u16,
}

impl Walk<'_> {
    /// Returns the earliest cell that the subtree of `at` touches, and whether the subtree has a
    /// cell that must be in the patch.
    fn visit(&mut self, at: usize) -> (u16, bool) {
        self.count += 1;
        let order = self.count;
        self.visits[at].order = order;
        let (mut earliest, mut is_needed) = (order, self.visits[at].must);
        for &next in &self.patch.neighbours[at] {
            match self.visits[usize::from(next)] {
                Visit { may: false, .. } => {}
                Visit { order: 0, .. } => {
                    let (touched, has_needed) = self.visit(next.into());
                    self.visits[at].must |= has_needed && touched >= order;
                    (earliest, is_needed) = (earliest.min(touched), is_needed || has_needed);
                }
                Visit { order, .. } => earliest = earliest.min(order),
            }
        }
        (earliest, is_needed)
    }
}
