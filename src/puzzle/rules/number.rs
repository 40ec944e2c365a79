//! How a step or a proof points to one of a puzzle's rules.

use std::fmt;

/// A rule's position in [`Rules::iter`](super::Rules::iter). It prints from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RuleNumber(usize);

impl RuleNumber {
    pub(crate) fn from_index(index: usize) -> Self {
        Self(index)
    }

    /// The rule's position, from 0.
    pub fn index(self) -> usize {
        self.0
    }
}

impl fmt::Display for RuleNumber {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (self.0 + 1).fmt(f)
    }
}
