//! A grid of digits and blanks.

use std::fmt;
use std::ops::Index;

use smallvec::{SmallVec, smallvec};

use super::{Candidate, Cell, Digit, Shape, Symbols};

/// A digit or a blank for each cell: the givens of a puzzle, or a solution.
///
/// A grid prints on one line, with `.` for a blank. Indexing with a cell that the board lacks
/// panics.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Grid {
    shape: Shape,
    /// Row by row. Up to 9×9 there is no allocation, which a collection would feel.
    cells: SmallVec<[Option<Digit>; 81]>,
}

impl Grid {
    /// A grid of blanks.
    pub fn empty(shape: Shape) -> Self {
        Self { shape, cells: smallvec![None; shape.cell_count()] }
    }

    /// The grid with these numbers, row by row, and 0 for a blank.
    ///
    /// Returns `None` unless there is one number for each cell, and none is too large.
    pub fn from_numbers(shape: Shape, numbers: &[u8]) -> Option<Self> {
        let fit = numbers.iter().all(|&number| usize::from(number) <= shape.digit_count());
        (fit && numbers.len() == shape.cell_count())
            .then(|| Self { shape, cells: numbers.iter().copied().map(Digit::new).collect() })
    }

    /// The 9×9 grid with these numbers, which are at most 9.
    #[inline(always)]
    pub(crate) fn classic(numbers: &[u8; 81]) -> Self {
        let mut cells = [None; 81];
        for (cell, &number) in cells.iter_mut().zip(numbers) {
            *cell = Digit::new(number);
        }
        Self { shape: Shape::classic(), cells: SmallVec::from_buf(cells) }
    }

    /// The shape of the grid.
    #[inline]
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// What each cell holds, row by row.
    #[inline]
    pub fn digits(&self) -> &[Option<Digit>] {
        &self.cells
    }

    /// Each digit with its cell, row by row.
    pub fn filled(&self) -> impl Iterator<Item = Candidate> {
        let cells = self.shape.cells().zip(self.digits());
        cells.filter_map(|(cell, &digit)| Some(Candidate::new(cell, digit?)))
    }

    /// Writes a digit of this shape, or a blank, into one of its cells.
    #[inline]
    pub(crate) fn set(&mut self, cell: Cell, digit: Option<Digit>) {
        self.cells[self.shape.cell_index(cell)] = digit;
    }

    /// This grid's digits, in other boxes of the same size.
    pub(crate) fn with_shape(self, shape: Shape) -> Self {
        assert_eq!(shape.cell_count(), self.shape.cell_count());
        Self { shape, ..self }
    }
}

impl Index<Cell> for Grid {
    type Output = Option<Digit>;

    #[inline]
    fn index(&self, cell: Cell) -> &Option<Digit> {
        &self.cells[self.shape.cell_index(cell)]
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Symbols::of_values(self.shape).line(self))
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Grid({}: {self})", self.shape)
    }
}
