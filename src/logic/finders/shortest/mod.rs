//! The search for few and short steps to some [`Aim`].
//!
//! The search starts from steps that the ladder has found, and has two [strategies](Strategy).
//!
//! The usual one is `routed`. The basics cost a player little, and lead to the same position in
//! whatever order they are taken. So a solution comes down to its *route*: the advanced steps, with
//! the basics run to their end before each.
//!
//! - `route` drops the steps that the rest of a route can do without.
//! - `prospects` tries each elimination, and asks the finders for proofs of those that pay.
//! - `beam` searches for a cheaper route than the best so far, which at first is the ladder's own.
//!
//! The other strategy is `greedy`, for rules that give too many steps for routes.
//!
//! Both use `price`, which says what a step costs; `closure`, which runs the basics to their end; and
//! `relevant`, which drops the steps that nothing needs. Every step comes from a finder, which sees
//! the position alone. The search only chooses among the steps, by what each unlocks.

mod aim;
mod beam;
mod closure;
mod greedy;
mod price;
mod prospects;
mod relevant;
mod route;
mod routed;

pub(crate) use aim::Aim;
pub(crate) use relevant::{keep_for_last, keep_for_placements, open_with_way_in};

use super::Reasoner;
use crate::base::budget::{Budget, Stop};
use crate::logic::step::{Finder, Step, Technique};
use crate::puzzle::Puzzle;

/// How the steps of a puzzle are shortened.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Strategy {
    Routed,
    Greedy,
}

impl Strategy {
    pub fn of(puzzle: &Puzzle) -> Self {
        if puzzle.model().constraints().is_empty() { Self::Routed } else { Self::Greedy }
    }

    /// The reasoner that finds the steps to start from. For a route, those must put the basics first.
    pub fn prepare(self, reasoner: Reasoner) -> Reasoner {
        if self == Self::Routed { reasoner.basics_first() } else { reasoner }
    }

    /// Makes `steps` fewer and shorter where it can. They lead from `start`, where `origin` is, to
    /// `aim`, and they still do if the time runs out. A search that `is_thorough` tries more kinds of
    /// innies and outies.
    pub fn shorten(
        self,
        aim: &Aim,
        start: &Puzzle,
        origin: &Reasoner,
        is_thorough: bool,
        steps: &mut Vec<Step>,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        // However short a forcing chain is, a player would sooner find named steps.
        let is_forcing = |technique: Technique| technique.finder() == Finder::Forcing;
        let needs_forcing = steps.iter().any(|step| is_forcing(step.technique));
        let origin = &origin.fork(|technique| needs_forcing || !is_forcing(technique));
        let outcome = match (self, aim) {
            (Self::Greedy, _) => greedy::shorten(aim, start, origin, is_thorough, steps, budget),
            (Self::Routed, Aim::Solution | Aim::Marks(_) | Aim::Contradiction) => {
                routed::shorten_whole(aim, origin, steps, budget)
            }
            (Self::Routed, _) => routed::shorten_part(aim, start, origin, steps, budget),
        };
        if *aim == Aim::Contradiction {
            keep_for_last(start, steps);
        }
        outcome
    }
}

/// Few and simple steps from `start`, where `reasoner` is, to one more digit. If the ladder cannot
/// get there, they are all the steps that it has.
pub(crate) fn steps_to_next_digit(
    start: &Puzzle,
    reasoner: Reasoner,
    budget: &mut Budget,
) -> Result<Vec<Step>, Stop> {
    let (strategy, aim) = (Strategy::of(start), Aim::Blanks(reasoner.position().open_cells() - 1));
    let (origin, mut reasoner) = (reasoner.fork(|_| true), strategy.prepare(reasoner));
    let mut steps = Vec::new();
    while !aim.is_reached(reasoner.open()) {
        let Some(step) = reasoner.next_step(budget)? else { return Ok(steps) };
        let is_contradiction = step.is_contradiction();
        steps.push(step);
        if is_contradiction {
            keep_for_last(start, &mut steps);
            return Ok(steps);
        }
    }
    strategy.shorten(&aim, start, &origin, false, &mut steps, budget)?;
    Ok(steps)
}
