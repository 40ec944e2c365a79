//! Exact-cover problems in Knuth's DLX format.

use std::fmt;

use crate::cover::{Entry, ItemId, NamedProblem, OptionId};
use crate::encode::Encoding;
use crate::grid::{Item, Puzzle};

/// Writes the line of an option, as it stood in the file.
pub(crate) fn option(
    out: &mut impl fmt::Write,
    problem: &NamedProblem,
    option: OptionId,
) -> fmt::Result {
    for (place, &Entry { item, colour }) in problem.matrix().entries(option).iter().enumerate() {
        if place > 0 {
            out.write_char(' ')?;
        }
        out.write_str(problem.item_name(item))?;
        if let Some(colour) = colour {
            write!(out, ":{}", problem.colour_name(colour))?;
        }
    }
    out.write_char('\n')
}

/// The problem in DLX format: a line that names the items, then a line for each option.
impl fmt::Display for NamedProblem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let matrix = self.matrix();
        let items = (0..matrix.item_count()).map(ItemId::new);
        let mut names: Vec<_> = items.map(|item| self.item_name(item)).collect();
        if matrix.primary_count() < names.len() {
            names.insert(matrix.primary_count(), "|");
        }
        writeln!(f, "{}", names.join(" "))?;
        matrix.options().try_for_each(|each| option(f, self, each))
    }
}

/// The matrix of `puzzle`: a line that names the items, then a line for each candidate.
pub(crate) fn puzzle(puzzle: &Puzzle) -> String {
    let shape = puzzle.shape();
    let names: Vec<_> = shape.items().map(item_name).collect();
    let mut text = format!(
        "| A sudoku with {shape} boxes. r4c8 is a cell; r4d3, c8d3 and b6d3 are digit 3 in a row, column and box.\n{}\n",
        names.join(" ")
    );
    let encoding = Encoding::new(puzzle);
    for option in encoding.matrix().options() {
        let entries = encoding.matrix().entries(option).iter();
        text += &entries.map(|entry| &*names[entry.item.index()]).collect::<Vec<_>>().join(" ");
        text += "\n";
    }
    text
}

fn item_name(item: Item) -> String {
    match item {
        Item::Cell(cell) => cell.to_string(),
        Item::House(house, digit) => {
            format!("{:.1}{}d{digit}", house.kind().to_string(), house.index() + 1)
        }
    }
}
