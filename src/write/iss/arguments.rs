//! How cells, digits and tables are spelt in an item.

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

use super::Writer;
use crate::grid::{Cell, Digit, DigitSet, Marks};
use crate::puzzle::dialect::packing;
use crate::write::words::joined;

impl Writer<'_> {
    /// The name of each of `cells`, after a tilde.
    pub fn list(self, cells: &[Cell]) -> String {
        cells.iter().map(|&cell| self.argument(cell)).collect()
    }

    /// As [`Self::list`], with a break between each two of `segments`.
    pub fn broken_list(self, segments: &[&[Cell]]) -> String {
        joined(segments.iter().map(|segment| self.list(segment)), "~-")
    }

    fn argument(self, cell: Cell) -> String {
        if !self.shape.is_extra(cell) {
            return format!("~R{}C{}", coordinate(cell.row()), coordinate(cell.column()));
        }
        let name = |block: usize| {
            let cells = self.shape.extra_block(block);
            let number = cells.binary_search(&cell).ok()? + 1;
            let number = if cells.len() == 1 { String::new() } else { number.to_string() };
            Some(format!("~V{}{number}", prefix(block)))
        };
        (0..self.shape.plan().extras.len()).find_map(name).expect("an extra cell is in a block")
    }

    pub fn values(self, digits: impl IntoIterator<Item = Digit>) -> String {
        joined(digits.into_iter().map(|digit| self.shape.value(digit)), "_")
    }

    /// A relation as a bit for each pair of digits.
    pub fn key(self, allows: &dyn Fn(Digit, Digit) -> bool) -> String {
        let digits = || self.shape.digits().into_iter();
        let pairs = digits().flat_map(|a| digits().map(move |b| (a, b)));
        packing::set_key(&Vec::from_iter(pairs.map(|(a, b)| allows(a, b))))
    }

    /// The item of givens. It is empty if `marks` limit no cell.
    pub fn givens(self, marks: &Marks) -> String {
        self.shape.cells().map(|cell| self.given(cell, marks[cell])).collect()
    }

    /// What an item of givens says of a cell that is limited to `digits`.
    pub fn given(self, cell: Cell, digits: DigitSet) -> String {
        if digits == self.shape.digits() {
            return String::new();
        }
        let (name, lowest) = (self.argument(cell), self.shape.lowest_value());
        if digits.is_empty() {
            // ISS has no empty list, but it intersects two lists for one cell.
            return format!("{name}_{lowest}{name}_{}", lowest + 1);
        }
        format!("{name}_{}", self.values(digits))
    }
}

/// The argument that names a table or an automaton, after a tilde, if it has a name.
pub(super) fn name_argument(name: &str) -> String {
    if name.is_empty() {
        String::new()
    } else {
        format!("~_{}", utf8_percent_encode(name, NON_ALPHANUMERIC))
    }
}

/// The letters of a block of extra cells: A to Z, and then AA.
pub(super) fn prefix(block: usize) -> String {
    let last = char::from(b'A' + (block % 26) as u8);
    if block < 26 { last.to_string() } else { format!("{}{last}", prefix(block / 26 - 1)) }
}

/// The character for a row, a column or a region that counts from 0.
pub(super) fn coordinate(index: usize) -> char {
    char::from_digit(index as u32 + 1, 17).expect("the grid is at most 16x16")
}
