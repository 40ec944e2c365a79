//! `minimize`: a puzzle with no clue to spare.

use serde::Deserialize;

use super::revision::{Aim, Revised, revised};
use crate::puzzle::Puzzle;
use crate::report::{
    Answer, Answering, Context, Question, Refusal, Report, Settings, Status, puzzles, values,
};
use crate::setter::{self, Symmetry};
use crate::solve::{Run, Solver, Verdict};

/// Removes clues until none can go. A puzzle that has pencil marks is refused.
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
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Minimize {
    /// Remove clues so that their pattern has this symmetry
    #[cfg_attr(feature = "cli", arg(long, value_name = "S"))]
    #[cfg_attr(feature = "cli", arg(value_parser = values::symmetry_choice()))]
    #[cfg_attr(feature = "cli", arg(default_value = "none"))]
    #[serde(deserialize_with = "values::symmetry")]
    pub symmetry: Option<Symmetry>,
    /// Remove the rules that are not needed too
    #[cfg_attr(feature = "cli", arg(id = "drop-rules", long = "rules", alias = "drop-rules"))]
    #[serde(alias = "drop-rules")]
    pub rules: bool,
}

impl Minimize {
    fn minimize_each<'a>(
        &self,
        questions: &[Question<'a>],
        mut run: Run,
        context: &mut Context,
    ) -> Vec<Report<'a, Revised>> {
        let (symmetry, progress) = (self.symmetry.unwrap_or_default(), &context.settings.progress);
        let outcomes = setter::minimize_each(&mut run, &puzzles(questions), symmetry, progress);
        context.add(run);
        let report = |&question, made| revised(question, Aim::Minimal, made);
        let Ok(outcomes) = outcomes else {
            return questions.iter().map(|it| report(it, Err(Status::Timeout))).collect();
        };
        questions.iter().zip(outcomes).map(|(it, made)| report(it, made.map_err(status))).collect()
    }

    fn minimize_with_rules<'a>(
        &self,
        question: Question<'a>,
        context: &mut Context,
    ) -> Report<'a, Revised> {
        let (symmetry, progress) = (self.symmetry.unwrap_or_default(), &context.settings.progress);
        let mut run = context.settings.solver.start();
        let made = setter::minimize_with_rules(&mut run, question.puzzle(), symmetry, progress);
        context.add(run);
        match made.map_or(Err(Status::Timeout), |made| made.map_err(status)) {
            Ok((rules, revision)) => revised(question, Aim::Minimal, Ok(revision)).keeping(rules),
            Err(status) => revised(question, Aim::Minimal, Err(status)),
        }
    }
}

/// The status of a draft that is not unique.
fn status(verdict: Verdict) -> Status {
    match verdict {
        Verdict::NoSolution => Status::NoSolution,
        _ => Status::Multiple,
    }
}

impl Answering for Minimize {
    type Findings = Revised;

    fn answer<'a>(&self, question: Question<'a>, context: &mut Context) -> Answer<'a, Revised> {
        Refusal::of_marks(question, "minimize")?;
        Refusal::of_symmetry(question, self.symmetry)?;
        if self.rules && !question.puzzle().rules().is_empty() {
            return Ok(self.minimize_with_rules(question, context));
        }
        Ok(self.minimize_each(&[question], context.settings.solver.start(), context).remove(0))
    }

    fn is_quick(&self, puzzle: &Puzzle, settings: &Settings) -> bool {
        puzzle.marks().is_none() && settings.solver.can_batch(puzzle)
    }

    fn answer_batch<'a>(
        &self,
        questions: &[Question<'a>],
        context: &mut Context,
        mut each: impl FnMut(Answer<'a, Revised>),
    ) {
        // The deadline is for one puzzle, and those of a batch are far too quick to meet it.
        for report in self.minimize_each(questions, Solver::new().start(), context) {
            each(Ok(report));
        }
    }
}
