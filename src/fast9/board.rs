//! The candidates of a 9×9 grid, in 27 words.
//!
//! A word holds three cells, one from each band, at the same row and column of their bands:
//!
//! ```text
//!   bit     29  28 ...... 20  19  18 ...... 10   9   8 ....... 0
//!         | guard | digits 9..1 | guard | digits 9..1 | guard | digits 9..1 |
//!   word w       cell 54 + w           cell 27 + w             cell w
//! ```
//!
//! So one operation on words works on all three bands. Guard bits are clear; they catch the
//! carry of an addition, which is how all three fields are tested at once.

use crate::grid::{Grid, Puzzle};

/// The words of a board, which are also the cells of a band.
pub const WORDS: usize = 27;
/// The distance in bits between the fields of a word.
pub const STRIDE: u32 = 10;
/// Every digit of the lowest field.
pub const FIELD: u32 = 0x1ff;
/// The lowest bit of each field.
pub const ONES: u32 = 1 | 1 << STRIDE | 1 << (2 * STRIDE);
/// Every digit of each field.
pub const DIGITS: u32 = FIELD * ONES;
/// The guard bit of each field.
pub const GUARDS: u32 = DIGITS + ONES;

/// The word that holds a cell, and the lowest bit of its field. Cells count row by row.
#[inline(always)]
pub fn locate(cell: usize) -> (usize, u32) {
    (cell % WORDS, STRIDE * (cell / WORDS) as u32)
}

/// One node of a search.
#[derive(Clone, Copy)]
pub struct Board(pub [u32; WORDS]);

impl Board {
    #[inline(always)]
    pub fn new(puzzle: &Puzzle) -> Self {
        if let Some(marks) = puzzle.marks() {
            return Self::from_fn(|cell| marks.sets()[cell].bits() as u32);
        }
        let givens = &puzzle.givens().digits()[..81];
        Self::from_fn(|cell| givens[cell].map_or(FIELD, |digit| 1 << digit.index()))
    }

    #[inline(always)]
    fn from_fn(candidates: impl Fn(usize) -> u32) -> Self {
        Self(std::array::from_fn(|word| {
            candidates(word)
                | candidates(WORDS + word) << STRIDE
                | candidates(2 * WORDS + word) << (2 * STRIDE)
        }))
    }

    /// The digits that a cell can hold, as the low nine bits. Cells count row by row.
    #[inline(always)]
    pub fn candidates(&self, cell: usize) -> u32 {
        let (word, shift) = locate(cell);
        self.0[word] >> shift & FIELD
    }

    /// Takes some digits, given as the low nine bits, out of a cell.
    #[inline(always)]
    pub fn strike(&mut self, cell: usize, digits: u32) {
        let (word, shift) = locate(cell);
        self.0[word] &= !(digits << shift);
    }

    /// The grid of a board that has one candidate in each cell.
    #[inline(always)]
    pub fn solution(&self) -> Grid {
        let mut numbers = [0; 81];
        for (band, numbers) in (0..).zip(numbers.chunks_exact_mut(WORDS)) {
            for (number, word) in numbers.iter_mut().zip(self.0) {
                // A float's exponent finds the bit, and unlike `trailing_zeros` it vectorises.
                let digit = (word >> (STRIDE * band) & FIELD) as f32;
                *number = ((digit.to_bits() >> 23) - 126) as u8;
            }
        }
        Grid::classic(&numbers)
    }
}
