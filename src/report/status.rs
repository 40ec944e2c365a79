//! How the work on a record ended.

use std::fmt;

use serde::{Serialize, Serializer};

/// How the work on a record ended. It serializes as its [`name`](Self::name), and prints in words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Status {
    /// A solution was found, by search or by logic.
    Solved,
    /// The puzzle has exactly one solution.
    Unique,
    /// The solutions were counted.
    Counted,
    /// The puzzle has its rating.
    Rated,
    /// The puzzle was made, changed or converted.
    Done,
    /// The puzzle is equivalent to an earlier one.
    Duplicate,
    /// The steps that were asked for were found, and they do not fill the grid.
    Partial,
    /// Every step of the proof holds.
    Valid,
    /// The puzzle has no solution.
    NoSolution,
    /// The puzzle has more than one solution.
    Multiple,
    /// The puzzle has one solution, and a clue that it does not need.
    NotMinimal,
    /// The techniques find no further step.
    Stuck,
    /// The player has made a mistake.
    Mistake,
    /// The proof does not hold.
    Wrong,
    /// The time ran out, or the work was cancelled.
    Timeout,
    /// The record is not a puzzle, or the command cannot take it.
    Invalid,
}

impl Status {
    /// Its value in the JSON field `status`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Solved => "solved",
            Self::Unique => "unique",
            Self::Counted => "counted",
            Self::Rated => "rated",
            Self::Done => "done",
            Self::Duplicate => "duplicate",
            Self::Partial => "partial",
            Self::Valid => "valid",
            Self::NoSolution => "no-solution",
            Self::Multiple => "multiple",
            Self::NotMinimal => "not-minimal",
            Self::Stuck => "stuck",
            Self::Mistake => "mistake",
            Self::Wrong => "wrong",
            Self::Timeout => "timeout",
            Self::Invalid => "invalid",
        }
    }

    /// What stands in a summary, and in the place of a missing result.
    #[inline]
    pub(crate) fn words(self) -> &'static str {
        match self {
            Self::NoSolution => "no solution",
            Self::Multiple => "multiple solutions",
            Self::NotMinimal => "not minimal",
            Self::Mistake => "with a mistake",
            _ => self.name(),
        }
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.words())
    }
}

impl Serialize for Status {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}
