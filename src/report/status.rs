//! How the work on a record ended.

use std::fmt;

use serde::Serialize;

/// How the work on a record ended. It serializes as its [`name`](Self::name), and prints in words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, strum::IntoStaticStr)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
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
    /// The steps that were asked for were found, and they do not fill the grid. Or an answer is
    /// right as far as it goes.
    Partial,
    /// Every step of the proof holds.
    Valid,
    /// The answer fills the grid rightly.
    Correct,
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
    /// The proof does not hold, or the answer has a wrong digit.
    Wrong,
    /// The time ran out, or the work was cancelled.
    Timeout,
    /// The record is not a puzzle, or the command cannot take it.
    Invalid,
}

impl Status {
    /// The value of the JSON field `status`.
    pub fn name(self) -> &'static str {
        self.into()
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
