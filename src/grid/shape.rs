//! The frame of a grid: its size and its boxes.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::str::FromStr;
use std::sync::{Arc, OnceLock};

use super::geometry::HouseCells;
use super::{Cell, Digit, DigitSet, Geometry, House, HouseKind};

/// The size of a grid and its usual boxes. It parses and prints as `2x3`.
///
/// A jigsaw of a size that has no boxes, such as 7×7, has the shape `1x7`. It comes from reading
/// one, or from [`of_jigsaw`](Self::of_jigsaw).
#[derive(Clone, Copy)]
pub struct Shape(&'static Frame);

/// Built once for each shape in use.
struct Frame {
    box_rows: usize,
    box_columns: usize,
    size: usize,
    /// Every cell, row by row.
    cells: Vec<Cell>,
}

/// A value for each number of rows and of columns in a box, made when it is first needed.
type ByBox<T> = [[OnceLock<T>; Shape::MAX_SIZE + 1]; Shape::MAX_SIZE / 2 + 1];

/// Why there is no such shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ShapeError {
    /// The text is not two numbers with an `x` between.
    #[error("expected the rows and columns of a box, such as 3x3 or 2x3")]
    Syntax,
    /// A side of the box is under 2.
    #[error("a box needs at least 2 rows and 2 columns")]
    TooThin,
    /// The grid would be over 64×64.
    #[error("the largest grid is 64x64, so a box has at most 64 cells")]
    TooLarge,
}

impl Shape {
    pub(crate) const MIN_SIZE: usize = 4;
    pub(crate) const MAX_SIZE: usize = 64;

    /// The shape whose boxes have this many rows and columns.
    pub fn new(box_rows: usize, box_columns: usize) -> Result<Self, ShapeError> {
        if box_rows < 2 || box_columns < 2 {
            return Err(ShapeError::TooThin);
        }
        if box_rows.saturating_mul(box_columns) > Self::MAX_SIZE {
            return Err(ShapeError::TooLarge);
        }
        Ok(Self::interned(box_rows, box_columns))
    }

    /// The shape of a jigsaw with `size` rows, in which each row stands in for a box.
    pub(crate) fn without_boxes(size: usize) -> Option<Self> {
        (Self::MIN_SIZE..=Self::MAX_SIZE).contains(&size).then(|| Self::interned(1, size))
    }

    #[inline]
    fn interned(box_rows: usize, box_columns: usize) -> Self {
        static FRAMES: ByBox<Box<Frame>> = [const { [const { OnceLock::new() }; _] }; _];

        Self(FRAMES[box_rows][box_columns].get_or_init(|| {
            let size = box_rows * box_columns;
            let cells = (0..size * size).map(|at| Cell::new(at / size, at % size)).collect();
            Box::new(Frame { box_rows, box_columns, size, cells })
        }))
    }

    /// The 9×9 grid with 3×3 boxes.
    #[inline]
    pub fn classic() -> Self {
        Self::interned(3, 3)
    }

    /// The usual shape of a grid with `size` rows: the squarest box, wider than tall.
    pub fn of_size(size: usize) -> Option<Self> {
        let rows = (2..=size.isqrt().min(8)).rev().find(|&rows| size.is_multiple_of(rows))?;
        Self::new(rows, size / rows).ok()
    }

    /// The shape of a jigsaw with `size` rows, from 4 to 64: the usual one, or else one with no boxes.
    pub fn of_jigsaw(size: usize) -> Option<Self> {
        Self::of_size(size).or_else(|| Self::without_boxes(size))
    }

    /// The rows in a box.
    #[inline]
    pub fn box_rows(self) -> usize {
        self.0.box_rows
    }

    /// The columns in a box.
    #[inline]
    pub fn box_columns(self) -> usize {
        self.0.box_columns
    }

    /// The number of rows, which is also that of columns, boxes and digits.
    #[inline]
    pub fn size(self) -> usize {
        self.0.size
    }

    /// The cell at `row` and `column`, both from 0, if the grid has it.
    pub fn cell(self, row: usize, column: usize) -> Option<Cell> {
        (row < self.size() && column < self.size()).then(|| Cell::new(row, column))
    }

    /// Every cell, row by row.
    #[inline]
    pub fn cells(self) -> impl DoubleEndedIterator<Item = Cell> + ExactSizeIterator + Clone {
        self.0.cells.iter().copied()
    }

    /// The cells that share a side with `cell`.
    #[inline]
    pub(crate) fn neighbours(self, cell: Cell) -> impl Iterator<Item = Cell> {
        let (row, column) = (cell.row(), cell.column());
        let (above, left) = (row.wrapping_sub(1), column.wrapping_sub(1));
        let places = [(above, column), (row, left), (row, column + 1), (row + 1, column)];
        places.into_iter().filter_map(move |(row, column)| self.cell(row, column))
    }

    /// Every digit.
    #[inline]
    pub fn digits(self) -> DigitSet {
        DigitSet::lowest(self.size())
    }

    /// The houses of plain sudoku: the rows, the columns, then the boxes.
    pub fn houses(self) -> impl Iterator<Item = House> + Clone {
        self.geometry().houses().iter().copied()
    }

    /// The houses of plain sudoku. Those of a puzzle are in [`Puzzle::geometry`](super::Puzzle::geometry).
    #[inline]
    pub(crate) fn geometry(self) -> &'static Arc<Geometry> {
        // It is not in the frame, where Clippy would take it for a reason not to hash a grid.
        static GEOMETRIES: ByBox<Arc<Geometry>> = [const { [const { OnceLock::new() }; _] }; _];

        let build = || Arc::new(Geometry::new(self.size(), self.boxes()));
        GEOMETRIES[self.box_rows()][self.box_columns()].get_or_init(build)
    }

    /// Whether it has real boxes, and is not [`without_boxes`](Self::without_boxes).
    pub(crate) fn has_boxes(self) -> bool {
        self.box_rows() > 1
    }

    /// The number of the box of `cell`. Boxes are numbered row by row, from 0.
    pub(super) fn box_of(self, cell: Cell) -> usize {
        cell.row() / self.box_rows() * self.box_rows() + cell.column() / self.box_columns()
    }

    pub(super) fn boxes(self) -> Vec<HouseCells> {
        let mut boxes = vec![(HouseKind::Box, Vec::new()); self.size()];
        for cell in self.cells() {
            boxes[self.box_of(cell)].1.push(cell);
        }
        boxes
    }

    /// The shape with its boxes, if it has any, turned on their side.
    pub(crate) fn turned(self) -> Self {
        Self::new(self.box_columns(), self.box_rows()).unwrap_or(self)
    }

    #[inline]
    pub(crate) fn cell_count(self) -> usize {
        self.0.cells.len()
    }

    /// The position of `cell` in [`cells`](Self::cells).
    #[inline]
    pub(crate) fn cell_index(self, cell: Cell) -> usize {
        cell.index_in(self.size())
    }

    /// The digit `number`, if the grid has it.
    pub(crate) fn digit(self, number: usize) -> Option<Digit> {
        (1..=self.size()).contains(&number).then(|| Digit::from_index(number - 1))
    }
}

impl PartialEq for Shape {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl Eq for Shape {}

impl Hash for Shape {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.box_rows(), self.box_columns()).hash(state);
    }
}

impl FromStr for Shape {
    type Err = ShapeError;

    fn from_str(text: &str) -> Result<Self, ShapeError> {
        let (rows, columns) = text.split_once(['x', 'X', '×']).ok_or(ShapeError::Syntax)?;
        let side = |side: &str| side.trim().parse().map_err(|_| ShapeError::Syntax);
        Self::new(side(rows)?, side(columns)?)
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.box_rows(), self.box_columns())
    }
}

impl fmt::Debug for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Shape({self})")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_usual_box_is_the_squarest_and_wider_than_tall() {
        let usual = |size| Shape::of_size(size).map(|shape| shape.to_string());
        for (size, expected) in [(4, "2x2"), (6, "2x3"), (12, "3x4"), (62, "2x31"), (64, "8x8")] {
            assert_eq!(usual(size).as_deref(), Some(expected));
        }
        assert_eq!([0, 1, 7, 81].map(usual), [const { None }; 4]);
    }

    #[test]
    fn bad_shapes_are_refused_by_cause() {
        assert_eq!("3".parse::<Shape>(), Err(ShapeError::Syntax));
        assert_eq!("1x9".parse::<Shape>(), Err(ShapeError::TooThin));
        assert_eq!("9x9".parse::<Shape>(), Err(ShapeError::TooLarge));
    }

    #[test]
    fn boxes_are_numbered_row_by_row() {
        let shape = Shape::new(2, 3).unwrap();
        let fourth = shape.geometry().cells_of(House::new(HouseKind::Box, 3));
        let names: Vec<_> = fourth.iter().map(Cell::to_string).collect();
        assert_eq!(names, ["r3c4", "r3c5", "r3c6", "r4c4", "r4c5", "r4c6"]);
    }

    #[test]
    fn items_are_listed_in_the_order_of_their_indices() {
        let geometry = Shape::new(4, 3).unwrap().geometry();
        let indices = geometry.items().map(|item| geometry.item_index(item));
        assert!(indices.eq(0..geometry.item_count()));
    }
}
