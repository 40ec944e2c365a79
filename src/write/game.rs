//! A game under way, in forms that keep the givens, the player's digits and the eliminations apart.

use serde::Serializer;

use super::json::{Fields, GridText, Json};
use crate::grid::{Marks, Shape, Symbols};
use crate::logic::finders::Position;
use crate::puzzle::Puzzle;

/// `position` as HoDoKu writes it, if `puzzle` is a plain 9×9 in numbers. A `+` stands before each
/// placed digit. Any eliminations make it a library line, which lists them as digit, row, column.
pub(crate) fn hodoku_line(
    puzzle: &Puzzle,
    position: &Position,
    symbols: &Symbols,
) -> Option<String> {
    let is_plain = puzzle.is_classic() && puzzle.marks().is_none() && *symbols == Symbols::NUMBERS;
    if !is_plain || puzzle.shape() != Shape::classic() {
        return None;
    }
    let mut grid = String::new();
    for cell in puzzle.shape().cells() {
        if position.placed()[cell] != puzzle.givens()[cell] {
            grid.push('+');
        }
        symbols.push(&mut grid, position.placed()[cell]);
    }
    let implied = implied_marks(puzzle, position);
    let mut removed = Vec::new();
    for cell in puzzle.shape().cells() {
        for digit in implied[cell] - position.marks()[cell] {
            removed.push(format!("{digit}{}{}", cell.row() + 1, cell.column() + 1));
        }
    }
    Some(if removed.is_empty() { grid } else { format!(":0000:x:{grid}:{}::", removed.join(" ")) })
}

/// Adds `placed`, any `candidates` that it does not imply, and any `puzzle_candidates`.
pub(crate) fn add_fields<S: Serializer>(
    fields: &mut Fields<S>,
    puzzle: &Puzzle,
    position: &Position,
    symbols: &Symbols,
) {
    let has_eliminations = *position.marks() != implied_marks(puzzle, position);
    fields
        .field("placed", GridText(position.placed(), symbols))
        .optional("candidates", has_eliminations.then_some(Json(position.marks())))
        .optional("puzzle_candidates", puzzle.marks().map(Json));
}

/// The candidates that the digits of `position` leave by themselves.
fn implied_marks(puzzle: &Puzzle, position: &Position) -> Marks {
    puzzle.with_givens(position.placed().clone()).candidates()
}
