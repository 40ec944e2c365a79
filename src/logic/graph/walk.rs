//! Shortest chains, by breadth-first search.

use crate::logic::incidence::Incidence;
use crate::logic::index::{FactIndex, ItemIndex};
use crate::logic::open::OpenCandidates;
use crate::step::Chain;

/// A fact that the search has reached.
#[derive(Clone, Copy)]
struct Visit {
    fact: FactIndex,
    /// The visit that implies it, and the item between them. The first has none.
    from: Option<(u32, ItemIndex)>,
    links: u32,
}

/// The space for one search after another.
#[derive(Default)]
pub(in crate::logic) struct Walk {
    visits: Vec<Visit>,
    is_reached: Vec<bool>,
}

impl Walk {
    /// The shortest chain from `start` to its opposite, if it has at most `most` links.
    ///
    /// `allows` says whether a fact may be followed through an item. It must say the same of a link
    /// in both directions, since the search goes only half-way: once `start` implies two opposite
    /// facts, the way to one of them, reversed, is the rest of the chain.
    pub fn refute(
        &mut self,
        open: &OpenCandidates,
        start: FactIndex,
        most: usize,
        allows: impl Fn(FactIndex, ItemIndex) -> bool,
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
        allows: impl Fn(FactIndex, ItemIndex) -> bool,
    ) -> Option<Chain> {
        self.search(open, start, usize::MAX, allows, |_, fact| fact == end)?;
        Some(self.chain_to(&open.incidence, end))
    }

    fn search(
        &mut self,
        open: &OpenCandidates,
        start: FactIndex,
        most: usize,
        allows: impl Fn(FactIndex, ItemIndex) -> bool,
        is_goal: impl Fn(&Self, FactIndex) -> bool,
    ) -> Option<FactIndex> {
        self.is_reached.resize(2 * open.incidence.candidate_count(), false);
        self.visits.drain(..).for_each(|visit| self.is_reached[visit.fact.index()] = false);
        self.visits.push(Visit { fact: start, from: None, links: 0 });
        self.is_reached[start.index()] = true;

        for at in 0.. {
            let Visit { fact, links, .. } = *self.visits.get(at)?;
            if links as usize >= most {
                break;
            }
            for spot in open.incidence.spots(fact.candidate()).all() {
                let mut others = open.slots(spot.item);
                others.remove(spot.slot.into());
                if !(fact.holds() || others.single().is_some()) || !allows(fact, spot.item) {
                    continue;
                }
                for slot in others {
                    let next = open.incidence.member(spot.item, slot).is(!fact.holds());
                    if !std::mem::replace(&mut self.is_reached[next.index()], true) {
                        let from = Some((at as u32, spot.item));
                        self.visits.push(Visit { fact: next, from, links: links + 1 });
                        if is_goal(self, next) {
                            return Some(next);
                        }
                    }
                }
            }
        }
        None
    }

    fn chain_to(&self, incidence: &Incidence, end: FactIndex) -> Chain {
        let last = self.visits.iter().rfind(|visit| visit.fact == end);
        let backwards =
            std::iter::successors(last, |visit| Some(&self.visits[visit.from?.0 as usize]));
        let mut chain = Chain { facts: Vec::with_capacity(16), links: Vec::with_capacity(16) };
        for visit in backwards {
            chain.facts.push(incidence.fact(visit.fact));
            chain.links.extend(visit.from.map(|(_, item)| incidence.item(item)));
        }
        chain.facts.reverse();
        chain.links.reverse();
        chain
    }
}
