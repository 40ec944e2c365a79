//! `explain`: a solution by logic, step by step.

use serde::{Serialize, Serializer};

use super::{Command, Costs, Head, Question, RecordCount, Refusal, Report, Status};
use crate::logic::explain::{Explainer, Explanation, Goal, GoalQuery, Outcome};
use crate::proof::Proof;
use crate::write::explanation::{html, json, text};
use crate::write::json::Fields;

/// Explains a puzzle, or goes on from the game that its record holds.
///
/// ```
/// use xsolve::Puzzle;
/// use xsolve::report::{Command, Explain};
///
/// let puzzle: Puzzle = "3.2..........1.3".parse()?;
/// let report = Explain::new().why("r1c2=4".parse()?).report(&puzzle)?;
/// assert!(report.text().ends_with("That is why r1c2 is 4.\n"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Explain {
    explainer: Explainer,
    why: Option<GoalQuery>,
}

impl Explain {
    /// Explains each puzzle to the end, with the default techniques.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes the techniques, the goal and the time limit of `explainer`.
    #[must_use]
    pub fn explainer(self, explainer: Explainer) -> Self {
        Self { explainer, ..self }
    }

    /// Gives only the steps that settle the cell or the candidate of `query`.
    #[must_use]
    pub fn about(self, query: GoalQuery) -> Self {
        Self { why: Some(query), ..self }
    }

    fn goal_for(&self, question: Question) -> Result<Option<Goal>, Refusal> {
        let Some(query) = &self.why else { return Ok(None) };
        match query.resolve(question.puzzle.shape(), question.symbols()) {
            Ok(goal) => Ok(Some(goal)),
            Err(cause) => Err(Refusal::new(question, format!("cannot explain {query}: {cause}"))),
        }
    }
}

impl Command for Explain {
    type Report<'a> = ExplainReport<'a>;

    fn answer<'a>(
        &self,
        question: Question<'a>,
        costs: &mut Costs,
    ) -> Result<ExplainReport<'a>, Refusal> {
        let goal = self.goal_for(question)?;
        let game = question.record.and_then(|record| record.player_state());
        let (explanation, run) = self.explainer.resume(question.puzzle, game, goal);
        costs.add(run);
        Ok(ExplainReport::new(question, explanation))
    }
}

/// The steps on a puzzle, told in its own symbols. Its JSON is a proof.
///
/// Its status is `Solved`, `Partial`, `Stuck`, `Multiple`, `NoSolution`, `Mistake` or `Timeout`.
#[derive(Clone, Debug)]
pub struct ExplainReport<'a> {
    question: Question<'a>,
    status: Status,
    explanation: Explanation,
}

impl<'a> ExplainReport<'a> {
    pub(super) fn new(question: Question<'a>, explanation: Explanation) -> Self {
        let status = match explanation.outcome {
            _ if !explanation.mistakes.is_empty() => Status::Mistake,
            Outcome::Solved => Status::Solved,
            Outcome::Partial => Status::Partial,
            Outcome::Stuck => Status::Stuck,
            Outcome::Multiple => Status::Multiple,
            Outcome::NoSolution => Status::NoSolution,
            Outcome::Stopped(_) => Status::Timeout,
        };
        Self { question, status, explanation }
    }

    /// What was asked.
    pub fn question(&self) -> Question<'a> {
        self.question
    }

    /// The steps and the player's mistakes, as data.
    pub fn explanation(&self) -> &Explanation {
        &self.explanation
    }

    /// All of it as plain text.
    pub fn text(&self) -> String {
        text::write(&self.explanation, self.title().as_deref(), self.question.symbols(), false)
    }

    /// The same text, with the colour codes of a terminal.
    pub fn coloured_text(&self) -> String {
        text::write(&self.explanation, self.title().as_deref(), self.question.symbols(), true)
    }

    /// The text of the step at `index`, from 0, with its picture and its chain if it needs them.
    pub fn step_text(&self, index: usize) -> Option<String> {
        text::step(&self.explanation, index, self.question.symbols())
    }

    /// A web page that steps through it, and needs no other file. The page shows implication
    /// matrices if the explainer [kept them](Explainer::matrix).
    pub fn html(&self) -> String {
        Self::html_of_all([self])
    }

    /// One web page for all of `reports`, with a menu of their puzzles.
    pub fn html_of_all<'r>(reports: impl IntoIterator<Item = &'r Self>) -> String
    where
        'a: 'r,
    {
        html::page(reports.into_iter().map(Self::html_block))
    }

    /// Its part of a page.
    pub(crate) fn html_block(&self) -> String {
        html::puzzle(&self.explanation, self.title().as_deref(), self.question.symbols())
    }

    /// What [`Verify`](super::Verify) checks, without the way through JSON.
    pub fn proof(&self) -> Proof {
        Proof {
            name: self.question.name().map(str::to_owned),
            symbols: self.question.symbols().clone(),
            ..Proof::from(&self.explanation)
        }
    }

    /// Serializes the proof, followed by the fields that `more` adds.
    pub(super) fn serialize_with<S: Serializer>(
        &self,
        serializer: S,
        more: impl FnOnce(&mut Fields<S>),
    ) -> Result<S::Ok, S::Error> {
        let (puzzle, mut head) = (self.question.puzzle, Head::of(self.question, self.status));
        let without_marks;
        if self.explanation.is_resumed() {
            // The player's marks take the place of the puzzle's own.
            without_marks = puzzle.with_givens(puzzle.givens().clone());
            head.puzzle = Some(&without_marks);
        }
        head.serialize_with(serializer, |fields| {
            json::add_fields(fields, &self.explanation, self.question.symbols());
            more(fields);
        })
    }

    pub(super) fn title(&self) -> Option<String> {
        let index = self.question.index;
        match (self.question.name(), self.question.records) {
            (Some(name), RecordCount::Many) => Some(format!("Puzzle {index}: {name}")),
            (None, RecordCount::Many) => Some(format!("Puzzle {index}")),
            (name, _) => name.map(str::to_owned),
        }
    }
}

impl Report for ExplainReport<'_> {
    fn status(&self) -> Status {
        self.status
    }
}

impl Serialize for ExplainReport<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.serialize_with(serializer, |_| {})
    }
}
