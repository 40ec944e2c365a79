//! How a record ended, and what that makes of the exit code.

use std::ops::AddAssign;
use std::process::ExitCode;

use smallvec::SmallVec;

use crate::report::Status;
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

impl Exit {
    pub fn of(status: Status) -> Self {
        use Status::*;
        match status {
            Solved | Unique | Counted | Rated | Done | Duplicate | Partial | Valid => Self::Yes,
            NoSolution | Multiple | NotMinimal | Stuck | Mistake | Wrong => Self::No,
            Timeout => Self::Timeout,
            Invalid => Self::Error,
        }
    }
}

/// How many records ended in each way.
#[derive(Debug, Default)]
pub(crate) struct Tally(SmallVec<[(Status, u64); 2]>);

impl Tally {
    #[inline]
    pub fn add(&mut self, status: Status, records: u64) {
        match self.0.iter_mut().find(|(known, _)| *known == status) {
            Some((_, count)) => *count += records,
            None => self.0.push((status, records)),
        }
    }

    pub fn total(&self) -> u64 {
        self.0.iter().map(|(_, count)| count).sum()
    }

    pub fn exit(&self) -> Exit {
        self.0.iter().map(|(status, _)| Exit::of(*status)).max().unwrap_or(Exit::Yes)
    }

    /// `1,200 solved, 3 no solution`.
    pub fn describe(&self) -> String {
        let mut counts = self.0.clone();
        counts.sort_by_key(|(status, _)| (Exit::of(*status), status.name()));
        let parts = counts
            .iter()
            .map(|(status, count)| format!("{} {}", thousands(*count), status.words()));
        parts.collect::<Vec<_>>().join(", ")
    }
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        other.0.into_iter().for_each(|(status, records)| self.add(status, records));
    }
}
