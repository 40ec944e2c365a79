//! One round of propagation in every lane, without a branch.
//!
//! A *triad* is the three cells that a box shares with a row or a column.

use super::board::{DIGITS, GUARDS, ONES, STRIDE, WORDS};
use super::lanes::{LANES, LaneSet, Lanes};
use super::vector::Vector;

/// The lanes that need attention after a sweep. The others are still making progress.
pub struct Report {
    pub failed: LaneSet,
    pub solved: LaneSet,
    pub stuck: LaneSet,
}

#[inline(always)]
pub fn sweep<V: Vector>(lanes: &mut Lanes, busy: LaneSet) -> Report {
    let (mut sound, mut still, mut full) = (0, 0, 0);
    for first in (0..LANES).step_by(V::LANES) {
        if busy.bits() >> first & ((1 << V::LANES) - 1) == 0 {
            continue;
        }
        let zero = V::splat(0);
        let (mut across, mut down) = ([[zero; 3]; 3], [[zero; 3]; 3]);
        let (mut placed_across, mut placed_down) = (across, down);
        let mut open = zero;
        for word in 0..WORDS {
            let (row, stack, column) = (word / 9, word / 3 % 3, word % 3);
            let cells = V::load(&lanes.words[word][first..]);
            let rest = cells & (cells - V::splat(ONES));
            let single = cells.without(occupied(rest));
            open = open | rest;
            across[stack][row] = across[stack][row] | cells;
            down[stack][column] = down[stack][column] | cells;
            placed_across[stack][row] = placed_across[stack][row] | single;
            placed_down[stack][column] = placed_down[stack][column] | single;
        }
        for stack in 0..3 {
            for line in 0..3 {
                across[stack][line] =
                    across[stack][line].without(others(placed_across[stack], line));
                down[stack][line] = down[stack][line].without(others(placed_down[stack], line));
            }
        }
        let (mut kept_across, mut kept_down) = (across, down);
        for stack in 0..3 {
            for line in 0..3 {
                let (a, b) = ((line + 1) % 3, (line + 2) % 3);
                let (next, last) = (across[(stack + 1) % 3], across[(stack + 2) % 3]);
                kept_across[stack][line] =
                    across[stack][line] & (next[a] & last[b] | next[b] & last[a]);
                let [p, q] = [down[stack][a], down[stack][b]];
                kept_down[stack][line] =
                    down[stack][line] & (turn(p, 1) & turn(q, 2) | turn(q, 1) & turn(p, 2));
            }
        }
        let (mut changed, mut filled) = (zero, V::splat(GUARDS));
        for stack in 0..3 {
            let [a, b, c] = kept_across[stack];
            let [d, e, f] = kept_down[stack];
            filled = filled & (((a | b | c) & (d | e | f)) + V::splat(ONES));
            for row in 0..3 {
                for column in 0..3 {
                    let words = &mut lanes.words[9 * row + 3 * stack + column][first..];
                    let old = V::load(words);
                    let elsewhere =
                        others(kept_across[stack], row) | others(kept_down[stack], column);
                    let hidden = V::splat(DIGITS).without(elsewhere);
                    let lowest = hidden.without(hidden + V::splat(DIGITS));
                    let new = (old & kept_across[stack][row] & kept_down[stack][column])
                        .without(occupied(hidden).without(lowest));
                    changed = changed | (old ^ new);
                    filled = filled & (new + V::splat(DIGITS));
                    new.store(words);
                }
            }
        }
        sound |= u64::from((filled ^ V::splat(GUARDS)).zero_lanes()) << first;
        still |= u64::from(changed.zero_lanes()) << first;
        full |= u64::from(open.zero_lanes()) << first;
    }
    let [sound, still, full] = [sound, still, full].map(LaneSet::from_bits);
    let settled = busy & sound & still;
    Report { failed: busy - sound, solved: settled & full, stuck: settled - full }
}

/// Every digit in the fields that have any.
#[inline(always)]
fn occupied<V: Vector>(fields: V) -> V {
    let carries = (fields + V::splat(DIGITS)) & V::splat(GUARDS);
    carries - (carries >> 9)
}

#[inline(always)]
fn others<V: Vector>(three: [V; 3], except: usize) -> V {
    three[(except + 1) % 3] | three[(except + 2) % 3]
}

/// Moves each band's field to the band `by` before it. Bits above the fields are left dirty.
#[inline(always)]
fn turn<V: Vector>(fields: V, by: u32) -> V {
    fields >> (STRIDE * by) | fields << (STRIDE * (3 - by))
}
