//! The engines that a user can ask for.

use std::fmt;

/// A way to search. All engines find the same solutions, though not in the same order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Engine {
    /// Whichever suits the puzzle.
    #[default]
    Auto,
    /// Algorithm X on a dictionary of sets.
    Dict,
    /// The vector kernel, for 9×9 grids.
    Simd,
    /// Dancing links.
    Links,
    /// Dancing cells, on sparse sets.
    Cells,
    /// Bit masks, and a memo of subproblems. A problem too large for them goes to `Cells`.
    Bits,
    /// Search that learns a clause from each conflict, and restarts.
    Learning,
    /// Search over the candidates of each cell, for sudokus alone. No other engine takes sums.
    Propagation,
}

impl Engine {
    /// Every engine.
    pub const ALL: &[Self] = &[
        Self::Auto,
        Self::Dict,
        Self::Simd,
        Self::Links,
        Self::Cells,
        Self::Bits,
        Self::Learning,
        Self::Propagation,
    ];

    /// Whether it searches only sudokus, and no other exact-cover problem.
    pub(crate) fn needs_grid(self) -> bool {
        matches!(self, Self::Simd | Self::Propagation)
    }

    /// Its name on the command line.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Dict => "dict",
            Self::Simd => "simd",
            Self::Links => "links",
            Self::Cells => "cells",
            Self::Bits => "bits",
            Self::Learning => "learning",
            Self::Propagation => "propagation",
        }
    }
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
