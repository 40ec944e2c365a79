//! What can be wrong with a proof.

use super::demand::Demand;
use crate::grid::{Candidate, Cell, Item};
use crate::logic::step::{Fact, Technique};
use crate::puzzle::RuleNumber;

/// The first thing that is wrong with a proof.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fault {
    /// The step at this position, from 0.
    Step(usize, Flaw),
    /// The steps hold, but this is so, although the status says otherwise.
    Status(&'static str),
    /// The steps hold, but do not lead to the grid in this field.
    Field(&'static str),
    Mistakes,
    Typos,
}

/// What is wrong with a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Flaw {
    /// The step places or eliminates what is not an open candidate.
    NotOpen(Candidate),
    CoveredPremise(Item),
    RepeatedPremise(Item),
    RepeatedCell(Cell),
    /// The step takes a rule that the puzzle does not have.
    UnknownRule(RuleNumber),
    RepeatedRule(RuleNumber),
    /// The step takes a rule that is still under fog.
    UnlitRule(RuleNumber),
    /// The step has a pattern, but a clue under fog could be what keeps it from being deadly.
    PatternUnderFog,
    /// The balance at this position, from 0, draws on a rule that is not a premise.
    UnfoundedBalance(usize),
    /// The balance at this position, from 0, does not add up.
    Balance(usize),
    /// The step does not have the form of its technique.
    Misnamed(Technique, Demand),
    /// The step has a pattern or a symmetry, but the puzzle does not have exactly one solution.
    NotUnique,
    /// The step has a pattern, which would be deadly if no swap of its digits could break a rule.
    PatternUnderRules,
    /// The map that the step states is not known to keep the puzzle.
    Symmetry,
    /// The step is a locked set, but its cells have digits enough even with this candidate.
    Uncounted(Candidate),
    /// This conclusion does not follow. With none, the step claims a contradiction.
    Unproved(Option<Fact>),
    /// The search gave up on the step.
    TooHard,
    /// The line of its argument at this position, from 0, does not follow.
    Line(usize),
    /// The argument does not end in the conclusion of the step.
    Inconclusive,
    Rating,
    Eureka,
    /// This field of its colouring is wrong.
    Colouring(&'static str),
}
