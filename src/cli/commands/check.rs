//! `xsolve check`.

use anyhow::Result;

use crate::cli::format::Format;
use crate::cli::message;
use crate::cli::options::{InputOptions, RunOptions, SearchOptions};
use crate::cli::status::Exit;
use crate::cli::stream::{self, Reply, View};
use crate::report::{Check, CheckReport, Report, Status};

#[derive(clap::Args)]
#[command(mut_arg("format", Format::only(Format::COMMON)))]
pub(crate) struct Args {
    #[command(flatten)]
    input: InputOptions,

    /// Also ask whether every clue and rule is needed
    #[arg(long)]
    minimal: bool,

    #[command(flatten)]
    search: SearchOptions,

    #[command(flatten)]
    run: RunOptions,
}

pub(super) fn run(Args { input, minimal, search, run }: Args) -> Result<Exit> {
    let mut check = Check::new().solver(search.solver()).threads(run.threads_of_one_search());
    if minimal {
        check = check.minimal();
    }
    // Text shows the diagnosis of a lone puzzle only, and that comes after the verdict.
    if run.format(Format::COMMON)? != Some(Format::Json) {
        check = check.without_diagnosis();
    }
    stream::print_reports(&input, &run, check.clone(), Verdicts(check))
}

struct Verdicts(Check);

impl View<Check> for Verdicts {
    const DRAWS: bool = false;

    #[inline]
    fn text(&self, report: &CheckReport, reply: &mut Reply) {
        reply.status(report.question(), report.status());
    }

    #[inline]
    fn notes(&self, report: &CheckReport, reply: &mut Reply) {
        let is_explained = match report.status() {
            Status::Unique | Status::Timeout => true,
            Status::NoSolution => reply.note_plain_cause(report.question()),
            _ => false,
        };
        if !is_explained && !reply.is_json() {
            reply.remark(|| {
                let mut report = report.clone();
                self.0.diagnose(&mut report);
                let diagnosis = report.diagnosis()?;
                Some(message::note(diagnosis.words()) + diagnosis.coloured_drawing())
            });
        }
    }
}
