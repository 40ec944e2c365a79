//! A number of solutions, of any size.

use std::fmt;

use num_bigint::BigUint;
use serde::ser::Error;
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;
use smallvec::{SmallVec, smallvec};

/// A number of solutions, of any size. The default is 0.
///
/// In JSON it is a number with all its digits.
///
/// ```
/// use xsolve::Count;
///
/// let count = Count::from(1_u128 << 64);
/// assert_eq!(count.to_string(), "18446744073709551616");
/// assert_eq!(u128::try_from(&count), Ok(1 << 64));
/// assert!(u64::try_from(&count).is_err());
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Count(Number);

/// Most counts are small, and a search adds them in its inner loop. The order of the variants is
/// that of their numbers.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Number {
    Small(u128),
    /// More than any `u128`.
    Large(BigUint),
}

impl Default for Number {
    fn default() -> Self {
        Self::Small(0)
    }
}

/// A [`Count`] does not fit in the integer type that was asked for.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the count is too large for this integer type")]
#[non_exhaustive]
pub struct CountOverflow;

impl Count {
    #[inline]
    pub(crate) fn add(&mut self, term: &Self) {
        self.apply(term, u128::checked_add, |a, b| a + b);
    }

    /// `term` must be no larger.
    pub(crate) fn subtract(&mut self, term: &Self) {
        self.apply(term, u128::checked_sub, |a, b| a - b);
    }

    #[inline]
    pub(crate) fn multiply(&mut self, factor: &Self) {
        self.apply(factor, u128::checked_mul, |a, b| a * b);
    }

    /// The count, or the largest `u128` if it is more.
    #[inline]
    pub(crate) fn saturated(&self) -> u128 {
        self.try_into().unwrap_or(u128::MAX)
    }

    /// The count's digits in base 2^64, from the lowest up. There is at least one.
    #[inline]
    pub(crate) fn to_words(&self) -> SmallVec<[u64; 2]> {
        match self.0 {
            Number::Small(count) if count >> 64 == 0 => smallvec![count as u64],
            Number::Small(count) => smallvec![count as u64, (count >> 64) as u64],
            Number::Large(ref count) => count.iter_u64_digits().collect(),
        }
    }

    /// The reverse of [`to_words`](Self::to_words). Any zeros may follow the words.
    #[inline]
    pub(crate) fn from_words(words: &[u64]) -> Self {
        if words.iter().skip(2).all(|&word| word == 0) {
            return words.iter().rfold(0, |high, &word| high << 64 | u128::from(word)).into();
        }
        let halves = words.iter().flat_map(|&word| [word as u32, (word >> 32) as u32]);
        Self(Number::Large(BigUint::new(halves.collect())))
    }

    /// Does some arithmetic in the `small` way, or else in the `large` one.
    #[inline(always)]
    fn apply(
        &mut self,
        other: &Self,
        small: impl Fn(u128, u128) -> Option<u128>,
        large: fn(BigUint, BigUint) -> BigUint,
    ) {
        if let (Number::Small(a), Number::Small(b)) = (&mut self.0, &other.0)
            && let Some(result) = small(*a, *b)
        {
            *a = result;
        } else {
            self.apply_large(other, large);
        }
    }

    #[cold]
    fn apply_large(&mut self, other: &Self, large: fn(BigUint, BigUint) -> BigUint) {
        let widen = |count: Self| match count.0 {
            Number::Small(count) => count.into(),
            Number::Large(count) => count,
        };
        let result = large(widen(std::mem::take(self)), widen(other.clone()));
        self.0 = u128::try_from(&result).map_or(Number::Large(result), Number::Small);
    }
}

macro_rules! conversions {
    ($integer:ty) => {
        impl From<$integer> for Count {
            #[inline]
            fn from(count: $integer) -> Self {
                Self(Number::Small(count.into()))
            }
        }

        impl TryFrom<&Count> for $integer {
            type Error = CountOverflow;

            #[inline]
            fn try_from(count: &Count) -> Result<Self, CountOverflow> {
                match count.0 {
                    Number::Small(count) => Self::try_from(count).map_err(|_| CountOverflow),
                    Number::Large(_) => Err(CountOverflow),
                }
            }
        }

        impl TryFrom<Count> for $integer {
            type Error = CountOverflow;

            fn try_from(count: Count) -> Result<Self, CountOverflow> {
                Self::try_from(&count)
            }
        }
    };
}

conversions!(u64);
conversions!(u128);

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Number::Small(count) => count.fmt(f),
            Number::Large(count) => count.fmt(f),
        }
    }
}

impl Serialize for Count {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if let Ok(count) = u64::try_from(self) {
            serializer.serialize_u64(count)
        } else if let Ok(count) = u128::try_from(self) {
            serializer.serialize_u128(count)
        } else {
            // Serde has no wider integer, but a number in JSON can be any length.
            RawValue::from_string(self.to_string()).map_err(S::Error::custom)?.serialize(serializer)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn json_has_every_digit() {
        let json = |count: &Count| serde_json::to_string(&[count]).unwrap();
        assert_eq!(json(&Count::default()), "[0]");
        let mut count = Count::from(u128::MAX);
        assert_eq!(json(&count), "[340282366920938463463374607431768211455]");
        count.add(&1_u64.into());
        assert_eq!(json(&count), "[340282366920938463463374607431768211456]");
        count.multiply(&1000_u64.into());
        assert_eq!(json(&count), "[340282366920938463463374607431768211456000]");
        assert_eq!(u128::try_from(count), Err(CountOverflow));
    }

    #[test]
    fn a_count_has_one_form_however_it_was_reached() {
        let (mut power, mut last) = (Count::from(1_u64), Count::default());
        for _ in 0..200 {
            assert!(last < power);
            assert_eq!(Count::from_words(&[&power.to_words()[..], &[0, 0]].concat()), power);
            last = power.clone();
            power.multiply(&3_u64.into());
            let mut rest = power.clone();
            (0..2).for_each(|_| rest.subtract(&last));
            assert_eq!(rest, last);
        }
        power.multiply(&Count::default());
        assert_eq!(power, Count::default());
    }
}
