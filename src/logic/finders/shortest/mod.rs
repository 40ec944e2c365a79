//! The search for a short way to some aim.
//!
//! The basics cost a player little, and lead to the same position in whatever order they are taken.
//! So a solution comes down to its *route*: the advanced steps, with the basics run to their end
//! before each. The cost of a route grows with its steps and their premises.
//!
//! - `closure` runs the basics to their end, without telling the steps.
//! - `price` says what a step costs.
//! - `route` drops the steps that the rest of a route can do without.
//! - `prospects` tries each elimination, and asks the finders for proofs of those that pay.
//! - `beam` searches for a cheaper route than the best so far, which at first is the ladder's own.
//! - `greedy` takes the place of routes where rules give too many steps for them.
//!
//! Every step comes from a finder, which sees the position alone. The search only chooses among
//! them, by what each unlocks.

mod beam;
mod closure;
pub(crate) mod greedy;
mod price;
mod prospects;
mod route;

use closure::Closure;
use price::Class;
pub(crate) use price::{cost, is_advanced};
pub(crate) use route::Leg;

use super::{Aim, Reasoner};
use crate::base::budget::{Budget, Stop};
use crate::base::limits;
use crate::grid::Candidate;
use crate::logic::step::Step;

/// The cheapest route that it finds from the position of `origin` to `aim`. `known` are steps that
/// get there, and that take an advanced step only when the basics have none.
pub(crate) fn route(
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

/// The shortest advanced steps that place or rule out `candidates` in the position of `origin`,
/// with no step before them. It looks for none that costs `ceiling` or more.
pub(crate) fn direct_proofs(
    origin: &Reasoner,
    candidates: &[Candidate],
    ceiling: u32,
    budget: &mut Budget,
) -> Result<Vec<Step>, Stop> {
    let open = origin.open();
    let mut steps = Vec::new();
    for class in Class::USUAL {
        let most = class.premises_under(ceiling);
        let indices = candidates.iter().map(|&each| open.incidence.candidate_index(each));
        let targets = indices.flat_map(|each| [true, false].map(|holds| (each.is(holds), most)));
        steps.extend(class.steps(origin, targets, budget)?);
    }
    Ok(steps)
}
