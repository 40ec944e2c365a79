//! A number on the Sudoku Explainer scale.

use std::fmt;

/// A number on the scale of Sudoku Explainer 1.2.1, which runs from 1.0 to about 12 in tenths.
///
/// A difficulty prints as `7.2`. A grid with nothing left to do has 0.0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Difficulty(u16);

impl Difficulty {
    /// Above every rating.
    pub(crate) const BEYOND_SCALE: Self = Self(u16::MAX);

    /// The difficulty of this many tenths: 72 is 7.2.
    pub const fn from_tenths(tenths: u16) -> Self {
        Self(tenths)
    }

    /// The difficulty in tenths: 72 for 7.2.
    pub const fn tenths(self) -> u16 {
        self.0
    }
}

impl From<Difficulty> for f64 {
    fn from(difficulty: Difficulty) -> Self {
        Self::from(difficulty.0) / 10.0
    }
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.0 / 10, self.0 % 10)
    }
}
