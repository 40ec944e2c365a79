//! What the commands that change a puzzle's givens share.

use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::cli::format::Format;
use crate::cli::message;
use crate::cli::stream::{Headway, Reply, View};
use crate::report::{Command, Refusal, Report, RevisionReport, Status};
use crate::setter::Symmetry;

/// The formats in which a new puzzle can be written.
pub(super) const FORMATS: &[Format] =
    &[Format::Line, Format::Numbers, Format::Grid, Format::Json, Format::Iss, Format::Fpuzzles];

pub(super) fn symmetry_parser() -> impl TypedValueParser<Value = Symmetry> {
    PossibleValuesParser::new(Symmetry::ALL.iter().map(|symmetry| symmetry.name())).map(|name| {
        Symmetry::ALL.iter().copied().find(|symmetry| symmetry.name() == name).unwrap_or_default()
    })
}

/// Prints the new puzzle, and a note of what was changed.
pub(super) struct Changes {
    /// The note ends with what this says of the result.
    pub claim: fn(&RevisionReport) -> String,
    /// Why there is no solution, if the givens cannot be to blame.
    pub unsolvable: Option<&'static str>,
    pub headway: Option<Headway>,
}

impl<C: for<'a> Command<Report<'a> = RevisionReport<'a>>> View<C> for Changes {
    const FORMATS: &[Format] = FORMATS;

    fn headway(&self) -> Option<Headway> {
        self.headway.clone()
    }

    fn admit(&self, report: &RevisionReport, reply: &Reply) -> Result<(), Refusal> {
        if report.status() == Status::Done { reply.admit_puzzle(report.question()) } else { Ok(()) }
    }

    fn text(&self, report: &RevisionReport, reply: &mut Reply) {
        let question = report.question();
        let Some(result) = report.result() else { return reply.status(question, report.status()) };
        if report.status() == Status::Timeout {
            reply.status(question, Status::Timeout);
            return reply.remark(|| {
                Some(message::note(match report.rating() {
                    Some(rating) => {
                        let line = question.symbols().line(result.givens());
                        format!("the nearest is rated {rating}: {line}")
                    }
                    None => "--format json keeps the best puzzle so far".to_owned(),
                }))
            });
        }
        reply.puzzle(question, result);
        reply.remark(|| {
            Some(message::note(format_args!("{} ({})", report.changes(), (self.claim)(report))))
        });
    }

    fn notes(&self, report: &RevisionReport, reply: &mut Reply) {
        let question = report.question();
        match (report.status(), self.unsolvable) {
            (Status::NoSolution, None) => _ = reply.note_plain_cause(question),
            (Status::NoSolution, Some(cause)) => {
                reply.tell(&message::note(format_args!("{}: {cause}", reply.place(question))));
            }
            _ => {}
        }
    }
}
