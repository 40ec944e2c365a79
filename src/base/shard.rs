//! One machine's share of the work.

use std::str::FromStr;

/// Share I of N, written `I/N`, so that N machines can split the work. The default is the whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    /// From 1 to `count`.
    pub(crate) number: u64,
    pub(crate) count: u64,
}

/// Why there is no such [`Shard`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected I/N with I from 1 to N, such as 2/8")]
#[non_exhaustive]
pub struct ShardError;

impl Shard {
    /// All of the work.
    pub const WHOLE: Self = Self { number: 1, count: 1 };

    /// Share `number` of `count`, where the first is 1.
    pub fn new(number: u64, count: u64) -> Result<Self, ShardError> {
        if (1..=count).contains(&number) { Ok(Self { number, count }) } else { Err(ShardError) }
    }

    /// Whether piece `index` of the work, counted from 1, belongs to this share.
    #[inline]
    pub(crate) fn holds(self, index: u64) -> bool {
        self.is_whole() || (index - 1) % self.count + 1 == self.number
    }

    #[inline]
    pub(crate) fn is_whole(self) -> bool {
        self.count == 1
    }
}

impl Default for Shard {
    fn default() -> Self {
        Self::WHOLE
    }
}

impl FromStr for Shard {
    type Err = ShardError;

    fn from_str(text: &str) -> Result<Self, ShardError> {
        match text.split_once('/').map(|(number, count)| (number.parse(), count.parse())) {
            Some((Ok(number), Ok(count))) => Self::new(number, count),
            _ => Err(ShardError),
        }
    }
}
