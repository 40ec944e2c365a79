//! A board as it waits on the stack: the masks of its cells, seven to a word. The cells are dealt
//! to the words of a *page* in turn, so that one shift of a vector unpacks several. A 9×9 grid
//! fills one page, and extra cells take more.

use crate::model::filters::combinations::MOST_DIGITS;
use crate::model::filters::mask::Mask;
use crate::model::filters::store::CellIndex;

const CELLS_PER_WORD: usize = 64 / MOST_DIGITS;
pub(super) const PAGE_WORDS: usize = (MOST_DIGITS * MOST_DIGITS).div_ceil(CELLS_PER_WORD);
pub(super) const PAGE_CELLS: usize = PAGE_WORDS * CELLS_PER_WORD;
/// The most cells of a board, which bounds the memory of the stack.
pub(super) const MOST_CELLS: usize = 6 * PAGE_CELLS;
/// Every digit that a board can have.
pub(super) const DIGITS: Mask = (1 << MOST_DIGITS) - 1;

#[derive(Clone, Copy, Default)]
pub(super) struct Page(pub [u64; PAGE_WORDS]);

/// The bit of a board at which the mask of a cell starts.
#[derive(Clone, Copy)]
pub(super) struct Site(u16);

impl Site {
    #[inline]
    pub fn of(cell: CellIndex) -> Self {
        let (page, cell) = (usize::from(cell) / PAGE_CELLS, usize::from(cell) % PAGE_CELLS);
        let word = page * PAGE_WORDS + cell % PAGE_WORDS;
        Self((word * 64 + cell / PAGE_WORDS * MOST_DIGITS) as u16)
    }

    #[inline(always)]
    pub fn bit(self) -> usize {
        self.0.into()
    }

    /// Leaves the cell only those of its candidates on `board` that are in `allowed`.
    #[inline]
    pub fn keep(self, board: &mut [Page], allowed: Mask) {
        let word = self.bit() / 64;
        board[word / PAGE_WORDS].0[word % PAGE_WORDS] &=
            !((DIGITS & !allowed) << (self.bit() % 64));
    }
}

impl Page {
    /// The page of up to [`PAGE_CELLS`] masks.
    #[inline(always)]
    pub fn new(masks: &[Mask]) -> Self {
        let mut page = Self::default();
        for (at, masks) in masks.chunks(PAGE_WORDS).enumerate() {
            for (word, mask) in page.0.iter_mut().zip(masks) {
                *word |= mask << (at * MOST_DIGITS);
            }
        }
        page
    }

    /// The masks of the cells, and then zeros.
    #[inline(always)]
    pub fn unpack(&self, masks: &mut [Mask; PAGE_CELLS]) {
        for (at, masks) in masks.as_chunks_mut::<PAGE_WORDS>().0.iter_mut().enumerate() {
            for (mask, word) in masks.iter_mut().zip(self.0) {
                *mask = word >> (at * MOST_DIGITS) & DIGITS;
            }
        }
    }

    /// How many candidates this page has that `other` lacks.
    #[inline(always)]
    pub fn count_beyond(&self, other: &Self) -> u32 {
        self.0.iter().zip(other.0).map(|(own, other)| (own & !other).count_ones()).sum()
    }
}
