//! `minimize`: a puzzle with no clue to spare.

use super::revision::{Aim, RevisionReport};
use super::{Command, Costs, Question, Refusal, Status, puzzles};
use crate::base::budget::Tally;
use crate::puzzle::Puzzle;
use crate::setter::{self, Symmetry};
use crate::solve::{Run, Solver, Verdict};

/// Removes clues until none can go. It refuses a puzzle that has pencil marks.
///
/// ```
/// use xsolve::Puzzle;
/// use xsolve::report::{Command, Minimize};
///
/// let full: Puzzle = "3421123443122143".parse()?;
/// let report = Minimize::new().report(&full)?;
/// assert!(report.is_proved() && report.removed().len() >= 10);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Minimize {
    solver: Solver,
    symmetry: Symmetry,
    tally: Tally,
}

impl Minimize {
    /// Removes clues one at a time.
    pub fn new() -> Self {
        Self::default()
    }

    /// Searches with the engine and the time limit of `solver`.
    #[must_use]
    pub fn solver(self, solver: Solver) -> Self {
        Self { solver, ..self }
    }

    /// Gives the pattern of clues this symmetry, which may take added clues.
    #[must_use]
    pub fn symmetry(self, symmetry: Symmetry) -> Self {
        Self { symmetry, ..self }
    }

    /// Adds the clues of a large grid to `tally` as they are tested.
    #[cfg(feature = "cli")]
    pub(crate) fn tally(self, tally: Tally) -> Self {
        Self { tally, ..self }
    }

    fn minimize_each<'a>(
        &self,
        questions: &[Question<'a>],
        mut run: Run,
        costs: &mut Costs,
    ) -> Vec<RevisionReport<'a>> {
        let outcomes =
            setter::minimize_each(&mut run, &puzzles(questions), self.symmetry, &self.tally);
        costs.add(run);
        let report = |&question, made| RevisionReport::new(question, Aim::Minimal, made);
        let Ok(outcomes) = outcomes else {
            return questions.iter().map(|it| report(it, Err(Status::Timeout))).collect();
        };
        let status = |verdict| match verdict {
            Verdict::NoSolution => Status::NoSolution,
            _ => Status::Multiple,
        };
        questions.iter().zip(outcomes).map(|(it, made)| report(it, made.map_err(status))).collect()
    }
}

impl Command for Minimize {
    type Report<'a> = RevisionReport<'a>;

    fn answer<'a>(
        &self,
        question: Question<'a>,
        costs: &mut Costs,
    ) -> Result<RevisionReport<'a>, Refusal> {
        question.refuse_marks("minimize")?;
        Ok(self.minimize_each(&[question], self.solver.start(), costs).remove(0))
    }

    fn is_quick(&self, puzzle: &Puzzle) -> bool {
        puzzle.marks().is_none() && self.solver.can_batch(puzzle)
    }

    fn answer_batch<'a>(
        &self,
        questions: &[Question<'a>],
        costs: &mut Costs,
        mut each: impl FnMut(Result<RevisionReport<'a>, Refusal>),
    ) {
        // The deadline is for one puzzle, and those of a batch are far too quick to meet it.
        for report in self.minimize_each(questions, Solver::new().start(), costs) {
            each(Ok(report));
        }
    }
}
