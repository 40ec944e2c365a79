//! A table of how many solutions have each candidate.

use super::text::padding;
use super::wrap::columns;
use crate::grid::{Candidate, Cell, Marks, Symbols};

/// A row for each cell that has several `marks`, with the `count` of each under its digit.
pub(crate) fn table(
    marks: &Marks,
    symbols: &Symbols,
    count: &dyn Fn(Candidate) -> String,
) -> String {
    let shape = marks.shape();
    let digits = || shape.digits().into_iter();
    let row = |cell: Cell| {
        let entry = |digit| match marks[cell].contains(digit) {
            true => count(Candidate { cell, digit }),
            false => ".".to_owned(),
        };
        (cell.to_string(), Vec::from_iter(digits().map(entry)))
    };
    let mut rows = Vec::from_iter(shape.cells().filter(|&cell| marks[cell].len() > 1).map(row));
    if rows.is_empty() {
        return "no cell has a choice of digits\n".to_owned();
    }
    let heading = digits().map(|digit| symbols.name(digit).into_owned()).collect();
    rows.insert(0, ("cell".to_owned(), heading));

    let name_width = rows.iter().map(|(name, _)| name.len()).max().unwrap_or(0);
    let width = rows.iter().flat_map(|row| &row.1).map(|entry| columns(entry)).max().unwrap_or(0);
    let mut text = "the solutions with each digit:\n".to_owned();
    for (name, entries) in rows {
        text += &format!("{name:name_width$}");
        for entry in entries {
            text += &padding(&entry, width + 2);
            text += &entry;
        }
        text.push('\n');
    }
    text
}
