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
use crate::proof::Proof;
use crate::read::proof::{ProofReader, ProofText};
use crate::report::{Costs, Report, Status, Verify};
use crate::shard::Shard;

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
    let verify = Verify::new().solver(timeout.solver());
    let work = move |task, reply: &mut Reply| match task {
        Ok(Task { source, index, text }) => {
            reply.begin(Arc::clone(&source), RecordCount::Many);
            match text.parse() {
                Ok(proof) => answer(&verify, &proof, index, &source, reply),
                Err(error) => reply.bad_record(index, &error),
            }
        }
        Err::<_, String>(fault) => reply.fault(&fault),
    };
    stream.run(feed, work, || Ok(Vec::new()))
}

fn answer(verify: &Verify, proof: &Proof, index: u64, source: &str, reply: &mut Reply) {
    let mut costs = Costs::default();
    let report = verify.answer(proof, index, Some(source), &mut costs);
    if reply.is_json() {
        report.write_json(reply.out());
    } else {
        reply.line(report.reason().unwrap_or_else(|| report.status().to_string()));
    }
    if let (Status::Valid, Some(trusted)) = (report.status(), proof.taken_on_trust()) {
        let line = proof.line.unwrap_or_default();
        reply.tell(&message::note(format_args!(
            "{source}: line {line}: the proof relies on a player's {trusted}, which were not checked"
        )));
    }
    reply.add_costs(costs);
    reply.conclude(report.status());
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
