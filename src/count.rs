//! A number of solutions, of any size.

use std::fmt;

use num_bigint::BigUint;
use serde::ser::Error;
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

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
pub struct Count(BigUint);

/// A [`Count`] does not fit in the integer type that was asked for.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the count is too large for this integer type")]
#[non_exhaustive]
pub struct CountOverflow;

#[cfg_attr(not(test), allow(dead_code))]
impl Count {
    pub(crate) fn add(&mut self, term: &Self) {
        self.0 += &term.0;
    }

    pub(crate) fn multiply(&mut self, factor: &Self) {
        self.0 *= &factor.0;
    }
}

macro_rules! conversions {
    ($integer:ty) => {
        impl From<$integer> for Count {
            fn from(count: $integer) -> Self {
                Self(count.into())
            }
        }

        impl TryFrom<&Count> for $integer {
            type Error = CountOverflow;

            fn try_from(count: &Count) -> Result<Self, CountOverflow> {
                Self::try_from(&count.0).map_err(|_| CountOverflow)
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
        self.0.fmt(f)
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
}
