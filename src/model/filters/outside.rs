//! The filters of clues outside the grid. Each is on a whole row or column, from the clue.

use std::ops::Range;

use smallvec::{SmallVec, smallvec};

use super::combinations::{self, MOST_DIGITS};
use super::mask::{Mask, at_least, at_most, greatest, least, values};
use super::store::{CellIndex, CellList, CellOrder, Narrowing, Store};
use super::sum::{Group, Sum};
use crate::grid::{Cell, DigitSet};

/// A mask for each cell of a line.
type Masks = SmallVec<[Mask; 16]>;

#[derive(Clone, Copy)]
pub(crate) enum ClueKind {
    Sandwich,
    XSum,
    Skyscraper,
}

#[derive(Clone)]
pub(crate) struct OutsideClue {
    pub kind: ClueKind,
    pub line: CellList,
    /// The total or the count, as the rule states it.
    pub number: i64,
    /// What the lowest digit counts for: 1 or 0.
    pub lowest: i64,
}

impl OutsideClue {
    pub(super) fn new(order: &dyn CellOrder, kind: ClueKind, line: &[Cell], number: usize) -> Self {
        let lowest = order.shape().lowest_value().into();
        Self { kind, line: order.indices(line), number: number as i64, lowest }
    }

    pub(super) fn narrow(&self, store: &mut (impl Store + ?Sized)) -> Narrowing {
        let masks: Masks = self.line.iter().map(|&cell| store.mask(cell)).collect();
        let mut kept: Masks = smallvec![0; masks.len()];
        match self.kind {
            ClueKind::Sandwich => self.sandwich(&masks, &mut kept),
            ClueKind::XSum => self.x_sum(&masks, &mut kept),
            ClueKind::Skyscraper => {
                // A 0 is no skyscraper, so a line that starts with 0 has one more rise than its clue.
                let (zero, count) = (Mask::from(self.lowest == 0), self.number as usize);
                add_rises(&mut kept, masks[0] & !zero, &masks, count);
                add_rises(&mut kept, masks[0] & zero, &masks, count + 1);
            }
        }
        self.line.iter().zip(kept).try_for_each(|(&cell, mask)| store.keep(cell, mask))
    }

    /// Tries each two places for the least and the greatest digit.
    fn sandwich(&self, masks: &[Mask], kept: &mut [Mask]) {
        let (low, high) = (1, 1 << (masks.len() - 1));
        for first in (0..masks.len()).filter(|&at| masks[at] & (low | high) != 0) {
            for last in first + 1..masks.len() {
                let fits = |&(one, other): &(Mask, Mask)| {
                    masks[first] & one != 0 && masks[last] & other != 0
                };
                for (one, other) in [(low, high), (high, low)].into_iter().filter(fits) {
                    let mut case: Masks = masks.iter().map(|mask| mask & !(low | high)).collect();
                    (case[first], case[last]) = (one, other);
                    self.add_case(kept, &mut case, first + 1..last);
                }
            }
        }
    }

    /// Tries each first digit. That digit counts itself, so it is never 0.
    fn x_sum(&self, masks: &[Mask], kept: &mut [Mask]) {
        for value in values(masks[0] & at_least(1 - self.lowest)) {
            let mut case: Masks = masks.iter().map(|mask| mask & !(1 << value)).collect();
            case[0] = 1 << value;
            self.add_case(kept, &mut case, 0..value + self.lowest as usize);
        }
    }

    /// Adds to `kept` what is left of `case`, if the digits in `summed` can add up to the clue.
    fn add_case(&self, kept: &mut [Mask], case: &mut [Mask], summed: Range<usize>) {
        let total = self.number - self.lowest * summed.len() as i64;
        if case.contains(&0) || total < 0 {
            return;
        }
        let required = match case.len() {
            ..=MOST_DIGITS => combinations::narrow(&mut case[summed.clone()], total),
            _ => narrow_to_bounds(case, summed.clone(), total),
        };
        let Some(required) = required else { return };
        for (at, mask) in case.iter_mut().enumerate() {
            *mask &= if summed.contains(&at) { Mask::MAX } else { !required };
        }
        if !case.contains(&0) {
            kept.iter_mut().zip(case).for_each(|(kept, mask)| *kept |= *mask);
        }
    }
}

/// As [`combinations::narrow`], for a line of any length, but less thorough.
fn narrow_to_bounds(line: &mut [Mask], summed: Range<usize>, total: i64) -> Option<Mask> {
    let group = Group { cells: summed.map(|at| at as CellIndex).collect(), weight: 1 };
    let mut digits: Vec<_> = line.iter().map(|&mask| DigitSet::from_bits(mask)).collect();
    Sum { groups: vec![group], total, top: line.len() as i64 - 1 }.narrow(&mut digits[..]).ok()?;
    line.iter_mut().zip(digits).for_each(|(mask, own)| *mask = own.bits());
    Some(0)
}

/// Adds to `kept` the digits of the lines that start with one of `first`, and in which `count`
/// digits are greater than all before them.
fn add_rises(kept: &mut [Mask], first: Mask, masks: &[Mask], count: usize) {
    if first == 0 || !(1..=masks.len()).contains(&count) {
        return;
    }
    // After each cell, and for each number of digits seen less one, what the tallest can be.
    let mut tallest: SmallVec<[Mask; 81]> = smallvec![0; masks.len() * count];
    tallest[0] = first;
    for (at, &mask) in masks.iter().enumerate().skip(1) {
        for seen in 0..count {
            let before = |seen: usize| tallest[(at - 1) * count + seen];
            let hiding = before(seen) & above(mask);
            let rising = if seen == 0 { 0 } else { mask & above(before(seen - 1)) };
            // The tallest of some digits that differ is at least their number.
            tallest[at * count + seen] = (hiding | rising) & at_least(at as i64);
        }
    }
    let mut wanted: Masks = smallvec![0; count];
    wanted[count - 1] = tallest[tallest.len() - 1];
    for (at, &mask) in masks.iter().enumerate().skip(1).rev() {
        let before = &tallest[(at - 1) * count..][..count];
        for seen in 0..count {
            let hiding = wanted[seen] & before[seen] & above(mask);
            let rising = wanted.get(seen + 1).map_or(0, |next| next & mask & above(before[seen]));
            kept[at] |= below(hiding) | rising;
            wanted[seen] = hiding | before[seen] & below(rising);
        }
    }
    kept[0] |= wanted[0];
}

/// The values that are above some value of `mask`.
fn above(mask: Mask) -> Mask {
    at_least(least(mask) + 1)
}

/// The values that are below some value of `mask`.
fn below(mask: Mask) -> Mask {
    at_most(greatest(mask) - 1)
}
