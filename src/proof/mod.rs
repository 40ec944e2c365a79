//! Checks logical steps, and shares no code with the techniques that find them.
//!
//! A step names its premises: items of the exact-cover matrix. To check that a candidate may go,
//! the checker chooses it, and shows by exhaustive search that the premises cannot then all be
//! covered while no item at all is covered twice. For a placement it takes the candidate out
//! instead, and for a contradiction it assumes nothing. So one search checks every technique.

mod board;
mod checker;
mod pattern;
mod refute;

use checker::Checker;

use crate::grid::{Candidate, Cell, Item};
use crate::read::proof::{Claim, Proof};
use crate::search::Stop;
use crate::solve::{Run, Verdict};
use crate::step::Technique;

/// The first thing that is wrong with a proof.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fault {
    /// The step at this position, from 0.
    Step(usize, Flaw),
    /// The steps hold, but do not bear out the status.
    Claim(Claim),
    /// The steps hold, but do not lead to the grid in this field.
    Field(&'static str),
}

/// What is wrong with a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Flaw {
    /// It places or eliminates what is not an open candidate.
    NotOpen(Candidate),
    CoveredPremise(Item),
    RepeatedPremise(Item),
    RepeatedCell(Cell),
    /// It has more premises than its technique ever needs.
    TooManyPremises(Technique, usize),
    /// It has a pattern, but the puzzle does not have exactly one solution.
    NotUnique,
    Unproved(Conclusion),
    /// The search gave up on it.
    TooHard,
}

/// One of the things that a step asserts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Conclusion {
    Placement(Candidate),
    Elimination(Candidate),
    Contradiction,
}

/// Replays `proof`. A claim about the number of solutions that no step proves is checked by search.
pub(crate) fn first_fault(proof: &Proof, run: &mut Run) -> Result<Option<Fault>, Stop> {
    let mut checker = Checker::new(&proof.start);
    for (position, step) in proof.steps.iter().enumerate() {
        if let Some(flaw) = checker.take(step, run)? {
            return Ok(Some(Fault::Step(position, flaw)));
        }
    }
    let is_borne_out = match proof.claim {
        Claim::Nothing => true,
        Claim::Solved => checker.solution().is_some(),
        Claim::NoSolution => checker.is_contradictory() || run.first(&proof.start)?.is_none(),
        Claim::Multiple => run.verdict(&proof.puzzle)? == Verdict::Multiple,
        Claim::Mistake => run.first(&proof.start)?.is_none() && run.first(&proof.puzzle)?.is_some(),
    };
    Ok(if !is_borne_out {
        Some(Fault::Claim(proof.claim))
    } else if proof.solution.as_ref().is_some_and(|stated| checker.solution() != Some(stated)) {
        Some(Fault::Field("solution"))
    } else if proof.remaining.as_ref().is_some_and(|stated| !checker.allows(stated)) {
        Some(Fault::Field("remaining"))
    } else {
        None
    })
}

/// Panics unless each of `steps` follows in turn from `puzzle`.
#[cfg(test)]
#[track_caller]
pub(crate) fn assert_valid(puzzle: &crate::grid::Puzzle, steps: &[crate::step::Step]) {
    let (mut checker, mut run) = (Checker::new(puzzle), crate::solve::Solver::new().start());
    for step in steps {
        let stated = crate::read::proof::StatedStep {
            technique: Some(step.technique),
            placements: step.placements.clone(),
            eliminations: step.eliminations.clone(),
            premises: step.premises.clone(),
            pattern: step.pattern().to_vec(),
        };
        assert_eq!(checker.take(&stated, &mut run), Ok(None), "{puzzle}: {step:?}");
    }
}
