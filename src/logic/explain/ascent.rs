//! Takes the simplest step each time, until the goal is met or no step is left.

use super::true_candidates::StoppingPoint;
use super::{Explanation, Goal, Outcome, relevant, thrifty};
use crate::base::budget::Stop;
use crate::grid::{Candidate, Cell};
use crate::logic::finders::{Position, Purpose, Reasoner};
use crate::solve::{Run, Verdict};

/// Adds the steps of `reasoner` to `explanation`, and cuts those before an answer or a
/// contradiction down to the ones that it needs. Cages and lines give many steps that no digit
/// needs, so those go from a whole solution too.
pub(super) fn explain(
    explanation: &mut Explanation,
    reasoner: &mut Reasoner,
    run: &mut Run,
) -> Result<Outcome, Stop> {
    let outcome = climb(explanation, reasoner, run)?;
    if outcome == Outcome::Partial || explanation.ends_in_contradiction() {
        relevant::keep_for_last(&explanation.start, &mut explanation.steps);
    } else if outcome == Outcome::Solved
        && thrifty::suits(&explanation.puzzle)
        && explanation.ladder.purpose() != Purpose::Rate
    {
        relevant::keep_for_placements(&explanation.start, &mut explanation.steps);
    }
    Ok(outcome)
}

/// Adds all the steps of `reasoner` to `explanation`.
pub(super) fn climb(
    explanation: &mut Explanation,
    reasoner: &mut Reasoner,
    run: &mut Run,
) -> Result<Outcome, Stop> {
    let Explanation { start, goal, verdict, steps, is_exhausted, .. } = explanation;
    let mut true_candidates = StoppingPoint::NotSought;
    loop {
        if is_answered(*goal, reasoner.position()) {
            return Ok(Outcome::Partial);
        }
        // A full grid needs no more time.
        if !steps.is_empty() && reasoner.position().is_solved() {
            break;
        }
        if *verdict == Some(Verdict::Multiple)
            && true_candidates.are_all_that_is_left(start, reasoner.position(), run)?
        {
            *is_exhausted = true;
            break;
        }
        let Some(step) = reasoner.next_step(&mut run.budget)? else { break };
        let is_contradiction = step.is_contradiction();
        steps.push(step);
        if is_contradiction {
            return Ok(Outcome::NoSolution);
        }
        if *goal == Goal::Next {
            return Ok(Outcome::Partial);
        }
    }
    Ok(match verdict {
        Some(Verdict::NoSolution) => Outcome::NoSolution,
        _ if reasoner.position().is_solved() => Outcome::Solved,
        Some(Verdict::Multiple) => Outcome::Multiple,
        _ => Outcome::Stuck,
    })
}

/// Whether `goal` asks about a cell or candidate that is not open in `position`.
fn is_answered(goal: Goal, position: &Position) -> bool {
    let is_open = |cell: Cell| {
        position.shape().cell(cell.row(), cell.column()).is_some()
            && position.placed()[cell].is_none()
    };
    match goal {
        Goal::Why(Candidate { cell, digit }) => {
            !(is_open(cell) && position.marks()[cell].contains(digit))
        }
        Goal::WhyCell(cell) => !is_open(cell),
        Goal::Solution | Goal::Next => false,
    }
}
