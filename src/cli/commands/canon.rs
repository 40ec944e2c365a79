//! `xsolve canon`.

use std::sync::Mutex;

use anyhow::{Result, ensure};

use crate::cli::options::Invocation;
use crate::cli::status::Exit;
use crate::cli::stream::{self, Reply, View};
use crate::puzzle::record::Record;
use crate::report::batch::lock;
use crate::report::{Canon, CanonReport, CanonicalForm, Dedupe, Question, Status};

#[derive(clap::Args)]
pub(super) struct DedupeOption {
    /// Print the first puzzle of each class as it is, and drop its equivalents
    #[arg(long)]
    dedupe: bool,
}

pub(super) fn run(invocation: &mut Invocation) -> Result<Exit> {
    if !invocation.options::<DedupeOption>()?.dedupe {
        return stream::print_reports(invocation, &Canon::new(), &Forms);
    }
    ensure!(
        invocation.settings.shard.is_whole(),
        "--dedupe cannot be used with --shard, since a share does not see the others' puzzles"
    );
    stream::print_reports(invocation, &Canon::new(), &FirstOfEachClass::default())
}

struct Forms;

impl View<CanonicalForm> for Forms {
    fn text(&self, report: &CanonReport, reply: &mut Reply) {
        // A drawing marks the givens of the question's puzzle, and those have moved.
        let (question, form) = (report.question(), report.result());
        // The form has no name, so that equivalent puzzles get equal lines.
        let record = &Record { puzzle: form.clone(), extras: None, ..question.record().clone() };
        reply.puzzle(Question { record, ..question }, form);
    }
}

#[derive(Default)]
struct FirstOfEachClass(Mutex<Dedupe>);

impl View<CanonicalForm> for FirstOfEachClass {
    fn text(&self, report: &CanonReport, reply: &mut Reply) {
        reply.puzzle(report.question(), report.question().puzzle());
    }

    fn print(&self, report: &mut CanonReport, reply: &mut Reply) -> Status {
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
