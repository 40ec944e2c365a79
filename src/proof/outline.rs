//! The outline of an argument that holds, which the form of its technique must allow.

use crate::logic::step::Fact;

/// What an argument that holds is like.
pub(super) struct Outline {
    pub style: ArgumentStyle,
    /// What each outermost branch of a tree assumes.
    pub assumed: Vec<Fact>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ArgumentStyle {
    /// One line of links, from a fact to its opposite.
    Chain,
    /// One line of links, from a fact back to itself.
    Cycle,
    Tree(Depth),
    /// One line of links between sets of candidates, from a false one to a true one or in a loop.
    Alternating,
    /// One link from each candidate of a cell.
    Blossom,
}

/// The hardest reasoning inside a tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Depth {
    Singles,
    /// Locked candidates, pairs and X-Wings.
    Patterns,
    /// Further trees.
    Nested,
}

impl ArgumentStyle {
    pub(super) fn fits(self, allowed: Self) -> bool {
        match (self, allowed) {
            (Self::Tree(depth), Self::Tree(deepest)) => depth <= deepest,
            _ => self == allowed,
        }
    }
}
