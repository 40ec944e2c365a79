//! A candidate or a cell as a user types it.

use std::fmt;
use std::str::FromStr;

use super::Goal;
use crate::grid::{Candidate, Digit, Shape, Symbols};

/// The text of something to explain: a cell such as `r4c8`, or a candidate such as `r4c8=3` or
/// `r4c8<>3`. The last two ask the same, and the answer says which is so. What the digit means
/// depends on a puzzle's symbols.
///
/// ```
/// use xsolve::{Goal, GoalQuery, Shape};
///
/// let query: GoalQuery = "r1c2=d".parse()?;
/// let goal = query.resolve(Shape::new(2, 2)?, &"WORD".parse()?)?;
/// assert!(matches!(goal, Goal::Why(candidate) if candidate.to_string() == "r1c2=4"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GoalQuery {
    /// The row and the column count from 1, and a board may not have them.
    row: usize,
    column: usize,
    digit: Option<String>,
}

/// Why some text names no cell or candidate.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum QueryError {
    /// The text has none of the forms of a [`GoalQuery`].
    #[error("expected a cell or a candidate, such as r4c8=3, r4c8<>3 or r4c8")]
    GoalSyntax,
    /// The board has no such cell.
    #[error("{} has no r{row}c{column}", shape.in_words())]
    #[non_exhaustive]
    NoSuchCell {
        /// The board.
        shape: Shape,
        /// The row that was named, from 1.
        row: usize,
        /// The column that was named, from 1.
        column: usize,
    },
    /// This digit is not one of the puzzle's symbols.
    #[error("the puzzle has no digit {0}")]
    NoSuchDigit(String),
}

impl GoalQuery {
    /// The goal that the query names on a board of `shape`. If no symbol is an exact match for the
    /// digit, then one in the other case or width will do.
    pub fn resolve(&self, shape: Shape, symbols: &Symbols) -> Result<Goal, QueryError> {
        let Self { row, column, ref digit } = *self;
        let cell =
            shape.cell(row - 1, column - 1).ok_or(QueryError::NoSuchCell { shape, row, column })?;
        let Some(name) = digit else { return Ok(Goal::WhyCell(cell)) };
        let digit = digit_named(name, shape, symbols);
        let digit = digit.ok_or_else(|| QueryError::NoSuchDigit(name.clone()))?;
        Ok(Goal::Why(Candidate::new(cell, digit)))
    }

    fn parse(text: &str) -> Option<Self> {
        let parts = ["!=", "=", "<>", "≠"].into_iter().filter_map(|sign| text.split_once(sign));
        // The first sign is the one that counts, since a puzzle's symbols may be signs too.
        let (cell, digit) = match parts.min_by_key(|(cell, _)| cell.len()) {
            Some((_, digit)) if digit.trim().is_empty() => return None,
            Some((cell, digit)) => (cell, Some(digit.trim().to_owned())),
            None => (text, None),
        };
        let (row, column) = cell.trim().strip_prefix(['r', 'R'])?.split_once(['c', 'C'])?;
        let number = |text: &str| text.parse().ok().filter(|&number| number > 0);
        Some(Self { row: number(row)?, column: number(column)?, digit })
    }
}

fn digit_named(name: &str, shape: Shape, symbols: &Symbols) -> Option<Digit> {
    // The caller's symbols may be those of a smaller grid.
    let named = match symbols.characters().len() {
        0 => shape.digit_count(),
        count => count,
    };
    let digits = || shape.digits().into_iter().take(named);
    let loosely = |name: &str| String::from_iter(name.chars().map(Symbols::narrow)).to_lowercase();
    let exact = digits().find(|&digit| symbols.name(digit) == name);
    exact.or_else(|| digits().find(|&digit| loosely(&symbols.name(digit)) == loosely(name)))
}

impl FromStr for GoalQuery {
    type Err = QueryError;

    fn from_str(text: &str) -> Result<Self, QueryError> {
        Self::parse(text).ok_or(QueryError::GoalSyntax)
    }
}

impl fmt::Display for GoalQuery {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}", self.row, self.column)?;
        self.digit.iter().try_for_each(|digit| write!(f, "={digit}"))
    }
}
