//! A set of small numbers in a fixed number of words.

use crate::base::sets::set_operators;

/// A set of numbers below `64 * WORDS`. `|` is union, `&` is intersection and `-` is difference.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct BitSet<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> BitSet<WORDS> {
    pub const EMPTY: Self = Self([0; WORDS]);

    #[inline]
    pub fn of(member: usize) -> Self {
        Self::from_iter([member])
    }

    #[inline]
    pub fn insert(&mut self, member: usize) {
        self.0[member / 64] |= 1 << (member % 64);
    }

    #[inline]
    pub fn remove(&mut self, member: usize) {
        self.0[member / 64] &= !(1 << (member % 64));
    }

    #[inline]
    pub fn contains(self, member: usize) -> bool {
        self.0[member / 64] >> (member % 64) & 1 == 1
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    /// Whether the two sets share a member.
    #[inline]
    pub fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    #[inline]
    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline]
    pub fn first(self) -> Option<usize> {
        let word = self.0.iter().position(|&word| word != 0)?;
        Some(64 * word + self.0[word].trailing_zeros() as usize)
    }

    /// The members, lowest first.
    #[inline]
    pub fn iter(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || self.first().inspect(|&member| self.remove(member)))
    }

    #[inline]
    fn merge(&mut self, other: Self, on_words: impl Fn(u64, u64) -> u64) {
        for (word, other) in self.0.iter_mut().zip(other.0) {
            *word = on_words(*word, other);
        }
    }
}

impl<const WORDS: usize> Default for BitSet<WORDS> {
    #[inline]
    fn default() -> Self {
        Self::EMPTY
    }
}

impl<const WORDS: usize> FromIterator<usize> for BitSet<WORDS> {
    #[inline]
    fn from_iter<I: IntoIterator<Item = usize>>(members: I) -> Self {
        let mut set = Self::EMPTY;
        members.into_iter().for_each(|member| set.insert(member));
        set
    }
}

set_operators!(impl[const WORDS: usize] BitSet<WORDS>);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn operators_work_across_words() {
        let (a, b) = (BitSet::<3>::from_iter([0, 64, 191]), BitSet::from_iter([63, 64]));
        assert!((a | b).iter().eq([0, 63, 64, 191]) && (a - b).iter().eq([0, 191]));
        assert_eq!((a & b, a.len(), a.meets(b)), (BitSet::of(64), 3, true));
        assert!(a.contains(191) && !a.contains(63));
    }
}
