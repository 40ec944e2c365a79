//! `xsolve harden`, `repair` and `minimize`, which change a puzzle's clues.

use anyhow::{Result, ensure};

use crate::cli::message;
use crate::cli::options::Invocation;
use crate::cli::status::Exit;
use crate::cli::stream::{self, Headway, Reply, View};
use crate::report::link::OUTDATED_WORDING;
use crate::report::{Harden, Minimize, Question, Refusal, Repair, Revised, RevisionReport, Status};
use crate::setter::{GenerateError, is_on_scale};

pub(super) fn harden(invocation: &mut Invocation) -> Result<Exit> {
    let harden: Harden = invocation.options()?;
    let is_possible = harden.rating.as_ref().is_none_or(is_on_scale);
    ensure!(is_possible, "the request cannot be met: {}", GenerateError::Rating);
    let claim = |report: &RevisionReport| {
        report.rating().map_or("beyond the scale".to_owned(), |rating| format!("rated {rating}"))
    };
    let view = Changes { claim, unsolvable: None, headway: Some(Headway::BestSoFar) };
    stream::print_reports(invocation, &harden, &view)
}

pub(super) fn repair(invocation: &mut Invocation) -> Result<Exit> {
    let claim = |report: &RevisionReport| {
        if report.is_proved() {
            "proved to be the fewest changes".to_owned()
        } else {
            "the fewest changes found; there may be a way with fewer".to_owned()
        }
    };
    let unsolvable = Some("the rules have no solution, even with no givens");
    let view = Changes { claim, unsolvable, headway: None };
    stream::print_reports(invocation, &invocation.options::<Repair>()?, &view)
}

pub(super) fn minimize(invocation: &mut Invocation) -> Result<Exit> {
    let claim = |report: &RevisionReport| {
        if report.is_proved() {
            "no more can go".to_owned()
        } else {
            "some clues were kept because they took too long to test".to_owned()
        }
    };
    let view = Changes { claim, unsolvable: None, headway: Some(Headway::CluesTested) };
    stream::print_reports(invocation, &invocation.options::<Minimize>()?, &view)
}

/// Prints the new puzzle, and a note of what was changed.
struct Changes {
    /// The note ends with what this says of the result.
    claim: fn(&RevisionReport) -> String,
    /// Why there is no solution, if the givens cannot be to blame.
    unsolvable: Option<&'static str>,
    headway: Option<Headway>,
}

impl View<Revised> for Changes {
    fn headway(&self) -> Option<Headway> {
        self.headway
    }

    fn admit(&self, report: &RevisionReport, reply: &Reply) -> Result<(), Refusal> {
        let record = report.record_with_new_rules();
        let question = Question { record: &record, ..report.question() };
        if report.status() == Status::Done { reply.admit_puzzle(question) } else { Ok(()) }
    }

    fn text(&self, report: &RevisionReport, reply: &mut Reply) {
        let record = report.record_with_new_rules();
        let question = Question { record: &record, ..report.question() };
        let Some(result) = report.result() else { return reply.status(question, report.status()) };
        if report.status() == Status::Timeout {
            reply.status(question, Status::Timeout);
            return reply.remark(|| {
                Some(message::note(match report.rating() {
                    // A line would show the givens, and none of the new rules.
                    Some(rating) if !report.added_rules().is_empty() => {
                        format!("the nearest is rated {rating}, and --format json keeps it")
                    }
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
        if question.record().wording() != report.record_with_new_rules().wording() {
            reply.tell(&message::note(format_args!(
                "{}: {OUTDATED_WORDING}",
                reply.place(question)
            )));
        }
        match (report.status(), self.unsolvable) {
            (Status::NoSolution, Some(cause)) => {
                reply.tell(&message::note(format_args!("{}: {cause}", reply.place(question))));
            }
            (status, _) => _ = reply.note_plain_cause(question, status),
        }
    }
}
