//! Runs a command over its inputs. The library's [`Feed`] reads the records, a [`View`] prints each
//! report through a [`Reply`], and the [`Printer`] writes the answers in order.

mod printer;
mod progress;
mod read_back;
mod reply;
mod view;

use std::io::{self, Read};
use std::num::NonZero;
use std::{process, thread};

use anyhow::{Result, anyhow};

use printer::Printer;
pub(crate) use progress::{Headway, Meter, ProgressDisplay};
pub(crate) use reply::Reply;
use reply::ReplyStyle;
pub(crate) use view::{View, print_reports};

use super::format::Format;
use super::input::Input;
use super::message;
use super::options::RunOptions;
use super::output::Output;
use super::status::Exit;
use crate::read::proof::{ProofReader, ProofText};
use crate::report::batch::{self, Feed, Opened, OutputSlot, Source, TaskContent};

/// Has `answer` print what it makes of each proof of the inputs, given that proof's index.
pub(crate) fn print_proofs(
    inputs: Vec<Input>,
    options: &RunOptions,
    formats: &[Format],
    answer: impl Fn(u64, ProofText, &mut Reply) + Sync,
) -> Result<Exit> {
    let stream = Stream::open(options, formats, &inputs)?;
    let readers = stream.readers(inputs, "proof", |bytes, _| ProofReader::open(bytes));
    let feed = Feed::new(readers, options.shard(), |_: &ProofText| false);
    let work = |task: batch::Task<ProofText>, reply: &mut Reply| {
        reply.begin(&task);
        match task.content {
            TaskContent::Batch(proofs) => {
                proofs.into_iter().for_each(|proof| answer(proof.index, proof.record, reply));
            }
            TaskContent::Single(proof) => answer(proof.index, proof.record, reply),
            TaskContent::Bad { index, error } => reply.bad_record(index, &error),
            TaskContent::Fault(error) => reply.fault(&error),
        }
    };
    stream.run(feed, work, || Ok(Vec::new()))
}

/// The output side of a command, ready for tasks from any source.
pub(crate) struct Stream {
    style: ReplyStyle,
    printer: Printer,
    threads: NonZero<usize>,
    /// How far the source has come, for the progress bar.
    pub meter: Meter,
}

impl Stream {
    pub fn open(options: &RunOptions, formats: &[Format], inputs: &[Input]) -> Result<Self> {
        options.apply()?;
        let format = options.format(formats)?;
        let output = Output::open(options.output.as_deref(), inputs)?;
        if output.replaces_file() {
            // The file would not be written, so the other inputs' work would be lost.
            for input in inputs {
                input.probe().map_err(|error| anyhow!(input.fault(&error)))?;
            }
        }
        let meter = Meter::new(options.quiet, inputs);
        let style = ReplyStyle::new(format, &output, options.quiet);
        let printer = Printer::new(output, options, &meter);
        Ok(Self { style, printer, threads: options.threads(), meter })
    }

    /// Has the progress bar show `headway` until the first answer.
    pub fn show(&mut self, headway: Option<Headway>) {
        self.printer.progress.headway = headway;
    }

    /// Opens each input when its turn comes. At a terminal, it asks for a `record` first.
    fn readers<R, F>(
        &self,
        inputs: Vec<Input>,
        record: &'static str,
        reader: F,
    ) -> impl ExactSizeIterator<Item = Opened<R>> + Send + use<R, F>
    where
        F: Fn(Box<dyn Read + Send>, &Input) -> io::Result<R> + Send,
    {
        let meter = self.meter.clone();
        inputs.into_iter().map(move |input| {
            if input.is_terminal() {
                let prompt = format!("Paste a {record}. Press Ctrl-D to finish.");
                message::print(&message::plain(prompt));
            }
            let records = input.open().and_then(|bytes| reader(meter.watch(bytes), &input));
            Opened { name: Some(input.name().into()), arrival: input.arrival(), records }
        })
    }

    /// Runs `work` on every task of `source`, then writes `epilogue` and the summary.
    pub fn run<S: Source>(
        self,
        source: S,
        work: impl Fn(S::Task, &mut Reply) + Sync,
        epilogue: impl FnOnce() -> Result<Vec<u8>>,
    ) -> Result<Exit> {
        let Self { style, printer, threads, .. } = self;
        let work = |task, slot: &mut OutputSlot<Printer>| work(task, &mut Reply::new(slot, &style));
        let printer = thread::scope(|scope| {
            // After a failed write, a worker may search or wait for input for ever.
            batch::run(scope, threads, source, printer, &work).unwrap_or_else(|error| {
                process::exit(super::report_failure(&error.into()).code().into())
            })
        });
        Ok(printer.finish(&epilogue()?)?)
    }
}
