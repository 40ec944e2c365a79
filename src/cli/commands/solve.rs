//! `xsolve solve`.

use std::num::NonZero;

use anyhow::Result;

use crate::cli::format::Format;
use crate::cli::message;
use crate::cli::options::{InputOptions, RunOptions, SearchOptions};
use crate::cli::status::Exit;
use crate::cli::stream::{self, Reply, View};
use crate::report::{Report, Solve, SolveReport, Status};

#[derive(clap::Args)]
#[command(mut_arg("format", Format::only(Format::COMMON)))]
pub(crate) struct Args {
    #[command(flatten)]
    input: InputOptions,

    /// Print every solution
    #[arg(long)]
    all: bool,

    /// Print at most N solutions of each puzzle; implies --all
    #[arg(long, value_name = "N")]
    limit: Option<NonZero<u64>>,

    #[command(flatten)]
    search: SearchOptions,

    #[command(flatten)]
    run: RunOptions,
}

pub(super) fn run(Args { input, all, limit, search, run }: Args) -> Result<Exit> {
    let solve = Solve::new().solver(search.solver());
    match limit.or(all.then_some(NonZero::<u64>::MAX)) {
        Some(limit) => stream::print_reports(&input, &run, solve.limit(limit), AllSolutions),
        None => stream::print_reports(&input, &run, solve.clone(), OneSolution(solve)),
    }
}

struct OneSolution(Solve);

impl View<Solve> for OneSolution {
    #[inline]
    fn text(&self, report: &SolveReport, reply: &mut Reply) {
        solution_or_status(report, reply);
    }

    #[inline]
    fn notes(&self, report: &SolveReport, reply: &mut Reply) {
        match report.status() {
            Status::Solved => reply.remark(|| {
                self.0.finds_second_solution(report).then(|| {
                    message::warning("the puzzle has more than one solution; --all lists them")
                })
            }),
            Status::NoSolution => _ = reply.note_plain_cause(report.question()),
            _ => {}
        }
    }
}

struct AllSolutions;

impl View<Solve> for AllSolutions {
    fn text(&self, report: &SolveReport, reply: &mut Reply) {
        solution_or_status(report, reply);
    }

    fn notes(&self, report: &SolveReport, reply: &mut Reply) {
        if report.status() == Status::NoSolution {
            reply.note_plain_cause(report.question());
        }
    }
}

#[inline]
fn solution_or_status(report: &SolveReport, reply: &mut Reply) {
    match report.solution() {
        Some(solution) => reply.digits(report.question(), solution),
        None => reply.status(report.question(), report.status()),
    }
}
