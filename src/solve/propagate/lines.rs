//! The propagators of runs, required digits, and lines between two ends.

use super::board::{Board, CellIndex, Narrowing, require};
use super::houses::place_hidden_singles;
use super::layout::Layout;
use super::mask::{Mask, at_least, at_most, count, greatest, is_single, least, values};

/// The cells differ, and hold consecutive digits.
pub(super) fn run(board: &mut Board, layout: &Layout, cells: &[CellIndex]) -> Narrowing {
    let len = cells.len() as i64;
    let union = board.union(cells);
    // The least values of the runs in which each digit has a cell, and each cell has a digit.
    let mut starts = (0..cells.len().min(64)).fold(union, |starts, by| starts & union >> by);
    for &cell in cells {
        let mask = board.get(cell);
        starts &= (0..cells.len().min(64)).fold(0, |near, by| near | mask >> by);
    }
    require(starts != 0 && len <= 64)?;
    board.keep_in_all(cells, (0..len).fold(0, |digits, by| digits | starts << by))?;
    let required = at_least(greatest(starts)) & at_most(least(starts) + len - 1);
    let unplaced = place_hidden_singles(board, cells, required)?;
    layout.confine(board, cells, unplaced)
}

/// Each value is in the cells at least as often as is stated beside it.
pub(super) fn contains(
    board: &mut Board,
    layout: &Layout,
    cells: &[CellIndex],
    wanted: &[(usize, usize)],
) -> Narrowing {
    let (mut missing, mut missing_count) = (0, 0);
    for &(value, times) in wanted {
        let digit: Mask = 1 << value;
        let places = cells.iter().filter(|&&cell| board.get(cell) & digit != 0).count();
        let placed = cells.iter().filter(|&&cell| board.get(cell) == digit).count();
        require(places >= times)?;
        if placed < times && places == times {
            for &cell in cells {
                if board.get(cell) & digit != 0 {
                    board.keep(cell, digit)?;
                }
            }
            return Ok(());
        } else if placed < times {
            missing |= digit;
            missing_count += times - placed;
        }
    }
    let can_help = |mask: Mask| !is_single(mask) && mask & missing != 0;
    let helpers = cells.iter().filter(|&&cell| can_help(board.get(cell))).count();
    require(helpers >= missing_count)?;
    for &cell in cells {
        if helpers == missing_count && can_help(board.get(cell)) {
            board.keep(cell, missing)?;
        }
    }
    layout.confine(board, cells, missing)
}

/// A line whose ends decide what its inner cells may hold.
#[derive(Clone)]
pub(super) struct Span {
    pub ends: [CellIndex; 2],
    pub inner: Vec<CellIndex>,
    /// For a lockout line, the least difference of the ends, which the inner cells lie outside.
    /// Otherwise they lie strictly between the ends.
    pub lockout: Option<usize>,
    pub inner_differ: bool,
    pub ends_differ: bool,
}

impl Span {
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
    pub fn narrow(&self, board: &mut Board) -> Narrowing {
        let union = board.union(&self.inner);
        let needed = if self.inner_differ { self.inner.len() } else { 0 };
        let (mut kept, mut kept_inside) = ([0; 2], 0);
        for first in values(board.get(self.ends[0])) {
            for second in values(board.get(self.ends[1])) {
                let Some(inside) = self.inside(first as i64, second as i64) else { continue };
                let fits = |&cell: &CellIndex| board.get(cell) & inside != 0;
                if count(union & inside) >= needed && self.inner.iter().all(fits) {
                    kept = [kept[0] | 1 << first, kept[1] | 1 << second];
                    kept_inside |= inside;
                }
            }
        }
        board.keep(self.ends[0], kept[0])?;
        board.keep(self.ends[1], kept[1])?;
        board.keep_in_all(&self.inner, kept_inside)
    }
}
