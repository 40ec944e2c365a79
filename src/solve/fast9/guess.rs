//! The quick choice of where to branch, in every lane at once.
//!
//! A guess takes a cell with the fewest candidates. Of those it takes the one that sees the most open
//! cells, since both its branches then go furthest, and of those the last, stack by stack. This
//! decides the order of the solutions, so another choice would change what `solve` prints.
//!
//! So each cell gets a *score*, and the highest wins. Within a box, a score fits in the cell's own
//! field. Between boxes, the stack and the band go in too:
//!
//! ```text
//!   within a box    | is smallest | open cells seen (5 bits) | row (2) | column (2) |
//!   between boxes   | is smallest | open cells seen (5 bits) | stack (2) | band (2) | row | column |
//! ```

use fearless_simd::prelude::*;
use fearless_simd::u32x4;

use super::board::{DIGITS, GUARDS, ONES, PackedGrid, STRIDE, Slot, word};
use super::lanes::{LANES, Lane, LaneSet, Lanes, Words};
use super::narrow::{Vector, neighbours, turn, without_lowest};

/// Where each part of a cell's place starts in its score.
const COLUMN: u32 = 0;
const ROW: u32 = 2;
const BAND: u32 = 4;
const STACK: u32 = 6;
/// The bits for the row and the column, and also those for the stack and the band.
const PLACE_BITS: u32 = 4;
/// The least score between boxes of a cell with the fewest candidates.
const SMALLEST: u32 = 1 << (STRIDE - 1 + PLACE_BITS);

/// One branch puts `digit` in a cell, and the other rules it out.
#[derive(Clone, Copy)]
pub struct Guess {
    pub slot: Slot,
    /// As one of the low nine bits.
    pub digit: u32,
}

/// The score of the best cell in each lane.
pub struct Choices(Words);

impl Choices {
    /// Chooses in the `stuck` lanes, each of which must have an open cell.
    #[inline(always)]
    pub fn new<S: Simd>(simd: S, lanes: &Lanes, stuck: LaneSet) -> Self {
        if let Some(lane) = stuck.single() {
            return Self([best_in_lane(simd, lanes, lane); LANES]);
        }
        let mut scores = [0; LANES];
        let width = S::u32s::LEN;
        for first in (0..LANES / width).map(|vector| vector * width) {
            let wanted = stuck.bits() >> first & ((1 << width) - 1);
            if wanted != 0 {
                best_in_vector(simd, lanes, first, wanted).store(&mut scores, first);
            }
        }
        Self(scores)
    }

    /// `board` is a copy of `lane`.
    #[inline(always)]
    pub fn guess(&self, lane: Lane, board: &PackedGrid) -> Guess {
        let part = |start: u32| (self.0[lane.index()] >> start & 3) as usize;
        let slot = Slot::new(word(part(STACK), part(ROW), part(COLUMN)), part(BAND));
        Guess { slot, digit: 1 << board.candidates(slot).trailing_zeros() }
    }
}

/// The best scores in the vector of lanes that starts at `first`. `wanted` has a bit for each lane.
#[inline(always)]
fn best_in_vector<S: Simd>(simd: S, lanes: &Lanes, first: usize, wanted: u64) -> S::u32s {
    let zero = S::u32s::splat(simd, 0);
    let mut stacks = [Stack::empty(zero); 3];
    for (index, stack) in stacks.iter_mut().enumerate() {
        for cell in 0..9 {
            stack.add(
                cell,
                Vector::load(simd, &lanes.words[word(index, cell / 3, cell % 3)], first),
            );
        }
    }
    let mut best = zero;
    loop {
        let mut highest = zero;
        for index in 0..3 {
            let beside =
                [stacks[(index + 1) % 3].open_in_rows, stacks[(index + 2) % 3].open_in_rows];
            highest = highest.max(stacks[index].peel(simd, beside) | (index as u32) << STACK);
        }
        best = best.simd_lt(SMALLEST).select(highest, best);
        if best.simd_lt(SMALLEST).to_bitmask() & wanted == 0 {
            return best;
        }
    }
}

/// Finds the best cell in one lane, with the three stacks side by side in a short vector.
#[inline(always)]
fn best_in_lane<S: Simd>(simd: S, lanes: &Lanes, lane: Lane) -> u32 {
    let mut stacks = Stack::empty(u32x4::splat(simd, 0));
    for cell in 0..9 {
        stacks.add(cell, lanes.side_by_side(lane, cell).simd_into(simd));
    }
    let beside = neighbours(simd, stacks.open_in_rows);
    loop {
        let scores = stacks.peel(simd, beside);
        let best = scores[0].max(scores[1] | 1 << STACK).max(scores[2] | 2 << STACK);
        if best >= SMALLEST {
            return best;
        }
    }
}

/// The three boxes of a stack, one in each field.
#[derive(Clone, Copy)]
struct Stack<V> {
    /// The digits of each cell that have not been peeled off.
    cells: [V; 9],
    /// How many cells of each triad are open, in their place in a score.
    open_in_rows: [V; 3],
    open_in_columns: [V; 3],
}

impl<V: Copy> Stack<V> {
    #[inline(always)]
    fn empty(zero: V) -> Self {
        Self { cells: [zero; 9], open_in_rows: [zero; 3], open_in_columns: [zero; 3] }
    }

    /// Adds a cell of each box, with one digit peeled off. So only an open cell has any left.
    #[inline(always)]
    fn add<S: Simd>(&mut self, cell: usize, digits: V)
    where
        V: Vector<S>,
    {
        self.cells[cell] = without_lowest(digits);
        let open = ((self.cells[cell] + DIGITS) & GUARDS) >> (STRIDE - 1 - PLACE_BITS);
        self.open_in_rows[cell / 3] += open;
        self.open_in_columns[cell % 3] += open;
    }

    /// Peels another digit off each cell, and returns the best score, but for its stack. A cell
    /// that loses its last digit now is smallest. `beside` has the rows of the other two stacks.
    #[inline(always)]
    fn peel<S: Simd>(&mut self, simd: S, beside: [[V; 3]; 2]) -> V
    where
        V: Vector<S>,
    {
        let [top, middle, bottom] = self.open_in_rows;
        let mut by_column = self.open_in_columns;
        for (column, open) in (0..).zip(&mut by_column) {
            // The rest of a column is in the other fields.
            *open = ((turn(*open, 1) + turn(*open, 2)) & DIGITS) + (column << COLUMN) * ONES;
        }
        let mut best = V::splat(simd, 0);
        let mut bands = [best; 3];
        for (row, cells) in self.cells.as_chunks_mut::<3>().0.iter_mut().enumerate() {
            let open = top + middle + bottom + beside[0][row] + beside[1][row];
            let by_row = open + ((row as u32) << ROW) * ONES;
            for (digits, by_column) in cells.iter_mut().zip(by_column) {
                let before = *digits + DIGITS;
                *digits &= before;
                let scores = (before & !(*digits + DIGITS) & GUARDS) + by_row + by_column;
                // With a field at the top of its word, what lies below it decides only ties.
                bands[0] = bands[0].max(scores << (32 - STRIDE));
                bands[1] = bands[1].max(scores << (32 - 2 * STRIDE));
                bands[2] = bands[2].max(scores);
            }
        }
        let scores =
            [bands[0] >> (32 - STRIDE), bands[1] >> (32 - STRIDE), bands[2] >> (2 * STRIDE)];
        for (band, score) in (0..).zip(scores) {
            let place = score & ((1 << PLACE_BITS) - 1);
            best = best.max((score ^ place) << PLACE_BITS | place | band << BAND);
        }
        best
    }
}
