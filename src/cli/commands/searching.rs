//! What the commands that search for solutions share.

use crate::cli::stream::{Question, Reply};
use crate::grid::Puzzle;
use crate::solve::{Run, Solver};

/// Starts the work on a puzzle, or refuses it if the engine asked for cannot take it.
pub(super) fn start(solver: &Solver, question: &Question, reply: &mut Reply) -> Option<Run> {
    let (engine, shape) = (solver.requested(), question.record.puzzle.shape());
    if !engine.accepts(shape) {
        let size = shape.size();
        reply.refuse(
            question,
            format_args!("the engine {engine} cannot search a {size}x{size} grid"),
        );
        return None;
    }
    Some(solver.start())
}

pub(super) fn puzzles(questions: &[Question]) -> Vec<&Puzzle> {
    questions.iter().map(|question| &question.record.puzzle).collect()
}

/// Says why a puzzle has no solution where a glance shows it, and returns whether it did.
pub(super) fn note_plain_cause(question: &Question, reply: &mut Reply) -> bool {
    reply.note_plain_cause(question)
}
