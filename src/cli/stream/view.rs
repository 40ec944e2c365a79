//! How a command's reports are printed.

use std::ops::ControlFlow;

use anyhow::Result;

use super::progress::Headway;
use super::reply::Reply;
use crate::report::batch::{Task, TaskContent};
use crate::report::line_answer::{AnsweredLines, LineAnswer};
use crate::report::{Findings, Refusal, Report, Status, Work};

/// How reports with the findings `T` are printed. Many threads use a view at once.
pub(crate) trait View<T: Findings>: Sync {
    /// Whether the answers can be drawn. If not, `grid` is the same as `line`.
    const DRAWS: bool = true;

    /// What the progress bar shows until the first puzzle has its answer.
    fn headway(&self) -> Option<Headway> {
        None
    }

    /// What the view prints for a plain line, if that needs no report.
    fn line_answer(&self) -> Option<LineAnswer> {
        None
    }

    /// Refuses a report that the format cannot hold.
    #[inline]
    fn admit(&self, _report: &Report<T>, _reply: &Reply) -> Result<(), Refusal> {
        Ok(())
    }

    /// Writes `report` in any format but JSON. The default is its status.
    #[inline]
    fn text(&self, report: &Report<T>, reply: &mut Reply) {
        reply.status(report.question(), report.status());
    }

    /// Says what there is to say about `report` on standard error, in any format.
    #[inline]
    fn notes(&self, report: &Report<T>, reply: &mut Reply) {
        reply.note_plain_cause(report.question(), report.status());
    }

    /// Prints `report`, and returns the status under which its record is counted.
    #[inline]
    fn print(&self, report: &mut Report<T>, reply: &mut Reply) -> Status {
        if reply.is_json() {
            report.write_json(reply.out());
        } else {
            self.text(report, reply);
        }
        self.notes(report, reply);
        report.status()
    }

    /// What comes before the first answer.
    fn prologue(&self) -> Vec<u8> {
        Vec::new()
    }

    /// What follows the last answer.
    fn epilogue(&self) -> Result<Vec<u8>> {
        Ok(Vec::new())
    }
}

pub(super) fn print_task<W: Work>(
    work: &W,
    view: &impl View<W::Found>,
    task: Task<W::Record>,
    reply: &mut Reply,
) {
    let (TaskContent::Lines { index, block }, Some(answer)) = (&task.content, view.line_answer())
    else {
        return print_reports(work, view, task, reply);
    };
    let AnsweredLines { text, unsolvable, summary } = answer.answer(&block.lines, reply.settings);
    reply.add_summary(summary);
    if unsolvable.is_empty() {
        *reply.out() = text;
        return;
    }
    let mut done = 0;
    for (position, place) in unsolvable {
        reply.out().extend_from_slice(&text[done..place]);
        done = place;
        let records = vec![block.numbered(*index, position)];
        let content = TaskContent::Good { records, is_batch: true };
        let single = Task { source: task.source.clone(), records: task.records, content };
        print_reports(work, view, single, reply);
    }
    reply.out().extend_from_slice(&text[done..]);
}

fn print_reports<W: Work>(
    work: &W,
    view: &impl View<W::Found>,
    task: Task<W::Record>,
    reply: &mut Reply,
) {
    let summary = work.answer_task(task, reply.settings, |mut answer| {
        let start = reply.out().len();
        if let Ok(report) = &answer
            && let Err(refusal) = view.admit(report, reply)
        {
            answer = Err(refusal);
        }
        let status = match &mut answer {
            Ok(report) => view.print(report, reply),
            Err(refusal) => reply.refusal(refusal),
        };
        reply.tabulate(start, &answer);
        if work.sends_parts() {
            reply.send_if_due()?;
        }
        ControlFlow::Continue(status)
    });
    match summary {
        Ok(summary) => reply.add_summary(summary),
        Err(error) => reply.fault(&error),
    }
}
