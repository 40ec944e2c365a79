//! A set of the places of one digit.

use std::ops::{BitAnd, BitOr, Sub};

/// Some of a digit's places, by their positions in a list of them all. One word is nearly always
/// enough for a 9×9, and 64 words hold every cell of the largest grid.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct PlaceSet<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> PlaceSet<WORDS> {
    pub const EMPTY: Self = Self([0; WORDS]);

    pub fn of(place: usize) -> Self {
        Self::from_iter([place])
    }

    pub fn insert(&mut self, place: usize) {
        self.0[place / 64] |= 1 << (place % 64);
    }

    pub fn contains(self, place: usize) -> bool {
        self.0[place / 64] >> (place % 64) & 1 == 1
    }

    pub fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    pub fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub fn first(self) -> Option<usize> {
        let word = self.0.iter().position(|&word| word != 0)?;
        Some(64 * word + self.0[word].trailing_zeros() as usize)
    }

    pub fn iter(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let place = self.first()?;
            self.0[place / 64] ^= 1 << (place % 64);
            Some(place)
        })
    }

    fn combine(mut self, other: Self, operation: impl Fn(u64, u64) -> u64) -> Self {
        for (word, other) in self.0.iter_mut().zip(other.0) {
            *word = operation(*word, other);
        }
        self
    }
}

impl<const WORDS: usize> FromIterator<usize> for PlaceSet<WORDS> {
    fn from_iter<I: IntoIterator<Item = usize>>(places: I) -> Self {
        let mut all = Self::EMPTY;
        places.into_iter().for_each(|place| all.insert(place));
        all
    }
}

impl<const WORDS: usize> BitAnd for PlaceSet<WORDS> {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        self.combine(other, u64::bitand)
    }
}

impl<const WORDS: usize> BitOr for PlaceSet<WORDS> {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.combine(other, u64::bitor)
    }
}

impl<const WORDS: usize> Sub for PlaceSet<WORDS> {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.combine(other, |own, other| own & !other)
    }
}
