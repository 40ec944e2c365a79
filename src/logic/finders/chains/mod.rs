//! Cycles and chains: one line of weak and strong links in turn.
//!
//! If such a line runs from a false candidate to a true one, then one of its two ends is true. So a
//! candidate that sees both ends goes; if the ends are the same candidate, that is placed; and if
//! they see each other, the line closes into a cycle.

mod search;

pub(super) use search::ChainSearch;

use super::finds::Finds;
use super::graph::Via;
use super::incidence::Incidence;
use super::index::FactIndex;
use crate::logic::step::Technique;

/// Which links a chain may use.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    /// Only those within houses, so it keeps to one digit.
    X,
    /// Strong links within cells, and weak links within houses.
    Y,
    Mixed,
}

impl Kind {
    const ALL: [Self; 3] = [Self::X, Self::Y, Self::Mixed];

    /// The techniques of its cycles and of its open chains.
    #[inline]
    fn techniques(self) -> (Technique, Option<Technique>) {
        match self {
            Self::X => (Technique::XCycle, Some(Technique::XChain)),
            Self::Y => (Technique::YCycle, None),
            Self::Mixed => (Technique::MixedCycle, Some(Technique::MixedChain)),
        }
    }

    /// Whether `finds` could keep any step of this kind that has this many nodes.
    fn fits(self, finds: &Finds, nodes: usize) -> bool {
        let (cycle, chain) = self.techniques();
        finds.allows_chain(cycle, nodes)
            || chain.is_some_and(|chain| finds.allows_chain(chain, nodes))
    }

    #[inline]
    fn allows(self, is_strong: bool, is_in_cell: bool) -> bool {
        self == Self::Mixed || is_in_cell == (self == Self::Y && is_strong)
    }

    fn filter(self, incidence: &Incidence) -> impl Fn(FactIndex, Via) -> bool {
        move |fact, via| match via {
            Via::Item(item) => self.allows(!fact.holds(), incidence.is_cell(item)),
            Via::DistinctSet => true,
            Via::Pair => self == Self::Mixed,
        }
    }
}
