//! Runs a command over its records: [`feed`] reads them, a [`Job`] answers each through a
//! [`Reply`], and [`printer`] writes the answers in order.

mod feed;
mod printer;
mod progress;
mod reply;
mod view;

use std::sync::Arc;

use anyhow::{Result, anyhow};

use feed::{Content, Feed, Task};
use printer::Printer;
pub(crate) use progress::{Meter, Progress};
pub(crate) use reply::Reply;
use reply::Style;
pub(crate) use view::{View, print_reports};

pub(crate) use crate::report::RecordCount;

use super::format::Format;
use super::input::Input;
use super::options::{InputOptions, RunOptions};
use super::output::Output;
use super::status::Exit;
use crate::batch::{self, Source};
use crate::read::Record;

/// A record, with its place among all the records of all the inputs, from 1.
pub(crate) struct Question {
    pub index: u64,
    pub record: Record,
}

impl<'a> From<&'a Question> for crate::report::Question<'a> {
    fn from(question: &'a Question) -> Self {
        Self { index: question.index, ..Self::from(&question.record) }
    }
}

/// What a command does with each puzzle. It runs on many threads at once.
pub(crate) trait Job: Send + Sync + 'static {
    const FORMATS: &[Format] = Format::COMMON;

    /// Whether its answers can be drawn. If not, `grid` is the same as `line`.
    const DRAWS: bool = true;

    /// Writes the answer, and concludes with exactly one status.
    fn answer(&self, question: &Question, reply: &mut Reply);

    /// Whether `record` is sure to be answered quickly. Such records are handed out in batches,
    /// and all others one at a time, so that slow ones spread over the threads.
    fn is_quick(&self, _record: &Record) -> bool {
        false
    }

    /// Answers a batch of quick records, in order.
    fn answer_batch(&self, questions: &[Question], reply: &mut Reply) {
        questions.iter().for_each(|question| self.answer(question, reply));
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

/// Runs `job` on every puzzle of the inputs.
pub(crate) fn answer_each<J: Job>(
    input: &InputOptions,
    options: &RunOptions,
    job: J,
) -> Result<Exit> {
    let hints = input.hints()?;
    let inputs = Input::list(&input.inputs);
    let mut stream = Stream::open(options, J::FORMATS, &inputs)?;
    stream.style.draws = J::DRAWS;
    stream.printer.begin(&job.prologue())?;

    let job = Arc::new(job);
    let (judge, worker) = (Arc::clone(&job), Arc::clone(&job));
    let is_quick = move |record: &Record| record.puzzle.is_classic() && judge.is_quick(record);
    let feed = Feed::new(inputs, hints, options.shard(), stream.meter.clone(), is_quick);
    stream.run(feed, move |task, reply| perform(&*worker, task, reply), || job.epilogue())
}

fn perform(job: &impl Job, task: Task, reply: &mut Reply) {
    reply.begin(task.source, task.records);
    task.warnings.iter().for_each(|warning| reply.warn_of_input(warning));
    match task.content {
        Content::Batch(questions) => job.answer_batch(&questions, reply),
        Content::Single(question) => {
            match crate::report::Question::from(&*question).refuse_rules("this command") {
                Ok(()) => job.answer(&question, reply),
                Err(refusal) => reply.refuse(&question, refusal),
            }
        }
        Content::Bad { index, error } => reply.bad_record(index, &error),
        Content::Fault(fault) => reply.fault(&fault),
    }
}

/// The output side of a command, ready for tasks from any source.
pub(crate) struct Stream {
    style: Style,
    printer: Printer,
    /// How far the source has come, for the progress bar.
    pub meter: Meter,
}

impl Stream {
    pub fn open(options: &RunOptions, formats: &[Format], inputs: &[Input]) -> Result<Self> {
        options.apply()?;
        let format = options.format(formats)?;
        let output = Output::open(options.output.as_deref())?;
        if output.target().is_some() {
            // The file would not be written, so the other inputs' work would be lost.
            for input in inputs {
                input.probe().map_err(|error| anyhow!(input.fault(&error)))?;
            }
        }
        let meter = Meter::new(options.quiet, inputs);
        let style = Style::new(format, &output, options.quiet);
        Ok(Self { style, printer: Printer::new(output, options, inputs, &meter), meter })
    }

    /// Runs `work` on every task of `source`, then writes `epilogue` and the summary.
    pub fn run<S: Source>(
        self,
        source: S,
        work: impl Fn(S::Task, &mut Reply) + Send + Sync + 'static,
        epilogue: impl FnOnce() -> Result<Vec<u8>>,
    ) -> Result<Exit> {
        let Self { style, printer, .. } = self;
        let printer = batch::run(source, printer, move |task, turn| {
            work(task, &mut Reply::new(turn, &style))
        })?;
        Ok(printer.finish(&epilogue()?)?)
    }
}
