//! The search for the shortest chain that rules out one candidate.
//!
//! The search supposes the candidate, and goes breadth first, one strong link at a time. An almost-locked
//! set counts as many premises as it has cells, so a node is taken again if a chain with more links
//! reaches it with fewer premises.

use std::ops::Range;

use super::links::{LinkGraph, NodeIndex, Passage, SetIndex};
use super::{Plan, conclude};
use crate::logic::finders::finds::Finds;
use crate::logic::finders::index::CandidateIndex;

/// A chain, as its last link and the chain before that.
#[derive(Clone, Copy)]
struct Trail {
    last: Passage,
    first_set: SetIndex,
    before: Option<usize>,
    premises: usize,
}

/// What is known of a node while one candidate is supposed.
#[derive(Clone, Copy)]
struct Visit {
    /// The fewest premises with which the node has been shown false.
    when_false: u8,
    /// The fewest premises with which the node has been shown true.
    when_true: u8,
}

impl Visit {
    const NONE: Self = Self { when_false: u8::MAX, when_true: u8::MAX };
}

/// The memory of the search, which serves one candidate after another.
pub(super) struct Trails<'a> {
    graph: &'a LinkGraph<'a>,
    trails: Vec<Trail>,
    visits: Vec<Visit>,
    /// Whether each node is a rival of the candidate.
    is_goal: Vec<bool>,
    /// A chain is still wanted if it has at most this many premises.
    most: usize,
    work: usize,
}

impl<'a> Trails<'a> {
    pub fn new(graph: &'a LinkGraph<'a>) -> Self {
        let (visits, is_goal) =
            (vec![Visit::NONE; graph.nodes.len()], vec![false; graph.nodes.len()]);
        Self { graph, trails: Vec::new(), visits, is_goal, most: 0, work: 0 }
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
        let ends = plan.ends(self.graph, victim);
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
        let graph = self.graph;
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
            let node = &graph.nodes[last.to];
            self.work += graph.excluded(node).len();
            for &next in graph.excluded(node) {
                let is_new = premises < self.visits[next].when_false.into() || plan.is_exhaustive;
                if is_new && (plan.turns_in_cells || graph.nodes[next].digit == node.digit) {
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
        let graph = self.graph;
        let trail = before.map(|at| self.trails[at]);
        let so_far = trail.map_or(0, |trail| trail.premises);
        self.visits[from].when_false = so_far as u8;
        // Where a name counts the links, none may be taken twice.
        let looks_back = if plan.fewest_links > 2 { position } else { 1 };
        for &index in &graph.nodes[from].sets {
            let set = &graph.sets[index];
            let premises = so_far + set.premises;
            if premises > self.most {
                break;
            }
            let first_set = trail.map_or(index, |trail| trail.first_set);
            if !(plan.admits)(position, set, &graph.sets[first_set])
                || self.backwards(before).take(looks_back).any(|link| link.set == index)
            {
                continue;
            }
            self.work += set.nodes.len();
            for &to in set.nodes.iter().filter(|&&to| to != from) {
                let last = Passage { set: index, from, to };
                if self.is_goal[to] && position + 1 >= plan.fewest_links && premises <= self.most {
                    let mut links =
                        Vec::from_iter([last].into_iter().chain(self.backwards(before)));
                    links.reverse();
                    if conclude::offer(graph, links, plan.technique, finds) {
                        self.most = premises - 1;
                    }
                }
                let is_new = premises < self.visits[to].when_true.into() || plan.is_exhaustive;
                if is_new && premises < self.most && position + 1 < plan.most_links {
                    self.visits[to].when_true = premises as u8;
                    self.trails.push(Trail { last, first_set, before, premises });
                }
            }
        }
    }

    /// The links of the trail at this position, from the last.
    fn backwards(&self, trail: Option<usize>) -> impl Iterator<Item = Passage> {
        std::iter::successors(trail, |&at| self.trails[at].before).map(|at| self.trails[at].last)
    }
}
