//! The filters of runs, required digits, and lines between two ends.

use super::mask::{Mask, at_least, at_most, count, greatest, is_single, least, values};
use super::store::{CellIndex, CellList, CellOrder, Contradiction, Narrowing, Store, require};
use crate::grid::{Cell, Digit, DigitSet};

/// The least value of each run in which every digit has a cell, and every cell has a digit.
#[inline]
pub(crate) fn run_starts(store: &(impl Store + ?Sized), cells: &[CellIndex]) -> Mask {
    let union = store.union(cells);
    let mut starts = (0..cells.len().min(64)).fold(union, |starts, by| starts & union >> by);
    for &cell in cells {
        let mask = store.mask(cell);
        starts &= (0..cells.len().min(64)).fold(0, |near, by| near | mask >> by);
    }
    starts
}

/// The cells differ, and hold consecutive digits. Returns the digits that every run has.
pub(super) fn narrow_run(
    store: &mut (impl Store + ?Sized),
    cells: &[CellIndex],
) -> Result<Mask, Contradiction> {
    let (starts, len) = (run_starts(store, cells), cells.len() as i64);
    require(starts != 0 && len <= 64)?;
    store.keep_in_all(cells, (0..len).fold(0, |digits, by| digits | starts << by))?;
    Ok(at_least(greatest(starts)) & at_most(least(starts) + len - 1))
}

/// Cells that must hold some digits.
#[derive(Clone)]
pub(crate) struct Contains {
    pub cells: CellList,
    /// Each value, with the least number of times that it is in the cells.
    pub wanted: Vec<(usize, usize)>,
}

impl Contains {
    pub(super) fn new(cells: CellList, digits: &[Digit]) -> Self {
        let counted =
            |digit: Digit| (digit.index(), digits.iter().filter(|&&it| it == digit).count());
        let listed = DigitSet::from_iter(digits.iter().copied());
        Self { cells, wanted: listed.into_iter().map(counted).collect() }
    }

    /// Returns some wanted digits that have yet to be placed.
    pub(super) fn narrow(&self, store: &mut (impl Store + ?Sized)) -> Result<Mask, Contradiction> {
        let Self { cells, wanted } = self;
        let (mut missing, mut missing_count) = (0, 0);
        for &(value, times) in wanted {
            let digit: Mask = 1 << value;
            let places = cells.iter().filter(|&&cell| store.mask(cell) & digit != 0).count();
            let placed = cells.iter().filter(|&&cell| store.mask(cell) == digit).count();
            require(places >= times)?;
            if placed < times && places == times {
                for &cell in cells {
                    if store.mask(cell) & digit != 0 {
                        store.keep(cell, digit)?;
                    }
                }
                return Ok(0);
            } else if placed < times {
                missing |= digit;
                missing_count += times - placed;
            }
        }
        let can_help = |mask: Mask| !is_single(mask) && mask & missing != 0;
        let helpers = cells.iter().filter(|&&cell| can_help(store.mask(cell))).count();
        require(helpers >= missing_count)?;
        for &cell in cells {
            if helpers == missing_count && can_help(store.mask(cell)) {
                store.keep(cell, missing)?;
            }
        }
        Ok(missing)
    }
}

/// A line whose ends decide what its inner cells may hold.
#[derive(Clone)]
pub(crate) struct Span {
    pub ends: [CellIndex; 2],
    pub inner: CellList,
    /// For a lockout line, the least difference of the ends, which the inner cells lie outside.
    /// Otherwise they lie strictly between the ends.
    lockout: Option<usize>,
    inner_differ: bool,
    ends_differ: bool,
}

impl Span {
    pub(super) fn new(
        order: &dyn CellOrder,
        ends: &[Cell; 2],
        inner: &[Cell],
        lockout: Option<usize>,
    ) -> Self {
        let (ends, inner) = (ends.map(|end| order.index(end)), order.indices(inner));
        let (ends_differ, inner_differ) = (order.all_differ(&ends), order.all_differ(&inner));
        Self { ends, inner, lockout, inner_differ, ends_differ }
    }

    /// What the inner cells may hold if the ends have these values, unless those break the rule.
    pub fn inside(&self, first: i64, second: i64) -> Option<Mask> {
        let (low, high) = (first.min(second), first.max(second));
        match self.lockout {
            _ if self.ends_differ && low == high => None,
            Some(gap) if high - low < gap as i64 => None,
            Some(_) => Some(at_most(low - 1) | at_least(high + 1)),
            None => Some(at_least(low + 1) & at_most(high - 1)),
        }
    }

    /// Tries each pair of digits for the ends.
    pub fn narrow(&self, store: &mut (impl Store + ?Sized)) -> Narrowing {
        let union = store.union(&self.inner);
        let needed = if self.inner_differ { self.inner.len() } else { 0 };
        let (mut kept, mut kept_inside) = ([0; 2], 0);
        for first in values(store.mask(self.ends[0])) {
            for second in values(store.mask(self.ends[1])) {
                let Some(inside) = self.inside(first as i64, second as i64) else { continue };
                let fits = |&cell: &CellIndex| store.mask(cell) & inside != 0;
                if count(union & inside) >= needed && self.inner.iter().all(fits) {
                    kept = [kept[0] | 1 << first, kept[1] | 1 << second];
                    kept_inside |= inside;
                }
            }
        }
        store.keep(self.ends[0], kept[0])?;
        store.keep(self.ends[1], kept[1])?;
        store.keep_in_all(&self.inner, kept_inside)
    }
}
