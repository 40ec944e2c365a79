//! Exact filtering of cells that differ and have a total, for up to nine digits.

use smallvec::SmallVec;

use super::board::{Board, CellIndex, Narrowing, require};
use super::layout::Layout;
use super::mask::{Mask, is_single, least};
use super::subsets::{MOST_DIGITS, Subsets};

/// Cells that differ, with the total of their values.
#[derive(Clone)]
pub(super) struct Cage {
    pub cells: SmallVec<[CellIndex; MOST_DIGITS]>,
    pub total: i64,
}

/// Masks side by side in one number, the last lowest.
type Packed = u128;
const FIELD: Packed = (1 << MOST_DIGITS) - 1;

/// The latest answers of [`filter`]. A search meets the same open cells again and again.
#[derive(Clone)]
pub(super) struct CageMemo(Vec<(Packed, Packed)>);

impl CageMemo {
    /// `entries` is a power of two.
    pub fn new(entries: usize) -> Self {
        Self(vec![(0, 0); entries])
    }

    #[inline]
    fn answer(&mut self, question: Packed, find: impl FnOnce() -> Packed) -> Packed {
        const MIXER: u64 = 0x9e37_79b9_7f4a_7c15;
        let folded = question as u64 ^ ((question >> 64) as u64).wrapping_mul(MIXER);
        let hash = (folded ^ folded >> 29).wrapping_mul(MIXER) >> 40;
        let slot = hash as usize & (self.0.len() - 1);
        let entry = &mut self.0[slot];
        if entry.0 != question {
            *entry = (question, find());
        }
        entry.1
    }
}

impl Cage {
    /// Keeps only the digits that some way to fill the cage uses. A digit that every way uses
    /// leaves the cells that see all its places.
    #[inline]
    pub fn narrow(&self, board: &mut Board, layout: &Layout, memo: &mut CageMemo) -> Narrowing {
        let (mut open, mut open_count) = ([0; MOST_DIGITS + 1], 0);
        let (mut total, mut masks) = (self.total, 0);
        for &cell in &self.cells {
            let mask = board.get(cell);
            let is_open = !is_single(mask);
            open[open_count] = cell;
            open_count += usize::from(is_open);
            total -= least(mask) * i64::from(!is_open);
            masks = if is_open { masks << MOST_DIGITS | Packed::from(mask) } else { masks };
        }
        require((0..64).contains(&total))?;
        let open = &open[..open_count];
        match *open {
            [] => return require(total == 0),
            [last] => return board.keep(last, 1 << total),
            _ => {}
        }
        let question = masks << MOST_DIGITS | total as Packed;
        let answer = memo.answer(question, || filter(board, open, total));
        let mut kept = answer >> MOST_DIGITS;
        if kept != masks {
            for &cell in open.iter().rev() {
                board.keep(cell, (kept & FIELD) as Mask)?;
                kept >>= MOST_DIGITS;
            }
        }
        layout.confine(board, open, (answer & FIELD) as Mask)
    }
}

/// What each of `cells` can hold, and then the digits that they must use.
fn filter(board: &Board, cells: &[CellIndex], total: i64) -> Packed {
    let mut used = [Subsets::START; MOST_DIGITS + 1];
    for (at, &cell) in cells.iter().enumerate() {
        used[at + 1] = used[at].extended(board.get(cell));
    }
    let mut wanted = used[cells.len()].with_totals(1 << total);
    let mut answer = Packed::from(wanted.common_digits()) & FIELD;
    for (at, &cell) in cells.iter().enumerate().rev() {
        let (sources, kept) = wanted.retraced(&used[at], board.get(cell));
        answer |= Packed::from(kept) << ((cells.len() - at) * MOST_DIGITS);
        wanted = sources;
    }
    answer
}
