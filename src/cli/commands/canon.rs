//! `xsolve canon`.

use std::sync::Mutex;

use anyhow::{Result, ensure};

use crate::cli::format::Format;
use crate::cli::options::{InputOptions, RunOptions};
use crate::cli::status::Exit;
use crate::cli::stream::{self, Reply, View};
use crate::report::batch::lock;
use crate::report::{Canon, CanonReport, Dedupe, Question, Report, Status};

#[derive(clap::Args)]
#[command(mut_arg("format", Format::only(Format::COMMON)))]
pub(crate) struct Args {
    #[command(flatten)]
    input: InputOptions,

    /// Print the first puzzle of each class as it is, and drop its equivalents
    #[arg(long)]
    dedupe: bool,

    #[command(flatten)]
    run: RunOptions,
}

pub(super) fn run(Args { input, dedupe, run }: Args) -> Result<Exit> {
    ensure!(
        !dedupe || run.shard().is_whole(),
        "--dedupe cannot be used with --shard, since a share does not see the others' puzzles"
    );
    if dedupe {
        stream::print_reports(&input, &run, Canon::new(), FirstOfEachClass::default())
    } else {
        stream::print_reports(&input, &run, Canon::new(), Forms)
    }
}

struct Forms;

impl View<Canon> for Forms {
    fn text(&self, report: &CanonReport, reply: &mut Reply) {
        // A drawing marks the givens of the question's puzzle, and those have moved.
        let form = report.result();
        reply.digits(Question { puzzle: form, ..report.question() }, form.givens());
    }
}

#[derive(Default)]
struct FirstOfEachClass(Mutex<Dedupe>);

impl View<Canon> for FirstOfEachClass {
    fn text(&self, report: &CanonReport, reply: &mut Reply) {
        reply.digits(report.question(), report.question().puzzle().givens());
    }

    fn print(&self, report: &CanonReport, reply: &mut Reply) -> Status {
        // Which of a class is first is known only once all earlier puzzles are in.
        reply.wait_for_earlier();
        let deduped = lock(&self.0).add(report);
        match deduped.status() {
            Status::Duplicate => {}
            _ if reply.is_json() => deduped.write_json(reply.out()),
            _ => self.text(report, reply),
        }
        deduped.status()
    }
}
