//! How a command's reports are printed.

use std::ops::ControlFlow;
use std::sync::Arc;

use anyhow::Result;

use super::feed::{Content, Feed, Task};
use super::{Reply, Stream};
use crate::cli::format::Format;
use crate::cli::input::Input;
use crate::cli::options::{InputOptions, RunOptions};
use crate::cli::status::Exit;
use crate::read::Record;
use crate::report::{Command, Costs, Question, Report, Status};

/// How the reports of command `C` are printed. It is used by many threads at once.
pub(crate) trait View<C: Command>: Send + Sync + 'static {
    const FORMATS: &[Format] = Format::COMMON;

    /// Whether its answers can be drawn. If not, `grid` is the same as `line`.
    const DRAWS: bool = true;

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
pub(crate) fn print_reports<C: Command + Send + 'static, V: View<C>>(
    input: &InputOptions,
    options: &RunOptions,
    command: C,
    view: V,
) -> Result<Exit> {
    let hints = input.hints()?;
    let inputs = Input::list(&input.inputs);
    let mut stream = Stream::open(options, V::FORMATS, &inputs)?;
    stream.style.draws = V::DRAWS;
    stream.printer.begin(&view.prologue())?;

    let job = Arc::new((command, view));
    let (judge, worker) = (Arc::clone(&job), Arc::clone(&job));
    let is_quick = move |record: &Record| judge.0.is_quick(&record.puzzle);
    let feed = Feed::new(inputs, hints, options.shard(), stream.meter.clone(), is_quick);
    let work = move |task, reply: &mut Reply| perform(&worker.0, &worker.1, task, reply);
    stream.run(feed, work, || job.1.epilogue())
}

fn perform<C: Command>(command: &C, view: &impl View<C>, task: Task, reply: &mut Reply) {
    reply.begin(Arc::clone(&task.source), task.records);
    task.warnings.iter().for_each(|warning| reply.warn_of_input(warning));
    let (source, records, mut costs) = (Some(&*task.source), task.records, Costs::default());
    match &task.content {
        Content::Batch(batch) => {
            let questions: Vec<_> =
                batch.iter().map(|it| Question { source, records, ..it.into() }).collect();
            command.answer_batch(&questions, &mut costs, |answer| match answer {
                Ok(report) => {
                    let status = view.print(&report, reply);
                    reply.conclude(status);
                }
                Err(refusal) => reply.refusal(&refusal),
            });
        }
        Content::Single(single) => {
            let question = Question { source, records, ..(&**single).into() };
            let mut status = Status::Invalid;
            let answered = command.answer_in_parts(question, &mut costs, |report| {
                status = view.print(&report, reply);
                ControlFlow::Continue(())
            });
            match answered {
                Ok(()) => reply.conclude(status),
                Err(refusal) => reply.refusal(&refusal),
            }
        }
        Content::Bad { index, error } => reply.bad_record(*index, error),
        Content::Fault(fault) => reply.fault(fault),
    }
    reply.add_costs(costs);
}
