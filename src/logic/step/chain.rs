//! Statements about candidates, and lines of implications between them.

use std::ops::Not;

use smallvec::{SmallVec, smallvec};

use crate::grid::{Candidate, Item};

/// That a candidate is true, or that it is false.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Fact {
    pub candidate: Candidate,
    pub holds: bool,
}

impl Not for Fact {
    type Output = Self;

    fn not(self) -> Self {
        Self { holds: !self.holds, ..self }
    }
}

/// That one of some candidates is true, or that all of them are false.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SetFact {
    pub candidates: SmallVec<[Candidate; 4]>,
    pub holds: bool,
}

impl From<Fact> for SetFact {
    fn from(Fact { candidate, holds }: Fact) -> Self {
        Self { candidates: smallvec![candidate], holds }
    }
}

/// Facts, true and false in turn, of which each implies the next.
///
/// The last is the opposite of the first, which is thereby refuted. Or, in a cycle, the last is the
/// first again: then one end of each weak link is true, and whatever sees both ends goes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Chain {
    pub facts: Vec<Fact>,
    /// `links[i]` is the item that `facts[i]` and `facts[i + 1]` share. After a true fact the link
    /// is weak: the item is covered only once. After a false one it is strong, and a premise: the
    /// item has no third candidate. A weak link that a rule makes has no item.
    pub links: Vec<Option<Item>>,
}

impl Chain {
    pub fn is_cycle(&self) -> bool {
        self.facts.first() == self.facts.last()
    }

    /// The number of nodes, as the scale counts them.
    pub fn nodes(&self) -> usize {
        self.facts.len() - usize::from(self.is_cycle())
    }

    /// The items of the strong links.
    pub fn strong_links(&self) -> impl Iterator<Item = Item> {
        self.facts
            .iter()
            .zip(&self.links)
            .filter(|(fact, _)| !fact.holds)
            .filter_map(|(_, &item)| item)
    }
}
