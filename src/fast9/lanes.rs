//! Boards side by side, one to a lane.

use super::board::{Board, FIELD, WORDS, locate};
use crate::sets::{Member, Set};

/// The same for every processor, so that all of them do the same search.
pub const LANES: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Lane(u8);

pub type LaneSet = Set<Lane>;

impl Lane {
    #[inline]
    pub fn index(self) -> usize {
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

/// Each word of every board, so that a vector holds the same word of several boards.
#[derive(Default)]
#[repr(align(64))]
pub struct Lanes {
    pub words: [[u32; LANES]; WORDS],
}

impl Lanes {
    /// Takes some digits, given as the low nine bits, out of a cell.
    #[inline]
    pub fn strike(&mut self, lane: Lane, cell: usize, digits: u32) {
        let (word, shift) = locate(cell);
        self.words[word][lane.index()] &= !((digits & FIELD) << shift);
    }

    #[inline]
    pub fn get(&self, lane: Lane) -> Board {
        Board(std::array::from_fn(|word| self.words[word][lane.index()]))
    }

    #[inline]
    pub fn set(&mut self, lane: Lane, board: &Board) {
        for (words, &word) in self.words.iter_mut().zip(&board.0) {
            words[lane.index()] = word;
        }
    }
}
