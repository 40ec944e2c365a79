//! A first pass over plain lines, which solves the puzzles that fall to singles.
//!
//! The pass is bit-sliced: a vector holds one bit from each of up to 512 puzzles, so no bit is
//! wasted and no puzzle is tended alone. It places naked singles and the hidden singles of each box.
//! Each of those is forced, so a grid that they fill without a clash is the only solution, and the
//! answer is the same as the search would give.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::sweep::align_frame;
use crate::base::bits::lanes::transpose;
use crate::puzzle::lines::{AnswerLine, PlainLines};

/// With fewer givens than this, singles solve too few puzzles to pay for the pass.
const FEWEST_GIVENS: usize = 28;
/// The givens of so many lines are counted, to judge a whole block.
const SAMPLE_LINES: usize = 8;
/// The pass ends once it advances fewer than one in so many puzzles. The search is then cheaper.
const STRAGGLERS: usize = 24;

/// A cell takes four bits, so one word of 64 bits holds sixteen cells, and six words hold a grid.
const GRID_WORDS: usize = 6;
const LOW_NIBBLES: u64 = 0x0f0f_0f0f_0f0f_0f0f;
const ZERO_SIGNS: u64 = 0x3030_3030_3030_3030;

/// Solves those of `lines` that fall to singles, and writes each solution into any `answers`.
/// Returns the positions of the other lines, whose answers may hold anything.
pub fn survivors(
    level: Level,
    lines: &PlainLines,
    answers: Option<&mut [AnswerLine]>,
) -> Vec<usize> {
    let sample = lines.len().min(SAMPLE_LINES);
    let givens = |line| lines.cells::<81>(line).iter().filter(|&&cell| cell > b'0').count();
    if (0..sample).map(givens).sum::<usize>() < FEWEST_GIVENS * sample {
        return Vec::from_iter(0..lines.len());
    }
    dispatch!(level, simd => pass(simd, lines, answers))
}

#[inline(always)]
fn pass<S: Simd>(
    simd: S,
    lines: &PlainLines,
    mut answers: Option<&mut [AnswerLine]>,
) -> Vec<usize> {
    align_frame();
    let (mut grids, mut survivors) = (Grids::new(simd), Vec::new());
    let width = 64 * S::u64s::LEN;
    for first in (0..lines.len()).step_by(width) {
        let batch = first..lines.len().min(first + width);
        grids.load(lines, batch.clone());
        while Grids::<S>::count(grids.sweep()) * STRAGGLERS > width {}
        let solved = grids.solved();
        for (lane, position) in batch.clone().enumerate() {
            if solved[lane / 64] >> (lane % 64) & 1 == 0 {
                survivors.push(position);
            }
        }
        if let Some(answers) = &mut answers {
            grids.store(&mut answers[batch]);
        }
    }
    survivors
}

/// A grid in each lane. Every vector is a set of lanes.
struct Grids<S: Simd> {
    simd: S,
    /// The four bits of the digit in each cell, or 0 for a blank. See [`Self::digit_bits`].
    words: [[S::u64s; 64]; GRID_WORDS],
    /// The lanes in which each cell is blank.
    open: [S::u64s; 81],
    /// For each house and digit, the lanes in which the digit has been placed there.
    rows: [[S::u64s; 9]; 9],
    columns: [[S::u64s; 9]; 9],
    boxes: [[S::u64s; 9]; 9],
    /// Those of each cell of the box in hand. As a local, they would be cleared for every box.
    candidates: [[S::u64s; 9]; 9],
}

impl<S: Simd> Grids<S> {
    #[inline(always)]
    fn new(simd: S) -> Self {
        let none = S::u64s::splat(simd, 0);
        let (words, open, houses) = ([[none; 64]; GRID_WORDS], [none; 81], [[none; 9]; 9]);
        Self { simd, words, open, rows: houses, columns: houses, boxes: houses, candidates: houses }
    }

    #[inline(always)]
    fn none(&self) -> S::u64s {
        S::u64s::splat(self.simd, 0)
    }

    #[inline(always)]
    fn count(lanes: S::u64s) -> usize {
        lanes.as_slice().iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Of the sixteen cells in a word, the first eight have the low halves of its bytes, and the
    /// last eight the high halves.
    #[inline(always)]
    fn digit_bits(&mut self, cell: usize) -> &mut [S::u64s; 4] {
        &mut self.words[cell / 16].as_chunks_mut().0[cell % 8 * 2 + cell / 8 % 2]
    }

    /// Puts one line of `batch` in each lane. Any lanes that are left over get an empty grid.
    #[inline(always)]
    fn load(&mut self, lines: &PlainLines, batch: Range<usize>) {
        let none = self.none();
        if batch.len() < 64 * S::u64s::LEN {
            self.words = [[none; 64]; GRID_WORDS];
        }
        for (lane, position) in batch.enumerate() {
            let eights = lines.cells::<{ 16 * GRID_WORDS }>(position).as_chunks().0;
            let nibbles = |index: usize| u64::from_le_bytes(eights[index]) & LOW_NIBBLES;
            for (index, word) in self.words.iter_mut().enumerate() {
                word[lane % 64][lane / 64] = nibbles(2 * index) | nibbles(2 * index + 1) << 4;
            }
        }
        self.turn();

        (self.rows, self.columns, self.boxes) = ([[none; 9]; 9], [[none; 9]; 9], [[none; 9]; 9]);
        for cell in 0..81 {
            let (row, column) = (cell / 9, cell % 9);
            let bits = self.digit_bits(cell);
            // The low half of a dot is 14, and no digit has the bits for both 4 and 8.
            let is_dot = bits[2] & bits[3];
            for bit in &mut *bits {
                *bit &= !is_dot;
            }
            let bits = *bits;
            self.open[cell] = !(bits[0] | bits[1] | bits[2] | bits[3]);
            for digit in 0..9 {
                let mut given = !none;
                for (place, &bit) in bits.iter().enumerate() {
                    given &= if (digit + 1) >> place & 1 == 1 { bit } else { !bit };
                }
                self.rows[row][digit] |= given;
                self.columns[column][digit] |= given;
                self.boxes[row / 3 * 3 + column / 3][digit] |= given;
            }
        }
    }

    /// Places the singles of each box in turn, and returns the lanes in which there were any.
    #[inline(always)]
    fn sweep(&mut self) -> S::u64s {
        let none = self.none();
        let mut advanced = none;
        for index in 0..9 {
            let (top, left) = (index / 3 * 3, index % 3 * 3);
            let (mut has_place, mut has_two_places) = ([none; 9], [none; 9]);
            for (place, candidates) in self.candidates.iter_mut().enumerate() {
                let (row, column) = (top + place / 3, left + place % 3);
                let open = self.open[9 * row + column];
                for digit in 0..9 {
                    let seen = self.rows[row][digit] | self.columns[column][digit];
                    candidates[digit] = open & !(seen | self.boxes[index][digit]);
                    has_two_places[digit] |= has_place[digit] & candidates[digit];
                    has_place[digit] |= candidates[digit];
                }
            }
            for place in 0..9 {
                let candidates = &self.candidates[place];
                let (row, column) = (top + place / 3, left + place % 3);
                let (mut has_digit, mut has_two_digits) = (none, none);
                for &candidate in candidates {
                    has_two_digits |= has_digit & candidate;
                    has_digit |= candidate;
                }
                // A cell takes only its first single, even where a faulty puzzle gives it two.
                let (mut filled, mut bits) = (none, [none; 4]);
                for digit in 0..9 {
                    let is_single = !(has_two_digits & has_two_places[digit]);
                    let placed = candidates[digit] & is_single & !filled;
                    filled |= placed;
                    self.rows[row][digit] |= placed;
                    self.columns[column][digit] |= placed;
                    self.boxes[index][digit] |= placed;
                    for (place, bit) in bits.iter_mut().enumerate() {
                        if (digit + 1) >> place & 1 == 1 {
                            *bit |= placed;
                        }
                    }
                }
                for (stored, bit) in self.digit_bits(9 * row + column).iter_mut().zip(bits) {
                    *stored |= bit;
                }
                self.open[9 * row + column] &= !filled;
                advanced |= filled;
            }
        }
        advanced
    }

    /// The lanes where every house has every digit. No cell has two, so these hold a solution.
    #[inline(always)]
    fn solved(&self) -> S::u64s {
        let mut solved = !self.none();
        for houses in [&self.rows, &self.columns, &self.boxes] {
            for &placed in houses.as_flattened() {
                solved &= placed;
            }
        }
        solved
    }

    /// Writes the grid of each lane as text. The grids are of no further use.
    #[inline(always)]
    fn store(&mut self, answers: &mut [AnswerLine]) {
        self.turn();
        for (lane, answer) in answers.iter_mut().enumerate() {
            let text = |index: usize| {
                let word = self.words[index / 2][lane % 64][lane / 64];
                (word >> (index % 2 * 4) & LOW_NIBBLES | ZERO_SIGNS).to_le_bytes()
            };
            for (index, eight) in answer.as_chunks_mut().0.iter_mut().enumerate() {
                *eight = text(index);
            }
            answer[80] = text(10)[0];
        }
    }

    /// Turns a grid for each row of `words` into a grid for each lane, or back.
    #[inline(always)]
    fn turn(&mut self) {
        for rows in &mut self.words {
            transpose(self.simd, rows);
        }
    }
}
