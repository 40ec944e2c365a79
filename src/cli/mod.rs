//! The command line. The module is public only so that the binary and the Python package can call it.

#[cfg(test)]
mod bindings;
mod commands;
mod format;
mod input;
mod interrupt;
mod message;
mod options;
mod output;
mod status;
mod stream;

use std::ffi::OsString;

use status::Exit;

/// Runs the program with these `arguments`, of which the first is its name. Returns the exit code.
pub fn main(arguments: &[OsString]) -> u8 {
    let outcome =
        match commands::parser().try_get_matches_from(commands::with_cheapest_settled(arguments)) {
            Ok(matches) => commands::run(&matches),
            Err(error) => usage(&error, arguments),
        };
    outcome.unwrap_or_else(|error| Exit::of_failure(&error)).code()
}

/// Prints help, the version, or a usage error.
fn usage(error: &clap::Error, arguments: &[OsString]) -> anyhow::Result<Exit> {
    if !error.use_stderr() {
        error.print()?;
        return Ok(Exit::Yes);
    }
    // The error quotes arguments, and a shell pattern makes arguments of any file's name.
    let has_control =
        |argument: &OsString| argument.to_string_lossy().contains(crate::write::words::is_control);
    if arguments.iter().any(has_control) {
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
