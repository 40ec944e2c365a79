//! A choice among branches, each of which is some constraints.

use smallvec::{SmallVec, smallvec};

use super::Filter;
use super::mask::Mask;
use super::pairs::{KnownSupports, Partners};
use super::store::{CellIndex, CellList, CellOrder, Narrowing, Store, require};
use crate::grid::{Cell, DigitSet, Shape};
use crate::model::Constraint;

/// A cell keeps a digit if some branch, narrowed on a copy of the cells, leaves it there.
#[derive(Clone)]
pub(crate) struct AnyOf {
    pub cells: CellList,
    pub branches: Vec<Branch>,
}

/// It numbers cells by their places in [`AnyOf::cells`].
#[derive(Clone)]
pub(crate) struct Branch {
    /// These are tested before anything is copied, and most dead branches fail there.
    pub allowed: Vec<(CellIndex, Mask)>,
    pub filters: Vec<Filter>,
}

struct BranchOrder<'a> {
    outer: &'a dyn CellOrder,
    cells: &'a [CellIndex],
}

impl CellOrder for BranchOrder<'_> {
    fn shape(&self) -> Shape {
        self.outer.shape()
    }

    fn index(&self, cell: Cell) -> CellIndex {
        self.cells.binary_search(&self.outer.index(cell)).expect("it is in a branch") as CellIndex
    }

    fn are_peers(&self, one: CellIndex, other: CellIndex) -> bool {
        self.outer.are_peers(self.cells[usize::from(one)], self.cells[usize::from(other)])
    }
}

impl AnyOf {
    pub(super) fn new(outer: &dyn CellOrder, cells: &[Cell], branches: &[Vec<Constraint>]) -> Self {
        let mut cells = outer.indices(cells);
        cells.sort_unstable();
        let (order, mut known) = (BranchOrder { outer, cells: &cells }, KnownSupports::new());
        let branch = |constraints: &Vec<Constraint>| {
            let allowed = constraints.iter().filter_map(|constraint| match constraint {
                Constraint::Allowed { cell, digits } => Some((order.index(*cell), digits.bits())),
                _ => None,
            });
            let pairs = Some(Partners::all(&order, constraints, &mut known));
            let pairs = pairs.filter(|all| !all.is_empty()).map(Filter::Pairs);
            let others = constraints.iter().filter_map(|it| Filter::of(&order, it));
            Branch {
                allowed: allowed.collect(),
                filters: pairs.into_iter().chain(others).collect(),
            }
        };
        let branches = branches.iter().map(branch).collect();
        Self { cells, branches }
    }

    pub(super) fn narrow(&self, store: &mut (impl Store + ?Sized)) -> Narrowing {
        type Digits = SmallVec<[DigitSet; 32]>;
        let before: Digits =
            self.cells.iter().map(|&it| DigitSet::from_bits(store.mask(it))).collect();
        let mut kept: Digits = smallvec![DigitSet::EMPTY; before.len()];
        let mut trial = kept.clone();
        let (before, kept, trial) = (&before[..], &mut kept[..], &mut trial[..]);
        for branch in &self.branches {
            if branch.allowed.iter().any(|&(cell, allowed)| before.mask(cell) & allowed == 0) {
                continue;
            }
            trial.copy_from_slice(before);
            if branch.narrow(trial).is_ok() {
                kept.iter_mut().zip(&*trial).for_each(|(kept, &more)| *kept |= more);
                if kept == before {
                    return Ok(());
                }
            }
        }
        require(!kept[0].is_empty())?;
        self.cells.iter().zip(kept).try_for_each(|(&cell, kept)| store.keep(cell, kept.bits()))
    }
}

impl Branch {
    fn narrow(&self, digits: &mut [DigitSet]) -> Narrowing {
        self.allowed.iter().try_for_each(|&(cell, allowed)| digits.keep(cell, allowed))?;
        self.filters.iter().try_for_each(|filter| filter.narrow(digits).map(drop))
    }
}
