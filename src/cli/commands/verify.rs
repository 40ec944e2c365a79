//! `xsolve verify`.

use std::collections::VecDeque;
use std::ffi::OsString;
use std::io;
use std::sync::Arc;

use anyhow::Result;
use clap::ValueHint;

use crate::batch::Source;
use crate::cli::format::Format;
use crate::cli::input::Input;
use crate::cli::message;
use crate::cli::options::{RunOptions, TimeoutOption};
use crate::cli::status::Exit;
use crate::cli::stream::{Meter, RecordCount, Reply, Stream};
use crate::proof::{self, Fault, Proof};
use crate::read::proof::{ProofReader, ProofText};
use crate::report::Status;
use crate::shard::Shard;
use crate::solve::Solver;
use crate::write::explanation::fault;

const FORMATS: &[Format] = &[Format::Line, Format::Json];

#[derive(clap::Args)]
#[command(mut_arg("format", Format::only(FORMATS)))]
pub(crate) struct Args {
    /// What `explain --format json` wrote, or - for standard input [default: -]
    #[arg(value_name = "FILE", value_hint = ValueHint::FilePath)]
    files: Vec<OsString>,

    #[command(flatten)]
    timeout: TimeoutOption,

    #[command(flatten)]
    run: RunOptions,
}

pub(super) fn run(Args { files, timeout, run }: Args) -> Result<Exit> {
    let inputs = Input::list(&files);
    let stream = Stream::open(&run, FORMATS, &inputs)?;
    let meter = stream.meter.clone();
    let feed = Feed { waiting: inputs.into(), open: None, shard: run.shard(), meter, index: 0 };
    let solver = timeout.solver();
    let work = move |task, reply: &mut Reply| match task {
        Ok(Task { source, index, text }) => {
            reply.begin(Arc::clone(&source), RecordCount::Many);
            match text.parse() {
                Ok(proof) => answer(&solver, &proof, (&source, index, text.line()), reply),
                Err(error) => reply.bad_record(index, &error),
            }
        }
        Err::<_, String>(fault) => reply.fault(&fault),
    };
    stream.run(feed, work, || Ok(Vec::new()))
}

fn answer(
    solver: &Solver,
    proof: &Proof,
    (source, index, line): (&str, u64, u64),
    reply: &mut Reply,
) {
    let mut run = solver.start();
    let outcome = proof::first_fault(proof, &mut run);
    reply.account(run);
    let (status, fault) = match outcome {
        Ok(None) => (Status::Valid, None),
        Ok(Some(fault)) => (Status::Wrong, Some(fault)),
        Err(_) => (Status::Timeout, None),
    };
    let reason = fault.map(|found| fault::describe(found, proof));
    let trusted = taken_on_trust(proof);
    if reply.is_json() {
        let (shape, symbols) = (proof.puzzle.shape(), &proof.symbols);
        let step =
            if let Some(Fault::Step(position, _)) = fault { Some(position + 1) } else { None };
        reply.object(index, line, status, |object| {
            object
                .optional("name", proof.name.as_deref())
                .field("box", [shape.box_rows(), shape.box_columns()])
                .optional("symbols", symbols.list())
                .field("puzzle", symbols.line(proof.puzzle.givens()))
                .optional("candidates", proof.puzzle.marks().map(crate::write::json::Json))
                .field("relies_on_marks", trusted.is_some())
                .optional("step", step)
                .optional("reason", reason);
        });
    } else {
        reply.line(reason.as_deref().unwrap_or(status.words()));
    }
    if let (Ok(None), Some(trusted)) = (outcome, trusted) {
        reply.tell(&message::note(format_args!(
            "{source}: line {line}: the proof relies on a player's {trusted}, which were not checked"
        )));
    }
    reply.conclude(status);
}

/// What the first step starts from, beyond the givens.
fn taken_on_trust(Proof { puzzle, start, .. }: &Proof) -> Option<&'static str> {
    match (start.givens() != puzzle.givens(), start.marks().is_some()) {
        (true, true) => Some("digits and pencil marks"),
        (true, false) => Some("digits"),
        (false, true) => Some("pencil marks"),
        (false, false) => None,
    }
}

struct Task {
    source: Arc<str>,
    index: u64,
    text: ProofText,
}

/// Cuts the inputs into proofs. An input that cannot be read to its end yields the reason.
struct Feed {
    waiting: VecDeque<Input>,
    /// The reader of the first that is waiting, and its name.
    open: Option<(ProofReader, Arc<str>)>,
    shard: Shard,
    meter: Meter,
    /// How many proofs have been read, in any share.
    index: u64,
}

impl Feed {
    /// The next task of `input`, or `None` at its end.
    fn cut(&mut self, input: &Input) -> io::Result<Option<Task>> {
        let (reader, source) = match &mut self.open {
            Some(open) => open,
            none => {
                if input.is_terminal() {
                    message::print(&message::plain("Paste a proof. Press Ctrl-D to finish."));
                }
                let reader = ProofReader::open(self.meter.watch(input.open()?))?;
                none.insert((reader, input.name().into()))
            }
        };
        while let Some(text) = reader.next_text()? {
            self.index += 1;
            if self.shard.holds(self.index) {
                return Ok(Some(Task { source: Arc::clone(source), index: self.index, text }));
            }
        }
        Ok(None)
    }
}

impl Source for Feed {
    type Task = Result<Task, String>;

    fn next_task(&mut self) -> Option<Self::Task> {
        loop {
            let input = self.waiting.pop_front()?;
            match self.cut(&input) {
                Ok(Some(task)) => {
                    self.waiting.push_front(input);
                    return Some(Ok(task));
                }
                Ok(None) => self.open = None,
                Err(error) => {
                    self.open = None;
                    return Some(Err(input.fault(&error)));
                }
            }
        }
    }

    fn is_drained(&self) -> bool {
        self.open.as_ref().is_none_or(|(reader, _)| reader.is_drained())
    }
}
