//! `xsolve cover`.

mod load;
mod screen;

use std::ffi::OsString;
use std::fmt::Display;
use std::io::Write;
use std::num::NonZero;
use std::ops::ControlFlow;

use anyhow::{Result, bail, ensure};
use clap::ValueHint;

use self::load::{Loaded, load};
use self::screen::Screen;
use crate::base::engine::Engine;
use crate::cli::format::Format;
use crate::cli::input::Input;
use crate::cli::message;
use crate::cli::options::{RunOptions, SearchOptions};
use crate::cli::output::Output;
use crate::cli::status::Exit;
use crate::cover::{self, CountLimit, MatrixSearch, NamedProblem};
use crate::report::{CoverCountReport, CoverReport, Report, Status};

const FORMATS: &[Format] = &[Format::Text, Format::Json, Format::Dlx];

#[derive(clap::Args)]
#[command(
    mut_arg("format", Format::only(FORMATS)),
    mut_arg("timeout", |arg| arg.help("Give up after this long")),
    mut_arg("shard", |arg| arg.requires("count").help("Count only share I of N; the N counts add up")),
)]
pub(crate) struct Args {
    /// A problem in Knuth's DLX format, or - for standard input [default: -]
    #[arg(value_name = "FILE", value_hint = ValueHint::FilePath)]
    file: Option<OsString>,

    /// Print every solution
    #[arg(long, conflicts_with = "count")]
    all: bool,

    /// Print the number of solutions
    #[arg(long)]
    count: bool,

    /// Stop at N solutions; implies --all, unless with --count
    #[arg(long, value_name = "N")]
    limit: Option<NonZero<u128>>,

    /// Print the simplified problem; with --all, --count or --limit, simplify and then search
    #[arg(long)]
    simplify: bool,

    #[command(flatten)]
    search: SearchOptions,

    #[command(flatten)]
    run: RunOptions,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum CoverTask {
    List { limit: u128 },
    Count { limit: CountLimit },
    Simplify,
}

impl Args {
    fn task(&self) -> CoverTask {
        let limit = self.limit.map(NonZero::get);
        if self.count {
            CoverTask::Count { limit: CountLimit(limit) }
        } else if self.all || limit.is_some() {
            CoverTask::List { limit: limit.unwrap_or(u128::MAX) }
        } else if self.simplify {
            CoverTask::Simplify
        } else {
            CoverTask::List { limit: 1 }
        }
    }
}

pub(super) fn run(args: Args) -> Result<Exit> {
    let (task, engine, options) = (args.task(), args.search.solver().requested(), &args.run);
    ensure!(engine != Engine::Simd, "the engine simd searches only 9x9 sudokus");
    ensure!(!engine.needs_grid(), "the engine {engine} searches only sudokus");
    let is_json = match (options.format(FORMATS)?, task) {
        (Some(Format::Json), CoverTask::Simplify) => {
            bail!("a simplified problem is written as dlx")
        }
        (Some(Format::Dlx), CoverTask::List { .. } | CoverTask::Count { .. }) => {
            bail!("dlx is for a simplified problem; for solutions use --format text or json")
        }
        (format, _) => format == Some(Format::Json),
    };
    options.apply()?;
    let input =
        args.file.filter(|name| name != "-").map_or(Input::Stdin, |name| Input::File(name.into()));
    let output = Output::open(options.output.as_deref(), std::slice::from_ref(&input))?;
    let start_clock = || args.search.solver().start().budget;
    // The time that someone takes to paste a problem does not count.
    let clock = (!input.is_terminal()).then(start_clock);
    let problem = match load(&input, &clock.clone().unwrap_or_default(), options.quiet)? {
        Loaded::Problem(problem) => Some(problem),
        Loaded::TimedOut => None,
        Loaded::Refused => return Ok(Exit::Error),
    };

    let shard = options.shard();
    let mut solver = cover::Solver::new()
        .engine(engine)
        .threads(options.threads_of_one_search().get())
        .shard(shard);
    if args.simplify {
        solver = solver.simplify(true);
    }
    let budget = clock.unwrap_or_else(start_clock);
    let mut search = MatrixSearch { budget, ..solver.start() };
    let screen = Screen::new(output, search.progress.clone(), options.quiet);
    let printer = CoverPrinter { screen: &screen, is_json };
    let exit = screen.while_showing_progress(|| match (&problem, task) {
        (None, _) => printer.timeout(task),
        (Some(problem), CoverTask::List { limit }) => printer.list(problem, &mut search, limit),
        (Some(problem), CoverTask::Count { limit }) => printer.count(problem, &mut search, limit),
        (Some(problem), CoverTask::Simplify) => printer.simplify(problem, &mut search),
    })?;

    let (output, time) = screen.finish();
    let stats =
        options.stats.then(|| message::stats(&search.engines, search.budget.work.nodes, time));
    Ok(output.finish(exit, shard, &stats.unwrap_or_default())?)
}

/// Prints to `screen` the reports of a search.
struct CoverPrinter<'a> {
    screen: &'a Screen,
    is_json: bool,
}

impl CoverPrinter<'_> {
    fn list(&self, problem: &NamedProblem, search: &mut MatrixSearch, limit: u128) -> Result<Exit> {
        let (mut lines, mut found, mut exit) = (Vec::new(), 0, Ok(Exit::Yes));
        CoverReport::list(search, problem, |report| {
            lines.clear();
            if found > 0 && !self.is_json {
                lines.push(b'\n');
            }
            self.format(report, &mut lines);
            found += 1;
            exit = match report.status() {
                Status::Solved => self.screen.write_solution(&lines).map(|()| Exit::Yes),
                status => self.screen.write(&lines).map(|()| Exit::of(status)),
            };
            if found < limit && exit.is_ok() {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        });
        Ok(exit?)
    }

    fn count(
        &self,
        problem: &NamedProblem,
        search: &mut MatrixSearch,
        limit: CountLimit,
    ) -> Result<Exit> {
        let report = CoverCountReport::of(search, problem, limit);
        let mut line = Vec::new();
        self.format(&report, &mut line);
        self.screen.write(&line)?;
        Ok(Exit::of(report.status()))
    }

    fn simplify(&self, problem: &NamedProblem, search: &mut MatrixSearch) -> Result<Exit> {
        let Ok(simplified) = problem.simplified(&mut search.budget) else {
            return self.timeout(CoverTask::Simplify);
        };
        self.screen.write(simplified.to_string().as_bytes())?;
        Ok(Exit::Yes)
    }

    /// Says that the time ran out before `task` had anything to show.
    fn timeout(&self, task: CoverTask) -> Result<Exit> {
        let mut line = Vec::new();
        match task {
            CoverTask::List { .. } => self.format(&CoverReport::timed_out(), &mut line),
            CoverTask::Count { .. } => self.format(&CoverCountReport::timed_out(), &mut line),
            // Outside a comment, the word would read as a problem with one item.
            CoverTask::Simplify => line.extend(b"| timeout\n"),
        }
        self.screen.write(&line)?;
        Ok(Exit::Timeout)
    }

    fn format(&self, report: &(impl Report + Display), out: &mut Vec<u8>) {
        if self.is_json {
            report.write_json(out);
        } else {
            write!(out, "{report}").expect("memory takes any write");
        }
    }
}
