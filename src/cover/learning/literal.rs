//! A statement about one option.

use std::ops::Not;

use crate::cover::OptionId;

/// That an option is chosen, or that it is removed. `!` gives the opposite.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Literal(u32);

impl Literal {
    pub fn chosen(option: OptionId) -> Self {
        Self(2 * option.index() as u32)
    }

    pub fn removed(option: OptionId) -> Self {
        !Self::chosen(option)
    }

    pub fn option(self) -> OptionId {
        OptionId::new(self.index() / 2)
    }

    pub fn is_chosen(self) -> bool {
        self.0 & 1 == 0
    }

    /// Its place in a table with two entries for each option.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl Not for Literal {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}
