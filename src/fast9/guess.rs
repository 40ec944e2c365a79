//! The quick choice of where to branch.

use super::board::{PackedGrid, STRIDE, Slot};
use super::lanes::{Lane, Lanes, Survey};

/// A set of cells: the three words of a [`Survey`], end to end.
type Cells = u128;

/// The bit of a cell in [`Cells`].
const fn bit(cell: usize) -> usize {
    let (row, column) = (cell / 9, cell % 9);
    32 * (column / 3) + STRIDE as usize * (row / 3) + 3 * (row % 3) + column % 3
}

/// The slot of each bit's cell.
static SLOTS: [Slot; 128] = {
    let mut slots = [Slot::of(0); 128];
    let mut cell = 0;
    while cell < 81 {
        slots[bit(cell)] = Slot::of(cell);
        cell += 1;
    }
    slots
};

/// The cells that share a house with each bit's cell.
static PEERS: [Cells; 128] = {
    let mut peers = [0; 128];
    let mut pair = 0;
    while pair < 81 * 81 {
        let (a, b) = (pair / 81, pair % 81);
        if a / 9 == b / 9 || a % 9 == b % 9 || (a / 27 == b / 27 && a % 9 / 3 == b % 9 / 3) {
            peers[bit(a)] |= 1 << bit(b);
        }
        pair += 1;
    }
    peers
};

/// One branch puts `digit` in a cell, and the other rules it out.
#[derive(Clone, Copy)]
pub struct Guess {
    pub slot: Slot,
    /// As one of the low nine bits.
    pub digit: u32,
}

/// Takes a cell with the fewest candidates, and of those the one that sees the most open cells,
/// since both its branches then go furthest. The lane must be stuck, and `board` its copy.
#[inline(always)]
pub fn choose(lanes: &Lanes, lane: Lane, board: &PackedGrid) -> Guess {
    let open = cells(&lanes.open, lane);
    let mut smallest = match cells(&lanes.pairs, lane) {
        0 => smallest_open(board),
        pairs => pairs,
    };
    let mut best = 0;
    while smallest != 0 {
        let bit = smallest.trailing_zeros();
        best = best.max((PEERS[bit as usize] & open).count_ones() * 128 + bit);
        smallest &= smallest - 1;
    }
    let slot = SLOTS[best as usize % 128];
    Guess { slot, digit: 1 << board.candidates(slot).trailing_zeros() }
}

#[inline(always)]
fn cells(survey: &Survey, lane: Lane) -> Cells {
    let [left, middle, right] = [0, 1, 2].map(|stack| Cells::from(survey[stack][lane.index()]));
    left | middle << 32 | right << 64
}

/// The open cells with the fewest candidates.
#[inline(always)]
fn smallest_open(board: &PackedGrid) -> Cells {
    let mut by_size = [0; 10];
    for cell in 0..81 {
        by_size[board.candidates(Slot::of(cell)).count_ones() as usize] |= 1 << bit(cell);
    }
    by_size.into_iter().skip(2).find(|&cells| cells != 0).unwrap_or(0)
}
