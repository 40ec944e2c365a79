//! What can be wrong with a proof.

use super::stated::Claim;
use crate::grid::{Candidate, Cell, Item};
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
