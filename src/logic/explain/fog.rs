//! Explains a puzzle with fog in stages, each of which ends when a digit lights more cells.
//!
//! A stage reasons on the puzzle of the lit clues, so no finder knows of fog.

use super::ascent::is_answered;
use super::{Explainer, Explanation, Goal, Outcome};
use crate::base::budget::Stop;
use crate::logic::finders::shortest::{self, Strategy};
use crate::logic::finders::{Position, Proved, Purpose, Reasoner};
use crate::logic::step::Technique;
use crate::puzzle::Puzzle;
use crate::puzzle::rules::Darkness;
use crate::solve::{Run, Verdict};

impl Explainer {
    pub(super) fn climb_under_fog(
        &self,
        explanation: &mut Explanation,
        run: &mut Run,
    ) -> Result<Outcome, Stop> {
        let mut position = explanation.origin();
        while position.darkness().is_some() {
            let first = explanation.steps.len();
            let outcome = self.climb_stage(explanation, position.clone(), run)?;
            let (start, mut steps) = (seen(&position), explanation.steps.split_off(first));
            // As without fog, the steps that nothing needs are dropped. A later stage may take them.
            match outcome {
                Some(Outcome::Partial) => shortest::keep_for_last(&start, &mut steps),
                None if Strategy::of(&start) == Strategy::Greedy
                    && explanation.ladder.purpose() != Purpose::Rate =>
                {
                    shortest::keep_for_placements(&start, &mut steps);
                }
                _ => {}
            }
            steps.iter().for_each(|step| position.apply(step));
            explanation.steps.append(&mut steps);
            match outcome {
                Some(Outcome::Stuck) => return self.stuck_under_fog(explanation, run),
                Some(outcome) => return Ok(outcome),
                None => {}
            }
        }
        let (start, steps) = (seen(&position), Vec::new());
        let mut rest = Explanation { start, steps, is_under_fog: false, ..explanation.clone() };
        let outcome = self.climb(&mut rest, run);
        explanation.steps.append(&mut rest.steps);
        explanation.is_exhausted = rest.is_exhausted;
        outcome
    }

    /// Adds the steps from `position` until the fog lifts a little, or else says how they end.
    fn climb_stage(
        &self,
        explanation: &mut Explanation,
        mut position: Position,
        run: &mut Run,
    ) -> Result<Option<Outcome>, Stop> {
        let mut reasoner = self.reasoner_at(Some(&position), explanation, Purpose::Explain);
        let darkness = position.darkness().cloned();
        while position.darkness() == darkness.as_ref() {
            if is_answered(explanation.goal, &position) {
                return Ok(Some(Outcome::Partial));
            }
            let Some(step) = reasoner.next_step(&mut run.budget)? else {
                return Ok(Some(Outcome::Stuck));
            };
            position.apply(&step);
            explanation.steps.push(step);
            if explanation.ends_in_contradiction() {
                return Ok(Some(Outcome::NoSolution));
            } else if explanation.goal == Goal::Next {
                return Ok(Some(Outcome::Partial));
            }
        }
        Ok(None)
    }

    /// The steps to one more digit. A game cannot record that a hidden given was found, so a hint
    /// goes on past any such digit.
    pub(super) fn next_digit_under_fog(
        &self,
        explanation: &mut Explanation,
        run: &mut Run,
    ) -> Result<Outcome, Stop> {
        let mut position = explanation.origin();
        loop {
            let reasoner = self.reasoner_at(Some(&position), explanation, Purpose::Explain);
            let steps = match reasoner.fork(Technique::is_single).next_step(&mut run.budget)? {
                Some(single) => vec![single],
                None => shortest::steps_to_next_digit(&seen(&position), reasoner, &mut run.budget)?,
            };
            let placed = steps.last().and_then(|last| last.placements.first().copied());
            steps.iter().for_each(|step| position.apply(step));
            explanation.steps.extend(steps);
            match placed {
                None if explanation.ends_in_contradiction() => return Ok(Outcome::NoSolution),
                None => return self.stuck_under_fog(explanation, run),
                Some(_) if position.is_solved() => return Ok(Outcome::Solved),
                Some(it) if explanation.puzzle.givens()[it.cell].is_some() => {}
                Some(_) => return Ok(Outcome::Partial),
            }
        }
    }

    /// Notes whether the hidden clues would let the steps go on.
    pub(super) fn stuck_under_fog(
        &self,
        explanation: &mut Explanation,
        run: &mut Run,
    ) -> Result<Outcome, Stop> {
        if explanation.verdict == Some(Verdict::Multiple) {
            return Ok(Outcome::Multiple);
        }
        let end = explanation.replay(|_, _| {});
        if end.darkness().is_some() {
            let clear = Darkness::default();
            let whole = explanation.puzzle.seen_through(&clear, end.placed(), end.marks());
            let mut reasoner =
                Reasoner::new(&whole, explanation.ladder, Purpose::Explain, Proved::Neither);
            explanation.is_stuck_by_fog = reasoner.position().marks() != end.marks()
                || reasoner.position().placed() != end.placed()
                || reasoner.next_step(&mut run.budget)?.is_some();
        }
        Ok(Outcome::Stuck)
    }
}

fn seen(position: &Position) -> Puzzle {
    position.seen().expect("the puzzle has fog")
}

/// Whether steps under fog, taken where the count of solutions gave up, show that there is none.
pub(super) fn shows_no_solution(explanation: &Explanation, outcome: Outcome) -> bool {
    let keeps_rules = || explanation.puzzle.rules().hold(explanation.replay(|_, _| {}).placed());
    explanation.ends_in_contradiction() || outcome == Outcome::Solved && !keeps_rules()
}
