//! What the commands that search for solutions share.

use crate::cli::message;
use crate::cli::stream::{Question, Reply};
use crate::grid::Puzzle;
use crate::read::Record;
use crate::solve::{Run, Solver};

/// The nodes that a search may spend on something that nobody asked for.
pub(super) const GLANCE_NODES: u64 = 20_000;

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
    let Some(cause) = plain_cause(&question.record) else { return false };
    reply.tell(&message::note(format_args!("{}: {cause}", reply.place(question))));
    true
}

fn plain_cause(Record { puzzle, symbols, box_guessed, .. }: &Record) -> Option<String> {
    let clash = puzzle.clash().map(|clash| {
        let ([first, second], digit) = (clash.cells, symbols.name(clash.digit));
        format!("{first} and {second} are both {digit} in {}", clash.house)
    });
    let turned = puzzle.shape().turned();
    let works_turned = *box_guessed && turned != puzzle.shape() && {
        let first = Solver::new()
            .start()
            .with_nodes(GLANCE_NODES, |run| run.first(&puzzle.with_shape(turned)));
        matches!(first, Ok(Some(_)))
    };
    let remedy = works_turned
        .then(|| format!("it has a solution with its boxes turned: try --box {turned}"));
    clash.into_iter().chain(remedy).reduce(|clash, remedy| format!("{clash}, but {remedy}"))
}
