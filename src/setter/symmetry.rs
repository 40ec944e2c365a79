//! Symmetries of the pattern of givens, and the orbits into which they gather the cells.

use std::collections::BTreeSet;
use std::ops::Deref;

use smallvec::{SmallVec, smallvec};
use strum::{Display, EnumString, IntoStaticStr, VariantArray};

use crate::grid::{Cell, Grid, Shape};

/// A move that takes the cells with givens onto themselves. The digits play no part.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Hash,
    Display,
    EnumString,
    IntoStaticStr,
    VariantArray,
)]
#[strum(serialize_all = "kebab-case")]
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
    /// Rows become columns, across the diagonal from the top right.
    AntiDiagonal,
    /// All of the above at once.
    Dihedral,
}

impl Symmetry {
    pub(crate) const ALL: &[Self] = Self::VARIANTS;

    /// The symmetry's name on the command line.
    pub(crate) fn name(self) -> &'static str {
        self.into()
    }

    /// Every symmetry that the pattern of `givens` has. An empty or full grid has no pattern.
    pub(crate) fn all_of(givens: &Grid) -> Vec<Self> {
        let shape = givens.shape();
        let is_given = |cell: Cell| givens[cell].is_some();
        let has_pattern = shape.cells().any(is_given) && !shape.cells().all(is_given);
        let holds = |symmetry: &Self| {
            has_pattern && symmetry.fits(shape) && symmetry.keeps(shape, is_given)
        };
        Self::ALL.iter().copied().filter(holds).collect()
    }

    /// Whether the outline of the board has this symmetry. Only then can its givens.
    pub(crate) fn fits(self, shape: Shape) -> bool {
        let mut images = shape.grid_cells().flat_map(|cell| self.moves(shape, cell));
        images.all(|image| shape.grid_cell(image.row(), image.column()).is_some())
    }

    /// Whether it takes the cells that pass `test` onto themselves.
    pub(super) fn keeps(self, shape: Shape, test: impl Fn(Cell) -> bool) -> bool {
        let is_kept = |cell| self.moves(shape, cell).into_iter().all(&test);
        shape.cells().filter(|&cell| test(cell)).all(is_kept)
    }

    /// `cells`, and each other set to which it carries them.
    pub(super) fn images_of_set(self, shape: Shape, cells: BTreeSet<Cell>) -> Vec<BTreeSet<Cell>> {
        let (mut images, mut waiting) = (Vec::new(), vec![cells]);
        while let Some(cells) = waiting.pop() {
            if !images.contains(&cells) {
                let moved =
                    |nth: usize| cells.iter().map(|&it| self.moves(shape, it)[nth]).collect();
                waiting.extend([moved(0), moved(1)]);
                images.push(cells);
            }
        }
        images
    }

    /// Where `cell` goes in each of two moves, of which all its others are made. Most have only one.
    /// An extra cell stays where it is.
    #[inline]
    fn moves(self, shape: Shape, cell: Cell) -> [Cell; 2] {
        if shape.is_extra(cell) {
            return [cell; 2];
        }
        let (row, column, (rows, columns)) = (cell.row(), cell.column(), shape.span());
        let (from_bottom, from_right) = (rows - 1 - row, columns - 1 - column);
        let (turned, mirrored) = (Cell::new(column, from_bottom), Cell::new(row, from_right));
        match self {
            Self::None => [cell; 2],
            Self::Rotate180 => [Cell::new(from_bottom, from_right); 2],
            Self::Rotate90 => [turned; 2],
            Self::Mirror => [mirrored; 2],
            Self::Flip => [Cell::new(from_bottom, column); 2],
            Self::Diagonal => [Cell::new(column, row); 2],
            Self::AntiDiagonal => [Cell::new(from_right, from_bottom); 2],
            Self::Dihedral => [turned, mirrored],
        }
    }
}

/// `cells`, and each other place to which `symmetries` carry them together.
pub(super) fn images<const N: usize>(
    cells: [Cell; N],
    shape: Shape,
    symmetries: &[Symmetry],
) -> SmallVec<[[Cell; N]; 8]> {
    let mut images: SmallVec<[[Cell; N]; 8]> = smallvec![cells];
    let mut done = 0;
    while let Some(&cells) = images.get(done) {
        for symmetry in symmetries {
            for image in [0, 1].map(|nth| cells.map(|cell| symmetry.moves(shape, cell)[nth])) {
                if !images.contains(&image) {
                    images.push(image);
                }
            }
        }
        done += 1;
    }
    images
}

/// As [`images`], for a figure of any number of cells.
pub(super) fn figure_images(
    cells: &[Cell],
    shape: Shape,
    symmetries: &[Symmetry],
) -> Vec<Vec<Cell>> {
    let (mut images, mut done) = (vec![cells.to_vec()], 0);
    while done < images.len() {
        for symmetry in symmetries.iter().filter(|&&it| it != Symmetry::None) {
            for nth in [0, 1] {
                let moved = images[done].iter().map(|&cell| symmetry.moves(shape, cell)[nth]);
                let image = Vec::from_iter(moved);
                if !images.contains(&image) {
                    images.push(image);
                }
            }
        }
        done += 1;
    }
    images
}

/// Cells that are all given or all blank in a symmetric pattern. There are 1, 2, 4 or 8.
#[derive(Clone, Copy, Debug)]
pub(super) struct Orbit {
    cells: [Cell; 8],
    len: u8,
}

impl Orbit {
    /// The orbits of a pattern that has all of `symmetries`, which must fit the board.
    pub fn all(shape: Shape, symmetries: &[Symmetry]) -> Vec<Self> {
        let orbits = shape.cells().map(|cell| Self::of(cell, shape, symmetries));
        orbits.filter(|orbit| orbit.iter().min() == orbit.first()).collect()
    }

    fn of(cell: Cell, shape: Shape, symmetries: &[Symmetry]) -> Self {
        let images = images([cell], shape, symmetries);
        let mut cells = [cell; 8];
        cells[..images.len()].copy_from_slice(images.as_flattened());
        Self { cells, len: images.len() as u8 }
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
