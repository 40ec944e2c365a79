//! A proof as it is stated, before anything in it has been checked.

use std::fmt;

use crate::grid::{Candidate, Cell, Grid, Item, Marks, Puzzle, Symbols};
use crate::step::{Step, Technique};

/// The latest version of the format. A proof states the lowest version that can hold it, so that
/// earlier releases read all that they can check.
pub(crate) const LATEST_VERSION: u64 = 2;

/// The version of a proof of `puzzle`. Version 1 has no rules.
pub(crate) fn version_for(puzzle: &Puzzle) -> u64 {
    if puzzle.is_classic() { 1 } else { 2 }
}

/// Some steps from a puzzle, and what is claimed of them. Nothing in it has been checked, except
/// that it fits its grid.
///
/// Parse one from the JSON of `explain`, read many with a [`ProofReader`](crate::ProofReader), or
/// make one from an [`Explanation`](crate::Explanation). [`Verify`](crate::report::Verify) checks it.
#[derive(Clone, Debug)]
pub struct Proof {
    pub(crate) name: Option<String>,
    /// The line on which it starts, from 1, if it was read.
    pub(crate) line: Option<u64>,
    pub(crate) symbols: Symbols,
    pub(crate) puzzle: Puzzle,
    /// Where the steps start: the puzzle, or a player's digits and marks.
    pub(crate) start: Puzzle,
    pub(crate) steps: Vec<StatedStep>,
    pub(crate) claim: Claim,
    pub(crate) solution: Option<Grid>,
    pub(crate) remaining: Option<Marks>,
}

impl Proof {
    /// The puzzle that it is about.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The puzzle's name. It is the input's own text, which may hold control characters.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// What its first step starts from beyond the givens, which no check covers.
    pub fn taken_on_trust(&self) -> Option<Trusted> {
        match (self.start.givens() != self.puzzle.givens(), self.start.marks().is_some()) {
            (true, true) => Some(Trusted::DigitsAndMarks),
            (true, false) => Some(Trusted::Digits),
            (false, true) => Some(Trusted::Marks),
            (false, false) => None,
        }
    }
}

/// What a [`Proof`] takes on trust. It prints in words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Trusted {
    /// The digits that a player has placed.
    Digits,
    /// Pencil marks that rule out more than the digits do.
    Marks,
    /// Both of those.
    DigitsAndMarks,
}

impl fmt::Display for Trusted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Digits => "digits",
            Self::Marks => "pencil marks",
            Self::DigitsAndMarks => "digits and pencil marks",
        })
    }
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
#[derive(Clone, Debug)]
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
