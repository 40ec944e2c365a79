//! The greedy strategy, for a puzzle whose rules give many small steps.
//!
//! A cage or a line has a step at almost every turn, and most of those lead nowhere. There are too
//! many for the beam, so this simply takes the one that unlocks most for its cost.

use super::Aim;
use super::closure::Closure;
use super::price::{cost, total_cost};
use super::relevant;
use crate::base::budget::{Budget, Stop};
use crate::base::limits;
use crate::logic::finders::Reasoner;
use crate::logic::step::{Step, Technique};
use crate::puzzle::Puzzle;

/// Replaces `steps` with those of the greedy search, if they cost less. That search may use the basics
/// and the techniques of variants, up to the hardest among `steps`, and always some innies and outies.
pub(super) fn shorten(
    aim: &Aim,
    start: &Puzzle,
    origin: &Reasoner,
    is_thorough: bool,
    steps: &mut Vec<Step>,
    budget: &mut Budget,
) -> Result<(), Stop> {
    let prune = match aim {
        Aim::Marks(_) | Aim::Contradiction => return Ok(()),
        Aim::Solution => relevant::keep_for_placements,
        _ => relevant::keep_for_last,
    };
    prune(start, steps);
    let always = if is_thorough { Technique::InniesOuties } else { Technique::InnieOutie };
    let hardest = steps.iter().map(|step| step.technique.index()).fold(always.index(), usize::max);
    // A case split is costly to list, and the ladder's own is chosen for its effect already.
    let is_offered = |it: Technique| {
        it.index() <= hardest && (it.is_basic() || it.needs_rules()) && it != Technique::CaseSplit
    };
    let search = |budget: &mut Budget| best_each_time(origin, aim, is_offered, budget);
    if let Some(mut other) = budget.within(limits::SHORTEST_SEARCH, search)?.flatten()
        && !other.iter().any(Step::is_contradiction)
    {
        prune(start, &mut other);
        if total_cost(&other) < total_cost(steps) {
            *steps = other;
        }
    }
    Ok(())
}

/// Steps from the position of `origin` to `aim`, if the search gets there. It chooses among the techniques
/// that pass `is_offered`, and takes the ladder's own step where those have none.
fn best_each_time(
    origin: &Reasoner,
    aim: &Aim,
    is_offered: impl Fn(Technique) -> bool,
    budget: &mut Budget,
) -> Result<Option<Vec<Step>>, Stop> {
    let closure = Closure::new(origin.ladder().only(Technique::is_single));
    let (mut reasoner, mut steps) = (origin.fork(|_| true), Vec::new());
    loop {
        let mut singles = reasoner.fork(Technique::is_single);
        while !aim.is_reached(reasoner.open())
            && let Some(single) = singles.next_step(budget)?
        {
            reasoner.take(&single);
            steps.push(single);
        }
        if aim.is_reached(reasoner.open()) {
            return Ok(Some(steps));
        }
        let (before, mut best) = (reasoner.open(), None);
        for step in reasoner.fork(&is_offered).open_steps(budget)? {
            Closure::pay(before, budget)?;
            let mut after = before.clone();
            closure.take(&mut after, &step);
            let gain = 1_000 * (before.candidates_left() - after.candidates_left());
            let is_last = aim.is_reached(&after);
            let worth =
                (is_last, if is_last { u32::MAX - cost(&step) } else { gain / cost(&step) });
            if best.as_ref().is_none_or(|(most, _)| worth > *most) {
                best = Some((worth, step));
            }
        }
        match best {
            Some((_, step)) => {
                reasoner.take(&step);
                steps.push(step);
            }
            None => match reasoner.next_step(budget)? {
                Some(step) => steps.push(step),
                None => return Ok(None),
            },
        }
    }
}
