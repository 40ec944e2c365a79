//! `xsolve suggest`.

use anyhow::{Result, ensure};

use crate::cli::format::Format;
use crate::cli::message;
use crate::cli::options::Invocation;
use crate::cli::status::Exit;
use crate::cli::stream::{self, Reply, View};
use crate::report::{Question, Refusal, Status, Suggest, SuggestReport, Suggested};

pub(super) fn run(invocation: &mut Invocation) -> Result<Exit> {
    let suggest: Suggest = invocation.options()?;
    ensure!(
        suggest.finish || matches!(invocation.format()?, None | Some(Format::Json)),
        "without --finish, suggest prints a list or --format json"
    );
    stream::print_reports(invocation, &suggest, &Suggestions)
}

/// Prints a line for each clue, or the finished puzzle and a note of what it gained.
struct Suggestions;

impl View<Suggested> for Suggestions {
    fn admit(&self, report: &SuggestReport, reply: &Reply) -> Result<(), Refusal> {
        let Some(finished) = report.finished() else { return Ok(()) };
        let record = finished.record_with_new_rules();
        reply.admit_puzzle(Question { record: &record, ..report.question() })
    }

    fn text(&self, report: &SuggestReport, reply: &mut Reply) {
        if let Some(finished) = report.finished()
            && let Some(result) = finished.result().filter(|_| report.status() == Status::Done)
        {
            let record = finished.record_with_new_rules();
            reply.puzzle(Question { record: &record, ..report.question() }, result);
            let rating = finished.rating().map(|it| format!(" (rated {it})")).unwrap_or_default();
            reply.remark(|| Some(message::note(finished.changes() + &rating)));
        } else if report.status() != Status::Done {
            reply.status(report.question(), report.status());
        } else if report.suggestions().is_empty() {
            reply.block("no clue of these kinds was found to fit and to rule out a solution\n");
        } else {
            let lines = report.suggestions().iter().map(|it| format!("{it}\n"));
            reply.block(&String::from_iter(lines));
        }
    }

    fn notes(&self, report: &SuggestReport, reply: &mut Reply) {
        let question = report.question();
        if let Some((finished, shortfall)) = report.finished().zip(report.shortfall()) {
            let (place, changes) = (reply.place(question), finished.changes());
            reply.tell(&message::note(format_args!(
                "{place}: the nearest {shortfall}, and --format json keeps it: {changes}"
            )));
        }
        reply.note_plain_cause(question, report.status());
    }
}
