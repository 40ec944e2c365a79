//! `xsolve cover`.

mod load;

use std::ffi::OsString;
use std::io::Write;
use std::{iter, slice};

use anyhow::{Result, anyhow, bail};
use clap::{Command, ValueHint};

use self::load::{Loaded, load};
use crate::cli::format::Format;
use crate::cli::input::Input;
use crate::cli::options::Invocation;
use crate::cli::status::Exit;
use crate::cli::stream::{Headway, Reply, Stream};
use crate::report::batch::{Arrival, Feed, Indices, Opened};
use crate::report::{Cover, Settings, Status};

#[derive(clap::Args)]
pub(super) struct File {
    /// A problem in Knuth's DLX format, or - for standard input [default: -]
    #[arg(value_name = "FILE", value_hint = ValueHint::FilePath)]
    file: Option<OsString>,
}

pub(super) fn reword(command: Command) -> Command {
    command.mut_arg("timeout", |arg| arg.help("Give up after this long")).mut_arg("shard", |arg| {
        arg.requires("count").help("Count only share I of N; the N counts add up")
    })
}

/// `arguments`, in which a `--cheapest` before a file's name does not take that for its number.
pub(in crate::cli) fn with_cheapest_settled(arguments: &[OsString]) -> Vec<OsString> {
    let mut settled = arguments.to_vec();
    for (argument, next) in settled.iter_mut().zip(arguments.iter().skip(1)) {
        if argument == "--cheapest" && next.to_string_lossy().parse::<f64>().is_err() {
            argument.push("=1");
        }
    }
    settled
}

pub(super) fn run(invocation: &mut Invocation) -> Result<Exit> {
    let (cover, settings): (Cover, _) = (invocation.options()?, &invocation.settings);
    cover.check(settings).map_err(|cause| anyhow!(cause))?;
    let is_json = match (invocation.format()?, cover.only_simplifies()) {
        (Some(Format::Json), true) => bail!("a simplified problem is written as dlx"),
        (Some(Format::Dlx), false) => {
            bail!("dlx is for a simplified problem; for solutions use --format text or json")
        }
        (format, _) => format == Some(Format::Json),
    };
    let file = invocation.options::<File>()?.file.filter(|name| name != "-");
    let input = file.map_or(Input::Stdin, |name| Input::File(name.into()));
    let mut stream = Stream::open(invocation, slice::from_ref(&input))?;
    // Each solution of a list may be followed by a long search.
    stream.needs_clock |= !cover.count && (cover.all || cover.limit.is_some());
    let start_clock = || settings.solver.start().budget;
    // The time that someone takes to paste a problem does not count.
    let clock = (!input.is_terminal()).then(start_clock);
    let deadline = clock.as_ref().filter(|_| settings.timeout.is_some());
    let problem = match load(&input, deadline, invocation.run.quiet)? {
        Loaded::Problem(problem) => Some(problem),
        Loaded::TimedOut => None,
        Loaded::Refused => return Ok(Exit::Error),
    };
    let (problem, budget) = (problem.as_deref(), clock.unwrap_or_else(start_clock));
    problem.iter().try_for_each(|problem| cover.admit(problem, settings))?;

    let perform = |_, reply: &mut Reply| {
        let mut lines = Vec::new();
        let summary = cover.answer(problem, budget.clone(), settings, &mut |report| {
            let is_first = lines.is_empty();
            lines.clear();
            if is_json {
                report.write_json(&mut lines);
            } else {
                lines.extend((!is_first).then_some(b'\n'));
                write!(lines, "{}", report.text(problem)).expect("memory takes any write");
            }
            reply.cover_lines(&lines, report.status() == Status::Solved)
        });
        reply.add_summary(summary);
    };
    // The problem is the only task. A shard is a share of its search, not of the tasks.
    let task = Indices { count: 1, taken: 0, wants_more: Box::new(|_| true) };
    let task = iter::once(Opened::new(None, Arrival::Complete, Ok(task)));
    let feed = Feed::new(task, &Settings::new(), 1, &|_| false);
    stream.run(feed, Some(Headway::Cover), &perform, &|| Ok(Vec::new()))
}
