//! Checks the `argument` of a step: each line follows from those that it cites, by the step's
//! premises, and the whole leads to the step's conclusion.

use super::conditions::Sources;
use super::fault::Flaw;
use super::links::{Links, premises_of};
use super::outline::{ArgumentStyle, Outline};
use super::state::CheckerState;
use super::stated::{StatedLine, StatedStep};
use super::{alternating, tree};
use crate::base::budget::{Budget, Effort, Stop};
use crate::grid::Candidate;
use crate::logic::step::{Fact, Technique};

/// Whether the argument of `step` is a tree. In one, only a line that follows by a rule or a
/// balance can be about a set.
pub(super) fn is_tree(step: &StatedStep) -> bool {
    step.argument.first().is_some_and(|first| first.depth > 0) && !is_alternating(step)
}

fn is_alternating(step: &StatedStep) -> bool {
    step.technique.is_some_and(Technique::is_alternating)
        || step.argument.iter().any(|line| !line.others.is_empty() && line.basis.is_none())
}

/// The outline of the argument of `step`, which has some lines, or else its flaw.
pub(super) fn check(
    step: &StatedStep,
    state: &mut CheckerState,
    sources: Sources,
    budget: &mut Budget,
) -> Result<Result<Outline, Flaw>, Stop> {
    let (lines, is_tree) = (&step.argument, is_tree(step));
    let is_misplaced = |(position, line): (usize, &StatedLine)| {
        !line.candidates().all(|it| state.is_open(it))
            || line.cited().any(|cited| cited >= position)
            || (line.basis.is_some() && !is_tree)
    };
    if let Some(position) = lines.iter().enumerate().position(is_misplaced) {
        return Ok(Err(Flaw::Line(position)));
    }
    if is_alternating(step) {
        let shape = state.filled().shape();
        let size = lines.iter().map(|line| line.candidates().count()).sum::<usize>();
        let work =
            size * (1 + step.eliminations.len()) * (step.premises.len() + shape.cell_count());
        budget.spend(Effort::steps(work as u64))?;
        let style = alternating::check(Links { step, state });
        return Ok(style.map(|style| Outline { style, assumed: Vec::new() }));
    }
    if is_tree { tree::check(step, state, sources, budget) } else { Ok(chain(step, state)) }
}

fn chain(step: &StatedStep, state: &CheckerState) -> Result<Outline, Flaw> {
    let lines = &step.argument;
    for (previous, pair) in lines.windows(2).enumerate() {
        let (from, to) = (pair[0].fact, pair[1].fact);
        // A ring that shows a contradiction must also hold the other way round.
        let is_strong = to.holds || step.is_contradiction();
        let is_link = from.holds != to.holds
            && are_linked(step, state, [from.candidate, to.candidate], is_strong);
        if !is_link || pair[1].depth != 0 || !pair[1].cited().eq([previous]) {
            return Err(Flaw::Line(previous + 1));
        }
    }
    let (first, last) = (lines[0].fact, lines[lines.len() - 1].fact);
    let ring = || lines.iter().map(|line| line.fact);
    let style = if last == !first && (step.is_contradiction() || step.concludes(last)) {
        ArgumentStyle::Chain
    } else if last == first
        && step.placements.is_empty()
        && !step.eliminations.is_empty()
        && step.eliminations.iter().all(|&victim| sees_both_halves(state, victim, ring()))
    {
        ArgumentStyle::Cycle
    } else {
        return Err(Flaw::Inconclusive);
    };
    Ok(Outline { style, assumed: Vec::new() })
}

/// Whether two candidates cannot both be true and, if the link `is_strong`, are all of a premise.
fn are_linked(
    step: &StatedStep,
    state: &CheckerState,
    ends: [Candidate; 2],
    is_strong: bool,
) -> bool {
    let is_pair = |item| state.options(item).eq(ends) || state.options(item).eq([ends[1], ends[0]]);
    state.are_rivals(ends[0], ends[1])
        && (!is_strong || premises_of(step, state, ends[0]).any(is_pair))
}

/// Whether `victim` is ruled out whichever half of a cycle is true.
fn sees_both_halves(
    state: &CheckerState,
    victim: Candidate,
    ring: impl Iterator<Item = Fact> + Clone,
) -> bool {
    let sees = |half| {
        ring.clone().any(|fact| fact.holds == half && state.are_rivals(fact.candidate, victim))
    };
    sees(true) && sees(false)
}
