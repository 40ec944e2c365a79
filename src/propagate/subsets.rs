//! Exact reasoning on cells that differ, for up to nine digits.
//!
//! Which digits some cells have used is one of 512 subsets, so all that they could have used fits
//! in 512 bits. Giving one more cell a digit is then a shift.

use super::mask::{Mask, values};

/// The most digits for which subsets are listed.
pub(super) const MOST_DIGITS: usize = 9;
/// The values that choose a bit within a word. The others choose the word.
const LOW_VALUES: usize = 6;
const WORDS: usize = 1 << (MOST_DIGITS - LOW_VALUES);
/// The sum of all the values.
const GREATEST_TOTAL: usize = MOST_DIGITS * (MOST_DIGITS - 1) / 2;

/// For each low value, the bits of a word whose subsets lack it.
const LACKING: [u64; LOW_VALUES] = [
    0x5555_5555_5555_5555,
    0x3333_3333_3333_3333,
    0x0f0f_0f0f_0f0f_0f0f,
    0x00ff_00ff_00ff_00ff,
    0x0000_ffff_0000_ffff,
    0x0000_0000_ffff_ffff,
];

/// The sum of the values of each subset.
pub(super) static TOTALS: [u8; 1 << MOST_DIGITS] = {
    let (mut totals, mut subset) = ([0; 1 << MOST_DIGITS], 1_usize);
    while subset < totals.len() {
        totals[subset] = totals[subset & (subset - 1)] + subset.trailing_zeros() as u8;
        subset += 1;
    }
    totals
};

static WITH_TOTAL: [Subsets; GREATEST_TOTAL + 1] = {
    let (mut with_total, mut subset) = ([Subsets::NONE; GREATEST_TOTAL + 1], 0);
    while subset < TOTALS.len() {
        with_total[TOTALS[subset] as usize].0[subset / 64] |= 1 << (subset % 64);
        subset += 1;
    }
    with_total
};

/// A set of subsets of the digits.
#[derive(Clone, Copy)]
pub(super) struct Subsets([u64; WORDS]);

impl Subsets {
    pub const NONE: Self = Self([0; WORDS]);
    /// What no cells have used.
    pub const START: Self = Self([1, 0, 0, 0, 0, 0, 0, 0]);

    /// Each of these with one more digit, from `mask`.
    #[inline]
    pub fn extended(&self, mask: Mask) -> Self {
        let mut next = Self::NONE;
        for value in values(mask % (1 << LOW_VALUES)) {
            for (next, word) in next.0.iter_mut().zip(self.0) {
                *next |= (word & LACKING[value]) << (1 << value);
            }
        }
        for value in LOW_VALUES..MOST_DIGITS {
            let (step, if_present) =
                (1 << (value - LOW_VALUES), (mask >> value & 1).wrapping_neg());
            for word in (0..WORDS).filter(|word| word & step == 0) {
                next.0[word | step] |= self.0[word] & if_present;
            }
        }
        next
    }

    /// Undoes [`extended`](Self::extended): those of `before` that a digit of `mask` turns into one
    /// of these, and the digits that do.
    #[inline]
    pub fn retraced(&self, before: &Self, mask: Mask) -> (Self, Mask) {
        let (mut sources, mut used) = (Self::NONE, 0);
        for value in values(mask % (1 << LOW_VALUES)) {
            let mut any = 0;
            for word in 0..WORDS {
                let found = self.0[word] >> (1 << value) & LACKING[value] & before.0[word];
                sources.0[word] |= found;
                any |= found;
            }
            used |= Mask::from(any != 0) << value;
        }
        for value in LOW_VALUES..MOST_DIGITS {
            let (step, if_present) =
                (1 << (value - LOW_VALUES), (mask >> value & 1).wrapping_neg());
            let mut any = 0;
            for word in (0..WORDS).filter(|word| word & step == 0) {
                let found = self.0[word | step] & before.0[word] & if_present;
                sources.0[word] |= found;
                any |= found;
            }
            used |= Mask::from(any != 0) << value;
        }
        (sources, used)
    }

    /// Those whose values add up to one of `totals`.
    #[inline]
    pub fn with_totals(&self, totals: u64) -> Self {
        let mut kept = Self::NONE;
        for wanted in values(totals).filter_map(|total| WITH_TOTAL.get(total)) {
            for word in 0..WORDS {
                kept.0[word] |= self.0[word] & wanted.0[word];
            }
        }
        kept
    }

    /// What their values can add up to.
    pub fn totals(&self) -> u64 {
        self.members().fold(0, |totals, subset| totals | 1 << TOTALS[subset])
    }

    /// The digits that are in every one of them.
    pub fn common_digits(&self) -> Mask {
        self.members().fold(Mask::MAX, |common, subset| common & subset as Mask)
    }

    #[inline]
    fn members(&self) -> impl Iterator<Item = usize> {
        (0..WORDS).flat_map(|word| values(self.0[word]).map(move |bit| word * 64 + bit))
    }
}
