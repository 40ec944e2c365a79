//! The canonical form of a grid: the least of its equivalents, read row by row with blanks lowest.
//!
//! Equivalents come from renaming the digits, and from reordering the bands, the stacks, the rows
//! in a band and the columns in a stack. Where boxes are square, they also come from transposing.

mod search;
#[cfg(test)]
mod tests;
mod transformation;

pub(crate) use transformation::Transformation;

use crate::grid::{Digit, Grid, Shape};

/// The most rows that a grid with a canonical form can have.
const MAX_SIZE: usize = 9;

/// The grid is over 9×9, where its equivalents are too many to search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a canonical form needs a grid of at most 9x9, but this one is {size}x{size}")]
pub(crate) struct TooLarge {
    size: usize,
}

/// The least equivalent of a grid, and a way there.
#[derive(Clone, Debug)]
pub(crate) struct Canonical {
    pub form: Grid,
    /// Turns the grid into `form`. A grid with symmetries has several ways, and this is any one.
    pub transformation: Transformation,
}

/// A canonical form, packed to half its size for those who keep millions.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Class(Shape, [u8; (MAX_SIZE * MAX_SIZE).div_ceil(2)]);

impl Canonical {
    pub fn exists_for(shape: Shape) -> bool {
        shape.is_plain() && shape.digit_count() <= MAX_SIZE
    }

    /// The digits of `grid` may clash.
    pub fn of(grid: &Grid) -> Result<Self, TooLarge> {
        if !Self::exists_for(grid.shape()) {
            return Err(TooLarge { size: grid.shape().digit_count() });
        }
        let transformation = search::least(grid);
        Ok(Self { form: transformation.grid(grid), transformation })
    }
}

impl Class {
    /// `form` must be canonical.
    pub fn of(form: &Grid) -> Self {
        let mut class = Self(form.shape(), [0; _]);
        for (byte, pair) in class.1.iter_mut().zip(form.digits().chunks(2)) {
            *byte = pair.iter().fold(0, |byte, digit| byte << 4 | digit.map_or(0, Digit::get));
        }
        class
    }
}
