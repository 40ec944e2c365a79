//! Exact-cover problems in Knuth's DLX format.

use std::fmt;

use crate::cover::{Entry, ItemId, NamedProblem, OptionId};
use crate::grid::{Digit, HouseKind, Item};
use crate::model::Constraint;
use crate::puzzle::Puzzle;
use crate::solve::encode::Encoding;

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

/// The matrix of `puzzle`: comments, a line that names the items, then a line for each candidate.
pub(crate) fn puzzle(puzzle: &Puzzle) -> String {
    let encoding = Encoding::new(puzzle);
    let primary = puzzle.model().items().map(item_name);
    let of_set = |(set, digit): &(usize, Digit)| format!("set{}d{digit}", set + 1);
    let of_sets = encoding.contested_digits().iter().map(of_set);
    let of_pairs = (1..).map(|number: usize| format!("pair{number}"));
    let names = primary.chain(of_sets).chain(of_pairs).take(encoding.matrix().item_count());
    let names = names.map(String::into_boxed_str).collect();
    let problem = NamedProblem::new(encoding.matrix().clone(), names, Vec::new(), Vec::new());
    format!("{}{problem}", legend(puzzle))
}

/// Comments that say what the items stand for.
fn legend(puzzle: &Puzzle) -> String {
    let (shape, model) = (puzzle.shape(), puzzle.model());
    if puzzle.is_classic() {
        return format!(
            "| A sudoku with {shape} boxes. r4c8 is a cell; r4d3, c8d3 and b6d3 are digit 3 in a row, column and box.\n"
        );
    }
    let size = shape.size();
    let mut text = format!(
        "| A {size}x{size} sudoku with rules. r4c8 is a cell; r4d3 is digit 3 in row 4, and so on for each house.\n"
    );
    for rule in puzzle.rules().iter() {
        text += &format!("| Rule: {rule}\n");
    }
    for (set, cells) in model.distinct_sets().iter().enumerate() {
        let cells: Vec<_> = cells.iter().map(ToString::to_string).collect();
        text += &format!("| set{} holds each digit at most once: {}\n", set + 1, cells.join(" "));
    }
    if puzzle.model().constraints().iter().any(|it| matches!(it, Constraint::Pair { .. })) {
        text += "| Each pairN joins candidates of two cells, of which a rule allows at most one.\n";
    }
    text
}

fn item_name(item: Item) -> String {
    match item {
        Item::Cell(cell) => cell.to_string(),
        Item::House(house, digit) => {
            let kind = match house.kind() {
                HouseKind::Row => "r",
                HouseKind::Column => "c",
                HouseKind::Box => "b",
                kind => kind.name(),
            };
            format!("{kind}{}d{digit}", house.index() + 1)
        }
    }
}
