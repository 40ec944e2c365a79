//! What the program adds to each row of the library's table of commands: its formats, its groups of
//! flags and the way that it prints.

mod book;
mod canon;
mod clippings;
mod convert;
mod cover;
mod explaining;
mod generate;
mod man;
mod open;
mod print;
mod rate;
mod revising;
mod searching;
mod suggest;
mod verify;

use anyhow::{Context, Result};
use clap::{Arg, ArgMatches, Args, Command, FromArgMatches, value_parser};
use clap_complete::Shell;

pub(super) use self::cover::with_cheapest_settled;
use super::format::Format;
use super::options::{EngineOption, InputOptions, Invocation, RunOptions, TimeoutOption};
use super::output::Output;
use super::status::Exit;
use crate::base::shard::Shard;
use crate::report::{self, COMMANDS, Listed};

const ABOUT: &str = "A sudoku solver and puzzle analyzer, for grids from 4x4 to 64x64";

const AFTER_HELP: &str = "\
Examples:
  xsolve solve puzzle.txt                  solve one puzzle
  xsolve solve many.txt -o solutions.txt   solve millions, on all cores
  xsolve check 3.2..........1.3            is there exactly one solution?
  xsolve open                              play and set in a browser

Exit codes:
  0 every answer was yes   1 some answer was no   2 bad usage or input   3 a timeout";

/// Adds a group of flags to a command.
type Flags = fn(Command) -> Command;

const INPUT: Flags = InputOptions::augment_args;
const ENGINE: Flags = EngineOption::augment_args;
const TIMEOUT: Flags = TimeoutOption::augment_args;

struct Frontend {
    name: &'static str,
    formats: &'static [Format],
    /// The command's own flags, and the groups of flags that come before and after them in help.
    flags: (&'static [Flags], Flags, &'static [Flags]),
    /// Rewords the flags that every command has.
    reword: Flags,
    run: fn(&mut Invocation) -> Result<Exit>,
}

const fn row<C: Listed + Args>(
    before: &'static [Flags],
    after: &'static [Flags],
    formats: &'static [Format],
    run: fn(&mut Invocation) -> Result<Exit>,
) -> Frontend {
    let flags = (before, C::augment_args as Flags, after);
    Frontend { name: C::NAME, formats, flags, reword: std::convert::identity, run }
}

const FRONTENDS: &[Frontend] = {
    use Format::*;
    use report::*;
    const COMMON: &[Format] = &[Line, Numbers, Grid, Json, Csv];
    const NEW_PUZZLE: &[Format] = &[Line, Numbers, Grid, Json, Csv, Iss, Fpuzzles];
    const ANY_PUZZLE: &[Format] =
        &[Line, Numbers, Grid, Json, Csv, Pencil, Dlx, Cnf, Svg, Png, Pdf, Iss, Fpuzzles];
    const PRINTING: Flags = PrintOptions::augment_args;
    &[
        row::<Solve>(&[INPUT], &[ENGINE, TIMEOUT], COMMON, searching::solve),
        row::<Check>(&[INPUT], &[ENGINE, TIMEOUT], COMMON, searching::check),
        row::<Count>(&[INPUT], &[ENGINE, TIMEOUT], COMMON, searching::count),
        row::<Candidates>(&[INPUT], &[TIMEOUT], &[Pencil, Json], searching::candidates),
        row::<Explain>(&[], &[INPUT, TIMEOUT], &[Text, Json, Html], explaining::explain),
        row::<Hint>(&[], &[INPUT, TIMEOUT], &[Text, Json], explaining::hint),
        row::<Verify>(&[verify::Files::augment_args], &[TIMEOUT], &[Line, Json, Csv], verify::run),
        row::<Score>(&[], &[INPUT, TIMEOUT], &[Line, Json, Csv], explaining::score),
        row::<Rate>(&[INPUT], &[ENGINE, TIMEOUT], COMMON, rate::run),
        row::<GenerateOptions>(&[], &[TIMEOUT], NEW_PUZZLE, generate::run),
        row::<Suggest>(&[INPUT], &[TIMEOUT], NEW_PUZZLE, suggest::run),
        row::<Harden>(&[INPUT], &[TIMEOUT], NEW_PUZZLE, revising::harden),
        row::<Repair>(&[INPUT], &[TIMEOUT], NEW_PUZZLE, revising::repair),
        row::<Minimize>(&[INPUT], &[TIMEOUT], NEW_PUZZLE, revising::minimize),
        row::<Canon>(&[INPUT], &[canon::DedupeOption::augment_args, TIMEOUT], COMMON, canon::run),
        row::<Convert>(
            &[INPUT],
            &[PRINTING, clippings::WidthOption::augment_args, TIMEOUT],
            ANY_PUZZLE,
            convert::run,
        ),
        row::<Book>(&[INPUT], &[book::FileOptions::augment_args, TIMEOUT], &[Pdf], book::run),
        Frontend {
            reword: cover::reword,
            ..row::<Cover>(
                &[cover::File::augment_args],
                &[ENGINE, TIMEOUT],
                &[Text, Json, Dlx],
                cover::run,
            )
        },
    ]
};

fn frontend(name: &str) -> &'static Frontend {
    FRONTENDS.iter().find(|row| row.name == name).expect("every command has a front end")
}

/// The whole command line. Building the flags of every command would slow the start, so each
/// command gets its own only when it is used.
pub(super) fn parser() -> Command {
    let commands =
        COMMANDS.iter().map(|it| Command::new(it.name).about(it.summary).defer(add_flags));
    let completions = Command::new("completions").about("Print a completion script for a shell");
    let shell = Arg::new("shell").value_name("SHELL").help("The shell that will load the script");
    Command::new("xsolve")
        .bin_name("xsolve")
        .version(env!("CARGO_PKG_VERSION"))
        .about(ABOUT)
        .after_help(AFTER_HELP)
        .max_term_width(100)
        .subcommand_required(true)
        .arg_required_else_help(true)
        .subcommands(commands)
        .subcommand(open::Open::augment_args(Command::new("open")))
        .subcommand(completions.arg(shell.required(true).value_parser(value_parser!(Shell))))
        .subcommand(Command::new("man").about("Print the manual page, in roff"))
}

fn add_flags(command: Command) -> Command {
    let &Frontend { formats, flags: (before, own, after), reword, .. } =
        frontend(command.get_name());
    // Each group would put its own doc comment in the place of the summary.
    let summary = command.get_about().cloned().unwrap_or_default();
    let command = [before, &[own], after].concat().into_iter().fold(command, |it, add| add(it));
    let command = RunOptions::augment_args(command).mut_arg("format", Format::only(formats));
    reword(command).about(summary).long_about(None)
}

pub(super) fn run(matches: &ArgMatches) -> Result<Exit> {
    let text = match matches.subcommand().context("no command was given")? {
        ("completions", matches) => {
            let shell: Shell = *matches.get_one("shell").context("no shell was given")?;
            // The generator panics if a write fails, so it writes to memory.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut parser(), "xsolve", &mut script);
            script
        }
        ("open", matches) => return open::run(open::Open::from_arg_matches(matches)?),
        ("man", _) => man::page(parser())?,
        (name, matches) => {
            let Frontend { formats, run, .. } = frontend(name);
            return run(&mut Invocation::new(name, matches, formats)?);
        }
    };
    let mut output = Output::open(None, &[])?;
    output.write(&text)?;
    Ok(output.finish(Exit::Yes, Shard::WHOLE, "")?)
}
