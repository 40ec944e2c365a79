//! Counts up to two, for all the members of some sets at once.

use std::ops::{BitAnd, BitOr};

/// The members of at least one of the sets that were added, and of at least two.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Occurrences<T> {
    pub once: T,
    pub twice: T,
}

impl<T: Copy + BitAnd<Output = T> + BitOr<Output = T>> Occurrences<T> {
    #[inline(always)]
    pub fn new(empty: T) -> Self {
        Self { once: empty, twice: empty }
    }

    #[inline(always)]
    pub fn add(&mut self, set: T) {
        self.twice = self.twice | (self.once & set);
        self.once = self.once | set;
    }
}
