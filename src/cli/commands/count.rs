//! `xsolve count`.

use std::num::NonZero;

use anyhow::Result;

use crate::cli::format::Format;
use crate::cli::options::{InputOptions, RunOptions, SearchOptions};
use crate::cli::status::Exit;
use crate::cli::stream::{self, Reply, View};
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
    let count = Count::new().solver(search.solver()).limit(limit).threads(run.threads());
    stream::print_reports(&input, &run, count, Numbers)
}

struct Numbers;

impl View<Count> for Numbers {
    const DRAWS: bool = false;

    fn text(&self, report: &CountReport, reply: &mut Reply) {
        reply.line(report);
    }

    fn notes(&self, report: &CountReport, reply: &mut Reply) {
        if report.count() == 0 && report.is_complete() {
            reply.note_plain_cause(report.question());
        }
    }
}
