//! The propagators of clues outside the grid. Each is on a whole row or column, from the clue.

use smallvec::{SmallVec, smallvec};

use super::board::{Board, CellIndex, Narrowing};
use super::combinations::{self, MOST_DIGITS};
use super::mask::{Mask, at_least, at_most, greatest, least, lowest_bit, values};

/// A mask for each cell of a line.
pub(super) type Masks = SmallVec<[Mask; 16]>;

/// Keeps in the cells of `line` what `filter` leaves of their masks.
#[inline]
pub(super) fn narrow(
    board: &mut Board,
    line: &[CellIndex],
    filter: impl Fn(&[Mask]) -> Masks,
) -> Narrowing {
    let masks: Masks = line.iter().map(|&cell| board.get(cell)).collect();
    line.iter().zip(filter(&masks)).try_for_each(|(&cell, mask)| board.keep(cell, mask))
}

/// The digits between the least and the greatest add up to `total`.
pub(super) fn sandwich(masks: &[Mask], total: i64) -> Masks {
    let (low, high) = (1, 1 << (masks.len() - 1));
    let mut kept: Masks = smallvec![0; masks.len()];
    for first in (0..masks.len()).filter(|&at| masks[at] & (low | high) != 0) {
        for last in first + 1..masks.len() {
            let fits =
                |&(one, other): &(Mask, Mask)| masks[first] & one != 0 && masks[last] & other != 0;
            for (one, other) in [(low, high), (high, low)].into_iter().filter(fits) {
                let mut case: Masks = masks.iter().map(|mask| mask & !(low | high)).collect();
                (case[first], case[last]) = (one, other);
                add_case(&mut kept, &mut case, first + 1..last, total);
            }
        }
    }
    kept
}

/// The first digit says how many digits, itself among them, add up to `total`.
pub(super) fn x_sum(masks: &[Mask], total: i64) -> Masks {
    let mut kept: Masks = smallvec![0; masks.len()];
    for value in values(masks[0]) {
        let mut case: Masks = masks.iter().map(|mask| mask & !(1 << value)).collect();
        case[0] = 1 << value;
        add_case(&mut kept, &mut case, 0..value + 1, total);
    }
    kept
}

/// Adds to `kept` what is left of `case`, if the digits in `summed` can add up to `total`.
fn add_case(kept: &mut [Mask], case: &mut [Mask], summed: std::ops::Range<usize>, total: i64) {
    let total = total - summed.len() as i64;
    if case.contains(&0) || total < 0 {
        return;
    }
    let narrow = if case.len() <= MOST_DIGITS { combinations::narrow } else { narrow_to_bounds };
    let Some(required) = narrow(&mut case[summed.clone()], total) else { return };
    for (at, mask) in case.iter_mut().enumerate() {
        *mask &= if summed.contains(&at) { Mask::MAX } else { !required };
    }
    if !case.contains(&0) {
        kept.iter_mut().zip(case).for_each(|(kept, mask)| *kept |= *mask);
    }
}

/// As [`combinations::narrow`], for any number of digits, but less thorough.
fn narrow_to_bounds(masks: &mut [Mask], total: i64) -> Option<Mask> {
    let least_total = |masks: &mut dyn Iterator<Item = Mask>| {
        let taken = masks.fold(0, |taken, mask| taken | lowest_bit(!taken & at_least(least(mask))));
        values(taken).sum::<usize>() as i64
    };
    let mirrored = least_total(&mut masks.iter().map(|mask| mask.reverse_bits()));
    let possible = least_total(&mut masks.iter().copied())..=63 * masks.len() as i64 - mirrored;
    let rise = total - masks.iter().map(|&mask| least(mask)).sum::<i64>();
    let fall = masks.iter().map(|&mask| greatest(mask)).sum::<i64>() - total;
    for mask in masks {
        *mask &= at_least(greatest(*mask) - fall) & at_most(least(*mask) + rise);
    }
    possible.contains(&total).then_some(0)
}

/// `count` digits are greater than all before them.
pub(super) fn skyscraper(masks: &[Mask], count: usize) -> Masks {
    let mut kept: Masks = smallvec![0; masks.len()];
    if !(1..=masks.len()).contains(&count) {
        return kept;
    }
    // After each cell, and for each number of digits seen less one, what the tallest can be.
    let mut tallest: SmallVec<[Mask; 81]> = smallvec![0; masks.len() * count];
    tallest[0] = masks[0];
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
    kept[0] = wanted[0];
    kept
}

/// The values that are above some value of `mask`.
fn above(mask: Mask) -> Mask {
    at_least(least(mask) + 1)
}

/// The values that are below some value of `mask`.
fn below(mask: Mask) -> Mask {
    at_most(greatest(mask) - 1)
}
