//! A candidate as a user types it.

use std::fmt;
use std::str::FromStr;

use crate::grid::{Candidate, Shape, Symbols};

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
    /// From 0, as is the column.
    row: usize,
    column: usize,
    digit: String,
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
}

impl CandidateQuery {
    /// The candidate that it names in a grid of `shape`. If no symbol is an exact match for its
    /// digit, then one in the other case or width will do.
    pub fn resolve(&self, shape: Shape, symbols: &Symbols) -> Result<Candidate, QueryError> {
        let Some(cell) = shape.cell(self.row, self.column) else {
            let (size, row, column) = (shape.size(), self.row + 1, self.column + 1);
            return Err(QueryError::NoSuchCell { size, row, column });
        };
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

    fn parse(text: &str) -> Option<Self> {
        let (cell, digit) = text.split_once('=')?;
        let (row, column) = cell.trim().strip_prefix(['r', 'R'])?.split_once(['c', 'C'])?;
        let index = |number: &str| number.parse::<usize>().ok()?.checked_sub(1);
        let query = Self { row: index(row)?, column: index(column)?, digit: digit.trim().into() };
        (!query.digit.is_empty()).then_some(query)
    }
}

impl FromStr for CandidateQuery {
    type Err = QueryError;

    fn from_str(text: &str) -> Result<Self, QueryError> {
        Self::parse(text).ok_or(QueryError::Syntax)
    }
}

impl fmt::Display for CandidateQuery {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}={}", self.row + 1, self.column + 1, self.digit)
    }
}
