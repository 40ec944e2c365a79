//! Cycles and chains: one line of weak and strong links in turn.
//!
//! If such a line runs from a false candidate to a true one, then one of its two ends is true. So a
//! candidate that sees both ends goes; if the ends are the same candidate, that is placed; and if
//! they see each other, the line closes into a cycle.
//!
//! One `search` serves both for the simplest step and for every step. Its `keeper` tells them apart.

mod keeper;
mod search;

use std::rc::Rc;

use keeper::{Easiest, Keeper};
use search::ChainSearch;

use super::Ladder;
use super::finds::Finds;
use super::graph::Via;
use super::incidence::Incidence;
use super::index::FactIndex;
use super::open::{Moment, OpenCandidates};
use super::screen::Screen;
use crate::base::budget::{Budget, Stop};
use crate::logic::step::{Step, Technique};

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
    fn techniques(self) -> (Technique, Option<Technique>) {
        match self {
            Self::X => (Technique::XCycle, Some(Technique::XChain)),
            Self::Y => (Technique::YCycle, None),
            Self::Mixed => (Technique::MixedCycle, Some(Technique::MixedChain)),
        }
    }

    /// Whether `keeper` could keep any step of this kind that has this many nodes.
    fn fits(self, keeper: &impl Keeper, nodes: usize) -> bool {
        let (cycle, chain) = self.techniques();
        keeper.has_room(cycle, nodes) || chain.is_some_and(|chain| keeper.has_room(chain, nodes))
    }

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

/// Finds the simplest cycle or chain, one step after another.
pub(super) struct Chains {
    search: ChainSearch,
    easiest: Easiest,
    /// Each digit that has not changed since then has no X-cycle or X-chain.
    x_searched: Moment,
}

impl Chains {
    pub fn new(incidence: &Rc<Incidence>, ladder: Ladder) -> Self {
        Self {
            search: ChainSearch::new(incidence),
            easiest: Easiest::new(ladder),
            x_searched: Moment::default(),
        }
    }

    /// `now` is a moment after the last change to `open`.
    pub fn find(
        &mut self,
        open: &OpenCandidates,
        now: Moment,
        screen: Option<&Screen>,
    ) -> Option<Step> {
        self.search.attend_to(open);
        for kind in Kind::ALL {
            let since = if kind == Kind::X { self.x_searched } else { Moment::default() };
            let is_worthwhile = screen.is_none_or(|screen| match kind {
                Kind::X => screen.has_x_chain(since),
                Kind::Y => screen.has_y_cycle(),
                Kind::Mixed => true,
            });
            if is_worthwhile {
                self.search.run(open, kind, since, &mut self.easiest);
            }
            if kind == Kind::X && self.easiest.best.is_none() {
                self.x_searched = now;
            }
        }
        self.easiest.best.take().map(|(_, step)| step)
    }
}

/// Offers the shortest cycle and chain of each kind for each conclusion.
pub(super) fn offer(
    open: &OpenCandidates,
    finds: &mut Finds,
    budget: &mut Budget,
) -> Result<(), Stop> {
    let mut search = ChainSearch::new(&open.incidence);
    search.attend_to(open);
    for kind in Kind::ALL {
        budget.poll()?;
        search.run(open, kind, Moment::default(), finds);
    }
    Ok(())
}
