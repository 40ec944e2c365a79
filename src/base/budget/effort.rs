//! Measures of work. They are counted and not timed, so they are the same on every run.

use std::ops::{Add, AddAssign, Sub};

/// How much a search did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Work {
    /// Branches tried.
    pub nodes: u64,
}

impl AddAssign for Work {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        self.nodes += other.nodes;
    }
}

/// An amount of work, in the one unit that every budget counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Effort(u64);

impl Effort {
    pub const UNLIMITED: Self = Self(u64::MAX);
    const STEPS_PER_NODE: u64 = 64;

    /// The work of this many steps, each of a few memory accesses.
    #[inline]
    pub const fn steps(steps: u64) -> Self {
        Self(steps)
    }

    /// The work of this many nodes of a search tree.
    #[inline]
    pub const fn nodes(nodes: u64) -> Self {
        Self(nodes.saturating_mul(Self::STEPS_PER_NODE))
    }

    #[inline]
    pub const fn in_steps(self) -> u64 {
        self.0
    }
}

impl Add for Effort {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl Sub for Effort {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}
