//! The search for the shortest chain that rules out one candidate.
//!
//! It supposes the candidate, and goes breadth first, one strong link at a time. An almost-locked
//! set counts as many premises as it has cells, so a node is taken again if a chain with more links
//! reaches it with fewer premises.

use std::ops::Range;

use super::web::{BondIndex, NodeIndex, Passage, Web};
use super::{Plan, harvest};
use crate::logic::finders::finds::Finds;
use crate::logic::finders::index::CandidateIndex;

/// A chain, as its last link and the chain before that.
#[derive(Clone, Copy)]
struct Trail {
    last: Passage,
    first_bond: BondIndex,
    before: Option<usize>,
    premises: usize,
}

/// What is known of a node while one candidate is supposed.
#[derive(Clone, Copy)]
struct Visit {
    /// The fewest premises with which it has been shown false.
    when_false: u8,
    /// The same for true.
    when_true: u8,
}

impl Visit {
    const NONE: Self = Self { when_false: u8::MAX, when_true: u8::MAX };
}

/// The memory of the search, which serves one candidate after another.
pub(super) struct Trails<'a> {
    web: &'a Web<'a>,
    trails: Vec<Trail>,
    visits: Vec<Visit>,
    /// Whether each node is a rival of the candidate.
    is_goal: Vec<bool>,
    /// The most premises that a chain is still wanted with.
    most: usize,
    work: usize,
}

impl<'a> Trails<'a> {
    pub fn new(web: &'a Web<'a>) -> Self {
        let (visits, is_goal) = (vec![Visit::NONE; web.nodes.len()], vec![false; web.nodes.len()]);
        Self { web, trails: Vec::new(), visits, is_goal, most: 0, work: 0 }
    }

    /// Offers the shortest chain of `plan` that rules out `victim` with at `most` so many premises.
    /// Returns the work that it took.
    pub fn offer(
        &mut self,
        plan: &Plan,
        victim: CandidateIndex,
        most: usize,
        finds: &mut Finds,
    ) -> usize {
        let web = self.web;
        let digit = web.open.incidence.candidate(victim).digit;
        let ends = web.excluded_by(victim).iter().copied();
        let ends = ends.filter(|&end| plan.turns_in_cells || web.nodes[end].digit == digit);
        (self.most, self.work) = (most, 1);
        self.trails.clear();
        self.visits.fill(Visit::NONE);
        ends.clone().for_each(|end| self.is_goal[end] = true);
        ends.clone().for_each(|end| self.go_on(plan, None, 0, end, finds));
        let mut layer = 0..self.trails.len();
        for position in 1..plan.most_links {
            if layer.is_empty() {
                break;
            }
            layer = self.lengthen(plan, layer, position, finds);
        }
        ends.for_each(|end| self.is_goal[end] = false);
        self.work
    }

    /// Adds the link at `position` to the trails of `layer`, and returns the next layer.
    fn lengthen(
        &mut self,
        plan: &Plan,
        layer: Range<usize>,
        position: usize,
        finds: &mut Finds,
    ) -> Range<usize> {
        let web = self.web;
        // A chain that is too short to count must not stand in the way of one that is long enough.
        if position < plan.fewest_links {
            self.visits.fill(Visit::NONE);
        }
        self.trails[layer.clone()].sort_by_key(|trail| trail.premises);
        for at in layer.clone() {
            let Trail { last, premises, .. } = self.trails[at];
            if premises >= self.most {
                break;
            }
            let node = &web.nodes[last.to];
            self.work += node.excluded.len();
            for &next in &node.excluded {
                let is_new = premises < self.visits[next].when_false.into() || plan.is_exhaustive;
                if is_new && (plan.turns_in_cells || web.nodes[next].digit == node.digit) {
                    self.go_on(plan, Some(at), position, next, finds);
                }
            }
        }
        layer.end..self.trails.len()
    }

    /// Follows each strong link from `from`, which the trail `before` has made false.
    fn go_on(
        &mut self,
        plan: &Plan,
        before: Option<usize>,
        position: usize,
        from: NodeIndex,
        finds: &mut Finds,
    ) {
        let web = self.web;
        let trail = before.map(|at| self.trails[at]);
        let so_far = trail.map_or(0, |trail| trail.premises);
        self.visits[from].when_false = so_far as u8;
        // Where a name counts the links, none may be taken twice.
        let looks_back = if plan.fewest_links > 2 { position } else { 1 };
        for &index in &web.nodes[from].bonds {
            let bond = &web.bonds[index];
            let premises = so_far + bond.premises;
            if premises > self.most {
                break;
            }
            let first_bond = trail.map_or(index, |trail| trail.first_bond);
            if !(plan.admits)(position, bond, &web.bonds[first_bond])
                || self.backwards(before).take(looks_back).any(|link| link.bond == index)
            {
                continue;
            }
            self.work += bond.nodes.len();
            for &to in bond.nodes.iter().filter(|&&to| to != from) {
                let last = Passage { bond: index, from, to };
                if self.is_goal[to] && position + 1 >= plan.fewest_links && premises <= self.most {
                    let mut links =
                        Vec::from_iter([last].into_iter().chain(self.backwards(before)));
                    links.reverse();
                    if harvest::offer(web, links, plan.technique, finds) {
                        self.most = premises - 1;
                    }
                }
                let is_new = premises < self.visits[to].when_true.into() || plan.is_exhaustive;
                if is_new && premises < self.most && position + 1 < plan.most_links {
                    self.visits[to].when_true = premises as u8;
                    self.trails.push(Trail { last, first_bond, before, premises });
                }
            }
        }
    }

    /// The links of the trail at this position, from the last.
    fn backwards(&self, trail: Option<usize>) -> impl Iterator<Item = Passage> {
        std::iter::successors(trail, |&at| self.trails[at].before).map(|at| self.trails[at].last)
    }
}
