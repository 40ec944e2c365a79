//! What the statuses of the records make of the exit code, and of the summary.

use std::io;

use super::message;
use crate::base::sort::ColdSort;
use crate::report::{Status, Summary};
use crate::write::words::thousands;

/// The exit codes, in order of precedence: the last that applies is the one returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Exit {
    Yes,
    No,
    Timeout,
    Error,
}

impl Exit {
    pub fn code(self) -> u8 {
        match self {
            Self::Yes => 0,
            Self::No => 1,
            Self::Error => 2,
            Self::Timeout => 3,
        }
    }

    /// Says why the program cannot go on. A closed pipe is no failure.
    pub fn of_failure(error: &anyhow::Error) -> Self {
        if error.downcast_ref().is_some_and(|it: &io::Error| it.kind() == io::ErrorKind::BrokenPipe)
        {
            return Self::Yes;
        }
        message::print(&message::error(format_args!("{error:#}")));
        Self::Error
    }

    pub fn of_all(summary: &Summary) -> Self {
        summary.counts().map(|(status, _)| Self::of(status)).max().unwrap_or(Self::Yes)
    }

    pub fn of(status: Status) -> Self {
        use Status::*;
        match status {
            Solved | Unique | Counted | Rated | Done | Duplicate | Partial | Valid | Correct => {
                Self::Yes
            }
            NoSolution | Multiple | NotMinimal | Stuck | Mistake | Wrong => Self::No,
            Timeout => Self::Timeout,
            Invalid => Self::Error,
        }
    }
}

/// `1,200 solved, 3 no solution`.
pub(crate) fn describe(summary: &Summary) -> String {
    let mut counts: Vec<_> = summary.counts().collect();
    counts.cold_sort_by_key(|&(status, _)| (Exit::of(status), status.name()));
    let parts = counts.iter().map(|(status, count)| format!("{} {status}", thousands(*count)));
    parts.collect::<Vec<_>>().join(", ")
}
