//! Boards side by side, one to a lane.
//!
//! ```text
//!               lane 0    lane 1    ...   lane 15
//!   words[0]  | board A | board B |     | board P |   one AVX-512 vector, two of AVX2,
//!   words[1]  | board A | board B |     | board P |   or four portable ones
//!     ...
//!   words[26] | board A | board B |     | board P |
//! ```

use super::board::{PackedGrid, WORDS, word};
use crate::base::sets::{Member, Set};

/// Every processor has this many lanes, so that all of them do the same search.
pub const LANES: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Lane(u8);

pub type LaneSet = Set<Lane>;

impl Lane {
    #[inline]
    pub fn index(self) -> usize {
        // The remainder changes nothing, but spares every use a bounds check.
        usize::from(self.0) % LANES
    }
}

impl Member for Lane {
    #[inline]
    fn bit(self) -> u32 {
        self.0.into()
    }

    #[inline]
    fn from_bit(bit: u32) -> Self {
        Self(bit as u8)
    }
}

/// One word from each board, all at one position. A vector is all or part of one of these.
pub type Words = [u32; LANES];

#[derive(Default)]
#[repr(align(64))]
pub struct Lanes {
    pub words: [Words; WORDS],
}

impl Lanes {
    #[inline(always)]
    pub fn get(&self, lane: Lane) -> PackedGrid {
        let mut board = PackedGrid::default();
        self.copy_to(lane, &mut board);
        board
    }

    /// The word for one `cell` of a box, from each stack of a lane. A fourth repeats the first, to
    /// fill a vector.
    #[inline(always)]
    pub fn side_by_side(&self, lane: Lane, cell: usize) -> [u32; 4] {
        [0, 1, 2, 0].map(|stack| self.words[word(stack, cell / 3, cell % 3)][lane.index()])
    }

    /// Kept out of line, where the compiler cannot use AVX-512's gathers, which are slower.
    #[inline(never)]
    pub fn copy_to(&self, lane: Lane, board: &mut PackedGrid) {
        for (word, words) in board.0.iter_mut().zip(&self.words) {
            *word = words[lane.index()];
        }
    }

    #[inline(always)]
    pub fn set(&mut self, lane: Lane, board: &PackedGrid) {
        for (words, &word) in self.words.iter_mut().zip(&board.0) {
            words[lane.index()] = word;
        }
    }
}
