//! `xsolve count`.

use std::num::NonZero;

use anyhow::Result;

use crate::base::budget::Tally;
use crate::cli::format::Format;
use crate::cli::options::{InputOptions, RunOptions, SearchOptions};
use crate::cli::status::Exit;
use crate::cli::stream::{self, Headway, Reply, View};
use crate::report::{Count, CountReport, Estimate, EstimateReport};

#[derive(clap::Args)]
#[command(mut_arg("format", Format::only(Format::COMMON)))]
pub(crate) struct Args {
    #[command(flatten)]
    input: InputOptions,

    /// Stop at N solutions, and print N+
    #[arg(long, value_name = "N")]
    limit: Option<NonZero<u64>>,

    /// If there are too many to count, estimate them, with a 95% interval
    #[arg(long, conflicts_with = "limit")]
    estimate: bool,

    #[command(flatten)]
    search: SearchOptions,

    #[command(flatten)]
    run: RunOptions,
}

pub(super) fn run(Args { input, limit, estimate, search, run }: Args) -> Result<Exit> {
    if estimate {
        let estimate = Estimate::new().solver(search.solver());
        return stream::print_reports(&input, &run, estimate, Estimates);
    }
    let tally = Tally::default();
    let mut count = Count::new()
        .solver(search.solver())
        .threads(run.threads_of_one_search())
        .tally(tally.clone());
    if let Some(limit) = limit {
        count = count.limit(limit);
    }
    stream::print_reports(
        &input,
        &run,
        count,
        Numbers(Headway::of_total(tally, "solution", "so far")),
    )
}

struct Numbers(Headway);

impl View<Count> for Numbers {
    const DRAWS: bool = false;

    fn headway(&self) -> Option<Headway> {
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

struct Estimates;

impl View<Estimate> for Estimates {
    const DRAWS: bool = false;

    fn text(&self, report: &EstimateReport, reply: &mut Reply) {
        reply.line(report);
    }

    fn notes(&self, report: &EstimateReport, reply: &mut Reply) {
        if report.exact() == Some(0) {
            reply.note_plain_cause(report.question());
        }
    }
}
