//! A candidate or a cell as a user types it.

use std::fmt;
use std::str::FromStr;

use super::Goal;
use crate::grid::{Candidate, Cell, Shape, Symbols};

/// The text of a candidate, such as `r4c8=3`. What its digit means depends on a puzzle's symbols.
///
/// ```
/// use xsolve::{CandidateQuery, Shape};
///
/// let query: CandidateQuery = "r1c2=d".parse()?;
/// let candidate = query.resolve(Shape::new(2, 2)?, &"WORD".parse()?)?;
/// assert_eq!(candidate.to_string(), "r1c2=4");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CandidateQuery {
    cell: CellQuery,
    digit: String,
}

/// The text of something to explain: a cell such as `r4c8`, or a candidate such as `r4c8=3` or
/// `r4c8<>3`. The last two ask the same, and the answer says which is so.
///
/// ```
/// use xsolve::{Goal, GoalQuery, Shape, Symbols};
///
/// let query: GoalQuery = "r9c2".parse()?;
/// let goal = query.resolve(Shape::classic(), &Symbols::NUMBERS)?;
/// assert!(matches!(goal, Goal::WhyCell(cell) if cell.to_string() == "r9c2"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GoalQuery {
    cell: CellQuery,
    digit: Option<String>,
}

/// A row and a column, from 0, which a grid may not have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct CellQuery {
    row: usize,
    column: usize,
}

/// Why some text names no candidate.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum QueryError {
    /// It does not have the form of `r4c8=3`.
    #[error("expected a row, a column and a digit, such as r4c8=3")]
    Syntax,
    /// Its cell is outside the grid.
    #[error("a {size}x{size} grid has no r{row}c{column}")]
    #[non_exhaustive]
    NoSuchCell {
        /// The rows of the grid.
        size: usize,
        /// The row that was named, from 1.
        row: usize,
        /// The column that was named, from 1.
        column: usize,
    },
    /// This is not one of the puzzle's symbols.
    #[error("the puzzle has no digit {0}")]
    NoSuchDigit(String),
    /// It has none of the forms of a [`GoalQuery`].
    #[error("expected a cell or a candidate, such as r4c8=3, r4c8<>3 or r4c8")]
    GoalSyntax,
}

impl CandidateQuery {
    /// The candidate that it names in a grid of `shape`. If no symbol is an exact match for its
    /// digit, then one in the other case or width will do.
    pub fn resolve(&self, shape: Shape, symbols: &Symbols) -> Result<Candidate, QueryError> {
        let cell = self.cell.resolve(shape)?;
        // The caller's symbols may be those of a smaller grid.
        let named = match symbols.characters().len() {
            0 => shape.size(),
            count => count,
        };
        let digits = || shape.digits().into_iter().take(named);
        let loosely =
            |name: &str| String::from_iter(name.chars().map(Symbols::narrow)).to_lowercase();
        let exact = digits().find(|&digit| symbols.name(digit) == self.digit);
        let loose =
            || digits().find(|&digit| loosely(&symbols.name(digit)) == loosely(&self.digit));
        match exact.or_else(loose) {
            Some(digit) => Ok(Candidate::new(cell, digit)),
            None => Err(QueryError::NoSuchDigit(self.digit.clone())),
        }
    }

    /// Reads a cell, `sign` and a digit.
    fn parse(text: &str, sign: &str) -> Option<Self> {
        let (cell, digit) = text.split_once(sign)?;
        let query = Self { cell: CellQuery::parse(cell)?, digit: digit.trim().into() };
        (!query.digit.is_empty()).then_some(query)
    }
}

impl GoalQuery {
    /// The goal that it names in a grid of `shape`.
    pub fn resolve(&self, shape: Shape, symbols: &Symbols) -> Result<Goal, QueryError> {
        match self.digit.clone() {
            Some(digit) => {
                CandidateQuery { cell: self.cell, digit }.resolve(shape, symbols).map(Goal::Why)
            }
            None => self.cell.resolve(shape).map(Goal::WhyCell),
        }
    }
}

impl CellQuery {
    fn parse(text: &str) -> Option<Self> {
        let (row, column) = text.trim().strip_prefix(['r', 'R'])?.split_once(['c', 'C'])?;
        let index = |number: &str| number.parse::<usize>().ok()?.checked_sub(1);
        Some(Self { row: index(row)?, column: index(column)? })
    }

    fn resolve(self, shape: Shape) -> Result<Cell, QueryError> {
        let (size, row, column) = (shape.size(), self.row + 1, self.column + 1);
        shape.cell(self.row, self.column).ok_or(QueryError::NoSuchCell { size, row, column })
    }
}

impl FromStr for CandidateQuery {
    type Err = QueryError;

    fn from_str(text: &str) -> Result<Self, QueryError> {
        Self::parse(text, "=").ok_or(QueryError::Syntax)
    }
}

impl FromStr for GoalQuery {
    type Err = QueryError;

    fn from_str(text: &str) -> Result<Self, QueryError> {
        let mut signs = ["=", "<>", "!=", "≠"].into_iter();
        let candidate = signs.find_map(|sign| CandidateQuery::parse(text, sign)).map(Self::from);
        let cell = || CellQuery::parse(text).map(|cell| Self { cell, digit: None });
        candidate.or_else(cell).ok_or(QueryError::GoalSyntax)
    }
}

impl From<CandidateQuery> for GoalQuery {
    fn from(CandidateQuery { cell, digit }: CandidateQuery) -> Self {
        Self { cell, digit: Some(digit) }
    }
}

impl fmt::Display for CellQuery {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}", self.row + 1, self.column + 1)
    }
}

impl fmt::Display for CandidateQuery {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", self.cell, self.digit)
    }
}

impl fmt::Display for GoalQuery {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.digit {
            Some(digit) => write!(f, "{}={digit}", self.cell),
            None => self.cell.fmt(f),
        }
    }
}
