//! Exact-cover problems in Knuth's DLX format.

use crate::encode::Encoding;
use crate::grid::{Item, Puzzle};

/// The matrix of `puzzle`: a line that names the items, then a line for each candidate.
pub(crate) fn puzzle(puzzle: &Puzzle) -> String {
    let shape = puzzle.shape();
    let names: Vec<_> = shape.items().map(item_name).collect();
    let mut text = format!(
        "| A sudoku with {shape} boxes. r4c8 is a cell; r4d3, c8d3 and b6d3 are digit 3 in a row, column and box.\n{}\n",
        names.join(" ")
    );
    let encoding = Encoding::new(&puzzle.candidates());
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
