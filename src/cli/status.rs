//! How a record ended, and what that makes of the exit code.

use std::ops::AddAssign;
use std::process::ExitCode;

use smallvec::SmallVec;

use crate::write::words::thousands;

/// The exit codes, in order of precedence: the last that applies is the one returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Exit {
    Yes,
    No,
    Timeout,
    Error,
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        Self::from(match exit {
            Exit::Yes => 0,
            Exit::No => 1,
            Exit::Error => 2,
            Exit::Timeout => 3,
        })
    }
}

/// How a record ended. Each is a `static`; a command declares those that only it has.
#[derive(Debug)]
pub(crate) struct Status {
    /// The JSON field `status`.
    pub name: &'static str,
    /// What stands in the summary, and in the place of a missing result.
    pub words: &'static str,
    pub exit: Exit,
}

pub(crate) static SOLVED: Status = Status::yes("solved");
pub(crate) static DONE: Status = Status::yes("done");
pub(crate) static NO_SOLUTION: Status = Status::no("no-solution", "no solution");
pub(crate) static MULTIPLE: Status = Status::no("multiple", "multiple solutions");
pub(crate) static TIMEOUT: Status = Status { exit: Exit::Timeout, ..Status::yes("timeout") };
pub(crate) static INVALID: Status = Status { exit: Exit::Error, ..Status::yes("invalid") };

impl Status {
    pub const fn yes(name: &'static str) -> Self {
        Self { name, words: name, exit: Exit::Yes }
    }

    pub const fn no(name: &'static str, words: &'static str) -> Self {
        Self { name, words, exit: Exit::No }
    }
}

/// How many records ended in each way.
#[derive(Debug, Default)]
pub(crate) struct Tally(SmallVec<[(&'static Status, u64); 2]>);

impl Tally {
    #[inline]
    pub fn add(&mut self, status: &'static Status, records: u64) {
        match self.0.iter_mut().find(|(known, _)| std::ptr::eq(*known, status)) {
            Some((_, count)) => *count += records,
            None => self.0.push((status, records)),
        }
    }

    pub fn total(&self) -> u64 {
        self.0.iter().map(|(_, count)| count).sum()
    }

    pub fn exit(&self) -> Exit {
        self.0.iter().map(|(status, _)| status.exit).max().unwrap_or(Exit::Yes)
    }

    /// `1,200 solved, 3 no solution`.
    pub fn describe(&self) -> String {
        let mut counts = self.0.clone();
        counts.sort_by_key(|(status, _)| (status.exit, status.name));
        let parts =
            counts.iter().map(|(status, count)| format!("{} {}", thousands(*count), status.words));
        parts.collect::<Vec<_>>().join(", ")
    }
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        other.0.into_iter().for_each(|(status, records)| self.add(status, records));
    }
}
