//! One round of propagation, in every lane at once and without a branch.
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
//! of a box. All that is left is to find the naked and hidden singles of each box.
//!
//! The stacks take turns, so that each sees what the one before it has just found.

use super::board::{DIGITS, GUARDS, ONES, STRIDE};
use super::lanes::{LANES, LaneSet, Lanes};
use super::vector::Vector;

/// The busy lanes that need attention after a sweep. The others are still making progress.
pub struct Report {
    pub failed: LaneSet,
    pub solved: LaneSet,
    /// Nothing more follows without a guess.
    pub stuck: LaneSet,
}

#[inline(always)]
pub fn sweep<V: Vector>(lanes: &mut Lanes, busy: LaneSet) -> Report {
    let (mut sound, mut still, mut full) = (0, 0, 0);
    for first in (0..LANES / V::LANES).map(|vector| vector * V::LANES) {
        if (busy.bits() >> first).trailing_zeros() as usize >= V::LANES {
            continue;
        }
        let mut sweep = Sweep::<V>::new(lanes, first);
        sweep.narrow(0);
        sweep.narrow(1);
        sweep.narrow(2);
        sound |= (sweep.covered ^ V::splat(GUARDS)).zero_lanes() << first;
        still |= sweep.struck.zero_lanes() << first;
        full |= sweep.spare.zero_lanes() << first;
    }
    let [sound, still, full] = [sound, still, full].map(LaneSet::from_bits);
    let settled = busy & sound & still;
    Report { failed: busy - sound, solved: settled & full, stuck: settled - full }
}

/// A sweep of the lanes that one vector holds.
struct Sweep<'a, V> {
    lanes: &'a mut Lanes,
    first: usize,
    /// The digits of each row triad, by stack and row.
    triads: [[V; 3]; 3],
    /// A guard bit goes when a cell has no digit left, or a digit no place in a box.
    covered: V,
    /// Not zero once a candidate has gone.
    struck: V,
    /// Not zero once a cell has shown a second candidate.
    spare: V,
}

impl<'a, V: Vector> Sweep<'a, V> {
    #[inline(always)]
    fn new(lanes: &'a mut Lanes, first: usize) -> Self {
        let zero = V::splat(0);
        let (triads, covered) = ([[zero; 3]; 3], V::splat(GUARDS));
        let mut sweep = Self { lanes, first, triads, covered, struck: zero, spare: zero };
        // The first stack goes first, so nothing needs its triads before it has made them.
        for stack in 1..3 {
            for row in 0..3 {
                for column in 0..3 {
                    let cells = V::load(sweep.words(stack, row, column));
                    sweep.triads[stack][row] = sweep.triads[stack][row] | cells;
                }
            }
        }
        sweep
    }

    #[inline(always)]
    fn words(&mut self, stack: usize, row: usize, column: usize) -> &mut [u32] {
        &mut self.lanes.words[9 * row + 3 * stack + column][self.first..]
    }

    /// Applies every rule to the three boxes of a stack, one in each field.
    #[inline(always)]
    fn narrow(&mut self, stack: usize) {
        let zero = V::splat(0);
        let (mut rows, mut columns) = ([zero; 3], [zero; 3]);
        let (mut row_singles, mut column_singles) = ([zero; 3], [zero; 3]);

        // Gather the triads and their naked singles, from what the other stacks allow.
        let beside = [self.triads[(stack + 1) % 3], self.triads[(stack + 2) % 3]];
        for row in 0..3 {
            let allowed = supported(beside, row);
            for column in 0..3 {
                let cells = V::load(self.words(stack, row, column)) & allowed;
                let spare = cells & (cells - V::splat(ONES));
                let singles = cells.without(occupied(spare));
                self.spare = self.spare | spare;
                rows[row] = rows[row] | cells;
                columns[column] = columns[column] | cells;
                row_singles[row] = row_singles[row] | singles;
                column_singles[column] = column_singles[column] | singles;
            }
        }

        // A naked single leaves the rest of its box.
        for line in 0..3 {
            rows[line] = rows[line].without(others(row_singles, line));
            columns[line] = columns[line].without(others(column_singles, line));
        }

        // The other boxes of a stack are in the other fields of the same words.
        let mut above_and_below = [columns; 2];
        for column in 0..3 {
            above_and_below[0][column] = turn(columns[column], 1);
            above_and_below[1][column] = turn(columns[column], 2);
        }
        for column in 0..3 {
            columns[column] = columns[column] & (supported(above_and_below, column));
        }

        // A digit with one row and one column left in its box is a hidden single. Of two in one
        // cell, the higher is left with no place, which the next sweep notices.
        let digits = (rows[0] | others(rows, 0)) & (columns[0] | others(columns, 0));
        self.covered = self.covered & (digits + V::splat(ONES));
        for row in 0..3 {
            let only_this_row = V::splat(DIGITS).without(others(rows, row));
            self.triads[stack][row] = zero;
            for column in 0..3 {
                let hidden = only_this_row.without(others(columns, column));
                let lowest = hidden.without(hidden + V::splat(DIGITS));
                let before = V::load(self.words(stack, row, column));
                let after = before & rows[row] & columns[column];
                let after = after.without(occupied(hidden).without(lowest));
                after.store(self.words(stack, row, column));
                self.triads[stack][row] = self.triads[stack][row] | after;
                self.struck = self.struck | (before ^ after);
                self.covered = self.covered & (after + V::splat(DIGITS));
            }
        }
    }
}

/// The digits that two boxes can take in the two lines other than `line`.
#[inline(always)]
fn supported<V: Vector>([one, other]: [[V; 3]; 2], line: usize) -> V {
    let (next, last) = ((line + 1) % 3, (line + 2) % 3);
    one[next] & other[last] | one[last] & other[next]
}

/// The digits of the two triads other than `line`.
#[inline(always)]
fn others<V: Vector>(triads: [V; 3], line: usize) -> V {
    triads[(line + 1) % 3] | triads[(line + 2) % 3]
}

/// Every digit in the fields that have any.
#[inline(always)]
fn occupied<V: Vector>(fields: V) -> V {
    let carries = (fields + V::splat(DIGITS)) & V::splat(GUARDS);
    carries - (carries >> (STRIDE - 1))
}

/// Rotates the fields by one or two bands. The two bits above them are left dirty.
#[inline(always)]
fn turn<V: Vector>(fields: V, bands: u32) -> V {
    fields >> (STRIDE * bands) | fields << (STRIDE * (3 - bands))
}
