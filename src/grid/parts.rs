//! The small values that name the parts of a grid.

use std::fmt;
use std::num::NonZeroU8;

use strum::IntoStaticStr;

use crate::base::sets::{Member, Set};

/// The number, from 1, of the digit or the line at `index`. An explanation names thousands of
/// them, and a table is several times as quick as formatting.
#[inline]
pub(crate) fn numeral(index: usize) -> &'static str {
    const NUMERALS: [&str; 64] = [
        "1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "11", "12", "13", "14", "15", "16",
        "17", "18", "19", "20", "21", "22", "23", "24", "25", "26", "27", "28", "29", "30", "31",
        "32", "33", "34", "35", "36", "37", "38", "39", "40", "41", "42", "43", "44", "45", "46",
        "47", "48", "49", "50", "51", "52", "53", "54", "55", "56", "57", "58", "59", "60", "61",
        "62", "63", "64",
    ];
    NUMERALS[index]
}

/// What a cell holds, known by its number among the digits of its board, from 1.
///
/// That number is also the digit's [value](crate::Shape::value), unless the digits start at 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Digit(NonZeroU8);

/// A set of digits.
pub type DigitSet = Set<Digit>;

impl Digit {
    /// The digit `number`, if that is from 1 to 64.
    #[inline]
    pub fn new(number: u8) -> Option<Self> {
        NonZeroU8::new(if number <= 64 { number } else { 0 }).map(Self)
    }

    /// The digit's number, from 1.
    #[inline]
    pub fn get(self) -> u8 {
        self.0.get()
    }

    /// The digit's position among the digits, from 0.
    #[inline]
    pub(crate) fn index(self) -> usize {
        usize::from(self.get() - 1)
    }

    #[inline]
    pub(crate) fn from_index(index: usize) -> Self {
        #[cfg(test)]
        assert!(index < 64);
        Self(NonZeroU8::MIN.saturating_add(index as u8))
    }
}

impl Member for Digit {
    #[inline]
    fn bit(self) -> u32 {
        self.index() as u32
    }

    #[inline]
    fn from_bit(bit: u32) -> Self {
        Self::from_index(bit as usize)
    }
}

impl fmt::Display for Digit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A square of a grid. Cells are ordered row by row, and print as `r4c8`.
///
/// [`Shape::cell`](crate::Shape::cell) makes one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    row: u8,
    column: u8,
}

impl Cell {
    /// The cell at `row` and `column`, both from 0, if some board has it.
    pub fn at(row: usize, column: usize) -> Option<Self> {
        (row < 64 && column < 64).then(|| Self::new(row, column))
    }

    #[inline]
    pub(crate) fn new(row: usize, column: usize) -> Self {
        Self { row: row as u8, column: column as u8 }
    }

    /// The cell that `text` names, such as `r4c8`, if some grid has it.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let (row, column) = text.strip_prefix(['r', 'R'])?.split_once(['c', 'C'])?;
        let index = |number: &str| Some(Digit::new(number.parse().ok()?)?.index());
        Some(Self::new(index(row)?, index(column)?))
    }

    /// Appends the name that the cell prints as, more quickly.
    #[inline]
    pub(crate) fn push_name(self, text: &mut String) {
        for (letter, index) in [('r', self.row), ('c', self.column)] {
            text.push(letter);
            numeral(index.into()).bytes().for_each(|figure| text.push(figure.into()));
        }
    }

    /// The cell's row, from 0.
    #[inline]
    pub fn row(self) -> usize {
        self.row.into()
    }

    /// The cell's column, from 0.
    #[inline]
    pub fn column(self) -> usize {
        self.column.into()
    }

    /// Whether `other` is this cell or one of the eight round it.
    pub(crate) fn touches(self, other: Self) -> bool {
        self.row().abs_diff(other.row()) <= 1 && self.column().abs_diff(other.column()) <= 1
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.row, self.column) {
            // One write is far quicker than four, and an explanation is mostly names of cells.
            (row @ ..9, column @ ..9) => {
                let name = [b'r', b'1' + row, b'c', b'1' + column];
                f.write_str(str::from_utf8(&name).map_err(|_| fmt::Error)?)
            }
            (row, column) => write!(f, "r{}c{}", row + 1, column + 1),
        }
    }
}

/// A digit in a cell, whether possible, given or placed. It prints as `r4c8=3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Candidate {
    pub(crate) cell: Cell,
    pub(crate) digit: Digit,
}

impl Candidate {
    /// `digit` in `cell`.
    pub fn new(cell: Cell, digit: Digit) -> Self {
        Self { cell, digit }
    }

    /// The candidate's cell.
    pub fn cell(self) -> Cell {
        self.cell
    }

    /// The candidate's digit.
    pub fn digit(self) -> Digit {
        self.digit
    }
}

impl fmt::Display for Candidate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", self.cell, self.digit)
    }
}

/// The kinds of house.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum HouseKind {
    /// A row.
    Row,
    /// A column.
    Column,
    /// A box. Boxes are numbered row by row.
    Box,
    /// A region of a jigsaw, which takes the place of a box.
    Region,
    /// The long diagonal from top left to bottom right.
    Diagonal,
    /// The long diagonal from bottom left to top right.
    AntiDiagonal,
    /// A window of a windoku. Windows are numbered row by row.
    Window,
    /// The cells at the same place in every box.
    DisjointGroup,
    /// Any other set of as many cells as there are digits, which a rule makes differ.
    #[strum(serialize = "extra-house")]
    Extra,
}

impl HouseKind {
    pub(crate) const ALL: [Self; 9] = [
        Self::Row,
        Self::Column,
        Self::Box,
        Self::Region,
        Self::Diagonal,
        Self::AntiDiagonal,
        Self::Window,
        Self::DisjointGroup,
        Self::Extra,
    ];

    /// The kind's name in JSON, such as `row` or `disjoint-group`.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

impl fmt::Display for HouseKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::DisjointGroup => "disjoint group",
            Self::Extra => "extra house",
            _ => self.name(),
        })
    }
}

/// A group of cells that holds each digit once. It prints as `row 4`, or as `row 4 of grid 2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct House {
    kind: HouseKind,
    /// The [`grid`](Self::grid), or 0 for none.
    grid: u8,
    index: u8,
}

impl House {
    #[inline]
    pub(crate) fn new(kind: HouseKind, index: usize) -> Self {
        Self { kind, grid: 0, index: index as u8 }
    }

    /// The part of this row or column that lies in one of several grids, numbered from 1.
    pub(crate) fn in_grid(self, grid: usize) -> Self {
        Self { grid: grid as u8, ..self }
    }

    /// The kind of house.
    #[inline]
    pub fn kind(self) -> HouseKind {
        self.kind
    }

    /// The board's row or column that the house lies in, or else the house's position among those
    /// of its kind. Both count from 0.
    #[inline]
    pub fn index(self) -> usize {
        self.index.into()
    }

    /// The grid that a row or a column belongs to, from 1, on a board of several grids.
    #[inline]
    pub fn grid(self) -> Option<usize> {
        (self.grid > 0).then_some(self.grid.into())
    }
}

impl fmt::Display for House {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.kind, self.grid()) {
            (HouseKind::Diagonal | HouseKind::AntiDiagonal, _) => write!(f, "the {}", self.kind),
            (kind, None) => write!(f, "{kind} {}", self.index() + 1),
            (kind, Some(grid)) => write!(f, "{kind} {} of grid {grid}", self.index() + 1),
        }
    }
}

/// Something that a solution covers exactly once: a column of the exact-cover matrix.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Item {
    /// This cell holds one digit.
    Cell(Cell),
    /// This house holds this digit once.
    House(House, Digit),
}
