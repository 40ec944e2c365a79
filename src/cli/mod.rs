//! The command line. It is public only so that the binary can call it.

mod commands;
mod format;
mod input;
mod interrupt;
mod message;
mod options;
mod output;
mod status;
mod stream;

use std::io;
use std::process::ExitCode;

use clap::Parser;

use commands::Command;
use status::Exit;

const AFTER_HELP: &str = "\
Examples:
  xsolve solve puzzle.txt                  solve one puzzle
  xsolve solve many.txt -o solutions.txt   solve millions, on all cores
  xsolve check 3.2..........1.3            is there exactly one solution?

Exit codes:
  0 every answer was yes   1 some answer was no   2 bad usage or input   3 a timeout";

/// A sudoku solver and puzzle analyzer, for grids from 4x4 to 64x64
#[derive(Parser)]
#[command(name = "xsolve", bin_name = "xsolve", version, after_help = AFTER_HELP, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

/// Runs the program.
pub fn main() -> ExitCode {
    let outcome = match Cli::try_parse() {
        Ok(cli) => cli.command.run(),
        Err(error) => usage(&error),
    };
    outcome.unwrap_or_else(|error| report_failure(&error)).code().into()
}

/// Says why the program cannot go on. A closed pipe is no failure.
fn report_failure(error: &anyhow::Error) -> Exit {
    if error
        .downcast_ref()
        .is_some_and(|error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe)
    {
        return Exit::Yes;
    }
    message::print(&message::error(format_args!("{error:#}")));
    Exit::Error
}

/// Prints help, the version, or a usage error.
fn usage(error: &clap::Error) -> anyhow::Result<Exit> {
    if !error.use_stderr() {
        error.print()?;
        return Ok(Exit::Yes);
    }
    // The error quotes arguments, and a shell pattern makes arguments of any file's name.
    let has_control = |argument: &std::ffi::OsStr| {
        argument.to_string_lossy().contains(crate::write::words::is_control)
    };
    if std::env::args_os().any(|argument| has_control(&argument)) {
        error.to_string().lines().for_each(|line| message::print(&message::plain(line)));
    } else {
        message::print(&error.render().ansi().to_string());
    }
    Ok(Exit::Error)
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    #[test]
    fn the_options_are_consistent() {
        super::Cli::command().debug_assert();
    }

    #[test]
    fn each_command_keeps_its_description_once_its_options_are_built() {
        for command in super::Cli::command().get_subcommands() {
            let mut built = command.clone();
            built.build();
            assert_eq!(built.get_about(), command.get_about(), "{}", command.get_name());
        }
    }
}
