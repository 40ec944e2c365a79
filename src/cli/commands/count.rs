//! `xsolve count`.

use std::num::NonZero;

use anyhow::Result;

use crate::cli::format::Format;
use crate::cli::options::{InputOptions, RunOptions, SearchOptions};
use crate::cli::status::Exit;
use crate::cli::stream::{self, Reply, RunningTotal, View};
use crate::report::{Count, CountReport};

#[derive(clap::Args)]
#[command(mut_arg("format", Format::only(Format::COMMON)))]
pub(crate) struct Args {
    #[command(flatten)]
    input: InputOptions,

    /// Stop at N solutions, and print N+
    #[arg(long, value_name = "N")]
    limit: Option<NonZero<u64>>,

    #[command(flatten)]
    search: SearchOptions,

    #[command(flatten)]
    run: RunOptions,
}

pub(super) fn run(Args { input, limit, search, run }: Args) -> Result<Exit> {
    let limit = limit.unwrap_or(NonZero::<u64>::MAX);
    let total = RunningTotal::of("solution", "so far");
    let count = Count::new()
        .solver(search.solver())
        .limit(limit)
        .threads(run.threads_of_one_search())
        .tally(total.tally.clone());
    stream::print_reports(&input, &run, count, Numbers(total))
}

struct Numbers(RunningTotal);

impl View<Count> for Numbers {
    const DRAWS: bool = false;

    fn running_total(&self) -> Option<RunningTotal> {
        Some(self.0.clone())
    }

    fn text(&self, report: &CountReport, reply: &mut Reply) {
        reply.line(report);
    }

    fn notes(&self, report: &CountReport, reply: &mut Reply) {
        if report.count() == 0 && report.is_complete() {
            reply.note_plain_cause(report.question());
        }
    }
}
