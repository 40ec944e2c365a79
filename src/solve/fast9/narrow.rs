//! Propagation in one stack of boxes, in every lane of a vector and without a branch.
//!
//! A *triad* is the three cells that a box shares with a row or a column. In a band, a digit takes
//! one row triad from each box, all in different rows. So a triad keeps a digit only while the
//! other two boxes can take it in the other two rows, one way or the other:
//!
//! ```text
//!     x . .        x . .
//!     . x .   or   . . x        (each mark is a triad)
//!     . . x        . x .
//! ```
//!
//! The same holds for the column triads of a stack. That one rule strikes a placed digit from its
//! row and column, finds locked candidates, and turns a hidden single of a row or column into one
//! of a box. All that is left is to find the naked and hidden singles of each box. A round has two
//! halves: [`gather`] works out the triads, and [`strike`] writes them back to the cells.

use fearless_simd::prelude::*;
use fearless_simd::u32x4;

use super::board::{DIGITS, GUARDS, ONES, STRIDE, word};
use super::lanes::{Lanes, Words};

/// Some lanes of 32 bits.
pub trait Vector<S: Simd>: SimdInt<S, Element = u32> {
    /// Those of `words` from lane `first` on.
    #[inline(always)]
    fn load(simd: S, words: &Words, first: usize) -> Self {
        Self::from_slice(simd, &words[first..][..Self::LEN])
    }

    #[inline(always)]
    fn store(self, words: &mut Words, first: usize) {
        self.store_slice(&mut words[first..][..Self::LEN]);
    }
}

impl<S: Simd, V: SimdInt<S, Element = u32>> Vector<S> for V {}

/// What has been seen in the stacks so far.
pub struct Signs<V> {
    /// A guard bit goes when a cell has no digit left, or a digit no place in a box.
    pub covered: V,
    /// Not zero once a candidate has gone.
    pub struck: V,
    /// The digits that are a naked single in every box. If all are, the board is full.
    pub placed: V,
}

impl<V> Signs<V> {
    #[inline(always)]
    pub fn new<S: Simd>(simd: S) -> Self
    where
        V: Vector<S>,
    {
        let zero = V::splat(simd, 0);
        Self { covered: zero | GUARDS, struck: zero, placed: zero | DIGITS }
    }
}

/// The row triads of a stack, in the vector of lanes that starts at `first`.
#[inline(always)]
pub fn row_triads<S: Simd, V: Vector<S>>(
    simd: S,
    lanes: &Lanes,
    first: usize,
    stack: usize,
) -> [V; 3] {
    let mut triads = [V::splat(simd, 0); 3];
    for (row, triad) in triads.iter_mut().enumerate() {
        for column in 0..3 {
            *triad |= V::load(simd, &lanes.words[word(stack, row, column)], first);
        }
    }
    triads
}

/// The digits that each triad of a stack may keep.
pub struct Triads<V> {
    rows: [V; 3],
    columns: [V; 3],
}

/// Reads the three boxes of a stack, one in each field, in the vector of lanes that starts at
/// `first`. `beside` has the row triads of the other two stacks.
#[inline(always)]
pub fn gather<S: Simd, V: Vector<S>>(
    simd: S,
    lanes: &Lanes,
    first: usize,
    stack: usize,
    beside: [[V; 3]; 2],
    signs: &mut Signs<V>,
) -> Triads<V> {
    let zero = V::splat(simd, 0);
    let (mut rows, mut columns) = ([zero; 3], [zero; 3]);
    let (mut row_singles, mut column_singles) = ([zero; 3], [zero; 3]);

    // Gather the triads and their naked singles, from what the other stacks allow.
    for row in 0..3 {
        let allowed = supported(beside, row);
        for column in 0..3 {
            let cells = V::load(simd, &lanes.words[word(stack, row, column)], first) & allowed;
            let singles = cells & where_empty(without_lowest(cells));
            signs.covered &= cells + DIGITS;
            rows[row] |= cells;
            columns[column] |= cells;
            row_singles[row] |= singles;
            column_singles[column] |= singles;
        }
    }
    signs.placed &= row_singles[0] | others(row_singles, 0);

    // A naked single leaves the rest of its box.
    for line in 0..3 {
        rows[line] &= !others(row_singles, line);
        columns[line] &= !others(column_singles, line);
    }

    // The other boxes of a stack are in the other fields of the same words.
    let mut above_and_below = [columns; 2];
    for column in 0..3 {
        above_and_below[0][column] = turn(columns[column], 1);
        above_and_below[1][column] = turn(columns[column], 2);
    }
    for (column, triad) in columns.iter_mut().enumerate() {
        *triad &= supported(above_and_below, column);
    }

    let digits = (rows[0] | others(rows, 0)) & (columns[0] | others(columns, 0));
    signs.covered &= digits + ONES;
    Triads { rows, columns }
}

/// Leaves each cell of the stack the digits that both its triads keep, and returns the row triads.
///
/// A digit with one row and one column left in its box is a hidden single. Of two in one cell, the
/// higher is left with no place, which the next round notices.
#[inline(always)]
pub fn strike<S: Simd, V: Vector<S>>(
    simd: S,
    lanes: &mut Lanes,
    first: usize,
    stack: usize,
    Triads { rows, columns }: Triads<V>,
    signs: &mut Signs<V>,
) -> [V; 3] {
    let mut triads = [V::splat(simd, 0); 3];
    for row in 0..3 {
        let only_this_row = !others(rows, row) & DIGITS;
        for column in 0..3 {
            let words = &mut lanes.words[word(stack, row, column)];
            let hidden = only_this_row & !others(columns, column);
            let lowest = hidden & !(hidden + DIGITS);
            let before = V::load(simd, words, first);
            let after = before & rows[row] & columns[column] & (where_empty(hidden) | lowest);
            after.store(words, first);
            triads[row] |= after;
            signs.struck |= before ^ after;
        }
    }
    triads
}

/// For each of three stacks that lie [side by side](Lanes::side_by_side), the `rows` of the other two.
#[inline(always)]
pub fn neighbours<S: Simd>(simd: S, rows: [u32x4<S>; 3]) -> [[u32x4<S>; 3]; 2] {
    let mut beside = [rows; 2];
    for (row, triad) in rows.into_iter().enumerate() {
        beside[0][row] = [triad[1], triad[2], triad[0], triad[1]].simd_into(simd);
        beside[1][row] = [triad[2], triad[0], triad[1], triad[2]].simd_into(simd);
    }
    beside
}

/// The digits that two boxes can take in the two lines other than `line`.
#[inline(always)]
fn supported<S: Simd, V: Vector<S>>([one, other]: [[V; 3]; 2], line: usize) -> V {
    let (next, last) = ((line + 1) % 3, (line + 2) % 3);
    one[next] & other[last] | one[last] & other[next]
}

/// The digits of the two triads other than `line`.
#[inline(always)]
fn others<S: Simd, V: Vector<S>>(triads: [V; 3], line: usize) -> V {
    triads[(line + 1) % 3] | triads[(line + 2) % 3]
}

/// Each field without its lowest digit. Adding 511 takes 1 from a field, and never borrows.
#[inline(always)]
pub fn without_lowest<S: Simd, V: Vector<S>>(fields: V) -> V {
    fields & (fields + DIGITS)
}

/// Every digit in the fields that have none. Each other field carries into its guard bit alone.
#[inline(always)]
fn where_empty<S: Simd, V: Vector<S>>(fields: V) -> V {
    ((fields + DIGITS) >> (STRIDE - 1) & ONES) + DIGITS
}

/// Rotates the fields by one or two bands. The two bits above them are left dirty.
#[inline(always)]
pub fn turn<S: Simd, V: Vector<S>>(fields: V, bands: u32) -> V {
    fields >> (STRIDE * bands) | fields << (STRIDE * (3 - bands))
}
