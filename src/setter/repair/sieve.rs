//! Spares [`by_clue`](super::by_clue) most of its questions about a variant, where each is slow.
//!
//! Clues that two known solutions share cannot make a draft unique. Nor can a clue that the clues
//! before it rule out.

use crate::base::budget::{Effort, Stop};
use crate::grid::{Grid, Marks};
use crate::puzzle::Puzzle;
use crate::setter::givens::givens_beyond;
use crate::setter::question::{ask, pay};
use crate::solve::propagate::Propagation;
use crate::solve::{Price, Run, TrueCandidates};

/// About what it costs to try one set of clues, with the few that need a question.
pub(super) const STEPS_PER_TRIAL: u64 = 3_000;

pub(super) struct Sieve<'a> {
    draft: &'a Puzzle,
    search: Propagation,
    solutions: Vec<Grid>,
    /// The effort that the sieve leaves for other searches.
    reserve: Effort,
}

impl<'a> Sieve<'a> {
    pub fn new(run: &mut Run, draft: &'a Puzzle) -> Result<Self, Stop> {
        let reserve = Effort::steps(run.budget.left().in_steps() / 4);
        let search = Propagation::new(draft, &mut run.budget)?;
        Ok(Self { draft, search, solutions: Vec::new(), reserve })
    }

    /// The candidates of the draft, less those that are soon shown to be in no solution.
    pub fn candidates(&self, run: &mut Run) -> Result<Marks, Stop> {
        let mut candidates = TrueCandidates::new(self.draft);
        ask(run, self.draft, |run| candidates.settle(run))?;
        Ok(candidates.possible().clone())
    }

    /// What `givens` leave of `candidates`, unless they are seen to have no solution.
    pub fn narrowed(
        &mut self,
        run: &mut Run,
        givens: &Grid,
        candidates: &Marks,
    ) -> Result<Option<Marks>, Stop> {
        pay(&mut run.budget, Price::of(self.draft).start)?;
        let marks = self.draft.limited_to(givens.clone(), candidates).candidates();
        self.search.narrowed(&marks, &mut run.budget)
    }

    /// Whether the draft has one solution with `givens`, if that can be afforded.
    pub fn is_unique(&mut self, run: &mut Run, givens: &Grid) -> Result<Option<bool>, Stop> {
        if run.budget.left() <= self.reserve {
            return Ok(None);
        }
        let added = givens_beyond(givens, self.draft.givens());
        // The latest solutions share the most with these clues.
        let mut agreeing = self.solutions.iter().rev().enumerate().filter(|(_, solution)| {
            added.iter().all(|clue| solution[clue.cell] == Some(clue.digit))
        });
        let (first, second) = (agreeing.next(), agreeing.next());
        let passed = second.map_or(self.solutions.len(), |(passed, _)| passed);
        pay(&mut run.budget, 300 + 6 * passed as u64)?;
        if second.is_some() {
            return Ok(Some(false));
        }
        let (known, puzzle) =
            (first.map(|it| it.1.clone()), self.draft.with_givens(givens.clone()));
        let Some(found) = ask(run, &puzzle, |run| run.solutions(&puzzle, 2))? else {
            return Ok(None);
        };
        let is_unique = found.len() == 1;
        // One that was counted twice would pass for two.
        self.solutions.extend(found.into_iter().filter(|it| Some(it) != known.as_ref()));
        Ok(Some(is_unique))
    }
}
