//! One machine's share of the work.

use std::str::FromStr;

/// Share I of N, written `I/N`. The default is the whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shard {
    /// From 1 to `count`.
    pub number: u64,
    pub count: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected I/N with I from 1 to N, such as 2/8")]
pub(crate) struct ShardError;

impl Shard {
    /// Whether record `index`, counted from 1, belongs to this share.
    #[inline]
    pub fn holds(self, index: u64) -> bool {
        self.is_whole() || (index - 1) % self.count + 1 == self.number
    }

    #[inline]
    pub fn is_whole(self) -> bool {
        self.count == 1
    }
}

impl Default for Shard {
    fn default() -> Self {
        Self { number: 1, count: 1 }
    }
}

impl FromStr for Shard {
    type Err = ShardError;

    fn from_str(text: &str) -> Result<Self, ShardError> {
        match text.split_once('/').map(|(number, count)| (number.parse(), count.parse())) {
            Some((Ok(number), Ok(count))) if (1..=count).contains(&number) => {
                Ok(Self { number, count })
            }
            _ => Err(ShardError),
        }
    }
}
