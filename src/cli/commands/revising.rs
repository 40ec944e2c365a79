//! What the commands that change a puzzle's givens share.

use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::cli::message;
use crate::cli::stream::{Reply, View};
use crate::report::{Command, Report, RevisionReport, Status};
use crate::setter::Symmetry;

pub(super) fn symmetry_parser() -> impl TypedValueParser<Value = Symmetry> {
    PossibleValuesParser::new(Symmetry::ALL.iter().map(|symmetry| symmetry.name())).map(|name| {
        Symmetry::ALL.iter().copied().find(|symmetry| symmetry.name() == name).unwrap_or_default()
    })
}

/// Prints the new puzzle, and a note of what was changed. The note ends with one of these.
pub(super) struct Changes {
    pub proved: &'static str,
    pub unproved: &'static str,
}

impl<C: for<'a> Command<Report<'a> = RevisionReport<'a>>> View<C> for Changes {
    fn text(&self, report: &RevisionReport, reply: &mut Reply) {
        let question = report.question();
        let Some(result) = report.result() else { return reply.status(question, report.status()) };
        reply.digits(question, result.givens());
        reply.remark(|| {
            let changes = report.changes();
            let claim = if report.is_proved() { self.proved } else { self.unproved };
            Some(message::note(format_args!("{changes} ({claim})")))
        });
    }

    fn notes(&self, report: &RevisionReport, reply: &mut Reply) {
        if report.status() == Status::NoSolution {
            reply.note_plain_cause(report.question());
        }
    }
}
