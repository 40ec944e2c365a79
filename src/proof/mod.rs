//! Checks logical steps, and shares no code with the techniques that find them.
//!
//! A step names its premises: items of the exact-cover matrix. To check that a candidate may go,
//! the checker chooses it, and shows by exhaustive search that the premises cannot then all be
//! covered while no item at all is covered twice. For a placement it takes the candidate out
//! instead, and for a contradiction it assumes nothing. So one search checks every technique.
//! For a large locked set that search is long, so `counting` proves it instead.
//! Likewise `matching` counts the digits of two sets of cells that must have the same ones,
//! and `letters` follows digits that are not known. A step that states a `symmetry` needs no search.
//!
//! A step may also take rules as premises, and balances: equations that houses and the sums of
//! rules add up to. The search then turns back wherever one of these `conditions` cannot hold, by
//! the rule's plain test or by the small search in `sum`. Two candidates that a rule does not allow
//! together are rivals like any others, and `pairs` finds those.
//!
//! `checker` takes each step, with that search in `refute`. The checker then looks at what else the step
//! states: its `argument` or `tree`, the `form` of its technique, its `rating`, its `eureka` and its
//! `colour_map`. An argument about sets of candidates goes to `alternating`, which shares `links`
//! with `eureka`. `ending` checks the status, and the fields that go with it. `format` is the JSON
//! of a step, and `stated` is a proof once it has been read. `fog` keeps a checker to the clues
//! that are lit.

mod alternating;
mod argument;
mod checker;
mod classes;
mod colour_map;
mod conditions;
mod counting;
mod demand;
mod ending;
mod eureka;
mod exhibit;
mod explained;
mod fault;
mod fog;
mod form;
pub(crate) mod format;
mod letters;
mod links;
mod matching;
mod outline;
mod pairs;
mod parity;
mod pattern;
mod rating;
mod refute;
mod split;
mod state;
mod stated;
mod sum;
mod symmetry;
#[cfg(test)]
mod tests;
mod totals;
mod tree;
mod tridagon;
mod variant;

use checker::Checker;
pub(crate) use fault::{Fault, Flaw};
pub(crate) use stated::{
    CitedSum, ConditionSource, LATEST_VERSION, LineBasis, StatedBalance, StatedColouring,
    StatedLine, StatedStep, VERSION_WITH_MATCHING, VERSION_WITH_SETS, VERSION_WITH_SPLITS,
    VERSION_WITH_SYMMETRY, version_for,
};
pub use stated::{Proof, Trusted};
pub(crate) use symmetry::StatedSymmetry;

use crate::base::budget::Stop;
use crate::solve::Run;

/// Replays `proof`, and checks all that it states.
pub(crate) fn first_fault(proof: &Proof, run: &mut Run) -> Result<Option<Fault>, Stop> {
    // Only a right digit lifts the fog, so it plays no part where no digit can be right.
    let may_be_solved = !matches!(proof.claim, stated::Claim::NoSolution | stated::Claim::Mistake);
    if proof.puzzle.rules().has_fog() && may_be_solved {
        return fog::first_fault(proof, run);
    }
    let mut checker =
        Checker::new(&proof.puzzle, &proof.start, &proof.symbols, proof.may_be_excerpt());
    for (position, step) in proof.steps.iter().enumerate() {
        if let Some(flaw) = checker.take(step, run)? {
            return Ok(Some(Fault::Step(position, flaw)));
        }
    }
    ending::first_fault(proof, &checker, run)
}

/// Whether the conclusions of `step` fail to follow at the start of `puzzle`.
#[cfg(test)]
pub(crate) fn is_unproved(puzzle: &crate::puzzle::Puzzle, step: &crate::logic::step::Step) -> bool {
    let symbols = crate::grid::Symbols::of_values(puzzle.shape());
    let mut checker = Checker::new(puzzle, puzzle, &symbols, false);
    let flaw = checker.take(&step.into(), &mut crate::solve::Solver::new().start());
    matches!(flaw, Ok(Some(Flaw::Unproved(_))))
}

/// Panics unless each of `steps` follows in turn from `puzzle`.
#[cfg(test)]
#[track_caller]
pub(crate) fn assert_valid(puzzle: &crate::puzzle::Puzzle, steps: &[crate::logic::step::Step]) {
    assert_valid_from(puzzle, puzzle, steps);
}

/// Panics unless each of `steps` follows in turn from a player's `start`.
#[cfg(test)]
#[track_caller]
pub(crate) fn assert_valid_from(
    puzzle: &crate::puzzle::Puzzle,
    start: &crate::puzzle::Puzzle,
    steps: &[crate::logic::step::Step],
) {
    let symbols = crate::grid::Symbols::of_values(puzzle.shape());
    let mut checker = Checker::new(puzzle, start, &symbols, false);
    let mut run = crate::solve::Solver::new().start();
    for step in steps {
        assert_eq!(checker.take(&step.into(), &mut run), Ok(None), "{puzzle:?}: {step:?}");
    }
}
