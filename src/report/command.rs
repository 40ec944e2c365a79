//! What all commands, and all reports, have in common.

use std::ops::ControlFlow;

use serde::Serialize;

use super::{Question, Refusal, Status};
use crate::puzzle::Puzzle;
use crate::solve::{Run, Solver, Stats};
use crate::write::json;

/// What a command found. Its `Serialize` form is the JSON that the program prints.
pub trait Report: Serialize {
    /// How the work ended.
    fn status(&self) -> Status;

    /// Appends its JSON and a line break, exactly as the program writes them.
    fn write_json(&self, out: &mut Vec<u8>) {
        json::write_line(out, self);
    }

    /// Its JSON, without the line break.
    fn to_json(&self) -> String {
        let mut line = Vec::new();
        self.write_json(&mut line);
        line.pop();
        String::from_utf8(line).expect("JSON is UTF-8")
    }
}

/// A command that answers puzzles. Only this crate can implement it.
pub trait Command: Sync {
    /// What it finds out about one puzzle, which the report borrows.
    type Report<'a>: Report;

    /// Answers one puzzle: a `&Puzzle`, or a `&Record` that was read.
    fn report<'a>(&self, question: impl Into<Question<'a>>) -> Result<Self::Report<'a>, Refusal> {
        self.answer(question.into(), &mut Costs::default())
    }

    /// Answers one puzzle, and adds the work to `costs`.
    #[doc(hidden)]
    fn answer<'a>(
        &self,
        question: Question<'a>,
        costs: &mut Costs,
    ) -> Result<Self::Report<'a>, Refusal>;

    /// Hands `each` every report on one puzzle, until it breaks. Most commands make just one.
    #[doc(hidden)]
    fn answer_in_parts<'a>(
        &self,
        question: Question<'a>,
        costs: &mut Costs,
        mut each: impl FnMut(Self::Report<'a>) -> ControlFlow<()>,
    ) -> Result<(), Refusal> {
        _ = each(self.answer(question, costs)?);
        Ok(())
    }

    /// Whether one puzzle may get more reports than memory can hold.
    #[doc(hidden)]
    fn is_endless(&self) -> bool {
        false
    }

    /// Whether `puzzle` is sure to be answered quickly. A collection hands out such puzzles in
    /// batches, and all others one at a time, so that the slow ones spread over the threads.
    #[doc(hidden)]
    fn is_quick(&self, _puzzle: &Puzzle) -> bool {
        false
    }

    /// Answers a batch of quick puzzles, in order.
    #[doc(hidden)]
    fn answer_batch<'a>(
        &self,
        questions: &[Question<'a>],
        costs: &mut Costs,
        mut each: impl FnMut(Result<Self::Report<'a>, Refusal>),
    ) {
        for &question in questions {
            each(self.answer(question, costs));
        }
    }
}

/// The searching that answers took. No other crate can name it, and that seals [`Command`].
#[derive(Clone, Debug, Default)]
pub struct Costs(pub(crate) Stats);

impl Costs {
    pub(crate) fn add(&mut self, run: Run) {
        self.0 += run.finish();
    }
}

/// Starts the work on a puzzle, or refuses it if the engine that was asked for cannot take it.
pub(super) fn start(solver: &Solver, question: Question) -> Result<Run, Refusal> {
    let (engine, shape) = (solver.requested(), question.puzzle.shape());
    if !engine.accepts(shape) {
        let size = shape.size();
        let cause = format!("the engine {engine} cannot search a {size}x{size} grid");
        return Err(Refusal::new(question, cause));
    }
    if !engine.can_search(question.puzzle) {
        if engine.needs_grid() {
            question.refuse_rules(&format!("the engine {engine}"))?;
        }
        let cause = format!(
            "the engine {engine} searches exact covers alone, which this puzzle's rules are not: \
             use the engine propagation, or auto"
        );
        return Err(Refusal::new(question, cause));
    }
    Ok(solver.start())
}

pub(crate) fn puzzles<'a>(questions: &[Question<'a>]) -> Vec<&'a Puzzle> {
    questions.iter().map(Question::puzzle).collect()
}
