//! A board as it waits on the stack: the masks of its cells, seven to a word. The cells are dealt
//! to the words in turn, so that one shift of a vector unpacks several.

use crate::model::filters::combinations::MOST_DIGITS;
use crate::model::filters::mask::Mask;
use crate::model::filters::store::CellIndex;

pub(super) const MOST_CELLS: usize = MOST_DIGITS * MOST_DIGITS;
const CELLS_PER_WORD: usize = 64 / MOST_DIGITS;
pub(super) const BOARD_WORDS: usize = MOST_CELLS.div_ceil(CELLS_PER_WORD);
/// Every digit that a board can have.
pub(super) const DIGITS: Mask = (1 << MOST_DIGITS) - 1;

#[derive(Clone, Copy, Default)]
pub(super) struct PackedBoard(pub [u64; BOARD_WORDS]);

/// The bit of a board at which the mask of a cell starts.
#[derive(Clone, Copy)]
pub(super) struct Site(u16);

impl Site {
    #[inline]
    pub fn of(cell: CellIndex) -> Self {
        let cell = usize::from(cell);
        Self((cell % BOARD_WORDS * 64 + cell / BOARD_WORDS * MOST_DIGITS) as u16)
    }

    #[inline(always)]
    pub fn bit(self) -> usize {
        self.0.into()
    }
}

impl PackedBoard {
    pub fn new(masks: &[Mask]) -> Self {
        let mut board = Self::default();
        for (cell, mask) in (0..).zip(masks) {
            let bit = Site::of(cell).bit();
            board.0[bit / 64] |= mask << (bit % 64);
        }
        board
    }

    /// The masks of the cells, and then zeros.
    #[inline(always)]
    pub fn unpack(&self) -> [Mask; BOARD_WORDS * CELLS_PER_WORD] {
        let mut masks = [0; _];
        for (at, masks) in masks.as_chunks_mut::<BOARD_WORDS>().0.iter_mut().enumerate() {
            for (mask, word) in masks.iter_mut().zip(self.0) {
                *mask = word >> (at * MOST_DIGITS) & DIGITS;
            }
        }
        masks
    }

    /// This board, except that `cell` has only those of its candidates that are in `allowed`.
    #[inline]
    pub fn keeping(mut self, cell: CellIndex, allowed: Mask) -> Self {
        let bit = Site::of(cell).bit();
        self.0[bit / 64] &= !((DIGITS & !allowed) << (bit % 64));
        self
    }

    /// How many candidates this board has that `other` lacks.
    #[inline(always)]
    pub fn count_beyond(&self, other: &Self) -> u32 {
        self.0.iter().zip(other.0).map(|(own, other)| (own & !other).count_ones()).sum()
    }
}
