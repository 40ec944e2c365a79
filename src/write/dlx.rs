//! Exact-cover problems in Knuth's DLX format.

use crate::cover::{Entry, ItemId, OptionId, Simplified};
use crate::encode::Encoding;
use crate::grid::{Item, Puzzle};
use crate::read::dlx::Dlx;

/// Appends the line of an option, as it stood in the file.
pub(crate) fn option(out: &mut String, dlx: &Dlx, option: OptionId) {
    line(out, dlx, dlx.matrix.entries(option).iter().copied());
}

/// The simplified form of `dlx`, in the same names.
pub(crate) fn simplified(dlx: &Dlx, Simplified { matrix, items, .. }: &Simplified) -> String {
    let name = |item: &ItemId| &*dlx.items[item.index()];
    let mut names: Vec<_> = items.iter().map(name).collect();
    if matrix.primary_count() < names.len() {
        names.insert(matrix.primary_count(), "|");
    }
    let mut text = names.join(" ") + "\n";
    for option in matrix.options() {
        let original = |&entry: &Entry| Entry { item: items[entry.item.index()], ..entry };
        line(&mut text, dlx, matrix.entries(option).iter().map(original));
    }
    text
}

fn line(out: &mut String, dlx: &Dlx, entries: impl Iterator<Item = Entry>) {
    for (place, Entry { item, colour }) in entries.enumerate() {
        out.extend((place > 0).then_some(' '));
        out.push_str(&dlx.items[item.index()]);
        if let Some(colour) = colour {
            out.push(':');
            out.push_str(&dlx.colours[colour.index()]);
        }
    }
    out.push('\n');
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
