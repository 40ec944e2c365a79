//! The command line. The module is public only so that the binary can call it.

mod commands;
mod format;
mod input;
mod interrupt;
mod message;
mod options;
mod output;
mod status;
mod stream;

use std::process::ExitCode;

use status::Exit;

/// Runs the program.
pub fn main() -> ExitCode {
    let outcome = match commands::parser().try_get_matches() {
        Ok(matches) => commands::run(&matches),
        Err(error) => usage(&error),
    };
    outcome.unwrap_or_else(|error| Exit::of_failure(&error)).code().into()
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
    #[test]
    fn the_options_are_consistent() {
        super::commands::parser().debug_assert();
    }

    #[test]
    fn each_command_keeps_its_description_once_its_options_are_built() {
        for command in super::commands::parser().get_subcommands() {
            let mut built = command.clone();
            built.build();
            assert_eq!(built.get_about(), command.get_about(), "{}", command.get_name());
        }
    }
}
