//! The candidates of a grid, which can be turned and shuffled without changing their count.

use std::array::from_fn;

use crate::grid::Marks;

/// The most bands, and the most stacks. A grid with fewer is padded with boxes that have no cells.
pub const SIDE: usize = 3;
/// The most rows, columns and digits.
pub const SIZE: usize = SIDE * SIDE;

/// A set of digits, with a bit for each.
pub type Digits = u16;

/// Which digits each line of a box holds, in no order. The lines are all columns or all rows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Split(u32);

impl Split {
    #[inline]
    pub fn of(lines: [Digits; SIDE]) -> Self {
        Self((0..SIDE).map(|line| u32::from(lines[line]) << (line * SIZE)).sum())
    }

    #[inline]
    pub fn line(self, line: usize) -> Digits {
        (self.0 >> (line * SIZE)) as Digits & ((1 << SIZE) - 1)
    }

    /// Whether each line has only digits that the same line of `other` has.
    #[inline]
    pub fn is_within(self, other: Self) -> bool {
        self.0 & !other.0 == 0
    }

    #[inline]
    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

/// The candidates of one box, by row and then by column.
pub type BoxCells = [[Digits; SIDE]; SIDE];

#[derive(Clone, Copy)]
pub struct Board {
    /// By band and then by stack. What lies outside the grid has no candidates.
    pub boxes: [[BoxCells; SIDE]; SIDE],
    /// How many bands there are, which is also how many columns a box has.
    pub bands: usize,
    /// How many stacks there are, which is also how many rows a box has.
    pub stacks: usize,
}

impl Board {
    /// `marks` must have at most [`SIDE`] bands and as many stacks.
    pub fn new(marks: &Marks) -> Self {
        let shape = marks.shape();
        let (bands, stacks) = (shape.box_columns(), shape.box_rows());
        let mut boxes = [[BoxCells::default(); SIDE]; SIDE];
        for cell in shape.cells() {
            let (row, column) = (cell.row(), cell.column());
            boxes[row / stacks][column / bands][row % stacks][column % bands] =
                marks[cell].bits() as Digits;
        }
        Self { boxes, bands, stacks }
    }

    #[inline]
    pub fn size(&self) -> usize {
        self.bands * self.stacks
    }

    #[inline]
    pub fn has_box(&self, band: usize, stack: usize) -> bool {
        band < self.bands && stack < self.stacks
    }

    /// This board with rows for columns.
    pub fn transposed(&self) -> Self {
        let boxes = transpose(self.boxes).map(|band| band.map(transpose));
        Self { boxes, bands: self.stacks, stacks: self.bands }
    }

    /// This board with its bands and stacks in these orders, which keep the padding last.
    pub fn reordered(&self, bands: [usize; SIDE], stacks: [usize; SIDE]) -> Self {
        Self { boxes: bands.map(|band| stacks.map(|stack| self.boxes[band][stack])), ..*self }
    }

    /// The board on which the top box of `stack` has the columns of `split`.
    pub fn with_top_split(mut self, stack: usize, split: Split) -> Self {
        for row in &mut self.boxes[0][stack] {
            *row = from_fn(|column| row[column] & split.line(column));
        }
        self
    }
}

fn transpose<T: Copy>(square: [[T; SIDE]; SIDE]) -> [[T; SIDE]; SIDE] {
    from_fn(|row| from_fn(|column| square[column][row]))
}
