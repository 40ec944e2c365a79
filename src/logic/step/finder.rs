//! The names of the searches that find steps. The searches themselves are in `finders`.

/// One search for a step. Techniques that share a finder compete in it for the simplest step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Finder {
    /// An item that has no candidate left.
    Contradiction,
    FullHouse,
    HiddenSingle,
    NakedSingle,
    /// A pattern of this family that leaves a hidden single.
    Direct(Family),
    /// A pattern of this family that removes a candidate.
    Subsets(Family),
    /// A wing whose pivot has this many candidates.
    Wing(usize),
    /// Unique rectangles and loops.
    Loops,
    /// General, hidden and avoidable rectangles.
    Rectangles,
    FinnedFish,
    FrankenFish,
    Exocet,
    SueDeCoq,
    /// SK loops and multi-sector locked sets.
    LockedSets,
    /// The bivalue universal grave.
    Bug,
    /// Gurth's symmetry.
    Symmetry,
    /// Aligned exclusion among this many cells.
    Exclusion(usize),
    Colouring,
    /// Tridagons, with chains from their guardians or without.
    Tridagon,
    /// Cycles and chains without branches.
    Chains,
    /// Alternating chains and loops, under the names that players give them.
    Alternating(LinkKinds),
    /// What a rule of a variant leaves. Each technique has a search of its own.
    Rules(super::Technique),
    /// One case split in a variant, with all that follows from it.
    Split,
    /// Forcing chains, from Nishio to nested ones.
    Forcing,
}

/// The strong links of which alternating chains are made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LinkKinds {
    /// Those on one digit in a house, with groups or without.
    OneDigit,
    /// Those between two candidates, in a chain that keeps to two digits.
    TwoDigits,
    /// Those in cells with two candidates.
    Cells,
    /// Those in cells and houses, with groups or without.
    Groups,
    /// Those in almost-locked sets.
    Sets,
    Everything,
}

/// A kind of [`BaseAndCover`](super::BaseAndCover), with its number of base items.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Family {
    Pointing,
    Claiming,
    Naked(usize),
    Hidden(usize),
    Fish(usize),
}
