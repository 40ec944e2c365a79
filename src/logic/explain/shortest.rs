//! Turns a run of steps into a shorter one with the same aim.
//!
//! [`shortest::route`] chooses the advanced steps. This fills in the basics between them: all of
//! them for a whole solution, and only those that are needed for anything less.

use super::relevant::{self, Supports};
use super::{Explanation, Goal, Outcome, ascent, thrifty};
use crate::base::budget::{Budget, Effort, Stop};
use crate::base::limits;
use crate::grid::{Candidate, Item};
use crate::logic::finders::shortest::{self, Leg};
use crate::logic::finders::{Aim, Position, Reasoner};
use crate::logic::step::{Step, Technique};
use crate::puzzle::Puzzle;
use crate::solve::Run;

/// Finds steps towards the goal of `explanation`, and then shorter ones that get as far.
pub(super) fn explain(
    explanation: &mut Explanation,
    reasoner: Reasoner,
    run: &mut Run,
) -> Result<Outcome, Stop> {
    let (origin, mut reasoner) =
        (reasoner.fork(|_| true), in_order_for(&explanation.start, reasoner));
    let outcome = ascent::climb(explanation, &mut reasoner, run)?;
    let is_contradiction = explanation.ends_in_contradiction();
    let aim = match (outcome, explanation.goal) {
        _ if explanation.steps.is_empty() => return Ok(outcome),
        _ if is_contradiction => Aim::Contradiction,
        (Outcome::Partial, Goal::Why(candidate)) => Aim::Candidate(candidate),
        (Outcome::Partial, Goal::WhyCell(cell)) => Aim::Cell(cell),
        (Outcome::Solved, _) => Aim::Blanks(0),
        _ => Aim::Marks(reasoner.position().marks().clone()),
    };
    let Explanation { start, steps, is_shortest, .. } = explanation;
    if thrifty::suits(start) {
        let allowed = if *is_shortest { Technique::InniesOuties } else { Technique::InnieOutie };
        // If the time runs out, the steps still lead to the outcome.
        let _ = thrifty::shorten(&aim, start, &origin, allowed, steps, &mut run.budget);
        return Ok(outcome);
    }
    // A shorter proof is no help to a player if it takes a technique that the puzzle does not need.
    let hardest = steps
        .iter()
        .map(|step| step.technique.place())
        .fold(Technique::Claiming.place(), usize::max);
    let origin = origin.fork(|technique| *is_shortest || technique.place() <= hardest);
    // If the time runs out from here on, the steps still lead to the outcome.
    let _ = match outcome {
        Outcome::Partial => shorten_part(&aim, start, &origin, steps, &mut run.budget),
        _ => shorten_whole(&aim, &origin, steps, &mut run.budget),
    };
    if is_contradiction {
        relevant::keep_for_last(start, steps);
    }
    Ok(outcome)
}

/// The fewest, simplest steps that it finds from `start`, where `reasoner` is, to `aim`. If the
/// ladder cannot get there, they are all the steps that it has.
pub(super) fn steps_to(
    aim: &Aim,
    start: &Puzzle,
    reasoner: Reasoner,
    budget: &mut Budget,
) -> Result<Vec<Step>, Stop> {
    let (origin, mut reasoner) = (reasoner.fork(|_| true), in_order_for(start, reasoner));
    let mut steps = Vec::new();
    while !reasoner.has_reached(aim) {
        let Some(step) = reasoner.next_step(budget)? else { return Ok(steps) };
        let is_contradiction = step.is_contradiction();
        steps.push(step);
        if is_contradiction {
            relevant::keep_for_last(start, &mut steps);
            return Ok(steps);
        }
    }
    if thrifty::suits(start) {
        thrifty::shorten(aim, start, &origin, Technique::InnieOutie, &mut steps, budget)?;
    } else {
        shorten_part(aim, start, &origin, &mut steps, budget)?;
    }
    Ok(steps)
}

/// A route must start from steps that put the basics first.
fn in_order_for(puzzle: &Puzzle, reasoner: Reasoner) -> Reasoner {
    if thrifty::suits(puzzle) { reasoner } else { reasoner.basics_first() }
}

/// Gives a whole solution fewer and shorter advanced steps. `steps` lead from `origin` to `aim`,
/// and then as far as the basics go.
fn shorten_whole(
    aim: &Aim,
    origin: &Reasoner,
    steps: &mut Vec<Step>,
    budget: &mut Budget,
) -> Result<(), Stop> {
    if !steps.iter().any(shortest::is_advanced) {
        return Ok(());
    }
    let mut legs = shortest::route(origin, aim, steps, budget)?.into_iter();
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
    if reasoner.has_reached(aim) && !goes_further {
        *steps = told;
    }
    Ok(())
}

/// Makes `steps`, of which the last reaches `aim`, as few and as short as it can.
fn shorten_part(
    aim: &Aim,
    start: &Puzzle,
    origin: &Reasoner,
    steps: &mut Vec<Step>,
    budget: &mut Budget,
) -> Result<(), Stop> {
    let route = shortest::route(origin, aim, steps, budget);
    relevant::keep_for_last(start, steps);
    let (route, limit) = (route?, limits::SHORTEST_BASICS);
    let routed =
        budget.within(limit, |budget| cheapest_first(aim, start, origin, route, budget))?;
    if let Some(routed) = routed.flatten()
        && total_cost(&routed) < total_cost(steps)
    {
        *steps = routed;
    }

    // One advanced step may be shorter than many basic ones.
    let candidates = match *aim {
        Aim::Candidate(candidate) => vec![candidate],
        Aim::Cell(cell) => origin.position().candidates_of(Item::Cell(cell)),
        _ => return Ok(()),
    };
    budget.within(limit, |budget| {
        try_direct_proofs(aim, start, origin, &candidates, steps, budget)
    })?;
    Ok(())
}

fn try_direct_proofs(
    aim: &Aim,
    start: &Puzzle,
    origin: &Reasoner,
    candidates: &[Candidate],
    steps: &mut Vec<Step>,
    budget: &mut Budget,
) -> Result<(), Stop> {
    for first in shortest::direct_proofs(origin, candidates, total_cost(steps), budget)? {
        let mut walk = Walk::new(start, origin);
        walk.take(first);
        if walk.basics_reach(aim, budget)? {
            let shorter = walk.into_needed(start);
            if total_cost(&shorter) < total_cost(steps) {
                *steps = shorter;
            }
        }
    }
    Ok(())
}

/// The steps that `aim` needs along `route`.
fn cheapest_first(
    aim: &Aim,
    start: &Puzzle,
    origin: &Reasoner,
    route: Vec<Leg>,
    budget: &mut Budget,
) -> Result<Option<Vec<Step>>, Stop> {
    let (mut walk, mut legs) = (Walk::new(start, origin), route.into_iter());
    while !walk.basics_reach(aim, budget)? {
        let Some(step) = next_leg(&mut legs, &walk.reasoner) else { return Ok(None) };
        walk.take(step);
    }
    Ok(Some(walk.into_needed(start)))
}

/// Takes the basic steps in the order of how many steps each needs, as Dijkstra's algorithm takes
/// the nodes of a graph. So the first to reach an aim is about the nearest.
struct Walk {
    reasoner: Reasoner,
    supports: Supports,
    steps: Vec<Step>,
}

impl Walk {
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
        let size = self.reasoner.position().shape().size() as u64;
        while !self.reasoner.has_reached(aim) {
            let open = self.reasoner.every_step(budget)?;
            let premises: usize = open.iter().map(|step| step.premises.len()).sum();
            budget.spend(Effort::steps(50 * size * size * (size + premises as u64)))?;
            let cost = |step: &Step| self.supports.cost_before(step) + shortest::cost(step);
            let Some(step) = open.into_iter().min_by_key(cost) else { return Ok(false) };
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
    legs.next().filter(|leg| leg.is_open_to(reasoner)).map(|leg| Step::clone(&leg.step))
}

pub(super) fn total_cost(steps: &[Step]) -> u32 {
    steps.iter().map(shortest::cost).sum()
}
