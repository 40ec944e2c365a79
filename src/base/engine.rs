//! The engines that a user can ask for.

use strum::{Display, EnumString, IntoStaticStr, VariantArray};

/// A way to search. All engines find the same solutions, though not in the same order.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Display,
    EnumString,
    IntoStaticStr,
    VariantArray,
)]
#[strum(serialize_all = "lowercase")]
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
    pub const ALL: &[Self] = Self::VARIANTS;

    /// Whether the engine searches only sudokus, and no other exact-cover problem.
    pub(crate) fn needs_grid(self) -> bool {
        matches!(self, Self::Simd | Self::Propagation)
    }

    /// The engine's name on the command line.
    pub fn name(self) -> &'static str {
        self.into()
    }
}
