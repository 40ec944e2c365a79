//! Puts the library's runner between a command's inputs and its output. A [`View`] prints each
//! report through a [`Reply`], and the [`Printer`] writes the answers in order.

mod printer;
mod progress;
mod reply;
mod table;
mod view;

use std::io::{self, Read};
use std::sync::Once;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::{Duration, Instant};
use std::{process, thread};

use anyhow::{Result, anyhow};

use printer::Printer;
pub(crate) use progress::{Headway, Meter};
pub(crate) use reply::Reply;
use reply::ReplyStyle;
pub(crate) use view::View;

use super::format::Format;
use super::input::Input;
use super::options::Invocation;
use super::output::Output;
use super::status::Exit;
use super::{interrupt, message};
use crate::puzzle::record::Record;
use crate::read::{Hints, KeptFields, Reader};
use crate::report::batch::{self, Feed, Opened, Queue, Records, Task, TaskContent};
use crate::report::line_answer::LineAnswer;
use crate::report::{ReadOptions, Settings, Work};

/// How often the output is flushed, and the progress bar drawn.
const TICK: Duration = Duration::from_millis(50);

/// Without a clock the output is flushed after each task, since the next may be slow to come or to
/// answer. A clock takes over if single records come too fast for that: this many more than one in
/// each interval.
const FREE_FLUSHES: u32 = 100;
const FLUSH_INTERVAL: Duration = Duration::from_micros(500);

/// Each input of a command, which is opened when its turn comes.
pub(crate) type Inputs<'a, R> = Box<dyn ExactSizeIterator<Item = Opened<'a, R>> + Send + 'a>;

/// Prints the report of `command` on every puzzle of the inputs.
pub(crate) fn print_reports<W: Work<Record = Record>>(
    invocation: &Invocation,
    command: &W,
    view: &impl View<W::Found>,
) -> Result<Exit> {
    let (stream, puzzles) = open_puzzles(invocation, W::KEPT)?;
    stream.print(puzzles, command, view)
}

fn open_puzzles<'a>(
    invocation: &'a Invocation,
    needed: KeptFields,
) -> Result<(Stream<'a>, Inputs<'a, Record>)> {
    let hints = invocation.options::<ReadOptions>()?.hints().map_err(|cause| anyhow!(cause))?;
    let is_table = invocation.format()? == Some(Format::Csv);
    let hints =
        Hints { kept: if is_table { needed.max(KeptFields::Yes) } else { needed }, ..hints };
    let inputs = invocation.inputs("inputs");
    let stream = Stream::open(invocation, &inputs)?;
    let puzzles = stream.readers(inputs, "puzzle", move |bytes, input| {
        Ok(Reader::new(bytes, Hints { interactive: input.is_terminal(), ..hints.clone() }))
    });
    Ok((stream, puzzles))
}

/// The output side of a command.
pub(crate) struct Stream<'a> {
    settings: &'a Settings,
    style: ReplyStyle,
    printer: Printer,
    /// How far the input has been taken, for the progress bar.
    pub meter: Meter,
    /// Whether the printer must be ticked even while a single thread works.
    pub needs_clock: bool,
}

impl<'a> Stream<'a> {
    pub fn open(invocation: &'a Invocation, inputs: &[Input]) -> Result<Self> {
        Self::open_sparing(invocation, inputs, &invocation.inputs_of_flags())
    }

    /// `others` are the files that the command reads besides the records of `inputs`.
    pub fn open_sparing(
        invocation: &'a Invocation,
        inputs: &[Input],
        others: &[Input],
    ) -> Result<Self> {
        let Invocation { run, settings, .. } = invocation;
        run.set_colours();
        let format = invocation.format()?;
        let all_inputs = [inputs, others].concat();
        let output = Output::open(run.output.as_deref(), &all_inputs)?;
        if output.replaces_file() {
            // The file would not be written, so the other inputs' work would be lost.
            for input in inputs {
                input.probe().map_err(|error| anyhow!(input.fault(&error)))?;
            }
        }
        let meter = Meter::new(run.quiet, inputs);
        let style = ReplyStyle::new(invocation, format, &output);
        let printer = Printer::new(output, invocation, &meter);
        Ok(Self { settings, style, printer, needs_clock: meter.is_seen(), meter })
    }

    pub fn output(&mut self) -> &mut Output {
        &mut self.printer.output
    }

    /// Gives each input to `reader` when its turn comes. At a terminal, it asks for a `record`.
    pub fn readers<R, T: Records<R> + 'a>(
        &self,
        inputs: Vec<Input>,
        record: &'static str,
        reader: impl Fn(Box<dyn Read + Send>, &Input) -> io::Result<T> + Send + 'a,
    ) -> Inputs<'a, R> {
        let meter = self.meter.clone();
        Box::new(inputs.into_iter().map(move |input| {
            if input.is_terminal() {
                let prompt = format!("Paste a {record}. Press Ctrl-D to finish.");
                message::print(&message::plain(prompt));
            }
            let records = input.open().and_then(|bytes| reader(meter.watch(bytes), &input));
            Opened::new(Some(input.name().into()), input.arrival(), records)
        }))
    }

    /// Has `view` print what `work` makes of each record of the inputs.
    pub fn print<W: Work, V: View<W::Found>>(
        mut self,
        inputs: Inputs<W::Record>,
        work: &W,
        view: &V,
    ) -> Result<Exit> {
        let settings = self.settings;
        self.style.draws = V::DRAWS;
        self.printer.output.write(&view.prologue())?;
        let is_quick = |record: &W::Record| work.batches(record, settings);
        let mut feed = Feed::new(inputs, settings, work.batch_size(), &is_quick);
        feed.takes_blocks =
            view.line_answer().is_some() && self.style.keeps_lines() && LineAnswer::suits(settings);
        if feed.takes_blocks {
            keep_freed_blocks();
        }
        let perform = |task, reply: &mut Reply| view::print_task(work, view, task, reply);
        self.run(feed, view.headway(), &perform, &|| view.epilogue())
    }

    /// Runs `perform` on every task of `feed`, then writes `epilogue` and the summary.
    pub fn run<R: Send>(
        self,
        feed: Feed<R>,
        headway: Option<Headway>,
        perform: &(dyn Fn(Task<R>, &mut Reply) + Sync),
        epilogue: &dyn Fn() -> Result<Vec<u8>>,
    ) -> Result<Exit> {
        let Self { settings, style, mut printer, needs_clock, .. } = self;
        printer.progress.headway = headway;
        let queue = Queue::new(printer);
        let (clock, start, flushes) = (Once::new(), Instant::now(), AtomicU32::new(0));
        thread::scope(|scope| {
            // Where no thread can be had, answers only come later.
            let start_clock = || {
                clock.call_once(|| {
                    _ = interrupt::watch();
                    _ = thread::Builder::new().spawn_scoped(scope, || tick_to_the_end(&queue));
                });
            };
            if needs_clock {
                start_clock();
            }
            batch::run(feed, settings, &queue, &start_clock, &|task, slot| {
                let is_batch = matches!(
                    task.content,
                    TaskContent::Good { is_batch: true, .. } | TaskContent::Lines { .. }
                );
                let mut reply = Reply::new(slot, &style, settings, &task);
                perform(task, &mut reply);
                if !clock.is_completed() {
                    // A failed write ends the run, which `finish` then reports.
                    _ = slot.send();
                    let singles = flushes.fetch_add(u32::from(!is_batch), Ordering::Relaxed);
                    if start.elapsed() < FLUSH_INTERVAL * singles.saturating_sub(FREE_FLUSHES) {
                        start_clock();
                    }
                }
            });
        });
        Ok(queue.finish()?.finish(&epilogue()?)?)
    }
}

/// glibc's allocator hands free memory back to the system until it has seen a large block freed.
/// Faulting in the buffers of each task anew would take a sixth of the time on easy puzzles.
fn keep_freed_blocks() {
    drop(std::hint::black_box(Vec::<u8>::with_capacity(1 << 20)));
}

/// Ticks the printer, so that the bar moves and no answer waits behind a slow puzzle.
fn tick_to_the_end(queue: &Queue<Printer>) {
    if let Err(error) = queue.supervise(TICK, Printer::tick) {
        // After a failed write, a worker may search or wait for input for ever.
        process::exit(Exit::of_failure(&error.into()).code().into());
    }
}
