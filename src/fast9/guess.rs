//! The quick choice of where to branch.

use super::board::{Board, DIGITS, FIELD, STRIDE, WORDS};
use super::vector::Vector;

/// A bit for each cell, row by row.
type Cells = u128;

/// For each cell, the cells that share a house with it.
static PEERS: [Cells; 81] = {
    let mut peers = [0; 81];
    let mut pair = 0;
    while pair < 81 * 81 {
        let (a, b) = (pair / 81, pair % 81);
        if a / 9 == b / 9 || a % 9 == b % 9 || (a / 27 == b / 27 && a % 9 / 3 == b % 9 / 3) {
            peers[a] |= 1 << b;
        }
        pair += 1;
    }
    peers
};

/// One branch puts `digit` in `cell`, and the other rules it out.
#[derive(Clone, Copy)]
pub struct Guess {
    pub cell: usize,
    /// As one of the low nine bits.
    pub digit: u32,
}

/// Takes a cell with the fewest candidates, and of those the one that sees the most open cells,
/// since both its branches then go furthest. The board must have an open cell.
#[inline(always)]
pub fn choose<V: Vector>(board: &Board) -> Guess {
    let mut spare = *board;
    let open = strike_lowest::<V>(&mut spare);
    let mut smallest = 0;
    while smallest == 0 {
        smallest = open & !strike_lowest::<V>(&mut spare);
    }
    let mut best = 0;
    while smallest != 0 {
        let cell = smallest.trailing_zeros();
        best = best.max((PEERS[cell as usize] & open).count_ones() << 8 | cell);
        smallest &= smallest - 1;
    }
    let cell = (best & 0xff) as usize;
    let digits = board.candidates(cell);
    Guess { cell, digit: digits & digits.wrapping_neg() }
}

/// Strikes the lowest candidate of each cell, and returns the cells that still have one.
///
/// Here a vector holds several words of one board. The last vector overlaps the one before it.
#[inline(always)]
fn strike_lowest<V: Vector>(board: &mut Board) -> Cells {
    let before = *board;
    let mut empty = [0; 3];
    for vector in 0..WORDS.div_ceil(V::LANES) {
        let first = (vector * V::LANES).min(WORDS - V::LANES);
        let words = V::load(&before.0[first..]);
        let spare = words & (words + V::splat(DIGITS));
        spare.store(&mut board.0[first..]);
        for (band, empty) in (0..).zip(&mut empty) {
            *empty |= (spare & V::splat(FIELD << (STRIDE * band))).zero_lanes() << first;
        }
    }
    let empty = Cells::from(empty[0] | empty[1] << WORDS) | Cells::from(empty[2]) << (2 * WORDS);
    empty ^ ((1 << 81) - 1)
}
