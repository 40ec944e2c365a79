//! The matrix of implications between colours, and its closure.

use super::palette::ColourId;
use crate::base::sets::Set;

/// A row of bits for each of some things, with a column for each colour.
#[derive(Clone)]
pub(super) struct BitMatrix {
    words: Vec<u64>,
    /// The words in a row.
    width: usize,
}

impl BitMatrix {
    pub fn new(rows: usize, colours: usize) -> Self {
        let width = colours.div_ceil(64);
        Self { words: vec![0; rows * width], width }
    }

    /// The matrix whose only row has these `words`.
    pub fn of_row(words: impl Iterator<Item = u64>) -> Self {
        let words = Vec::from_iter(words);
        Self { width: words.len(), words }
    }

    #[inline]
    pub fn row(&self, row: usize) -> &[u64] {
        &self.words[row * self.width..][..self.width]
    }

    #[inline]
    pub fn contains(&self, row: usize, colour: ColourId) -> bool {
        self.row(row)[colour / 64] >> (colour % 64) & 1 == 1
    }

    #[inline]
    pub fn insert(&mut self, row: usize, colour: ColourId) {
        self.words[row * self.width + colour / 64] |= 1 << (colour % 64);
    }

    /// Adds the colours of `other` to `row`.
    #[inline]
    pub fn unite(&mut self, row: usize, other: &[u64]) {
        let words = &mut self.words[row * self.width..][..self.width];
        words.iter_mut().zip(other).for_each(|(word, other)| *word |= other);
    }

    /// The words of the union of some `rows`, which are asked for once for each word.
    #[inline]
    pub fn union<R: Iterator<Item = usize>>(
        &self,
        rows: impl Fn() -> R,
    ) -> impl Iterator<Item = u64> {
        (0..self.width)
            .map(move |at| rows().fold(0, |all, row| all | self.words[row * self.width + at]))
    }

    /// Every entry, row by row.
    pub fn entries(&self) -> impl Iterator<Item = (usize, ColourId)> {
        self.words.iter().enumerate().flat_map(move |(at, &word)| {
            let bits = Set::<usize>::from_bits(word).into_iter();
            bits.map(move |bit| (at / self.width, at % self.width * 64 + bit))
        })
    }

    /// The transitive closure of a square matrix: each row takes in the rows of the colours that it
    /// implies directly, until none grows. The matrix is sparse, so this beats Warshall's method.
    pub fn closure(&self) -> Self {
        let (mut closure, mut direct) = (self.clone(), Vec::from_iter(self.entries()));
        loop {
            let mut grown = 0;
            for &(p, q) in &direct {
                for word in 0..self.width {
                    let implied = closure.words[q * self.width + word];
                    let own = &mut closure.words[p * self.width + word];
                    grown |= implied & !*own;
                    *own |= implied;
                }
            }
            if grown == 0 {
                return closure;
            }
            // One pass carries an implication a long way only in its own direction, so they alternate.
            direct.reverse();
        }
    }
}

/// The first colour of each opposite pair that these words of a row hold.
#[inline]
pub(super) fn opposites(words: impl Iterator<Item = u64>) -> impl Iterator<Item = ColourId> {
    const FIRST_OF_PAIR: u64 = 0x5555_5555_5555_5555;
    words.enumerate().flat_map(|(at, word)| {
        let both = Set::<usize>::from_bits(word & word >> 1 & FIRST_OF_PAIR);
        both.into_iter().map(move |bit| at * 64 + bit)
    })
}

#[inline]
pub(super) fn has_opposites(words: impl Iterator<Item = u64>) -> bool {
    opposites(words).next().is_some()
}
