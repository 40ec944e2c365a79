//! The strategy of routes: chooses the advanced steps, and then fills in the basics between them.
//!
//! A whole solution gets all the basics, and anything less gets only those that it needs.

use super::closure::Closure;
use super::price::{Class, cost, is_advanced, total_cost};
use super::relevant::{self, Supports};
use super::route::{self, Leg};
use super::{Aim, beam};
use crate::base::budget::{Budget, Effort, Stop};
use crate::base::limits;
use crate::grid::Item;
use crate::logic::finders::finds::Finds;
use crate::logic::finders::{Position, Reasoner};
use crate::logic::step::{Step, Technique};
use crate::puzzle::Puzzle;

/// The cheapest route that the search finds from the position of `origin` to `aim`. `known` are steps that
/// get there, and that take an advanced step only when the basics have none.
fn cheapest_route(
    origin: &Reasoner,
    aim: &Aim,
    known: &[Step],
    budget: &mut Budget,
) -> Result<Vec<Leg>, Stop> {
    let closure = Closure::new(origin.ladder());
    let mut route = route::legs(origin.open(), known);
    if route.is_empty() {
        return Ok(route);
    }
    let mut start = origin.fork(|_| true);
    start.take_basics(budget)?;
    budget.within(limits::SHORTEST_PRUNING, |budget| {
        route::prune(&mut route, start.open(), aim, &closure, budget)
    })?;

    // The route stays as it is, up to its last nested chain.
    let is_nested = |leg: &Leg| Class::of(leg.step.technique) == Some(Class::Nested);
    let rest = route.split_off(route.iter().rposition(is_nested).map_or(0, |last| last + 1));
    for leg in &route {
        start.take(&leg.step);
        start.take_basics(budget)?;
    }
    route.extend(beam::improve(start, &closure, aim, rest, budget)?);
    Ok(route)
}

/// Gives a whole solution fewer and shorter advanced steps. `steps` lead from `origin` to `aim`,
/// and then as far as the basics go.
pub(super) fn shorten_whole(
    aim: &Aim,
    origin: &Reasoner,
    steps: &mut Vec<Step>,
    budget: &mut Budget,
) -> Result<(), Stop> {
    if !steps.iter().any(is_advanced) {
        return Ok(());
    }
    let mut legs = cheapest_route(origin, aim, steps, budget)?.into_iter();
    let (mut reasoner, mut told) = (origin.fork(Technique::is_basic), Vec::new());
    loop {
        while let Some(step) = reasoner.next_step(budget)? {
            told.push(step);
        }
        let Some(mut step) = next_leg(&mut legs, &reasoner) else { break };
        relevant::retell(&mut step, reasoner.position());
        reasoner.take(&step);
        told.push(step);
    }
    // Where the ladder gave up, the same end keeps the same outcome.
    let goes_further = matches!(aim, Aim::Marks(end) if end != reasoner.position().marks());
    if aim.is_reached(reasoner.open()) && !goes_further {
        *steps = told;
    }
    Ok(())
}

/// Makes `steps`, of which the last reaches `aim`, as few and as short as it can.
pub(super) fn shorten_part(
    aim: &Aim,
    start: &Puzzle,
    origin: &Reasoner,
    steps: &mut Vec<Step>,
    budget: &mut Budget,
) -> Result<(), Stop> {
    let route = cheapest_route(origin, aim, steps, budget);
    relevant::keep_for_last(start, steps);
    let (route, limit) = (route?, limits::SHORTEST_BASICS);
    let routed = budget.within(limit, |budget| needed_along(aim, start, origin, route, budget))?;
    if let Some(routed) = routed.flatten()
        && total_cost(&routed) < total_cost(steps)
    {
        *steps = routed;
    }

    // One advanced step, with none before it, may be shorter than many basic ones.
    let candidates = match *aim {
        Aim::Candidate(candidate) => vec![candidate],
        Aim::Cell(cell) => origin.position().candidates_of(Item::Cell(cell)),
        _ => return Ok(()),
    };
    budget.within(limit, |budget| {
        let mut proofs = Vec::new();
        for class in Class::USUAL {
            let most = class.premises_under(total_cost(steps));
            let indices = candidates.iter().map(|&it| origin.open().incidence.candidate_index(it));
            let targets =
                indices.flat_map(|each| [true, false].map(|holds| (each.is(holds), most)));
            proofs.extend(class.steps(origin, &Vec::from_iter(targets), budget)?);
        }
        for first in proofs {
            let mut walk = CheapestFirst::new(start, origin);
            walk.take(first);
            if walk.basics_reach(aim, budget)? {
                let shorter = walk.into_needed(start);
                if total_cost(&shorter) < total_cost(steps) {
                    *steps = shorter;
                }
            }
        }
        Ok(())
    })?;
    Ok(())
}

/// The steps that `aim` needs along `route`.
fn needed_along(
    aim: &Aim,
    start: &Puzzle,
    origin: &Reasoner,
    route: Vec<Leg>,
    budget: &mut Budget,
) -> Result<Option<Vec<Step>>, Stop> {
    let (mut walk, mut legs) = (CheapestFirst::new(start, origin), route.into_iter());
    while !walk.basics_reach(aim, budget)? {
        let Some(step) = next_leg(&mut legs, &walk.reasoner) else { return Ok(None) };
        walk.take(step);
    }
    Ok(Some(walk.into_needed(start)))
}

/// Takes the basic steps in the order of how many steps each needs, as Dijkstra's algorithm takes
/// the nodes of a graph. So the first to reach an aim is about the nearest.
struct CheapestFirst {
    reasoner: Reasoner,
    supports: Supports,
    steps: Vec<Step>,
}

impl CheapestFirst {
    fn new(start: &Puzzle, origin: &Reasoner) -> Self {
        let supports = Supports::new(Position::new(start));
        Self { reasoner: origin.fork(Technique::is_basic), supports, steps: Vec::new() }
    }

    fn take(&mut self, step: Step) {
        self.reasoner.take(&step);
        self.supports.push(&step);
        self.steps.push(step);
    }

    /// Takes basic steps until it reaches `aim` or has none.
    fn basics_reach(&mut self, aim: &Aim, budget: &mut Budget) -> Result<bool, Stop> {
        let shape = self.reasoner.position().shape();
        while !aim.is_reached(self.reasoner.open()) {
            let open = self
                .reasoner
                .list(Finds::everything(self.reasoner.open(), self.reasoner.ladder()), budget)?;
            let premises: usize = open.iter().map(|step| step.premises.len()).sum();
            let work = 50 * shape.cell_count() as u64 * (shape.digit_count() + premises) as u64;
            budget.spend(Effort::steps(work))?;
            let whole_cost = |step: &Step| self.supports.cost_before(step) + cost(step);
            let Some(step) = open.into_iter().min_by_key(whole_cost) else { return Ok(false) };
            self.take(step);
        }
        Ok(true)
    }

    fn into_needed(mut self, start: &Puzzle) -> Vec<Step> {
        relevant::keep_for_last(start, &mut self.steps);
        self.steps
    }
}

/// The step of the next leg. The order of the basics can matter on a ladder that has triples but
/// no pairs, and then a leg may not be open.
fn next_leg(legs: &mut impl Iterator<Item = Leg>, reasoner: &Reasoner) -> Option<Step> {
    legs.next().filter(|leg| leg.fits(reasoner.open())).map(|leg| Step::clone(&leg.step))
}
