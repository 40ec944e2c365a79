//! What the commands that change a puzzle's givens share.

use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::cli::format::Format;
use crate::cli::message;
use crate::cli::stream::{Reply, RunningTotal, View};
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
    /// The note ends with this, or with `unproved`.
    pub proved: &'static str,
    pub unproved: &'static str,
    /// Why there is no solution, if the givens cannot be to blame.
    pub unsolvable: Option<&'static str>,
    pub running_total: Option<RunningTotal>,
}

impl<C: for<'a> Command<Report<'a> = RevisionReport<'a>>> View<C> for Changes {
    const FORMATS: &[Format] = FORMATS;

    fn running_total(&self) -> Option<RunningTotal> {
        self.running_total.clone()
    }

    fn admit(&self, report: &RevisionReport, reply: &Reply) -> Result<(), Refusal> {
        if report.status() == Status::Done { reply.admit_puzzle(report.question()) } else { Ok(()) }
    }

    fn text(&self, report: &RevisionReport, reply: &mut Reply) {
        let question = report.question();
        let Some(result) = report.result() else { return reply.status(question, report.status()) };
        if report.status() == Status::Timeout {
            reply.status(question, Status::Timeout);
            return reply
                .remark(|| Some(message::note("--format json keeps the best puzzle so far")));
        }
        reply.puzzle(question, result);
        reply.remark(|| {
            let changes = report.changes();
            let claim = if report.is_proved() { self.proved } else { self.unproved };
            Some(message::note(format_args!("{changes} ({claim})")))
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
