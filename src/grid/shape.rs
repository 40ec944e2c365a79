//! The shape of a grid, and the table of its houses.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::str::FromStr;
use std::sync::OnceLock;

use super::{Candidate, Cell, Digit, DigitSet, House, HouseKind, Item};

/// The geometry of a grid, which its boxes determine. It parses and prints as `2x3`.
#[derive(Clone, Copy)]
pub struct Shape(&'static Table);

/// Built once for each shape in use, so that no algorithm does box arithmetic.
struct Table {
    box_rows: usize,
    box_columns: usize,
    size: usize,
    /// Every cell, row by row.
    cells: Vec<Cell>,
    /// The row, column and box of each cell.
    houses: Vec<[House; 3]>,
    /// The cells of each house in turn.
    members: Vec<Cell>,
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

impl Table {
    fn new(box_rows: usize, box_columns: usize) -> Self {
        let size = box_rows * box_columns;
        let cells: Vec<_> = (0..size * size).map(|at| Cell::new(at / size, at % size)).collect();
        let box_of = |cell: Cell| cell.row() / box_rows * box_rows + cell.column() / box_columns;
        let houses_of = |&cell: &Cell| {
            [
                House::new(HouseKind::Row, cell.row()),
                House::new(HouseKind::Column, cell.column()),
                House::new(HouseKind::Box, box_of(cell)),
            ]
        };
        let mut members = cells.repeat(3);
        for (kind, members) in members.chunks_mut(cells.len()).enumerate() {
            members.sort_by_key(|cell| houses_of(cell)[kind]);
        }
        let houses = cells.iter().map(houses_of).collect();
        Self { box_rows, box_columns, size, cells, houses, members }
    }
}

impl Shape {
    pub(crate) const MAX_SIZE: usize = 64;

    /// The shape whose boxes have this many rows and columns.
    pub fn new(box_rows: usize, box_columns: usize) -> Result<Self, ShapeError> {
        const SIDES: usize = Shape::MAX_SIZE / 2 + 1;
        static TABLES: [[OnceLock<Box<Table>>; SIDES]; SIDES] =
            [const { [const { OnceLock::new() }; SIDES] }; SIDES];

        if box_rows < 2 || box_columns < 2 {
            return Err(ShapeError::TooThin);
        }
        if box_rows.saturating_mul(box_columns) > Self::MAX_SIZE {
            return Err(ShapeError::TooLarge);
        }
        let table = &TABLES[box_rows][box_columns];
        Ok(Self(table.get_or_init(|| Box::new(Table::new(box_rows, box_columns)))))
    }

    /// The 9×9 grid with 3×3 boxes.
    #[inline]
    pub fn classic() -> Self {
        Self::new(3, 3).expect("3x3 is a shape")
    }

    /// The usual shape of a grid with `size` rows: the squarest box, wider than tall.
    pub fn of_size(size: usize) -> Option<Self> {
        let rows = (2..=size.isqrt().min(8)).rev().find(|&rows| size.is_multiple_of(rows))?;
        Self::new(rows, size / rows).ok()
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

    /// Every digit.
    #[inline]
    pub fn digits(self) -> DigitSet {
        DigitSet::lowest(self.size())
    }

    /// Every house: the rows, the columns, then the boxes.
    pub fn houses(self) -> impl Iterator<Item = House> + Clone {
        let of_kind = move |kind| (0..self.size()).map(move |index| House::new(kind, index));
        HouseKind::ALL.into_iter().flat_map(of_kind)
    }

    /// The shape with its boxes turned on their side.
    pub(crate) fn turned(self) -> Self {
        Self::new(self.box_columns(), self.box_rows()).expect("the size is the same")
    }

    #[inline]
    pub(crate) fn cell_count(self) -> usize {
        self.0.cells.len()
    }

    /// The position of `cell` in [`cells`](Self::cells).
    #[inline]
    pub(crate) fn cell_index(self, cell: Cell) -> usize {
        cell.row() * self.size() + cell.column()
    }

    /// The position of `house` in [`houses`](Self::houses).
    #[inline]
    pub(crate) fn house_index(self, house: House) -> usize {
        house.kind() as usize * self.size() + house.index()
    }

    /// The row, the column and the box of `cell`.
    #[inline]
    pub(crate) fn houses_of(self, cell: Cell) -> [House; 3] {
        self.0.houses[self.cell_index(cell)]
    }

    /// The cells of `house`, row by row.
    #[inline]
    pub(crate) fn cells_of(self, house: House) -> &'static [Cell] {
        &self.0.members[self.house_index(house) * self.size()..][..self.size()]
    }

    /// Every item: the cells, then each digit of each house.
    pub(crate) fn items(self) -> impl Iterator<Item = Item> {
        let of_house =
            move |house| self.digits().into_iter().map(move |digit| Item::House(house, digit));
        self.cells().map(Item::Cell).chain(self.houses().flat_map(of_house))
    }

    #[inline]
    pub(crate) fn item_count(self) -> usize {
        4 * self.cell_count()
    }

    /// The position of `item` in [`items`](Self::items).
    #[inline]
    pub(crate) fn item_index(self, item: Item) -> usize {
        match item {
            Item::Cell(cell) => self.cell_index(cell),
            Item::House(house, digit) => {
                self.cell_count() + self.house_index(house) * self.size() + digit.index()
            }
        }
    }

    /// The items that `candidate` covers: its cell, then its digit in its row, column and box.
    #[inline]
    pub(crate) fn items_of(self, Candidate { cell, digit }: Candidate) -> [Item; 4] {
        let [row, column, block] = self.houses_of(cell).map(|house| Item::House(house, digit));
        [Item::Cell(cell), row, column, block]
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
        let fourth = shape.cells_of(House::new(HouseKind::Box, 3));
        let names: Vec<_> = fourth.iter().map(Cell::to_string).collect();
        assert_eq!(names, ["r3c4", "r3c5", "r3c6", "r4c4", "r4c5", "r4c6"]);
    }

    #[test]
    fn items_are_listed_in_the_order_of_their_indices() {
        let shape = Shape::new(4, 3).unwrap();
        assert!(shape.items().map(|item| shape.item_index(item)).eq(0..shape.item_count()));
    }
}
