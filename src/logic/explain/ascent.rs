//! Takes the simplest step each time, until the goal is met or no step is left.

use super::true_candidates::StoppingPoint;
use super::{Explanation, Goal, Outcome};
use crate::base::budget::Stop;
use crate::grid::{Candidate, Cell};
use crate::logic::finders::shortest::{self, Aim, Strategy};
use crate::logic::finders::{Position, Purpose, Reasoner};
use crate::logic::step::Technique;
use crate::solve::{Run, Verdict};

/// Adds the steps of `reasoner` to `explanation`, and cuts those before an answer or a
/// contradiction down to the ones that it needs. Cages and lines give many steps that no digit
/// needs, so those go from a whole solution too, and its way in comes as early as it can.
pub(super) fn explain(
    explanation: &mut Explanation,
    reasoner: &mut Reasoner,
    run: &mut Run,
) -> Result<Outcome, Stop> {
    let outcome = climb(explanation, reasoner, run)?;
    if outcome == Outcome::Partial || explanation.ends_in_contradiction() {
        shortest::keep_for_last(&explanation.start, &mut explanation.steps);
    } else if outcome == Outcome::Solved
        && Strategy::of(&explanation.puzzle) == Strategy::Greedy
        && explanation.ladder.purpose() != Purpose::Rate
    {
        shortest::keep_for_placements(&explanation.start, &mut explanation.steps);
        shortest::open_with_way_in(&explanation.start, &mut explanation.steps);
    }
    Ok(outcome)
}

/// Finds steps towards the goal of `explanation`, and then shorter ones that get as far.
pub(super) fn explain_briefly(
    explanation: &mut Explanation,
    reasoner: Reasoner,
    run: &mut Run,
) -> Result<Outcome, Stop> {
    let strategy = Strategy::of(&explanation.start);
    let (mut origin, mut reasoner) = (reasoner.fork(|_| true), strategy.prepare(reasoner));
    let outcome = climb(explanation, &mut reasoner, run)?;
    let aim = match (outcome, explanation.goal) {
        _ if explanation.steps.is_empty() => return Ok(outcome),
        _ if explanation.ends_in_contradiction() => Aim::Contradiction,
        (Outcome::Partial, Goal::Why(candidate)) => Aim::Candidate(candidate),
        (Outcome::Partial, Goal::WhyCell(cell)) => Aim::Cell(cell),
        (Outcome::Solved, _) => Aim::Solution,
        _ => Aim::Marks(reasoner.position().marks().clone()),
    };
    let Explanation { start, steps, ladder, is_shortest, .. } = explanation;
    // A shorter proof is no help to a player if it takes a technique that the puzzle does not need.
    if strategy == Strategy::Routed && !*is_shortest {
        let ranks = steps.iter().map(|step| ladder.rank(step.technique));
        let hardest = ranks.fold(ladder.rank(Technique::Claiming), u32::max);
        origin = origin.fork(|technique| ladder.rank(technique) <= hardest);
    }
    // If the time runs out, the steps still lead to the outcome.
    let _ = strategy.shorten(&aim, start, &origin, *is_shortest, steps, &mut run.budget);
    Ok(outcome)
}

/// Adds all the steps of `reasoner` to `explanation`.
fn climb(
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
pub(super) fn is_answered(goal: Goal, position: &Position) -> bool {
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
