//! The row or column of a clue outside the grid.

use std::fmt;

use strum::IntoStaticStr;

use crate::base::language::Language;
use crate::grid::{Cell, Digit, Shape};

/// A side of the grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Side {
    Left,
    Right,
    Top,
    Bottom,
}

impl Side {
    pub(super) fn name(self) -> &'static str {
        self.into()
    }
}

/// A row or a column, as seen from one side. It prints as `r4` or `c2 bottom`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Line {
    pub side: Side,
    /// From 0.
    pub index: usize,
}

impl Line {
    /// The side is the left or the top, unless a second word names the other.
    pub(super) fn parse(words: &[&str]) -> Result<Self, String> {
        let name = words.first().copied().unwrap_or_default();
        let index = |letters: [char; 2]| {
            Some(Digit::new(name.strip_prefix(letters)?.parse().ok()?)?.index())
        };
        let (index, [near, far]) = match (index(['r', 'R']), index(['c', 'C'])) {
            (Some(row), _) => (row, [Side::Left, Side::Right]),
            (_, Some(column)) => (column, [Side::Top, Side::Bottom]),
            _ => return Err(format!("expected a line such as r4 or c8, but found {name:?}")),
        };
        let rest = words[1..].join(" ");
        let is_meant = |side: &Side| rest.is_empty() || rest.eq_ignore_ascii_case(side.name());
        let side = [near, far].into_iter().find(is_meant).ok_or_else(|| {
            format!("expected {} or {} after {name}, but found {rest:?}", near.name(), far.name())
        })?;
        Ok(Self { side, index })
    }

    /// The cells of the line, starting from its side.
    pub(crate) fn cells(self, shape: Shape) -> Vec<Cell> {
        let last = self.length(shape) - 1;
        let cell = |at: usize| match self.side {
            Side::Left => Cell::new(self.index, at),
            Side::Right => Cell::new(self.index, last - at),
            Side::Top => Cell::new(at, self.index),
            Side::Bottom => Cell::new(last - at, self.index),
        };
        (0..=last).map(cell).collect()
    }

    fn is_row(self) -> bool {
        matches!(self.side, Side::Left | Side::Right)
    }

    /// How many cells the line has in a board of one grid.
    pub(super) fn length(self, shape: Shape) -> usize {
        if self.is_row() { shape.grid_columns() } else { shape.grid_rows() }
    }

    /// Whether the grids of `shape` have this line.
    pub(super) fn is_on(self, shape: Shape) -> bool {
        let across = if self.is_row() { Cell::row } else { Cell::column };
        shape.grid_cells().any(|cell| across(cell) == self.index)
    }

    /// `row 4` or `column 2`.
    pub(super) fn in_words(self) -> String {
        self.in_language(Language::english())
    }

    pub(super) fn in_language(self, language: &Language) -> String {
        let kind = if self.is_row() { "row" } else { "column" };
        language.fill(kind, &[("number", &(self.index + 1))])
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let number = self.index + 1;
        match self.side {
            Side::Left => write!(f, "r{number}"),
            Side::Right => write!(f, "r{number} right"),
            Side::Top => write!(f, "c{number}"),
            Side::Bottom => write!(f, "c{number} bottom"),
        }
    }
}
