//! Shortens the steps of a puzzle with cages, lines or other such rules.

use super::relevant;
use super::shortest::total_cost;
use crate::base::budget::{Budget, Stop};
use crate::base::limits;
use crate::logic::finders::shortest::greedy;
use crate::logic::finders::{Aim, Reasoner};
use crate::logic::step::{Step, Technique};
use crate::puzzle::Puzzle;

/// Whether the steps of `puzzle` are shortened here, and not by a route.
pub(super) fn suits(puzzle: &Puzzle) -> bool {
    !puzzle.model().constraints().is_empty()
}

/// Makes `steps`, which lead from `origin` to `aim`, fewer and shorter if it can. It tries other
/// steps of the techniques up to the hardest among them, or up to `allowed` if that is harder.
pub(super) fn shorten(
    aim: &Aim,
    start: &Puzzle,
    origin: &Reasoner,
    allowed: Technique,
    steps: &mut Vec<Step>,
    budget: &mut Budget,
) -> Result<(), Stop> {
    let prune = match aim {
        Aim::Marks(_) => return Ok(()),
        Aim::Contradiction => {
            relevant::keep_for_last(start, steps);
            return Ok(());
        }
        Aim::Blanks(0) => relevant::keep_for_placements,
        _ => relevant::keep_for_last,
    };
    prune(start, steps);
    let rank = |technique| Technique::ALL.iter().position(|&it| it == technique);
    let hardest = steps.iter().map(|step| rank(step.technique)).fold(rank(allowed), Option::max);
    let is_offered = |it: Technique| rank(it) <= hardest && (it.is_basic() || it.needs_rules());
    let found = budget
        .within(limits::SHORTEST_SEARCH, |budget| greedy::steps(origin, aim, is_offered, budget))?;
    if let Some(mut other) = found.flatten()
        && !other.iter().any(Step::is_contradiction)
    {
        prune(start, &mut other);
        if total_cost(&other) < total_cost(steps) {
            *steps = other;
        }
    }
    Ok(())
}
