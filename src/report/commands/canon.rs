//! `canon`: the canonical form of a puzzle, and the first puzzle of each class.

use std::collections::HashSet;

use serde::{Deserialize, Serializer};

use super::convert::Converted;
use crate::puzzle::Puzzle;
use crate::puzzle::canon::{Canonical, Class};
use crate::report::{
    Answer, Answering, Context, Findings, Head, Question, Refusal, Report, Settings, Status,
};
use crate::write::json::GridText;

/// Finds the least equivalent of a puzzle. Pencil marks and grids over 9×9 are refused, and so are
/// rules, which the moves between equivalent puzzles would break.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Canon {}

impl Answering for Canon {
    type Findings = CanonicalForm;

    fn answer<'a>(&self, question: Question<'a>, _: &mut Context) -> Answer<'a, CanonicalForm> {
        if !question.puzzle().rules().ask_nothing() {
            Refusal::of_rules(question, "canon")?;
        }
        Refusal::of_marks(question, "canon")?;
        match Canonical::of(question.puzzle().givens()) {
            Ok(canonical) => {
                let form = Puzzle::from(canonical.form);
                Ok(Report::new(question, Status::Done, CanonicalForm { form }))
            }
            Err(error) => Err(Refusal::new(question, error)),
        }
    }

    fn is_quick(&self, puzzle: &Puzzle, _: &Settings) -> bool {
        puzzle.shape().is_plain() && Canonical::exists_for(puzzle.shape())
    }

    fn answer_batch<'a>(
        &self,
        questions: &[Question<'a>],
        context: &mut Context,
        each: impl FnMut(Answer<'a, CanonicalForm>),
    ) {
        // All the work comes first, since a caller that drops duplicates must wait for its turn.
        let answers: Vec<_> = questions.iter().map(|&it| self.answer(it, context)).collect();
        answers.into_iter().for_each(each);
    }
}

/// The canonical form of a puzzle. The status is `Done`.
pub type CanonReport<'a> = Report<'a, CanonicalForm>;

/// The findings of [`CanonReport`].
#[derive(Clone, Debug)]
pub struct CanonicalForm {
    form: Puzzle,
}

impl CanonReport<'_> {
    /// The least equivalent, read row by row with blanks lowest.
    pub fn result(&self) -> &Puzzle {
        &self.form
    }
}

impl Findings for CanonicalForm {
    fn serialize<S: Serializer>(report: &Report<Self>, serializer: S) -> Result<S::Ok, S::Error> {
        let form = GridText(report.form.givens(), report.question().symbols());
        Head::of(report.question(), Status::Done)
            .serialize_with(serializer, |fields| _ = fields.field("result", form))
    }
}

/// Tells the first puzzle of each class from its equivalents. The memory grows with the classes.
///
/// ```
/// use xsolve::Puzzle;
/// use xsolve::report::{Canon, Command, Dedupe, Status};
///
/// let mut dedupe = Dedupe::new();
/// for (text, status) in
///     [("1..2............", Status::Done), ("............4..3", Status::Duplicate)]
/// {
///     let puzzle: Puzzle = text.parse()?;
///     assert_eq!(dedupe.add(&Canon::new().report(&puzzle)?).status(), status);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Dedupe {
    seen: HashSet<Class>,
}

impl Dedupe {
    /// A filter that has seen no puzzle.
    pub fn new() -> Self {
        Self::default()
    }

    /// Remembers the class of a puzzle, and reports whether it is new.
    pub fn add<'a>(&mut self, canon: &'a CanonReport) -> DedupeReport<'a> {
        let is_first = self.seen.insert(Class::of(canon.form.givens()));
        let status = if is_first { Status::Done } else { Status::Duplicate };
        Report::new(canon.question(), status, Converted { settings: None, shuffled: None })
    }
}

/// A puzzle as it was written. The status is `Done` if it is the first of its class, and otherwise
/// `Duplicate`, which the program does not print.
pub type DedupeReport<'a> = Report<'a, Converted>;
