//! The quick choice of where to branch.

use std::hint::select_unpredictable;

use fearless_simd::prelude::*;
use fearless_simd::{i8x32, u32x8};

use super::board::{DIGITS, GUARDS, PackedGrid, Slot, WORDS};
use super::narrow::without_lowest;

/// A set of cells: a bit for each byte of a board, of which three in each word are used.
type Cells = u128;

/// How many cells are compared from each half of a set. More would seldom give a better guess,
/// and a loop of a fixed length is never mispredicted.
const RIVALS: usize = 4;

/// How many of its last guesses a search remembers.
const MEMORY: usize = 2;

/// With no more open cells than this, any guess is about as good as the best.
const ENDGAME: u32 = 36;

/// The bit of a cell in [`Cells`].
const fn bit(cell: usize) -> usize {
    4 * (cell % WORDS) + cell / WORDS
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

/// Makes the guesses of one search.
#[derive(Clone, Copy, Default)]
pub struct Guesser {
    /// Where it guessed last, the latest first.
    recent: [Option<Slot>; MEMORY],
}

impl Guesser {
    /// `board` must have an open cell, and nothing in its padding.
    ///
    /// A recent cell that is open again was taken back after a dead end. It is likely to lead to
    /// one here too, so it comes first, as in *last-conflict* branching.
    #[inline(always)]
    pub fn choose<S: Simd>(&mut self, simd: S, board: &PackedGrid) -> Guess {
        let is_pair = |&slot: &Slot| board.candidates(slot).count_ones() == 2;
        let slot = match self.recent.into_iter().flatten().find(is_pair) {
            Some(slot) => slot,
            None => smallest_cell(simd, board),
        };
        self.recent.copy_within(..MEMORY - 1, 1);
        self.recent[0] = Some(slot);
        Guess { slot, digit: 1 << board.candidates(slot).trailing_zeros() }
    }
}

/// An open cell with the fewest candidates.
#[inline(always)]
fn smallest_cell<S: Simd>(simd: S, board: &PackedGrid) -> Slot {
    let (mut open, mut over_two) = (0, 0);
    for words in board.0.as_chunks().0.iter().rev() {
        let past_one = without_lowest(u32x8::load_array_ref(simd, words));
        open = open << 32 | occupied_cells(past_one);
        over_two = over_two << 32 | occupied_cells(without_lowest(past_one));
    }
    let smallest = match open & !over_two {
        0 => smallest_open(board),
        pairs => pairs,
    };
    let best = if open.count_ones() <= ENDGAME {
        smallest.trailing_zeros() as usize
    } else {
        best_seen(smallest, open)
    };
    SLOTS[best % 128]
}

/// The bit of one of `cells` that sees many `open` ones, so that both its branches go far.
#[inline(always)]
fn best_seen(cells: Cells, open: Cells) -> usize {
    let (mut best, mut most_seen) = (0, 0);
    for first in [0, 64] {
        // The last bit of each half is no cell, and has no peers.
        let mut half = (cells >> first) as u64;
        for _ in 0..RIVALS {
            let bit = first + (half | 1 << 63).trailing_zeros() as usize;
            let seen = (PEERS[bit] & open).count_ones();
            (best, most_seen) =
                (select_unpredictable(seen > most_seen, bit, best), most_seen.max(seen));
            half &= half.wrapping_sub(1);
        }
    }
    best
}

/// The cells of eight words that have a digit. Each guard bit is moved to the top of a byte.
#[inline(always)]
fn occupied_cells<S: Simd>(words: u32x8<S>) -> Cells {
    let guards = (words + DIGITS) & GUARDS;
    let bytes: i8x32<S> = (guards >> 2 | guards >> 4 | guards >> 6).bitcast();
    bytes.simd_lt(0).to_bitmask().into()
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
