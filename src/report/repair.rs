//! `repair`: the fewest changes that leave a draft with one solution.

use super::revision::{Aim, RevisionReport};
use super::{Command, Costs, Question, Refusal, Status};
use crate::setter::{self, Symmetry};
use crate::solve::Solver;

/// Removes the fewest clues that leave a draft with a solution, then adds the fewest that leave it
/// with only one. It refuses a draft that has pencil marks.
///
/// Only a draft whose rules have no solution by themselves is beyond repair.
///
/// ```
/// use xsolve::Puzzle;
/// use xsolve::report::{Command, Repair};
///
/// let empty: Puzzle = "................".parse()?;
/// let report = Repair::new().report(&empty)?;
/// assert!(report.is_proved() && report.added().len() == 4);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Repair {
    solver: Solver,
    symmetry: Option<Symmetry>,
}

impl Repair {
    /// Keeps every symmetry that the pattern of the draft's clues has.
    pub fn new() -> Self {
        Self::default()
    }

    /// Searches with the engine and the time limit of `solver`.
    #[must_use]
    pub fn solver(self, solver: Solver) -> Self {
        Self { solver, ..self }
    }

    /// Gives the pattern of clues this symmetry, whatever the draft has.
    #[must_use]
    pub fn symmetry(self, symmetry: Symmetry) -> Self {
        Self { symmetry: Some(symmetry), ..self }
    }
}

impl Command for Repair {
    type Report<'a> = RevisionReport<'a>;

    fn answer<'a>(
        &self,
        question: Question<'a>,
        costs: &mut Costs,
    ) -> Result<RevisionReport<'a>, Refusal> {
        question.refuse_marks("repair")?;
        let symmetries = match self.symmetry {
            Some(asked) => vec![asked],
            None => Symmetry::all_of(question.puzzle.givens()),
        };
        let mut run = self.solver.start();
        let made = match setter::repair(&mut run, question.puzzle, &symmetries) {
            Ok(Some(revision)) => Ok(revision),
            Ok(None) => Err(Status::NoSolution),
            Err(_) => Err(Status::Timeout),
        };
        costs.add(run);
        Ok(RevisionReport::new(question, Aim::FewestChanges, made))
    }
}
