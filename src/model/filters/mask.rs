//! The candidates of a cell as a bare word, on which sums can do arithmetic.
//!
//! In a filter, the *value* of a digit is the number of its bit, so values always start at 0. The
//! total of a sum is shifted to match when its filter is built.

use crate::base::sets::{Members, Set};

pub(crate) type Mask = u64;

/// Whether `mask` has at most one value.
#[inline]
pub(crate) fn is_single(mask: Mask) -> bool {
    mask & mask.wrapping_sub(1) == 0
}

/// The least value of a mask that is not empty.
#[inline]
pub(crate) fn least(mask: Mask) -> i64 {
    mask.trailing_zeros().into()
}

/// The greatest value of a mask that is not empty.
#[inline]
pub(crate) fn greatest(mask: Mask) -> i64 {
    63 - i64::from(mask.leading_zeros())
}

/// The least value alone.
#[inline]
pub(crate) fn lowest_bit(mask: Mask) -> Mask {
    mask & mask.wrapping_neg()
}

/// Every value from `value` up, for any number.
#[inline]
pub(crate) fn at_least(value: i64) -> Mask {
    if value > 63 { 0 } else { Mask::MAX << value.max(0) }
}

/// Every value up to `value`, for any number.
#[inline]
pub(crate) fn at_most(value: i64) -> Mask {
    !at_least(value + 1)
}

/// The values, least first.
#[inline]
pub(crate) fn values(mask: Mask) -> Members<usize> {
    Set::from_bits(mask).into_iter()
}

/// How many values `mask` has. Not every processor counts bits, and most masks are short.
#[inline]
pub(crate) fn count(mask: Mask) -> usize {
    const COUNTS: [u8; 512] = {
        let (mut counts, mut mask) = ([0; 512], 0_usize);
        while mask < counts.len() {
            counts[mask] = mask.count_ones() as u8;
            mask += 1;
        }
        counts
    };
    if mask < 512 { COUNTS[mask as usize].into() } else { mask.count_ones() as usize }
}
