//! Reads the problem within the time limit.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use anyhow::{Result, bail};

use crate::base::budget::Budget;
use crate::cli::input::Input;
use crate::cli::message;
use crate::cover::NamedProblem;
use crate::read::ReadError;
use crate::write::words::thousands;

/// The most options that get a warning each.
const MAX_WARNINGS: usize = 10;
/// How often the clock is read.
const POLL_INTERVAL: Duration = Duration::from_millis(20);

pub(super) enum Loaded {
    Problem(Box<NamedProblem>),
    /// The line at fault has been reported.
    Refused,
    TimedOut,
}

/// With a `deadline` the reading has a thread of its own, since nothing can stop a read from a
/// silent pipe. After a timeout that thread ends with the program.
pub(super) fn load(input: &Input, deadline: Option<&Budget>, quiet: bool) -> Result<Loaded> {
    if input.is_terminal() && !quiet {
        message::print(&message::note(
            "paste a problem in DLX format, or a 0/1 matrix, then press Ctrl-D",
        ));
    }
    let (sender, receiver) = mpsc::channel();
    let source = input.clone();
    let read = move || {
        _ = sender.send(source.open().map_err(ReadError::from).and_then(NamedProblem::read));
    };
    match deadline {
        Some(_) => _ = thread::Builder::new().spawn(read)?,
        None => read(),
    }
    let read = loop {
        match receiver.recv_timeout(POLL_INTERVAL) {
            Err(RecvTimeoutError::Timeout) if deadline.is_some_and(|it| it.poll().is_err()) => {
                return Ok(Loaded::TimedOut);
            }
            Err(RecvTimeoutError::Timeout) => {}
            read => break read?,
        }
    };
    match read {
        Ok(problem) => {
            if !quiet {
                warn_of_idle_options(input, &problem);
            }
            Ok(Loaded::Problem(Box::new(problem)))
        }
        Err(ReadError::Input(error)) => bail!(input.fault(&error)),
        Err(ReadError::Record(error)) => {
            message::print(&message::bad_record(&input.name(), &error));
            Ok(Loaded::Refused)
        }
    }
}

fn warn_of_idle_options(input: &Input, problem: &NamedProblem) {
    let warn = |text| message::print(&message::warning(format!("{}: {text}", input.name())));
    for line in problem.idle_lines().iter().take(MAX_WARNINGS) {
        warn(format!("line {line}: the option has no primary item, so it is never chosen"));
    }
    if problem.idle_lines().len() > MAX_WARNINGS {
        let count = thousands(problem.idle_lines().len() as u64);
        warn(format!("{count} options in all have no primary item"));
    }
}
