//! Checks logical steps, and shares no code with the techniques that find them.
//!
//! A step names its premises: items of the exact-cover matrix. To check that a candidate may go,
//! the checker chooses it, and shows by exhaustive search that the premises cannot then all be
//! covered while no item at all is covered twice. For a placement it takes the candidate out
//! instead, and for a contradiction it assumes nothing. So one search checks every technique.

mod checker;
mod fault;
mod pattern;
mod refute;
mod state;
mod stated;

use checker::Checker;
pub(crate) use fault::{Conclusion, Fault, Flaw};
pub(crate) use stated::{Claim, LATEST_VERSION, StatedStep, version_for};
pub use stated::{Proof, Trusted};

use crate::search::Stop;
use crate::solve::{Run, Verdict};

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
        assert_eq!(checker.take(&step.into(), &mut run), Ok(None), "{puzzle}: {step:?}");
    }
}
