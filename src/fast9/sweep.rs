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

impl Report {
    pub fn halted(&self) -> LaneSet {
        self.failed | self.solved | self.stuck
    }
}

#[inline(always)]
pub fn sweep<V: Vector>(lanes: &mut Lanes, busy: LaneSet) -> Report {
    let (mut sound, mut still, mut full) = (0, 0, 0);
    for first in (0..LANES / V::LANES).map(|vector| vector * V::LANES) {
        if (busy.bits() >> first).trailing_zeros() as usize >= V::LANES {
            continue;
        }
        let zero = V::splat(0);
        let mut signs = Signs { covered: V::splat(GUARDS), struck: zero, open: zero };
        // The row triads of the two stacks whose turn it is not.
        let mut beside = [[zero; 3]; 2];
        for (stack, triads) in (1..3).zip(&mut beside) {
            for (row, triad) in triads.iter_mut().enumerate() {
                for column in 0..3 {
                    *triad = *triad | V::load(&lanes.words[word(stack, row, column)][first..]);
                }
            }
        }
        for stack in 0..3 {
            beside = [beside[1], narrow(lanes, first, stack, beside, &mut signs)];
        }
        sound |= (signs.covered ^ V::splat(GUARDS)).zero_lanes() << first;
        still |= signs.struck.zero_lanes() << first;
        full |= signs.open.zero_lanes() << first;
    }
    let [sound, still, full] = [sound, still, full].map(LaneSet::from_bits);
    let settled = busy & sound & still;
    Report { failed: busy - sound, solved: settled & full, stuck: settled - full }
}

/// What a sweep has seen so far.
struct Signs<V> {
    /// A guard bit goes when a cell has no digit left, or a digit no place in a box.
    covered: V,
    /// Not zero once a candidate has gone.
    struck: V,
    /// Not zero once a cell has shown a second candidate.
    open: V,
}

/// Applies every rule to the three boxes of a stack, one in each field, in the vector of lanes that
/// starts at `first`. Takes the row triads of the other two stacks, and returns those of this one.
#[inline(always)]
fn narrow<V: Vector>(
    lanes: &mut Lanes,
    first: usize,
    stack: usize,
    beside: [[V; 3]; 2],
    signs: &mut Signs<V>,
) -> [V; 3] {
    let zero = V::splat(0);
    let (mut rows, mut columns) = ([zero; 3], [zero; 3]);
    let (mut row_singles, mut column_singles) = ([zero; 3], [zero; 3]);
    let (mut open, mut over_two) = (zero, zero);

    // Gather the triads and their naked singles, from what the other stacks allow.
    for row in 0..3 {
        let allowed = supported(beside, row);
        for column in 0..3 {
            let cells = V::load(&lanes.words[word(stack, row, column)][first..]) & allowed;
            let past_one = without_lowest(cells);
            let singles = cells.without(spread(occupied(past_one)));
            // Each cell's flag enters at the guard bit, and moves down as the later ones follow.
            open = (open | occupied(past_one)) >> 1;
            over_two = (over_two | occupied(without_lowest(past_one))) >> 1;
            rows[row] = rows[row] | cells;
            columns[column] = columns[column] | cells;
            row_singles[row] = row_singles[row] | singles;
            column_singles[column] = column_singles[column] | singles;
        }
    }
    open.store(&mut lanes.open[stack][first..]);
    open.without(over_two).store(&mut lanes.pairs[stack][first..]);
    signs.open = signs.open | open;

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
    for (column, triad) in columns.iter_mut().enumerate() {
        *triad = *triad & supported(above_and_below, column);
    }

    // A digit with one row and one column left in its box is a hidden single. Of two in one cell,
    // the higher is left with no place, which the next sweep notices.
    let digits = (rows[0] | others(rows, 0)) & (columns[0] | others(columns, 0));
    signs.covered = signs.covered & (digits + V::splat(ONES));
    let mut triads = [zero; 3];
    for row in 0..3 {
        let only_this_row = V::splat(DIGITS).without(others(rows, row));
        for column in 0..3 {
            let words = &mut lanes.words[word(stack, row, column)][first..];
            let hidden = only_this_row.without(others(columns, column));
            let lowest = hidden.without(hidden + V::splat(DIGITS));
            let before = V::load(words);
            let after = before & rows[row] & columns[column];
            let after = after.without(spread(occupied(hidden)).without(lowest));
            after.store(words);
            triads[row] = triads[row] | after;
            signs.struck = signs.struck | (before ^ after);
            signs.covered = signs.covered & (after + V::splat(DIGITS));
        }
    }
    triads
}

#[inline(always)]
fn word(stack: usize, row: usize, column: usize) -> usize {
    9 * row + 3 * stack + column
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

/// Each field without its lowest digit. Adding 511 takes 1 from a field, and never borrows.
#[inline(always)]
fn without_lowest<V: Vector>(fields: V) -> V {
    fields & (fields + V::splat(DIGITS))
}

/// The guard bits of the fields that have a digit.
#[inline(always)]
fn occupied<V: Vector>(fields: V) -> V {
    (fields + V::splat(DIGITS)) & V::splat(GUARDS)
}

/// Every digit in the fields whose guard bits are given.
#[inline(always)]
fn spread<V: Vector>(guards: V) -> V {
    guards - (guards >> (STRIDE - 1))
}

/// Rotates the fields by one or two bands. The two bits above them are left dirty.
#[inline(always)]
fn turn<V: Vector>(fields: V, bands: u32) -> V {
    fields >> (STRIDE * bands) | fields << (STRIDE * (3 - bands))
}
