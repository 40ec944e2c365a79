//! A beam search for a cheaper route.
//!
//! Each pass goes one advanced step deeper at a time, and keeps only the few positions that look
//! best. The first pass keeps one, and later ones more. A position's steps are found only once.

use std::ops::Range;

use super::Aim;
use super::closure::Closure;
use super::price::{CHEAPEST_LEG, Class, cost};
use super::prospects::Prospects;
use super::route::{self, Leg};
use crate::base::budget::{Budget, Stop};
use crate::base::limits;
use crate::base::sort::ColdSort;
use crate::logic::finders::Reasoner;
use crate::logic::finders::open::OpenCandidates;
use crate::logic::step::Step;

/// How many positions the last pass keeps at each depth.
const WIDEST: usize = 9;
/// Each pass is this many times as wide as the one before.
const WIDENING: usize = 3;
/// What ten open candidates are expected to cost.
const TEN_CANDIDATES: u32 = 70;

/// The cheapest route that the search finds from `start`, where the basics have no step, to `aim`. `best`
/// is one such route.
pub(super) fn improve(
    start: Reasoner,
    closure: &Closure,
    aim: &Aim,
    best: Vec<Leg>,
    budget: &mut Budget,
) -> Result<Vec<Leg>, Stop> {
    let root = Node { open: start.open().clone(), way: None, cost: 0, next: None };
    let best_cost = route::total_cost(&best);
    let mut beam = Beam { start, closure, aim, nodes: vec![root], best, best_cost };
    let enough = budget.spent() + limits::SHORTEST_WIDENING;
    budget.within(limits::SHORTEST_SEARCH, |budget| {
        let mut width = 1;
        while beam.pass(width, budget)? && width < WIDEST && budget.spent() < enough {
            width *= WIDENING;
        }
        Ok(())
    })?;
    Ok(beam.best)
}

/// A position in which the basics have no step.
struct Node {
    open: OpenCandidates,
    /// The node that this one comes from, and the step from there.
    way: Option<(usize, Leg)>,
    /// The cost of the route to this node.
    cost: u32,
    /// Once the node is expanded: a reasoner that is there, and the nodes that are one step on.
    next: Option<(Reasoner, Range<usize>)>,
}

impl Node {
    /// A guess at the cost of a whole route through this node.
    fn outlook(&self) -> u32 {
        self.cost + self.open.candidates_left() * TEN_CANDIDATES / 10
    }
}

/// Those of `all` whose nodes have the best outlook, with no position twice. Says whether it left
/// out any other.
fn keep_best<T>(mut all: Vec<T>, width: usize, node: impl Fn(&T) -> &Node) -> (Vec<T>, bool) {
    all.cold_sort_by_key(|each| node(each).outlook());
    let mut kept: Vec<T> = Vec::new();
    for each in all {
        if kept.iter().all(|old| node(old).open.all_slots() != node(&each).open.all_slots()) {
            if kept.len() == width {
                return (kept, true);
            }
            kept.push(each);
        }
    }
    (kept, false)
}

struct Beam<'a> {
    start: Reasoner,
    closure: &'a Closure,
    aim: &'a Aim,
    /// The first is the start.
    nodes: Vec<Node>,
    best: Vec<Leg>,
    best_cost: u32,
}

impl Beam<'_> {
    /// Says whether a wider pass would look at more.
    fn pass(&mut self, width: usize, budget: &mut Budget) -> Result<bool, Stop> {
        let (mut level, mut is_narrow) = (vec![0], false);
        while !level.is_empty() {
            for &node in &level {
                if self.nodes[node].next.is_none() && self.has_room(node) {
                    self.expand(node, budget)?;
                }
            }
            let expanded = level.iter().filter_map(|&node| self.nodes[node].next.as_ref());
            let deeper = expanded.flat_map(|(_, next)| next.clone());
            let hopeful = deeper.filter(|&node| self.has_room(node));
            let (kept, is_cut) =
                keep_best(hopeful.map(|at| (at, &self.nodes[at])).collect(), width, |it| it.1);
            level = kept.into_iter().map(|(at, _)| at).collect();
            is_narrow |= is_cut;
        }
        Ok(is_narrow)
    }

    /// What a route through `node` can still spend, and be the best.
    fn room(&self, node: usize) -> u32 {
        self.best_cost.saturating_sub(self.nodes[node].cost)
    }

    fn has_room(&self, node: usize) -> bool {
        self.room(node) > CHEAPEST_LEG
    }

    /// Finds the steps that are worth taking at `node`, and where they lead.
    fn expand(&mut self, node: usize, budget: &mut Budget) -> Result<(), Stop> {
        let reasoner = self.reasoner_at(node, budget)?;
        let mut prospects = Prospects::new(&reasoner, self.closure, self.aim, budget)?;
        let (mut children, best_before) = (Vec::new(), self.best_cost);
        for class in Class::USUAL {
            for step in prospects.worthwhile_steps(class, self.room(node), budget)? {
                children.extend(self.follow(node, reasoner.open(), step, budget)?);
            }
        }
        for class in Class::SEARCHED {
            if children.is_empty() && self.best_cost == best_before {
                for step in prospects.other_steps(class, self.room(node), budget)? {
                    children.extend(self.follow(node, reasoner.open(), step, budget)?);
                }
            }
        }
        let first = self.nodes.len();
        self.nodes.extend(keep_best(children, WIDEST, |child| child).0);
        self.nodes[node].next = Some((reasoner, first..self.nodes.len()));
        Ok(())
    }

    /// The closure does not say which digits it placed, and some finders need to know.
    fn reasoner_at(&self, node: usize, budget: &mut Budget) -> Result<Reasoner, Stop> {
        let Some((parent, leg)) = &self.nodes[node].way else {
            return Ok(self.start.fork(|_| true));
        };
        let (before, _) = self.nodes[*parent].next.as_ref().expect("a parent has been expanded");
        let mut reasoner = before.fork(|_| true);
        reasoner.take(&leg.step);
        reasoner.take_basics(budget)?;
        Ok(reasoner)
    }

    /// Where `step` leads from `node`, whose candidates are `before`, unless that is to the aim.
    fn follow(
        &mut self,
        node: usize,
        before: &OpenCandidates,
        step: Step,
        budget: &mut Budget,
    ) -> Result<Option<Node>, Stop> {
        let (mut open, cost) = (before.clone(), self.nodes[node].cost + cost(&step));
        Closure::pay(&open, budget)?;
        self.closure.take(&mut open, &step);
        let leg = Leg::new(before, step);
        if self.aim.is_reached(&open) {
            self.finish(node, leg, budget)?;
            return Ok(None);
        }
        Ok(Some(Node { open, way: Some((node, leg)), cost, next: None }))
    }

    /// Notes the route through `node` that ends with `last`, if it is the best.
    fn finish(&mut self, mut node: usize, last: Leg, budget: &mut Budget) -> Result<(), Stop> {
        let mut route = vec![last];
        while let Some((parent, leg)) = &self.nodes[node].way {
            route.push(leg.clone());
            node = *parent;
        }
        route.reverse();
        route::prune(&mut route, self.start.open(), self.aim, self.closure, budget)?;
        let cost = route::total_cost(&route);
        if cost < self.best_cost {
            (self.best, self.best_cost) = (route, cost);
        }
        Ok(())
    }
}
