//! The screen of subsets and fish of every size, which tries all sets of a plane's slots at once.
//!
//! A set of slots is *tight* if as many rows lie within it as it has members. It removes nothing
//! just when the other rows keep out of it, and then the other slots are tight too.

use super::{MOST_DIGITS, each};
use crate::logic::finders::open::{Moment, OpenCandidates};

const SETS: usize = 1 << MOST_DIGITS;

/// A bit for each set of slots.
type Sets = [u64; SETS / 64];

/// For each set, those that include it.
static SUPERSETS: [Sets; SETS] = {
    let mut table = [[0; _]; _];
    let mut set = 0;
    while set < SETS {
        let mut superset = set;
        while superset < SETS {
            table[set][superset / 64] |= 1 << (superset % 64);
            superset = (superset + 1) | set;
        }
        set += 1;
    }
    table
};

/// For each binary place, the sets whose size has a one there.
static SIZES: [Sets; 4] = {
    let mut table = [[0; _]; _];
    let mut at = 0;
    while at < 4 * SETS {
        let (place, set) = (at / SETS, at % SETS);
        table[place][set / 64] |= (set.count_ones() as u64 >> place & 1) << (set % 64);
        at += 1;
    }
    table
};

/// Whether a plane that has changed `since` has a subset or a fish. The grid is at most 9×9.
pub(in crate::logic::finders) fn has_subset(open: &OpenCandidates, since: Moment) -> bool {
    let planes = &open.incidence.planes;
    let changed = (0..planes.len()).map(|at| u64::from(open.has_changed(at, since)) << at);
    each(changed.sum::<u64>()).any(|plane| {
        let mut rows = [0; MOST_DIGITS];
        for (row, &item) in rows.iter_mut().zip(&planes[plane][0]) {
            *row = open.slots(item).bits() as usize % SETS;
        }
        removes_something(rows)
    })
}

fn removes_something(rows: [usize; MOST_DIGITS]) -> bool {
    // An empty row lies within any set. A filled slot in every set makes up for each of those.
    let filled = rows.iter().fold(SETS - 1, |filled, row| filled & !row);
    let (mut tight, mut words) = (Sets::default(), [0; MOST_DIGITS]);
    for (word, tight) in tight.iter_mut().enumerate() {
        for (own, &row) in words.iter_mut().zip(&rows) {
            *own = SUPERSETS[row][word];
        }
        let count = add_up(words);
        let differs = (0..4).fold(0, |differs, place| differs | count[place] ^ SIZES[place][word]);
        *tight = SUPERSETS[filled][word] & !differs;
    }
    // The least set and the whole are always tight.
    for set in [filled, SETS - 1] {
        tight[set / 64] &= !(1 << (set % 64));
    }
    let is_tight = |set: usize| tight[set / 64] >> (set % 64) & 1 == 1;
    tight.iter().fold(0, |any, word| any | word) != 0
        && (0..tight.len()).any(|word| {
            each(tight[word]).any(|bit| !is_tight((SETS - 1 - 64 * word - bit) | filled))
        })
}

/// How many of nine words have each bit, in binary from the lowest place: a carry-save adder.
#[inline]
fn add_up([a, b, c, d, e, f, g, h, i]: [u64; MOST_DIGITS]) -> [u64; 4] {
    let add = |x: u64, y: u64, z: u64| (x ^ y ^ z, x & y | z & (x ^ y));
    let (first, second, third) = (add(a, b, c), add(d, e, f), add(g, h, i));
    let (ones, carry) = add(first.0, second.0, third.0);
    let (twos, fours) = add(first.1, second.1, third.1);
    [ones, twos ^ carry, fours ^ (twos & carry), fours & twos & carry]
}
