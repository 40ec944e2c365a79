//! What the commands that change a puzzle's givens share.

use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::cli::message;
use crate::cli::stream::{Question, Reply};
use crate::read::Record;
use crate::report::Status;
use crate::setter::{Revision, Symmetry, givens_beyond};
use crate::write::diagnosis;
use crate::write::json::Json;

pub(super) fn symmetry_parser() -> impl TypedValueParser<Value = Symmetry> {
    PossibleValuesParser::new(Symmetry::ALL.iter().map(|symmetry| symmetry.name())).map(|name| {
        Symmetry::ALL.iter().copied().find(|symmetry| symmetry.name() == name).unwrap_or_default()
    })
}

/// Refuses a puzzle that is more than its givens, and returns whether `work` can go on.
pub(super) fn admit(work: &str, question: &Question, reply: &mut Reply) -> bool {
    let has_marks = question.record.puzzle.marks().is_some();
    if has_marks {
        let cause =
            format_args!("{work} works on givens alone, but pencil marks are part of this puzzle");
        reply.refuse(question, cause);
    }
    !has_marks
}

/// How a command says whether its result is proved.
pub(super) struct Claim {
    pub field: &'static str,
    pub proved: &'static str,
    pub unproved: &'static str,
}

/// Writes the new puzzle, and what was changed.
pub(super) fn conclude(question: &Question, revision: &Revision, claim: &Claim, reply: &mut Reply) {
    let Record { puzzle, symbols, .. } = &question.record;
    let Revision { result, is_proved } = revision;
    let removed = givens_beyond(puzzle.givens(), result);
    let added = givens_beyond(result, puzzle.givens());
    if reply.is_json() {
        // The draft's rating would be taken for that of the result.
        let mut record = question.record.clone();
        if let Some(extras) = record.extras.as_mut().filter(|_| result != puzzle.givens()) {
            extras.rating = None;
        }
        reply.json(&Question { index: question.index, record }, Status::Done, |object| {
            object
                .field("result", symbols.line(result))
                .field("added", Json(&added[..]))
                .field("removed", Json(&removed[..]))
                .field(claim.field, is_proved);
        });
    } else {
        reply.grid(question, Status::Done, "result", result);
        reply.remark(|| {
            let claim = if *is_proved { claim.proved } else { claim.unproved };
            Some(message::note(format_args!(
                "{} ({claim})",
                diagnosis::changes(&removed, &added, symbols)
            )))
        });
    }
    reply.conclude(Status::Done);
}
