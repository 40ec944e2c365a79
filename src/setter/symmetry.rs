//! Symmetries of the pattern of givens, and the orbits into which they gather the cells.

use std::fmt;
use std::ops::Deref;

use crate::grid::{Cell, Grid, Shape};

/// A move that takes the cells with givens onto themselves. The digits play no part.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Symmetry {
    /// Any pattern will do.
    #[default]
    None,
    /// A half turn.
    Rotate180,
    /// A quarter turn.
    Rotate90,
    /// Left and right change places.
    Mirror,
    /// Top and bottom change places.
    Flip,
    /// Rows become columns, across the diagonal from the top left.
    Diagonal,
    /// The same across the diagonal from the top right.
    AntiDiagonal,
}

impl Symmetry {
    pub(crate) const ALL: &[Self] = &[
        Self::None,
        Self::Rotate180,
        Self::Rotate90,
        Self::Mirror,
        Self::Flip,
        Self::Diagonal,
        Self::AntiDiagonal,
    ];

    /// Its name on the command line.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::None => "none",
            Self::Rotate180 => "rotate180",
            Self::Rotate90 => "rotate90",
            Self::Mirror => "mirror",
            Self::Flip => "flip",
            Self::Diagonal => "diagonal",
            Self::AntiDiagonal => "anti-diagonal",
        }
    }

    /// Every symmetry that the pattern of `givens` has. An empty or full grid has no pattern.
    pub(crate) fn all_of(givens: &Grid) -> Vec<Self> {
        let shape = givens.shape();
        let is_given = |cell: Cell| givens[cell].is_some();
        let has_pattern = shape.cells().any(is_given) && !shape.cells().all(is_given);
        let holds = |symmetry: &Self| {
            shape.cells().all(|cell| is_given(cell) == is_given(symmetry.image(shape, cell)))
        };
        Self::ALL.iter().copied().filter(|symmetry| has_pattern && holds(symmetry)).collect()
    }

    pub(super) fn image(self, shape: Shape, cell: Cell) -> Cell {
        let (row, column, last) = (cell.row(), cell.column(), shape.size() - 1);
        match self {
            Self::None => cell,
            Self::Rotate180 => Cell::new(last - row, last - column),
            Self::Rotate90 => Cell::new(column, last - row),
            Self::Mirror => Cell::new(row, last - column),
            Self::Flip => Cell::new(last - row, column),
            Self::Diagonal => Cell::new(column, row),
            Self::AntiDiagonal => Cell::new(last - column, last - row),
        }
    }
}

impl fmt::Display for Symmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Cells that are all given or all blank in a symmetric pattern. There are 1, 2, 4 or 8.
#[derive(Clone, Copy, Debug)]
pub(super) struct Orbit {
    cells: [Cell; 8],
    len: u8,
}

impl Orbit {
    /// The orbits of a pattern that has all of `symmetries`.
    pub fn all(shape: Shape, symmetries: &[Symmetry]) -> Vec<Self> {
        let orbits = shape.cells().map(|cell| Self::of(cell, shape, symmetries));
        orbits.filter(|orbit| orbit.iter().min() == orbit.first()).collect()
    }

    fn of(cell: Cell, shape: Shape, symmetries: &[Symmetry]) -> Self {
        let mut orbit = Self { cells: [cell; 8], len: 1 };
        let mut done = 0;
        while let Some(&cell) = orbit.get(done) {
            for image in symmetries.iter().map(|symmetry| symmetry.image(shape, cell)) {
                if !orbit.contains(&image) {
                    orbit.cells[orbit.len()] = image;
                    orbit.len += 1;
                }
            }
            done += 1;
        }
        orbit
    }

    /// Whether `givens` has none of its cells.
    pub fn is_blank_in(&self, givens: &Grid) -> bool {
        self.iter().all(|&cell| givens[cell].is_none())
    }
}

impl Deref for Orbit {
    type Target = [Cell];

    #[inline]
    fn deref(&self) -> &[Cell] {
        &self.cells[..self.len.into()]
    }
}
