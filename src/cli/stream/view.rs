//! How a command's reports are printed.

use std::ops::ControlFlow;

use anyhow::Result;

use super::{Headway, Reply, Stream};
use crate::cli::format::Format;
use crate::cli::input::Input;
use crate::cli::options::{InputOptions, RunOptions};
use crate::cli::status::Exit;
use crate::puzzle::record::Record;
use crate::read::{Hints, Reader};
use crate::report::batch::{Feed, Task};
use crate::report::{Command, Refusal, Report, Status, answer_task};

/// How the reports of command `C` are printed. It is used by many threads at once.
pub(crate) trait View<C: Command>: Sync {
    const FORMATS: &[Format] = Format::COMMON;

    /// Whether its answers can be drawn. If not, `grid` is the same as `line`.
    const DRAWS: bool = true;

    /// What the progress bar shows until the first puzzle has its answer.
    fn headway(&self) -> Option<Headway> {
        None
    }

    /// Refuses a report that the format cannot hold.
    #[inline]
    fn admit(&self, _report: &C::Report<'_>, _reply: &Reply) -> Result<(), Refusal> {
        Ok(())
    }

    /// Writes `report` in any format but JSON.
    fn text(&self, report: &C::Report<'_>, reply: &mut Reply);

    /// Says what there is to say about `report` on standard error, in any format.
    fn notes(&self, _report: &C::Report<'_>, _reply: &mut Reply) {}

    /// Prints `report`, and returns the status under which its record is counted.
    #[inline]
    fn print(&self, report: &C::Report<'_>, reply: &mut Reply) -> Status {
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

/// Prints the report of `command` on every puzzle of the inputs.
pub(crate) fn print_reports<C: Command, V: View<C>>(
    input: &InputOptions,
    options: &RunOptions,
    command: C,
    view: V,
) -> Result<Exit> {
    let hints = input.hints()?;
    let inputs = Input::list(&input.inputs);
    let mut stream = Stream::open(options, V::FORMATS, &inputs)?;
    stream.style.draws = V::DRAWS;
    stream.show(view.headway());
    stream.printer.begin(&view.prologue())?;

    let readers = stream.readers(inputs, "puzzle", move |bytes, input| {
        Ok(Reader::new(bytes, Hints { interactive: input.is_terminal(), ..hints.clone() }))
    });
    let is_quick = |record: &Record| command.is_quick(record.puzzle());
    let feed = Feed::new(readers, options.shard(), is_quick);
    stream.run(feed, |task, reply| perform(&command, &view, task, reply), || view.epilogue())
}

fn perform<C: Command>(command: &C, view: &impl View<C>, task: Task<Record>, reply: &mut Reply) {
    reply.begin(&task);
    let summary = answer_task(command, task, |answer| {
        let admitted = match &answer {
            Ok(report) => view.admit(report, reply).map(|()| report),
            Err(refusal) => Err(refusal.clone()),
        };
        let status = match admitted {
            Ok(report) => view.print(report, reply),
            Err(refusal) => reply.print_refusal(&refusal),
        };
        if command.is_endless() {
            reply.send_if_due()?;
        }
        ControlFlow::Continue(status)
    });
    match summary {
        Ok(summary) => reply.add_summary(summary),
        Err(error) => reply.fault(&error),
    }
}
