//! `canon`: the canonical form of a puzzle, and the first puzzle of each class.

use std::collections::HashSet;

use serde::{Serialize, Serializer};

use super::{Command, Costs, Head, Question, Refusal, Report, Status};
use crate::puzzle::Puzzle;
use crate::puzzle::canon::{Canonical, Class};
use crate::write::json::GridText;

/// Finds the least equivalent of a puzzle. It refuses pencil marks, grids over 9×9, and rules,
/// which the moves between equivalent puzzles would break.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Canon {}

impl Canon {
    /// The command, which has no options.
    pub fn new() -> Self {
        Self::default()
    }
}

impl Command for Canon {
    type Report<'a> = CanonReport<'a>;

    fn answer<'a>(
        &self,
        question: Question<'a>,
        _: &mut Costs,
    ) -> Result<CanonReport<'a>, Refusal> {
        question.refuse_rules("canon")?;
        question.refuse_marks("canon")?;
        match Canonical::of(question.puzzle.givens()) {
            Ok(canonical) => {
                Ok(CanonReport { question, form: question.puzzle.with_givens(canonical.form) })
            }
            Err(error) => Err(Refusal::new(question, error)),
        }
    }

    fn is_quick(&self, puzzle: &Puzzle) -> bool {
        Canonical::exists_for(puzzle.shape())
    }

    fn answer_batch<'a>(
        &self,
        questions: &[Question<'a>],
        costs: &mut Costs,
        each: impl FnMut(Result<CanonReport<'a>, Refusal>),
    ) {
        // All the work comes first, since a caller that drops duplicates must wait for its turn.
        let answers: Vec<_> = questions.iter().map(|&it| self.answer(it, costs)).collect();
        answers.into_iter().for_each(each);
    }
}

/// The canonical form of a puzzle. Its status is `Done`.
#[derive(Clone, Debug)]
pub struct CanonReport<'a> {
    question: Question<'a>,
    form: Puzzle,
}

impl<'a> CanonReport<'a> {
    /// What was asked.
    pub fn question(&self) -> Question<'a> {
        self.question
    }

    /// The least equivalent, read row by row with blanks lowest.
    pub fn result(&self) -> &Puzzle {
        &self.form
    }
}

impl Report for CanonReport<'_> {
    fn status(&self) -> Status {
        Status::Done
    }
}

impl Serialize for CanonReport<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let form = GridText(self.form.givens(), self.question.symbols());
        Head::of(self.question, Status::Done)
            .serialize_with(serializer, |fields| _ = fields.field("result", form))
    }
}

/// Tells the first puzzle of each class from its equivalents. Its memory grows with the classes.
///
/// ```
/// use xsolve::Puzzle;
/// use xsolve::report::{Canon, Command, Dedupe, Report, Status};
///
/// let mut dedupe = Dedupe::new();
/// for (text, status) in [("1..2............", Status::Done), ("............4..3",
/// Status::Duplicate)] {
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
    /// One that has seen no puzzle.
    pub fn new() -> Self {
        Self::default()
    }

    /// Remembers the class of a puzzle, and reports whether it is new.
    pub fn add<'a>(&mut self, canon: &CanonReport<'a>) -> DedupeReport<'a> {
        let is_first = self.seen.insert(Class::of(canon.form.givens()));
        DedupeReport { question: canon.question, is_first }
    }
}

/// A puzzle as it was written. Its status is `Done` if it is the first of its class, and otherwise
/// `Duplicate`, which the program does not print.
#[derive(Clone, Debug)]
pub struct DedupeReport<'a> {
    question: Question<'a>,
    is_first: bool,
}

impl<'a> DedupeReport<'a> {
    /// What was asked.
    pub fn question(&self) -> Question<'a> {
        self.question
    }
}

impl Report for DedupeReport<'_> {
    fn status(&self) -> Status {
        if self.is_first { Status::Done } else { Status::Duplicate }
    }
}

impl Serialize for DedupeReport<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Head::of(self.question, self.status()).serialize(serializer)
    }
}
