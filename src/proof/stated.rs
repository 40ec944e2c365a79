//! A proof as it is stated, before anything in it has been checked.

use crate::grid::{Candidate, Cell, Grid, Item, Marks, Puzzle, Symbols};
use crate::step::{Step, Technique};

/// The version that `explain` writes, and the latest that is read.
pub(crate) const VERSION: u64 = 1;

/// What a proof asserts. Nothing in it has been checked, except that it fits its grid.
pub(crate) struct Proof {
    pub name: Option<String>,
    pub symbols: Symbols,
    pub puzzle: Puzzle,
    /// Where the steps start: the puzzle, or a player's digits and marks.
    pub start: Puzzle,
    pub steps: Vec<StatedStep>,
    pub claim: Claim,
    pub solution: Option<Grid>,
    pub remaining: Option<Marks>,
}

/// What the status of a proof says, beyond that its steps hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Claim {
    Nothing,
    Solved,
    NoSolution,
    Multiple,
    /// The puzzle has a solution, but the start has none.
    Mistake,
}

/// The part of a step that is checked.
pub(crate) struct StatedStep {
    /// `None` for one that a later release added.
    pub technique: Option<Technique>,
    pub placements: Vec<Candidate>,
    pub eliminations: Vec<Candidate>,
    pub premises: Vec<Item>,
    pub pattern: Vec<Cell>,
}

impl StatedStep {
    pub fn is_contradiction(&self) -> bool {
        self.placements.is_empty() && self.eliminations.is_empty()
    }
}

impl From<&Step> for StatedStep {
    fn from(step: &Step) -> Self {
        Self {
            technique: Some(step.technique),
            placements: step.placements.clone(),
            eliminations: step.eliminations.clone(),
            premises: step.premises.clone(),
            pattern: step.pattern().to_vec(),
        }
    }
}
