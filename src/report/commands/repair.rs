//! `repair`: the fewest changes that leave a draft with one solution.

use serde::Deserialize;

use super::revision::{Aim, Revised, revised};
use crate::report::{Answer, Answering, Context, Question, Refusal, Status, values};
use crate::setter::{self, Symmetry};

/// Removes the fewest clues that leave a draft with a solution, then adds the fewest that leave it
/// with only one. A draft that has pencil marks is refused.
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
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Repair {
    /// The symmetry of the pattern of clues [default: whatever the draft has]
    #[cfg_attr(feature = "cli", arg(long, value_name = "S"))]
    #[cfg_attr(feature = "cli", arg(value_parser = values::symmetry_choice()))]
    #[serde(deserialize_with = "values::symmetry")]
    pub symmetry: Option<Symmetry>,
}

impl Answering for Repair {
    type Findings = Revised;

    fn answer<'a>(&self, question: Question<'a>, context: &mut Context) -> Answer<'a, Revised> {
        Refusal::of_marks(question, "repair")?;
        Refusal::of_symmetry(question, self.symmetry)?;
        let symmetries = match self.symmetry {
            Some(asked) => vec![asked],
            None => Symmetry::all_of(question.puzzle().givens()),
        };
        let made = match context.search(|run| setter::repair(run, question.puzzle(), &symmetries)) {
            Ok(Some(revision)) => Ok(revision),
            Ok(None) => Err(Status::NoSolution),
            Err(_) => Err(Status::Timeout),
        };
        Ok(revised(question, Aim::FewestChanges, made))
    }
}
