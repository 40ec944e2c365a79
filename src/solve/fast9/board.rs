//! The candidates of a 9×9 grid, in 27 words.
//!
//! A word holds three cells, one from each band, at the same row and column of their bands:
//!
//! ```text
//!   bit       29     28 ... 20      19     18 ... 10       9      8 ... 0
//!          | guard | digits 9..1 | guard | digits 9..1 | guard | digits 9..1 |
//!   word w           cell 54 + w           cell 27 + w             cell w
//! ```
//!
//! So one operation on words works on all three bands. Guard bits are clear. They catch the carry
//! of an addition, which is how all three fields are tested at once.

use crate::grid::{Digit, Grid};
use crate::puzzle::Puzzle;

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

/// Loops over this many words become whole vectors, with no remainder to do one by one.
const PADDED: usize = 32;

/// The word for a row and a column of the boxes in a stack.
#[inline(always)]
pub fn word(stack: usize, row: usize, column: usize) -> usize {
    9 * row + 3 * stack + column
}

/// Where a cell is kept.
#[derive(Clone, Copy)]
pub struct Slot {
    word: u8,
    shift: u8,
}

impl Slot {
    #[inline(always)]
    pub fn new(word: usize, band: usize) -> Self {
        Self { word: word as u8, shift: band as u8 * STRIDE as u8 }
    }

    /// Cells count row by row.
    #[inline(always)]
    pub fn of(cell: usize) -> Self {
        Self::new(cell % WORDS, cell / WORDS)
    }

    #[inline(always)]
    pub fn word(self) -> usize {
        self.word.into()
    }

    /// Moves a set of digits from the low nine bits to this cell's field.
    #[inline(always)]
    pub fn field(self, digits: u32) -> u32 {
        (digits & FIELD) << self.shift
    }
}

/// One node of a search. The words after the first [`WORDS`] are padding.
#[derive(Clone, Copy, Default)]
pub struct PackedGrid(pub [u32; PADDED]);

impl PackedGrid {
    #[inline(always)]
    pub fn new(puzzle: &Puzzle) -> Self {
        if let Some(marks) = puzzle.marks() {
            let mut board = Self::default();
            for (slot, digits) in (0..81).map(Slot::of).zip(marks.sets()) {
                board.0[slot.word()] |= slot.field(digits.bits() as u32);
            }
            return board;
        }
        let mut numbers = [0; 2 * WORDS + PADDED];
        for (number, given) in numbers.iter_mut().zip(&puzzle.givens().digits()[..81]) {
            *number = given.map_or(0, Digit::get);
        }
        Self::of_digits(&numbers, 1)
    }

    /// The board of the first 81 of `cells`, where the digit 1 is the byte `one`, and a blank is any
    /// smaller byte.
    #[inline(always)]
    pub fn of_digits(cells: &[u8; 2 * WORDS + PADDED], one: u8) -> Self {
        let mut board = Self::default();
        for band in 0..3 {
            for (word, &cell) in board.0.iter_mut().zip(&cells[WORDS * band..]) {
                let bit = u32::from(cell).wrapping_sub(one.into());
                let digits = if bit < 9 { 1 << bit } else { FIELD };
                *word |= digits << (STRIDE * band as u32);
            }
        }
        board
    }

    /// The digits that a cell can hold, as the low nine bits.
    #[inline(always)]
    pub fn candidates(&self, slot: Slot) -> u32 {
        self.0[slot.word()] >> slot.shift & FIELD
    }

    /// The grid of a board that has one candidate in each cell.
    #[inline(always)]
    pub fn solution(&self) -> Grid {
        let mut numbers = [0; 81];
        self.write_digits(1, &mut numbers);
        Grid::classic(&numbers)
    }

    /// Writes a byte for each cell of a solved board, with `one` for the digit 1.
    #[inline(always)]
    pub fn write_digits(&self, one: u8, cells: &mut [u8]) {
        for band in 0..3 {
            let mut bytes = [0; PADDED];
            for (byte, word) in bytes.iter_mut().zip(&self.0) {
                // A float's exponent finds the bit, and unlike `trailing_zeros` it vectorises.
                let digit = (word >> (STRIDE * band as u32) & FIELD) as f32;
                *byte = ((digit.to_bits() >> 23) as u8).wrapping_sub(127 - one);
            }
            cells[WORDS * band..][..WORDS].copy_from_slice(&bytes[..WORDS]);
        }
    }
}
