//! The sets of different digits that make a total, for up to nine digits. Eight of them are tried
//! at once, one in each lane of a vector.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u16x8, u64x2};

use super::mask::{Mask, at_least, at_most, is_single, least};
use super::store::{CellList, Contradiction, Store, require};
use crate::base::bits::Occurrences;

/// The most digits for which combinations are listed.
pub(crate) const MOST_DIGITS: usize = 9;
const LANES: usize = 8;
/// The sum of all the values.
const GREATEST_TOTAL: usize = MOST_DIGITS * (MOST_DIGITS - 1) / 2;

/// The sum of the values of each mask.
pub(crate) static TOTALS: [u8; 1 << MOST_DIGITS] = {
    let (mut totals, mut mask) = ([0; 1 << MOST_DIGITS], 1_usize);
    while mask < totals.len() {
        totals[mask] = totals[mask & (mask - 1)] + mask.trailing_zeros() as u8;
        mask += 1;
    }
    totals
};

/// For each number of cells and each total, its twelve combinations at most, and then zeros.
static COMBINATIONS: [[[[u16; LANES]; 2]; GREATEST_TOTAL + 1]; MOST_DIGITS + 1] = {
    let (mut all, mut mask) = ([[[[0; LANES]; 2]; GREATEST_TOTAL + 1]; MOST_DIGITS + 1], 1_usize);
    while mask < TOTALS.len() {
        let list = &mut all[mask.count_ones() as usize][TOTALS[mask] as usize];
        let mut at = 0;
        while list[at / LANES][at % LANES] != 0 {
            at += 1;
        }
        list[at / LANES][at % LANES] = mask as u16;
        mask += 1;
    }
    all
};

/// Cells that differ, with the total of their values.
#[derive(Clone)]
pub(crate) struct Cage {
    pub cells: CellList,
    pub total: i64,
}

impl Cage {
    /// Keeps the digits of the combinations that fit. Returns the unplaced digits that all have.
    #[inline]
    pub fn narrow(&self, store: &mut (impl Store + ?Sized)) -> Result<Mask, Contradiction> {
        let (mut open, mut masks) = ([0; MOST_DIGITS + 1], [0; MOST_DIGITS + 1]);
        let (mut open_count, mut total) = (0, self.total);
        for &cell in &self.cells {
            let mask = store.mask(cell);
            (open[open_count], masks[open_count]) = (cell, mask);
            open_count += usize::from(!is_single(mask));
            total -= least(mask) * i64::from(is_single(mask));
        }
        if open_count == 0 {
            return require(total == 0).map(|()| 0);
        }
        let masks = &mut masks[..open_count];
        let required = narrow(masks, total).ok_or(Contradiction)?;
        let mut unplaced: Mask = 0;
        for (&cell, &mask) in open.iter().zip(&*masks) {
            store.keep(cell, mask)?;
            unplaced |= if is_single(mask) { 0 } else { mask };
        }
        Ok(required & unplaced)
    }
}

/// Narrows cells that differ to the combinations that make `total`, and returns the digits that all
/// of those have, or `None` if none fits. A combination fits unless singles within it refute it.
#[inline]
pub(crate) fn narrow(masks: &mut [Mask], total: i64) -> Option<Mask> {
    match masks {
        [] => (total == 0).then_some(0),
        [only] => {
            *only &= at_least(total) & at_most(total);
            (*only != 0).then_some(*only)
        }
        [first, second] => narrow_two(first, second, total),
        // Every processor has vectors of this size.
        _ => dispatch!(Level::baseline(), simd => narrow_many(simd, masks, total)),
    }
}

#[inline]
fn narrow_two(first: &mut Mask, second: &mut Mask, total: i64) -> Option<Mask> {
    let shift = u32::try_from(15 - total).ok().filter(|&shift| shift < 16)?;
    let complements = |mask: Mask| Mask::from((mask as u16).reverse_bits() >> shift);
    let half = Mask::from(total % 2 == 0) << (total / 2);
    *first &= complements(*second) & !half;
    *second = complements(*first);
    let both = *first | *second;
    (both != 0).then_some(if is_single(both & both.wrapping_sub(1)) { both } else { 0 })
}

#[inline(always)]
fn narrow_many<S: Simd>(simd: S, masks: &mut [Mask], total: i64) -> Option<Mask> {
    let lists = COMBINATIONS[masks.len()].get(usize::try_from(total).ok()?)?;
    let zero = u16x8::splat(simd, 0);
    let is_zero = |lanes: u16x8<S>| lanes.simd_eq(0).to_vector().bitcast::<u16x8<S>>();
    let all_but_lowest = |lanes: u16x8<S>| lanes & (lanes - 1);
    let (mut kept, mut lacked) = ([zero; MOST_DIGITS], zero);
    for list in lists.iter().filter(|list| list[0] != 0) {
        let combinations = u16x8::load_array_ref(simd, list);
        let mut own = [zero; MOST_DIGITS];
        let (mut singles, mut faults) = (zero, zero);
        for (own, &mask) in own.iter_mut().zip(&*masks) {
            *own = combinations & mask as u16;
            let single = *own & is_zero(all_but_lowest(*own));
            faults |= singles & single;
            singles |= single;
        }
        let own = &mut own[..masks.len()];
        let mut places = Occurrences::new(zero);
        for own in own.iter_mut() {
            *own &= !singles | is_zero(all_but_lowest(*own));
            faults |= is_zero(*own);
            places.add(*own);
        }
        faults |= places.once ^ combinations;
        for own in own.iter_mut() {
            let hidden = *own & !places.twice;
            faults |= all_but_lowest(hidden);
            *own = hidden | *own & is_zero(hidden);
        }
        let fits = is_zero(faults);
        lacked |= !combinations & fits;
        for (kept, own) in kept.iter_mut().zip(own) {
            *kept |= *own & fits;
        }
    }
    for (mask, kept) in masks.iter_mut().zip(kept) {
        *mask = union(kept).into();
    }
    (masks[0] != 0).then(|| (!union(lacked)).into())
}

#[inline(always)]
fn union<S: Simd>(lanes: u16x8<S>) -> u16 {
    let [low, high] = *lanes.bitcast::<u64x2<S>>();
    let quarters = low | high;
    let halves = quarters | quarters >> 32;
    (halves | halves >> 16) as u16
}
