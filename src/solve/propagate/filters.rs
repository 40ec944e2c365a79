//! The propagators that need no board, on sets of digits. The techniques of logic use them too.

use smallvec::SmallVec;

use super::combinations::{self, MOST_DIGITS};
use super::mask::Mask;
use super::outside::{self, Masks};
use crate::grid::DigitSet;

/// The most digits that a grid can have for [`narrow_cage`].
pub(crate) const MOST_CAGE_DIGITS: usize = MOST_DIGITS;

/// Narrows cells that differ to the combinations that make `total`, and returns the digits that all
/// of those have. It is `None` if none fits.
#[inline]
pub(crate) fn narrow_cage(digits: &mut [DigitSet], total: i32) -> Option<DigitSet> {
    let mut masks: SmallVec<[Mask; MOST_DIGITS]> = digits.iter().map(|own| own.bits()).collect();
    let required = combinations::narrow(&mut masks, i64::from(total) - digits.len() as i64)?;
    digits.iter_mut().zip(masks).for_each(|(own, mask)| *own = DigitSet::from_bits(mask));
    Some(DigitSet::from_bits(required))
}

/// The kinds of clue outside the grid.
#[derive(Clone, Copy)]
pub(crate) enum OutsideClue {
    Sandwich,
    XSum,
    Skyscraper,
}

impl OutsideClue {
    /// Narrows a whole line, from the side of a clue with this `number`. Says whether each cell
    /// still has a digit.
    pub fn narrow(self, line: &mut [DigitSet], number: usize) -> bool {
        let masks: Masks = line.iter().map(|own| own.bits()).collect();
        let kept = match self {
            Self::Sandwich => outside::sandwich(&masks, number as i64),
            Self::XSum => outside::x_sum(&masks, number as i64),
            Self::Skyscraper => outside::skyscraper(&masks, number),
        };
        line.iter_mut().zip(kept).for_each(|(own, mask)| *own &= DigitSet::from_bits(mask));
        !line.contains(&DigitSet::EMPTY)
    }
}
