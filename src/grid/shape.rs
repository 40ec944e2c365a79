//! The frame of a board: its cells, its boxes and its digits.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::str::FromStr;
use std::sync::OnceLock;

use super::{Cell, Digit, DigitSet};

/// The cells of a board, its usual boxes and its digits. It parses and prints as its box: `2x3`.
///
/// A board is one square grid, or the five overlapping grids of a [samurai](Self::samurai). A
/// jigsaw of a size that has no boxes, such as 7×7, has the shape `1x7`. That shape comes from
/// reading such a jigsaw, or from [`of_jigsaw`](Self::of_jigsaw).
#[derive(Clone, Copy)]
pub struct Shape(&'static Frame);

/// The ways to lay out grids and number their digits.
#[derive(Clone, Copy, PartialEq, Eq)]
enum BoardKind {
    Plain,
    FromZero,
    Samurai,
}

/// The tables of a shape, which are built once for each shape in use.
struct Frame {
    kind: BoardKind,
    box_rows: usize,
    box_columns: usize,
    rows: usize,
    columns: usize,
    digit_count: usize,
    /// The top left cell of each grid.
    corners: Vec<Cell>,
    /// Every cell, row by row.
    cells: Vec<Cell>,
    /// The position in `cells` for each row and column, or `NO_CELL`.
    indices: [[u16; Shape::MAX_SIZE]; Shape::MAX_SIZE],
}

const NO_CELL: u16 = u16::MAX;

impl Frame {
    fn new(kind: BoardKind, box_rows: usize, box_columns: usize) -> Self {
        let side = box_rows * box_columns;
        let corners: &[_] = match kind {
            BoardKind::Plain | BoardKind::FromZero => &[(0, 0)],
            BoardKind::Samurai => &[(0, 0), (0, 12), (6, 6), (12, 0), (12, 12)],
        };
        let (top, left) = corners[corners.len() - 1];
        let (rows, columns) = (top + side, left + side);
        let mut cells = Vec::new();
        let mut indices = [[NO_CELL; _]; _];
        for (row, column) in (0..rows * columns).map(|at| (at / columns, at % columns)) {
            let covers = |&(top, left): &(usize, usize)| {
                (top..top + side).contains(&row) && (left..left + side).contains(&column)
            };
            if corners.iter().any(covers) {
                indices[row][column] = cells.len() as u16;
                cells.push(Cell::new(row, column));
            }
        }
        let corners = corners.iter().map(|&(row, column)| Cell::new(row, column)).collect();
        let digit_count = side;
        Self { kind, box_rows, box_columns, rows, columns, digit_count, corners, cells, indices }
    }
}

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
    /// The most rows, columns or digits of a board.
    pub(crate) const MAX_SIZE: usize = 64;
    /// Every [`serial`](Self::serial) is below this.
    pub(crate) const SERIALS: usize = 3 * (Self::MAX_SIZE / 2 + 1) * (Self::MAX_SIZE + 1);

    /// The shape whose boxes have this many rows and columns.
    pub fn new(box_rows: usize, box_columns: usize) -> Result<Self, ShapeError> {
        if box_rows < 2 || box_columns < 2 {
            return Err(ShapeError::TooThin);
        }
        if box_rows.saturating_mul(box_columns) > Self::MAX_SIZE {
            return Err(ShapeError::TooLarge);
        }
        Ok(Self::interned(BoardKind::Plain, box_rows, box_columns))
    }

    /// The shape of a jigsaw with `size` rows, in which each row stands in for a box.
    pub(crate) fn without_boxes(size: usize) -> Option<Self> {
        (Self::MIN_SIZE..=Self::MAX_SIZE)
            .contains(&size)
            .then(|| Self::interned(BoardKind::Plain, 1, size))
    }

    #[inline]
    fn interned(kind: BoardKind, box_rows: usize, box_columns: usize) -> Self {
        static FRAMES: [OnceLock<Box<Frame>>; Shape::SERIALS] = [const { OnceLock::new() }; _];

        let build = || Box::new(Frame::new(kind, box_rows, box_columns));
        Self(FRAMES[serial(kind, box_rows, box_columns)].get_or_init(build))
    }

    /// A number that no other shape has, by which a table can be kept for each shape.
    #[inline]
    pub(crate) fn serial(self) -> usize {
        serial(self.0.kind, self.0.box_rows, self.0.box_columns)
    }

    /// Five 9×9 grids on a 21×21 board. The middle grid shares a corner box with each other grid.
    pub fn samurai() -> Self {
        Self::interned(BoardKind::Samurai, 3, 3)
    }

    /// This grid with digits whose values start at 0. Returns `None` for a samurai, and for more
    /// than ten digits.
    pub fn with_digits_from_zero(self) -> Option<Self> {
        (self.is_single_grid() && self.digit_count() <= 10)
            .then(|| Self::interned(BoardKind::FromZero, self.box_rows(), self.box_columns()))
    }

    /// The 9×9 grid with 3×3 boxes.
    #[inline]
    pub fn classic() -> Self {
        Self::interned(BoardKind::Plain, 3, 3)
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

    /// The rows of the whole board: 21 in a samurai.
    #[inline]
    pub fn rows(self) -> usize {
        self.0.rows
    }

    /// The columns of the whole board.
    #[inline]
    pub fn columns(self) -> usize {
        self.0.columns
    }

    /// How many digits there are.
    #[inline]
    pub fn digit_count(self) -> usize {
        self.0.digit_count
    }

    /// The cells in a house, such as one row of one grid. A house holds each digit once.
    #[inline]
    pub fn house_length(self) -> usize {
        self.0.digit_count
    }

    /// The top left cell of each grid, row by row.
    #[inline]
    pub(crate) fn grid_corners(self) -> &'static [Cell] {
        &self.0.corners
    }

    /// Whether the board is one square grid, so that each row and each column is one house.
    #[inline]
    pub(crate) fn is_single_grid(self) -> bool {
        self.0.kind != BoardKind::Samurai
    }

    /// Whether the board is one square grid with digits from 1.
    #[inline]
    pub(crate) fn is_plain(self) -> bool {
        self.0.kind == BoardKind::Plain
    }

    /// What a message calls the board, such as `a 9x9 grid` or `a samurai`.
    pub(crate) fn in_words(self) -> String {
        let (rows, columns) = (self.rows(), self.columns());
        match self.0.kind {
            BoardKind::Plain => format!("a {rows}x{columns} grid"),
            BoardKind::FromZero => format!("a {rows}x{columns} grid with digits from 0"),
            BoardKind::Samurai => "a samurai".to_owned(),
        }
    }

    /// The value of the first digit: 1 or 0. The values of the others follow it without a gap.
    #[inline]
    pub fn lowest_value(self) -> i32 {
        i32::from(self.0.kind != BoardKind::FromZero)
    }

    /// The value of the last digit.
    #[inline]
    pub fn highest_value(self) -> i32 {
        self.lowest_value() + self.digit_count() as i32 - 1
    }

    /// What `digit` counts for in a sum or any other rule.
    #[inline]
    pub fn value(self, digit: Digit) -> i32 {
        self.lowest_value() + digit.index() as i32
    }

    /// The digit with this value, if the board has one.
    pub fn digit_of_value(self, value: i32) -> Option<Digit> {
        let index = usize::try_from(value.checked_sub(self.lowest_value())?).ok()?;
        (index < self.digit_count()).then(|| Digit::from_index(index))
    }

    /// The cell at `row` and `column`, both from 0, if the board has it.
    #[inline]
    pub fn cell(self, row: usize, column: usize) -> Option<Cell> {
        (*self.0.indices.get(row)?.get(column)? != NO_CELL).then(|| Cell::new(row, column))
    }

    /// The cell at this position in [`cells`](Self::cells).
    #[inline]
    pub(crate) fn cell_at(self, index: usize) -> Cell {
        self.0.cells[index]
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
        DigitSet::lowest(self.digit_count())
    }

    /// Whether the shape has real boxes, and is not [`without_boxes`](Self::without_boxes).
    pub(crate) fn has_boxes(self) -> bool {
        self.box_rows() > 1
    }

    /// A number that the cells of one box share. In a single grid, boxes count row by row from 0.
    pub(crate) fn box_of(self, cell: Cell) -> usize {
        let boxes_across = self.columns() / self.box_columns();
        cell.row() / self.box_rows() * boxes_across + cell.column() / self.box_columns()
    }

    /// The shape with its boxes, if it has any, turned on their side.
    pub(crate) fn turned(self) -> Self {
        if self.has_boxes() {
            Self::interned(self.0.kind, self.box_columns(), self.box_rows())
        } else {
            self
        }
    }

    #[inline]
    pub(crate) fn cell_count(self) -> usize {
        self.0.cells.len()
    }

    /// The position of `cell` in [`cells`](Self::cells). A cell that the board lacks has a position
    /// past the end.
    #[inline]
    pub(crate) fn cell_index(self, cell: Cell) -> usize {
        // No cell lies beyond `MAX_SIZE`. The remainders only spare the checks of bounds.
        self.0.indices[cell.row() % Self::MAX_SIZE][cell.column() % Self::MAX_SIZE].into()
    }

    /// The digit at place `number`, counted from 1, if the board has so many.
    pub(crate) fn digit(self, number: usize) -> Option<Digit> {
        (1..=self.digit_count()).contains(&number).then(|| Digit::from_index(number - 1))
    }
}

#[inline]
fn serial(kind: BoardKind, box_rows: usize, box_columns: usize) -> usize {
    (kind as usize * (Shape::MAX_SIZE / 2 + 1) + box_rows) * (Shape::MAX_SIZE + 1) + box_columns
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
        self.serial().hash(state);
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
    fn a_samurai_has_cells_only_in_its_five_grids() {
        let shape = Shape::samurai();
        assert_eq!((shape.rows(), shape.digit_count(), shape.cell_count()), (21, 9, 369));
        assert_eq!([shape.cell(0, 9), shape.cell(9, 5), shape.cell(21, 0)], [None; 3]);
        assert!(shape.cells().map(|cell| shape.cell_index(cell)).eq(0..369));
    }

    #[test]
    fn digits_from_zero_have_values_one_lower() {
        let shape = Shape::classic().with_digits_from_zero().unwrap();
        assert!(shape.digits().into_iter().map(|digit| shape.value(digit)).eq(0..9));
        assert_eq!([-1, 0, 9].map(|it| shape.digit_of_value(it)), [None, Digit::new(1), None]);
    }
}
