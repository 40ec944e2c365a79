//! Typed sets of up to 64 members, each held in one word.

use std::fmt;
use std::marker::PhantomData;
use std::ops::BitOr;

/// A value that a [`Set`] can hold. The crate does not export it, so it is sealed.
pub trait Member: Copy {
    /// The value's bit, below 64.
    fn bit(self) -> u32;
    /// The value whose bit this is.
    fn from_bit(bit: u32) -> Self;
}

/// A position in a short list, such as a cell's place in its house.
impl Member for usize {
    #[inline]
    fn bit(self) -> u32 {
        self as u32
    }

    #[inline]
    fn from_bit(bit: u32) -> Self {
        bit as usize
    }
}

/// A small set. `|` is union, `&` is intersection and `-` is difference.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Set<T>(u64, PhantomData<T>);

impl<T: Member> Set<T> {
    /// The set with no members.
    pub const EMPTY: Self = Self::from_bits(0);

    #[inline]
    pub(crate) const fn from_bits(bits: u64) -> Self {
        Self(bits, PhantomData)
    }

    #[inline]
    pub(crate) const fn bits(self) -> u64 {
        self.0
    }

    /// The set of the `count` lowest values, for a count from 1 to 64.
    #[inline]
    pub(crate) const fn lowest(count: usize) -> Self {
        Self::from_bits(u64::MAX >> (64 - count))
    }

    /// The set that holds `member` alone.
    #[inline]
    pub fn of(member: T) -> Self {
        Self::from_bits(1 << member.bit())
    }

    /// How many members it has.
    #[inline]
    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether it has no members.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether `member` is in the set.
    #[inline]
    pub fn contains(self, member: T) -> bool {
        !(self & Self::of(member)).is_empty()
    }

    /// Whether every member is also in `other`.
    #[inline]
    pub fn is_subset(self, other: Self) -> bool {
        (self - other).is_empty()
    }

    /// Adds `member`.
    #[inline]
    pub fn insert(&mut self, member: T) {
        *self |= Self::of(member);
    }

    /// Takes `member` out.
    #[inline]
    pub fn remove(&mut self, member: T) {
        *self -= Self::of(member);
    }

    /// The lowest member.
    #[inline]
    pub fn first(self) -> Option<T> {
        (self.0 != 0).then(|| T::from_bit(self.0.trailing_zeros()))
    }

    /// The member, if there is exactly one.
    #[inline]
    pub fn single(self) -> Option<T> {
        self.first().filter(|_| self.0 & (self.0 - 1) == 0)
    }

    #[inline]
    fn merge(&mut self, other: Self, on_words: impl Fn(u64, u64) -> u64) {
        self.0 = on_words(self.0, other.0);
    }
}

impl<T: Member> Default for Set<T> {
    #[inline]
    fn default() -> Self {
        Self::EMPTY
    }
}

impl<T: Member + fmt::Debug> fmt::Debug for Set<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(*self).finish()
    }
}

/// The members of a [`Set`], lowest first.
#[derive(Clone)]
pub struct Members<T>(Set<T>);

impl<T: Member> Iterator for Members<T> {
    type Item = T;

    #[inline]
    fn next(&mut self) -> Option<T> {
        let first = self.0.first()?;
        self.0.0 &= self.0.0 - 1;
        Some(first)
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.0.len(), Some(self.0.len()))
    }
}

impl<T: Member> IntoIterator for Set<T> {
    type Item = T;
    type IntoIter = Members<T>;

    #[inline]
    fn into_iter(self) -> Members<T> {
        Members(self)
    }
}

impl<T: Member> FromIterator<T> for Set<T> {
    #[inline]
    fn from_iter<I: IntoIterator<Item = T>>(members: I) -> Self {
        members.into_iter().map(Self::of).fold(Self::EMPTY, BitOr::bitor)
    }
}

/// Implements `|`, `&` and `-` for a set that has `fn merge(&mut self, other, operation on words)`.
macro_rules! set_operators {
    (impl[$($generics:tt)*] $set:ty) => {
        set_operators!([$($generics)*] $set, BitOr::bitor, BitOrAssign::bitor_assign, |a, b| a | b);
        set_operators!([$($generics)*] $set, BitAnd::bitand, BitAndAssign::bitand_assign, |a, b| a & b);
        set_operators!([$($generics)*] $set, Sub::sub, SubAssign::sub_assign, |a, b| a & !b);
    };
    ([$($generics:tt)*] $set:ty, $op:ident::$method:ident, $assign:ident::$assign_method:ident, $on_words:expr) => {
        impl<$($generics)*> std::ops::$assign for $set {
            #[inline]
            fn $assign_method(&mut self, other: Self) {
                self.merge(other, $on_words);
            }
        }

        impl<$($generics)*> std::ops::$op for $set {
            type Output = Self;

            #[inline]
            fn $method(mut self, other: Self) -> Self {
                self.merge(other, $on_words);
                self
            }
        }
    };
}
pub(super) use set_operators;

set_operators!(impl[T: Member] Set<T>);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn operators_work_up_to_the_last_bit() {
        let a = Set::from_iter([0_usize, 5, 63]);
        let b = Set::from_iter([5, 6]);
        assert_eq!(Vec::from_iter(a | b), [0, 5, 6, 63]);
        assert_eq!(Vec::from_iter(a - b), [0, 63]);
        assert_eq!((a & b).single(), Some(5));
        assert_eq!(a.single(), None);
        assert_eq!(Set::<usize>::EMPTY.single(), None);
        assert_eq!(Set::<usize>::lowest(64).len(), 64);
    }
}
