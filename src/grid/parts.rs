//! The small values that name the parts of a grid.

use std::fmt;
use std::num::NonZeroU8;

use crate::sets::{Member, Set};

/// What a cell holds: a number from 1 to the size of its grid.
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

    /// Its number, from 1.
    #[inline]
    pub fn get(self) -> u8 {
        self.0.get()
    }

    /// Its position among the digits, from 0.
    #[inline]
    pub(crate) fn index(self) -> usize {
        usize::from(self.get() - 1)
    }

    #[inline]
    pub(crate) fn from_index(index: usize) -> Self {
        debug_assert!(index < 64);
        Self(NonZeroU8::MIN.saturating_add(index as u8))
    }
}

impl Member for Digit {
    fn bit(self) -> u32 {
        self.index() as u32
    }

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

    /// Its position among the cells of a grid with `size` rows.
    #[inline]
    pub(super) fn index_in(self, size: usize) -> usize {
        self.row() * size + self.column()
    }

    /// Its row, from 0.
    #[inline]
    pub fn row(self) -> usize {
        self.row.into()
    }

    /// Its column, from 0.
    #[inline]
    pub fn column(self) -> usize {
        self.column.into()
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}", self.row + 1, self.column + 1)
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

    /// Its cell.
    pub fn cell(self) -> Cell {
        self.cell
    }

    /// Its digit.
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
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

    /// Its name in JSON, such as `row` or `disjoint-group`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Row => "row",
            Self::Column => "column",
            Self::Box => "box",
            Self::Region => "region",
            Self::Diagonal => "diagonal",
            Self::AntiDiagonal => "anti-diagonal",
            Self::Window => "window",
            Self::DisjointGroup => "disjoint-group",
            Self::Extra => "extra-house",
        }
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

/// A group of cells that holds each digit once. It prints as `row 4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct House {
    kind: HouseKind,
    index: u8,
}

impl House {
    #[inline]
    pub(crate) fn new(kind: HouseKind, index: usize) -> Self {
        Self { kind, index: index as u8 }
    }

    /// Its kind.
    #[inline]
    pub fn kind(self) -> HouseKind {
        self.kind
    }

    /// Its position among the houses of its kind, from 0.
    #[inline]
    pub fn index(self) -> usize {
        self.index.into()
    }
}

impl fmt::Display for House {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.kind {
            HouseKind::Diagonal | HouseKind::AntiDiagonal => write!(f, "the {}", self.kind),
            _ => write!(f, "{} {}", self.kind, self.index() + 1),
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
