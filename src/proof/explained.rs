//! The proof that an explanation states.

use super::stated::{Claim, Proof, StatedStep};
use crate::grid::Symbols;
use crate::logic::explain::{Explanation, Outcome};

impl From<&Explanation> for Proof {
    fn from(explanation: &Explanation) -> Self {
        let end = explanation.replay(|_, _| {});
        let claim = match explanation.outcome {
            _ if !explanation.mistakes.is_empty() => Claim::Mistake,
            Outcome::Solved => Claim::Solved,
            Outcome::Multiple => Claim::Multiple,
            Outcome::NoSolution => Claim::NoSolution,
            Outcome::Partial => Claim::Partial,
            Outcome::Stuck => Claim::Stuck,
            Outcome::Stopped(_) => Claim::Timeout,
        };
        Self {
            name: None,
            line: None,
            symbols: Symbols::of_values(explanation.puzzle.shape()),
            puzzle: explanation.puzzle.clone(),
            start: explanation.start.clone(),
            steps: explanation.steps.iter().map(StatedStep::from).collect(),
            claim,
            solution: (claim == Claim::Solved).then(|| end.placed().clone()),
            remaining: Some(end.marks().clone()),
            mistakes: Some(explanation.mistakes.clone()),
            typos: explanation.typos.clone(),
        }
    }
}
