//! Exact-cover problems in Knuth's DLX format.

use std::fmt;

use super::words::{capitalized, joined};
use crate::cover::{Bounds, Entry, ItemId, NamedProblem, OptionId};
use crate::grid::{Digit, HouseKind, Item, Shape};
use crate::model::Constraint;
use crate::puzzle::Puzzle;
use crate::solve::encode::Encoding;

/// Knuth's programs refuse an item with a longer name.
const LONGEST_NAME: usize = 8;

/// Writes what an answer calls `option`: its name, or else its line.
pub(crate) fn label(
    out: &mut impl fmt::Write,
    problem: &NamedProblem,
    option: OptionId,
) -> fmt::Result {
    match problem.option_names.get(&option) {
        Some(name) => out.write_str(name),
        None => items_and_cost(out, problem, option),
    }
}

fn items_and_cost(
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
    match problem.costs.get(option.index()) {
        Some(cost) => write!(out, " |{cost}"),
        None => Ok(()),
    }
}

/// The problem in DLX format: a line that names the items, then a line for each option.
impl fmt::Display for NamedProblem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let matrix = self.matrix();
        for item in (0..matrix.item_count()).map(ItemId::new) {
            match item.index() {
                0 if matrix.primary_count() == 0 => f.write_str("| ")?,
                0 => {}
                first_secondary if first_secondary == matrix.primary_count() => {
                    f.write_str(" | ")?
                }
                _ => f.write_str(" ")?,
            }
            match matrix.bounds(item) {
                Bounds::ONCE => {}
                Bounds { least, most } if least == most => write!(f, "{least}|")?,
                Bounds { least, most } => write!(f, "{least}:{most}|")?,
            }
            f.write_str(self.item_name(item))?;
        }
        writeln!(f)?;
        for option in matrix.options() {
            if let Some(name) = self.option_names.get(&option) {
                write!(f, "\"{name}\": ")?;
            }
            items_and_cost(f, self, option)?;
            writeln!(f)?;
        }
        Ok(())
    }
}

/// The matrix of `puzzle`: comments, a line that names the items, then a line for each candidate.
pub(crate) fn puzzle(puzzle: &Puzzle) -> String {
    let (encoding, shape) = (Encoding::new(puzzle), puzzle.shape());
    let primary = puzzle.model().items().map(|item| item_name(item, shape));
    let of_set = |&(set, digit): &(usize, Digit)| format!("set{}d{}", set + 1, shape.value(digit));
    let of_sets = encoding.contested_digits().iter().map(of_set);
    let of_pairs = (1..).map(|number: usize| format!("pair{number}"));
    let names = primary.chain(of_sets).chain(of_pairs).take(encoding.matrix().item_count());
    let mut legend = legend(puzzle);
    let shortened = |(name, number): (String, usize)| {
        if name.len() <= LONGEST_NAME {
            return name.into_boxed_str();
        }
        legend += &format!("| i{number} stands for {name}\n");
        format!("i{number}").into_boxed_str()
    };
    let names = names.zip(1..).map(shortened).collect();
    let problem = NamedProblem::new(encoding.matrix().clone(), names, Vec::new(), Vec::new());
    format!("{legend}{problem}")
}

/// Comments that say what the items stand for.
fn legend(puzzle: &Puzzle) -> String {
    let (shape, model) = (puzzle.shape(), puzzle.model());
    if puzzle.is_classic() {
        return format!(
            "| A sudoku with {shape} boxes. r4c8 is a cell; r4d3, c8d3 and b6d3 are digit 3 in a row, column and box.\n"
        );
    }
    let board = if shape.is_plain() {
        format!("A {}x{} sudoku with rules", shape.rows(), shape.columns())
    } else {
        capitalized(&shape.in_words())
    };
    let mut text =
        format!("| {board}. r4c8 is a cell; r4d3 is digit 3 in row 4, and so on for each house.\n");
    if !shape.is_single_grid() {
        text += "| A row or a column starts with its grid: g2r4d3 is digit 3 in row 4 of grid 2.\n";
    }
    for rule in puzzle.rules().iter() {
        text += &format!("| Rule: {rule}\n");
    }
    for (set, cells) in model.distinct_sets().iter().enumerate() {
        text +=
            &format!("| set{} holds each digit at most once: {}\n", set + 1, joined(cells, " "));
    }
    if puzzle.model().constraints().iter().any(|it| matches!(it, Constraint::Pair { .. })) {
        text += "| Each pairN joins candidates of two cells, of which a rule allows at most one.\n";
    }
    text
}

fn item_name(item: Item, shape: Shape) -> String {
    match item {
        Item::Cell(cell) => cell.to_string(),
        Item::House(house, digit) => {
            let kind = match house.kind() {
                HouseKind::Row => "r",
                HouseKind::Column => "c",
                HouseKind::Box => "b",
                kind => kind.name(),
            };
            let grid = house.grid().map(|grid| format!("g{grid}")).unwrap_or_default();
            format!("{grid}{kind}{}d{}", house.index() + 1, shape.value(digit))
        }
    }
}
