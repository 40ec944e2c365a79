//! The matrix of implications between colours, and its closure.

use super::palette::ColourId;
use crate::base::sets::Set;
use crate::logic::finders::incidence::Spots;

const FIRST_OF_PAIR: u64 = 0x5555_5555_5555_5555;

/// A row of bits for each of some things, with a column for each colour.
#[derive(Clone)]
pub(in crate::logic::finders) struct BitMatrix {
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

    /// Notes that two colours cannot both be true, so that each implies the other's opposite.
    #[inline]
    pub fn exclude(&mut self, p: ColourId, q: ColourId) {
        self.insert(p, q ^ 1);
        self.insert(q, p ^ 1);
    }

    /// Whether, in a closure, `colour` implies its own opposite or two opposite colours.
    #[inline]
    pub fn refutes(&self, colour: ColourId) -> bool {
        self.contains(colour, colour ^ 1) || has_opposites(self.row(colour).iter().copied())
    }

    /// Adds the colours of `other` to `row`.
    #[inline]
    pub fn unite(&mut self, row: usize, other: &[u64]) {
        let words = &mut self.words[row * self.width..][..self.width];
        words.iter_mut().zip(other).for_each(|(word, other)| *word |= other);
    }

    /// Visits the colours of `row`.
    #[inline]
    pub fn each_in(&self, row: usize, mut visit: impl FnMut(ColourId)) {
        for (at, &word) in self.row(row).iter().enumerate() {
            for bit in Set::<usize>::from_bits(word) {
                visit(at * 64 + bit);
            }
        }
    }

    /// The words of the union of the rows for the items of some `spots`.
    #[inline]
    pub fn union(&self, spots: Spots, with_cell: bool) -> impl Iterator<Item = u64> {
        (0..self.width).map(move |at| {
            let mut all = 0;
            spots.each(with_cell, |spot| all |= self.words[spot.item.index() * self.width + at]);
            all
        })
    }

    /// Every entry, row by row.
    pub fn entries(&self) -> Vec<(usize, ColourId)> {
        let mut entries = Vec::with_capacity(4 * self.words.len());
        for row in 0..self.words.len() / self.width.max(1) {
            self.each_in(row, |colour| entries.push((row, colour)));
        }
        entries
    }

    /// The transitive closure of a square matrix: each row takes in the rows of the colours that it
    /// implies directly, until none grows. The matrix is sparse, so this beats Warshall's method.
    pub fn closure(&self) -> Self {
        let (mut closure, mut direct) = (self.clone(), self.entries());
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
    words.enumerate().flat_map(|(at, word)| {
        let both = Set::<usize>::from_bits(word & word >> 1 & FIRST_OF_PAIR);
        both.into_iter().map(move |bit| at * 64 + bit)
    })
}

#[inline]
pub(super) fn has_opposites(mut words: impl Iterator<Item = u64>) -> bool {
    words.any(|word| word & word >> 1 & FIRST_OF_PAIR != 0)
}
