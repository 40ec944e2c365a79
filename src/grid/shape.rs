//! The frame of a board: its cells, its boxes and its digits.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::str::FromStr;

use super::frame::{Frame, NO_CELL};
use super::{BoardPlan, Cell, Digit, DigitSet, rectangle};

/// The cells of a board, its usual boxes and its digits. It parses and prints as its box: `2x3`.
///
/// Most boards are one square grid. Any other comes from a [plan](Self::of_plan) or a
/// [layout](Self::with_layout). A jigsaw of a size that has no boxes, such as 7×7, has the shape
/// `1x7`. That shape comes from reading such a jigsaw, or from [`of_jigsaw`](Self::of_jigsaw).
#[derive(Clone, Copy)]
pub struct Shape(&'static Frame);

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
    /// The text is not a layout.
    #[error(
        "expected a layout: a size such as 6x8, corners such as 0,0 6,6, or one of {}; then may \
         come box 2x3, no-boxes or no-houses, and then extra with sizes such as 1x4",
        Vec::from_iter(Shape::layout_names()).join(", ")
    )]
    Layout,
    /// A grid or a block of extra cells is empty, or the board would be over 64×64.
    #[error("a board has from 1 to 64 rows and columns, with all its grids and extra cells")]
    BoardSize,
    /// The digits start at neither 0 nor 1, or there are none or too many.
    #[error("the digits run from 1 up to at most 64, or from 0 up to at most 15")]
    Digits,
    /// A line or a box has more cells than there are digits.
    #[error("a row, a column or a box has more cells than there are digits")]
    TooFewDigits,
    /// The boxes do not tile each grid, or the board has boxes and no lines.
    #[error("the boxes must fill each grid, and grids must overlap in whole boxes")]
    Boxes,
    /// A corner is listed twice, or the grids leave the first row or column empty.
    #[error("the corners must differ, and some grid must start in row 0 and some in column 0")]
    Corners,
    /// There are over 255 grids, or room for over 255 boxes.
    #[error("a board has at most 255 grids, and room for at most 255 boxes")]
    TooManyHouses,
    /// The grids are not those that a tenth can link.
    #[error("a clueless sudoku has nine 9x9 grids side by side, with 3x3 boxes and nine digits")]
    Linked,
}

impl Shape {
    pub(crate) const MIN_SIZE: usize = 4;
    /// The most rows, columns or digits of a board.
    pub(crate) const MAX_SIZE: usize = 64;

    /// The shape whose boxes have this many rows and columns.
    pub fn new(box_rows: usize, box_columns: usize) -> Result<Self, ShapeError> {
        if box_rows < 2 || box_columns < 2 {
            return Err(ShapeError::TooThin);
        }
        if box_rows.saturating_mul(box_columns) > Self::MAX_SIZE {
            return Err(ShapeError::TooLarge);
        }
        Ok(Self(Frame::plain(box_rows, box_columns)))
    }

    /// The shape of a jigsaw with `size` rows, in which each row stands in for a box.
    pub(crate) fn without_boxes(size: usize) -> Option<Self> {
        (Self::MIN_SIZE..=Self::MAX_SIZE).contains(&size).then(|| Self(Frame::plain(1, size)))
    }

    /// The board that `plan` describes. Its tables are kept until the program ends.
    pub fn of_plan(plan: BoardPlan) -> Result<Self, ShapeError> {
        Ok(Self(Frame::interned(plan.checked()?)))
    }

    /// What the board is made of.
    #[inline]
    pub fn plan(self) -> &'static BoardPlan {
        &self.0.plan
    }

    /// A small number that no other shape has.
    #[inline]
    pub(super) fn serial(self) -> usize {
        self.0.serial
    }

    /// Five 9×9 grids on a 21×21 board. The middle grid shares a corner box with each other grid.
    pub fn samurai() -> Self {
        Self::with_layout("samurai", None, None).expect("the layout has a name")
    }

    /// This board with digits whose values start at 0. Returns `None` for more than 16 digits.
    pub fn with_digits_from_zero(self) -> Option<Self> {
        Self::of_plan(BoardPlan { lowest_value: 0, ..BoardPlan::of(self) }).ok()
    }

    /// The 9×9 grid with 3×3 boxes.
    #[inline]
    pub fn classic() -> Self {
        Self(Frame::plain(3, 3))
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
        self.0.box_size.0
    }

    /// The columns in a box.
    #[inline]
    pub fn box_columns(self) -> usize {
        self.0.box_size.1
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

    /// The rows of one grid.
    #[inline]
    pub fn grid_rows(self) -> usize {
        self.0.plan.rows
    }

    /// The columns of one grid.
    #[inline]
    pub fn grid_columns(self) -> usize {
        self.0.plan.columns
    }

    /// The rows and columns that the grids span, which leaves out any extra cells.
    #[inline]
    pub(crate) fn span(self) -> (usize, usize) {
        let plan = self.plan();
        if plan.extras.is_empty() { (self.rows(), self.columns()) } else { plan.span() }
    }

    /// How many digits there are.
    #[inline]
    pub fn digit_count(self) -> usize {
        self.0.plan.digit_count
    }

    /// The cells in a house, which holds each digit once. A line or a box may have fewer, and is
    /// then no house.
    #[inline]
    pub fn house_length(self) -> usize {
        self.0.plan.digit_count
    }

    /// The top left cell of each grid, row by row.
    #[inline]
    pub(crate) fn grid_corners(self) -> &'static [Cell] {
        &self.0.plan.corners
    }

    /// Whether the board is one square grid and no more, in which each row, column and box is a house.
    #[inline]
    pub(crate) fn is_single_grid(self) -> bool {
        self.0.is_single_grid
    }

    /// Whether the board is such a grid with digits from 1.
    #[inline]
    pub(crate) fn is_plain(self) -> bool {
        self.is_single_grid() && self.lowest_value() == 1
    }

    /// Whether the board has only one grid, of any kind, perhaps with extra cells.
    #[inline]
    pub(crate) fn has_one_grid(self) -> bool {
        self.grid_corners().len() == 1
    }

    /// What a message calls the board, such as `a 9x9 grid` or `a samurai`.
    pub(crate) fn in_words(self) -> String {
        let (plan, mut features) = (self.plan(), Vec::new());
        let size = format!("{}x{}", plan.rows, plan.columns);
        let board = match self.layout_name() {
            Some(name) => format!("a {name}"),
            None if self.has_one_grid() => format!("a {size} grid"),
            None => format!("a board of {} {size} grids", plan.corners.len()),
        };
        if plan.digit_count != plan.rows.max(plan.columns) {
            features.push(format!("digits {} to {}", plan.lowest_value, self.highest_value()));
        } else if plan.lowest_value == 0 {
            features.push("digits from 0".to_owned());
        }
        if plan.boxes.is_none() {
            features.push(if plan.has_lines { "no boxes" } else { "no houses" }.to_owned());
        }
        if !plan.extras.is_empty() {
            features.push("extra cells".to_owned());
        }
        if features.is_empty() { board } else { format!("{board} with {}", features.join(" and ")) }
    }

    /// The value of the first digit: 1 or 0. The values of the others follow it without a gap.
    #[inline]
    pub fn lowest_value(self) -> i32 {
        self.0.plan.lowest_value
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

    /// Every cell that lies in a grid, row by row. They come first in [`cells`](Self::cells).
    #[inline]
    pub fn grid_cells(self) -> impl DoubleEndedIterator<Item = Cell> + ExactSizeIterator + Clone {
        self.0.cells[..self.0.grid_cell_count].iter().copied()
    }

    /// The cell at `row` and `column`, both from 0, if a grid has it.
    #[inline]
    pub fn grid_cell(self, row: usize, column: usize) -> Option<Cell> {
        self.cell(row, column).filter(|&cell| !self.is_extra(cell))
    }

    /// Whether `cell` is one of the board's extra cells, which lie in no grid.
    #[inline]
    pub fn is_extra(self, cell: Cell) -> bool {
        (self.0.grid_cell_count..self.cell_count()).contains(&self.cell_index(cell))
    }

    /// Whether `cell` is in the tenth grid of a clueless sudoku.
    pub(crate) fn is_linked(self, cell: Cell) -> bool {
        self.plan().linked_houses.is_some_and(|linked| {
            let is_on_it = |line| (0..self.grid_rows()).any(|nth| linked.line(nth) == line);
            is_on_it(cell.row()) && is_on_it(cell.column())
        })
    }

    /// The cells of one block of extra cells, row by row. Blocks count from 0, as the plan lists
    /// them, and one that the board lacks has no cells.
    pub fn extra_block(self, block: usize) -> Vec<Cell> {
        let cells = |&corner| rectangle(corner, self.plan().extras[block]).collect();
        self.0.extra_corners.get(block).map(cells).unwrap_or_default()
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

    /// Whether the board is [`without_boxes`](Self::without_boxes), so that it must have regions.
    pub(crate) fn needs_regions(self) -> bool {
        self.is_single_grid() && !self.has_boxes()
    }

    /// Whether the board has real boxes.
    pub(crate) fn has_boxes(self) -> bool {
        self.box_rows() > 1
    }

    /// A number that the cells of one box share. In a single grid, boxes count row by row from 0.
    pub(crate) fn box_of(self, cell: Cell) -> usize {
        let boxes_across = self.columns().div_ceil(self.box_columns());
        cell.row() / self.box_rows() * boxes_across + cell.column() / self.box_columns()
    }

    /// The shape with its boxes turned on their side, if it has any and they then fit.
    pub(crate) fn turned(self) -> Self {
        if self.box_rows() == self.box_columns() || !self.has_boxes() {
            return self;
        }
        let boxes = Some((self.box_columns(), self.box_rows()));
        Self::of_plan(BoardPlan { boxes, ..BoardPlan::of(self) }).unwrap_or(self)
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
        write!(f, "Shape({})", self.layout().unwrap_or_else(|| self.to_string()))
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
