//! Shortest chains, by breadth-first search.

use crate::logic::finders::incidence::Incidence;
use crate::logic::finders::index::{FactIndex, ItemIndex};
use crate::logic::finders::open::{OpenCandidates, is_single};
use crate::logic::step::Chain;

/// What a link runs through.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::logic::finders) enum Via {
    Item(ItemIndex),
    DistinctSet,
    /// A rule on a pair of cells.
    Pair,
}

/// A fact that the search has reached.
#[derive(Clone, Copy)]
struct Visit {
    fact: FactIndex,
    /// The visit that implies it. The first names itself.
    from: u32,
    /// The item between the two, if there is one.
    item: Option<ItemIndex>,
}

/// The space for one search after another.
#[derive(Default)]
pub(in crate::logic::finders) struct Walk {
    visits: Vec<Visit>,
    is_reached: Vec<bool>,
}

impl Walk {
    /// The shortest chain from `start` to its opposite, if it has at most `most` links.
    ///
    /// `allows` says whether a fact may be followed along a link. It must say the same of a link
    /// in both directions, since the search goes only half-way: once `start` implies two opposite
    /// facts, the way to one of them, reversed, is the rest of the chain.
    pub fn refute(
        &mut self,
        open: &OpenCandidates,
        start: FactIndex,
        most: usize,
        allows: impl Fn(FactIndex, Via) -> bool,
    ) -> Option<Chain> {
        let is_goal = |walk: &Self, fact: FactIndex| walk.is_reached[(!fact).index()];
        let middle = self.search(open, start, most.div_ceil(2), allows, is_goal)?;
        let mut chain = self.chain_to(&open.incidence, middle);
        let back = self.chain_to(&open.incidence, !middle);
        chain.facts.extend(back.facts.into_iter().rev().skip(1).map(|fact| !fact));
        chain.links.extend(back.links.into_iter().rev());
        (chain.links.len() <= most).then_some(chain)
    }

    /// The shortest chain from `start` to `end`.
    pub fn join(
        &mut self,
        open: &OpenCandidates,
        start: FactIndex,
        end: FactIndex,
        allows: impl Fn(FactIndex, Via) -> bool,
    ) -> Option<Chain> {
        self.search(open, start, usize::MAX, allows, |_, fact| fact == end)?;
        Some(self.chain_to(&open.incidence, end))
    }

    fn search(
        &mut self,
        open: &OpenCandidates,
        start: FactIndex,
        most: usize,
        allows: impl Fn(FactIndex, Via) -> bool,
        is_goal: impl Fn(&Self, FactIndex) -> bool,
    ) -> Option<FactIndex> {
        self.is_reached.resize(2 * open.incidence.candidate_count(), false);
        self.visits.drain(..).for_each(|visit| self.is_reached[visit.fact.index()] = false);
        self.visits.reserve(128);
        self.visits.push(Visit { fact: start, from: 0, item: None });
        self.is_reached[start.index()] = true;

        // The visits before `level_end` are at most `links` away from the start.
        let (mut links, mut level_end) = (0, 1);
        for at in 0.. {
            let fact = self.visits.get(at)?.fact;
            if at == level_end {
                (links, level_end) = (links + 1, self.visits.len());
            }
            if links >= most {
                break;
            }
            for spot in open.incidence.spots(fact.candidate()).all() {
                let others = open.rivals(spot);
                if !(fact.holds() || is_single(others)) || !allows(fact, Via::Item(spot.item)) {
                    continue;
                }
                for slot in others {
                    let next = open.incidence.member(spot.item, slot).is(!fact.holds());
                    if self.reach(next, at, Some(spot.item)) && is_goal(self, next) {
                        return Some(next);
                    }
                }
            }
            if fact.holds() && !open.incidence.ties.is_empty() && allows(fact, Via::DistinctSet) {
                for rival in open.tied(fact.candidate(), allows(fact, Via::Pair)) {
                    if self.reach(rival.is(false), at, None) && is_goal(self, rival.is(false)) {
                        return Some(rival.is(false));
                    }
                }
            }
        }
        None
    }

    /// Visits `fact` after the visit at `from`, and says whether it is new.
    #[inline]
    fn reach(&mut self, fact: FactIndex, from: usize, item: Option<ItemIndex>) -> bool {
        let is_new = !std::mem::replace(&mut self.is_reached[fact.index()], true);
        if is_new {
            self.visits.push(Visit { fact, from: from as u32, item });
        }
        is_new
    }

    fn chain_to(&self, incidence: &Incidence, end: FactIndex) -> Chain {
        let mut at = self.visits.iter().rposition(|visit| visit.fact == end).unwrap_or(0);
        let mut chain = Chain { facts: Vec::with_capacity(16), links: Vec::with_capacity(16) };
        chain.facts.push(incidence.fact(end));
        while at > 0 {
            let Visit { from, item, .. } = self.visits[at];
            at = from as usize;
            chain.facts.push(incidence.fact(self.visits[at].fact));
            chain.links.push(item.map(|item| incidence.item(item)));
        }
        chain.facts.reverse();
        chain.links.reverse();
        chain
    }
}
