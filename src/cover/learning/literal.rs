//! A statement about one option.

use std::ops::Not;

use crate::cover::OptionId;

/// That an option is chosen, or that it is removed. `!` gives the opposite.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Literal(u32);

impl Literal {
    #[inline]
    pub fn chosen(option: OptionId) -> Self {
        Self(2 * option.index() as u32)
    }

    #[inline]
    pub fn removed(option: OptionId) -> Self {
        !Self::chosen(option)
    }

    #[inline]
    pub fn option(self) -> OptionId {
        OptionId::new(self.index() / 2)
    }

    #[inline]
    pub fn is_chosen(self) -> bool {
        self.0 & 1 == 0
    }

    /// The literal's place in a table with two entries for each option.
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl Not for Literal {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}
