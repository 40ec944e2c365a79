//! The plain description of a board, from which a shape is made.

use super::{Cell, Shape, ShapeError};

/// The most digits of a board whose digits start at 0. Each then has one character.
const MOST_DIGITS_FROM_ZERO: usize = 16;
/// The most grids, and the most boxes, that a house can be numbered among.
pub(crate) const MOST_OF_A_KIND: usize = u8::MAX as usize;

/// What a board is made of. [`Shape::of_plan`] checks it and makes the shape.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct BoardPlan {
    /// The rows of one grid.
    pub rows: usize,
    /// The columns of one grid.
    pub columns: usize,
    /// The rows and columns of a box, which may have fewer cells than there are digits. A box that
    /// is one whole row of a square grid stands in for the regions of a jigsaw.
    pub boxes: Option<(usize, usize)>,
    /// Whether the digits in a row or a column differ. A board without lines has no boxes either.
    pub has_lines: bool,
    /// The value of the first digit: 1 or 0.
    pub lowest_value: i32,
    /// How many digits there are.
    pub digit_count: usize,
    /// The top left cell of each grid.
    pub corners: Vec<Cell>,
    /// The tenth grid of a clueless sudoku.
    pub linked_houses: Option<LinkedGrid>,
    /// The rows and columns of each block of extra cells, which lie below the grids, in no house.
    pub extras: Vec<(usize, usize)>,
}

/// The cells of nine 9×9 grids, side by side, that make up a tenth.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum LinkedGrid {
    /// The centre cell of each box.
    BoxCentres,
    /// The centre box of each grid.
    CentreBoxes,
}

impl LinkedGrid {
    /// The board's row for a row of the tenth grid, and likewise for a column.
    pub(crate) fn line(self, line: usize) -> usize {
        match self {
            Self::BoxCentres => 3 * line + 1,
            Self::CentreBoxes => line / 3 * 9 + 3 + line % 3,
        }
    }
}

impl BoardPlan {
    /// One grid with a digit, from 1, for each cell of its longer side, and with the usual boxes.
    pub fn grid(rows: usize, columns: usize) -> Self {
        Self {
            rows,
            columns,
            boxes: Self::squarest_box(rows, columns, rows.max(columns)),
            has_lines: true,
            lowest_value: 1,
            digit_count: rows.max(columns),
            corners: vec![Cell::new(0, 0)],
            linked_houses: None,
            extras: Vec::new(),
        }
    }

    /// The plan of `shape`.
    pub fn of(shape: Shape) -> Self {
        shape.plan().clone()
    }

    /// The squarest box of so many `cells` that tiles a grid, wide before tall, if there is one.
    pub fn squarest_box(rows: usize, columns: usize, cells: usize) -> Option<(usize, usize)> {
        let shorter = (2..=cells.min(Shape::MAX_SIZE).isqrt()).rev();
        shorter
            .filter(|&side| cells.is_multiple_of(side))
            .flat_map(|side| [(side, cells / side), (cells / side, side)])
            .find(|&(height, width)| rows.is_multiple_of(height) && columns.is_multiple_of(width))
    }

    /// Whether this is one square grid and no more, with a digit for each cell of a line or a box.
    pub(super) fn is_single_grid(&self) -> bool {
        let side = self.digit_count;
        (self.rows, self.columns, self.corners.len()) == (side, side, 1)
            && self.boxes.is_some_and(|(height, width)| height * width == side)
            && self.extras.is_empty()
    }

    /// The rows and columns that the grids span.
    pub(super) fn span(&self) -> (usize, usize) {
        let last = |line: fn(Cell) -> usize| self.corners.iter().map(|&it| line(it)).max();
        (last(Cell::row).unwrap_or(0) + self.rows, last(Cell::column).unwrap_or(0) + self.columns)
    }

    /// The top left cell of each block of extra cells, or `None` if they do not fit the board. The
    /// blocks stand in shelves with a gap around each, as narrow as the grids if they then fit.
    pub(super) fn extra_corners(&self) -> Option<Vec<Cell>> {
        let (rows, columns) = self.span();
        let shelve = |width: usize| {
            let (mut top, mut left, mut bottom) = (rows + 1, 0, rows);
            let place = |&(height, length): &(usize, usize)| {
                if left > 0 && left + length > width {
                    (top, left) = (bottom + 1, 0);
                }
                let corner = Cell::new(top, left);
                (left, bottom) = (left + length + 1, bottom.max(top + height));
                (bottom <= Shape::MAX_SIZE).then_some(corner)
            };
            self.extras.iter().map(place).collect::<Option<Vec<_>>>()
        };
        shelve(columns).or_else(|| shelve(Shape::MAX_SIZE))
    }

    /// The plan with its corners in order, if it describes a board.
    pub(super) fn checked(mut self) -> Result<Self, ShapeError> {
        self.corners.sort_unstable();
        let mut sides = self.extras.iter().flat_map(|&(rows, columns)| [rows, columns]);
        let fits = |side: usize| (1..=Shape::MAX_SIZE).contains(&side);
        if !(fits(self.rows) && fits(self.columns) && sides.all(fits)) {
            return Err(ShapeError::BoardSize);
        }
        let (rows, columns) = self.span();
        if !fits(rows) || !fits(columns) || self.extra_corners().is_none() {
            return Err(ShapeError::BoardSize);
        }
        self.check_digits()?;
        self.check_corners()?;
        self.check_boxes()?;
        Ok(self)
    }

    fn check_digits(&self) -> Result<(), ShapeError> {
        let most = match self.lowest_value {
            0 => MOST_DIGITS_FROM_ZERO,
            1 => Shape::MAX_SIZE,
            _ => 0,
        };
        if !(1..=most).contains(&self.digit_count) {
            return Err(ShapeError::Digits);
        }
        match self.has_lines && self.digit_count < self.rows.max(self.columns) {
            true => Err(ShapeError::TooFewDigits),
            false => Ok(()),
        }
    }

    fn check_corners(&self) -> Result<(), ShapeError> {
        let starts = |line: fn(Cell) -> usize| self.corners.iter().any(|&it| line(it) == 0);
        if self.corners.len() > MOST_OF_A_KIND {
            return Err(ShapeError::TooManyHouses);
        }
        if !starts(Cell::row) || !starts(Cell::column) || !self.corners.is_sorted_by(|a, b| a < b) {
            return Err(ShapeError::Corners);
        }
        let side_by_side = (0..9).map(|grid| Cell::new(grid / 3 * 9, grid % 3 * 9));
        let is_clueless = (self.rows, self.columns, self.digit_count) == (9, 9, 9)
            && self.boxes == Some((3, 3))
            && self.corners.iter().copied().eq(side_by_side);
        match self.linked_houses.is_some() && !is_clueless {
            true => Err(ShapeError::Linked),
            false => Ok(()),
        }
    }

    fn check_boxes(&self) -> Result<(), ShapeError> {
        let Some((height, width)) = self.boxes else { return Ok(()) };
        if height.saturating_mul(width) > self.digit_count {
            return Err(ShapeError::TooFewDigits);
        }
        let is_jigsaw = height == 1 && width >= Shape::MIN_SIZE && self.is_single_grid();
        if (height < 2 || width < 2) && !is_jigsaw {
            return Err(ShapeError::TooThin);
        }
        let is_whole = |rows: usize, columns: usize| {
            rows.is_multiple_of(height) && columns.is_multiple_of(width)
        };
        if !self.has_lines
            || !is_whole(self.rows, self.columns)
            || !self.corners.iter().all(|corner| is_whole(corner.row(), corner.column()))
        {
            return Err(ShapeError::Boxes);
        }
        let (rows, columns) = self.span();
        match rows / height * (columns / width) > MOST_OF_A_KIND {
            true => Err(ShapeError::TooManyHouses),
            false => Ok(()),
        }
    }
}
