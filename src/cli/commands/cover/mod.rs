//! `xsolve cover`.

mod screen;

use std::ffi::OsString;
use std::num::NonZero;
use std::ops::ControlFlow;

use anyhow::{Result, anyhow, bail, ensure};
use clap::ValueHint;

use self::screen::Screen;
use crate::cli::format::Format;
use crate::cli::input::Input;
use crate::cli::message;
use crate::cli::options::{RunOptions, SearchOptions};
use crate::cli::output::Output;
use crate::cli::status::Exit;
use crate::cover::{MatrixSearch, NamedProblem};
use crate::engine::Engine;
use crate::read::dlx::DlxError;
use crate::report::Status;
use crate::write::json::Object;
use crate::write::words::{and_list, thousands};
use crate::{read, write};

const FORMATS: &[Format] = &[Format::Text, Format::Json, Format::Dlx];

/// The most options that get a warning each.
const MAX_WARNINGS: usize = 10;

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
enum Task {
    List { limit: u128 },
    Count { limit: u128 },
    Simplify,
}

impl Args {
    fn task(&self) -> Task {
        let limit = self.limit.map_or(u128::MAX, NonZero::get);
        if self.count {
            Task::Count { limit }
        } else if self.all || self.limit.is_some() {
            Task::List { limit }
        } else if self.simplify {
            Task::Simplify
        } else {
            Task::List { limit: 1 }
        }
    }
}

pub(super) fn run(args: Args) -> Result<Exit> {
    let (task, solver, options) = (args.task(), args.search.solver(), &args.run);
    ensure!(solver.requested() != Engine::Simd, "the engine simd searches only 9x9 sudokus");
    let is_json = match (options.format(FORMATS)?, task) {
        (Some(Format::Json), Task::Simplify) => bail!("a simplified problem is written as dlx"),
        (Some(Format::Dlx), Task::List { .. } | Task::Count { .. }) => {
            bail!("dlx is for a simplified problem; for solutions use --format text or json")
        }
        (format, _) => format == Some(Format::Json),
    };
    options.apply()?;
    let output = Output::open(options.output.as_deref())?;
    let input =
        args.file.filter(|name| name != "-").map_or(Input::Stdin, |name| Input::File(name.into()));
    let Some(dlx) = load(&input, options.quiet)? else { return Ok(Exit::Error) };
    let overwrites_input = output.target().is_some_and(|path| input.is_file(path));

    let shard = options.shard();
    let mut run = MatrixSearch {
        simplifies: args.simplify.then_some(true),
        threads: rayon::current_num_threads(),
        shard,
        ..MatrixSearch::new(solver.requested(), solver.start().budget)
    };
    let screen = Screen::new(output, run.progress.clone(), options.quiet);
    let job = Job { dlx: &dlx, screen: &screen, is_json };
    let exit = screen.while_showing_progress(|| match task {
        Task::List { limit } => job.list(&mut run, limit),
        Task::Count { limit } => job.count(&mut run, limit),
        Task::Simplify => job.simplify(&mut run),
    })?;

    let (mut output, time) = screen.finish();
    output.flush()?;
    if options.stats {
        let engines =
            if run.engines.is_empty() { "none".to_owned() } else { and_list(&run.engines) };
        let (nodes, seconds) = (run.budget.work.nodes, time.as_secs_f64());
        message::print(&format!("engine: {engines}\nnodes: {nodes}\ntime: {seconds:.6} s\n"));
    }
    if overwrites_input && (exit != Exit::Yes || !shard.is_whole()) {
        let reason = "it is also the input, and the problem has no whole result";
        let name = output.name();
        message::print(&message::error(format_args!("{name} was left untouched: {reason}")));
        return Ok(if exit == Exit::Yes { Exit::Error } else { exit });
    }
    output.commit()?;
    Ok(exit)
}

/// Reads the problem, or reports the line at fault.
fn load(input: &Input, quiet: bool) -> Result<Option<NamedProblem>> {
    if input.is_terminal() && !quiet {
        message::print(&message::note("paste a problem in DLX format, then press Ctrl-D"));
    }
    let dlx = match input.open().map_err(DlxError::from).and_then(read::dlx::read) {
        Ok(dlx) => dlx,
        Err(DlxError::Input(error)) => return Err(anyhow!(input.fault(&error))),
        Err(DlxError::Line(error)) => {
            message::print(&message::bad_record(&input.name(), &error));
            return Ok(None);
        }
    };
    if !quiet {
        let warn = |text| message::print(&message::warning(format!("{}: {text}", input.name())));
        for line in dlx.idle_lines().iter().take(MAX_WARNINGS) {
            warn(format!("line {line}: the option has no primary item, so it is never chosen"));
        }
        if dlx.idle_lines().len() > MAX_WARNINGS {
            let count = thousands(dlx.idle_lines().len() as u64);
            warn(format!("{count} options in all have no primary item"));
        }
    }
    Ok(Some(dlx))
}

struct Job<'a> {
    dlx: &'a NamedProblem,
    screen: &'a Screen,
    is_json: bool,
}

impl Job<'_> {
    fn list(&self, run: &mut MatrixSearch, limit: u128) -> Result<Exit> {
        let (mut sorted, mut text, mut json) = (Vec::new(), String::new(), Vec::new());
        let (mut found, mut written) = (0, Ok(()));
        let searched = run.visit(self.dlx.matrix(), &mut |options| {
            options.clone_into(&mut sorted);
            sorted.sort_unstable();
            written = if self.is_json {
                let numbers: Vec<_> = sorted.iter().map(|option| option.index() + 1).collect();
                json.clear();
                Object::write(&mut json, |object| _ = object.field("options", numbers));
                self.screen.write_solution(&json)
            } else {
                text.clear();
                text.extend((found > 0).then_some('\n'));
                sorted
                    .iter()
                    .for_each(|&option| _ = write::dlx::option(&mut text, self.dlx, option));
                self.screen.write_solution(text.as_bytes())
            };
            found += 1;
            if found < limit && written.is_ok() {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        });
        written?;
        match searched {
            Ok(()) if found > 0 => Ok(Exit::Yes),
            Ok(()) => self.conclude(Status::NoSolution, ""),
            Err(_) => self.conclude(Status::Timeout, if found > 0 { "\n" } else { "" }),
        }
    }

    fn count(&self, run: &mut MatrixSearch, limit: u128) -> Result<Exit> {
        let searched = run.count(self.dlx.matrix(), limit);
        let count = run.progress.read().found;
        let is_complete = searched.is_ok() && count < limit;
        let status = if searched.is_ok() { Status::Counted } else { Status::Timeout };
        let mut line = Vec::new();
        if self.is_json {
            Object::write(&mut line, |object| {
                object.field("status", status.name());
                object.field("count", count).field("complete", is_complete);
            });
        } else if searched.is_ok() {
            line = format!("{count}{}\n", if is_complete { "" } else { "+" }).into();
        } else {
            return self.conclude(status, "");
        }
        self.screen.write(&line)?;
        Ok(Exit::of(status))
    }

    fn simplify(&self, run: &mut MatrixSearch) -> Result<Exit> {
        // In the output, the word `timeout` would read as a problem with one item.
        let simplified = self.dlx.simplified(&mut run.budget);
        let Ok(simplified) = simplified else {
            self.screen.write(b"| timeout\n")?;
            return Ok(Exit::Timeout);
        };
        self.screen.write(simplified.to_string().as_bytes())?;
        Ok(Exit::Yes)
    }

    /// Writes `status` in place of a result. In text, `gap` sets it apart from what came before.
    fn conclude(&self, status: Status, gap: &str) -> Result<Exit> {
        let mut line = Vec::new();
        if self.is_json {
            Object::write(&mut line, |object| _ = object.field("status", status.name()));
        } else {
            line = format!("{gap}{}\n", status.words()).into();
        }
        self.screen.write(&line)?;
        Ok(Exit::of(status))
    }
}
