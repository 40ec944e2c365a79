//! The one classifier of fields. A field is a name with a [`Value`]: a member of a JSON object, an
//! attribute or an element of XML, or a place in a table's row under its heading.
//!
//! [`role`] judges one field by its name, and then by its value. A container asks it about each of
//! its fields, and guesses nothing of its own about what they hold.

use super::foreign;
use super::heading::Heading;
use super::scan::likeness::looks_like_puzzle;
use super::value::{Members, Value};
use super::{Hints, cell_object, variant};
use crate::grid::Shape;

/// What a field holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum FieldRole {
    /// The puzzle, by its name alone. The value may yet be a bad record.
    Puzzle,
    /// Something like a puzzle, under a name such as `grid`.
    NamedGrid,
    /// Something like a puzzle, under a name that says nothing. It could be a solution or a state.
    OtherGrid,
    Solution,
    Name,
    /// No grid. [`variant`] reads those of these fields that state rules.
    Other,
}

impl FieldRole {
    pub fn is_grid(self) -> bool {
        matches!(self, Self::Puzzle | Self::NamedGrid | Self::OtherGrid)
    }
}

pub(super) fn role(name: &str, value: &Value, hints: &Hints) -> FieldRole {
    // The labels of regions look like a puzzle.
    let states_rules = || match value {
        Value::String(text) => variant::concerns(name, &Value::of_text(text)),
        _ => variant::concerns(name, value),
    };
    match Heading::of(name) {
        Heading::Solution => FieldRole::Solution,
        Heading::Puzzle if is_text_or_structure(value) => FieldRole::Puzzle,
        Heading::Name if value.as_str().is_some() => FieldRole::Name,
        _ if name == "candidates" || !holds_puzzle(value, hints) || states_rules() => {
            FieldRole::Other
        }
        Heading::Grid => FieldRole::NamedGrid,
        _ => FieldRole::OtherGrid,
    }
}

fn is_text_or_structure(value: &Value) -> bool {
    matches!(value, Value::String(_) | Value::Array(_) | Value::Object(_))
}

/// The fields that hold the puzzles of `object`. Beside a field that is named for the puzzle, any
/// other grid is a state or the solution of it.
pub(super) fn puzzle_fields<'a>(
    object: &'a Members,
    hints: &Hints,
) -> Vec<(&'a String, &'a Value)> {
    // In the JSON of other programs, a result is a solution or a verdict.
    let is_own = |result: &str| {
        object.contains_key("box")
            || object.contains_key("index") && object.contains_key("status")
            || result.contains('.') && looks_like_puzzle(result, hints)
    };
    let result =
        object.get_key_value("result").filter(|(_, result)| result.as_str().is_some_and(is_own));
    // Names are judged first, since that spares a look at every value.
    let is_named = |&(name, value): &(&String, &Value)| {
        Heading::of(name) == Heading::Puzzle && is_text_or_structure(value)
    };
    if let Some(field) = result.or_else(|| object.iter().find(is_named)) {
        return vec![field];
    }
    let roles = Vec::from_iter(object.iter().map(|(name, value)| role(name, value, hints)));
    // Beside a grid, other tables of numbers are its notes or its flags.
    let is_notes = |value: &Value| {
        roles.contains(&FieldRole::NamedGrid)
            && value.as_array().is_some_and(|list| list.iter().all(could_be_part))
    };
    let is_wanted = |&((_, value), &role): &((_, &Value), &FieldRole)| {
        role == FieldRole::NamedGrid || role == FieldRole::OtherGrid && !is_notes(value)
    };
    object.iter().zip(&roles).filter(is_wanted).map(|(field, _)| field).collect()
}

/// Whether anything in `value` looks like a puzzle.
pub(super) fn holds_puzzle(value: &Value, hints: &Hints) -> bool {
    let is_digit = |cell: &Value| {
        is_cell(cell)
            && !matches!(cell, Value::Bool(_))
            && cell.as_f64().is_none_or(|number| number <= 64.0 && number.fract() == 0.0)
    };
    let is_row = |row: &Value| match row {
        Value::Array(cells) => cells.len() >= 4 && cells.iter().all(is_digit),
        Value::String(text) => {
            text.len() >= 4 && text.chars().all(|c| c.is_ascii_digit() || " .-_?".contains(c))
        }
        _ => false,
    };
    match value {
        Value::String(text) => looks_like_puzzle(text, hints),
        Value::Number(number) => number.as_f64() > Some(1e40),
        Value::Array(list) => {
            (list.len() > Shape::MAX_SIZE || matches!(list.len(), 16 | 36 | 64))
                && list.iter().all(is_digit)
                || list.len() >= 4 && list.iter().filter(|row| is_row(row)).count() * 2 > list.len()
                || list.iter().any(|element| holds_puzzle(element, hints))
        }
        Value::Object(object) => {
            foreign::is_in(object, hints) || !puzzle_fields(object, hints).is_empty()
        }
        Value::Null | Value::Bool(_) => false,
    }
}

pub(super) fn is_cell(value: &Value) -> bool {
    match value {
        Value::Null | Value::Number(_) | Value::Bool(_) => true,
        Value::String(text) => text.chars().count() <= 3,
        Value::Array(_) => false,
        Value::Object(cell) => cell_object::digit(cell).is_some_and(is_cell),
    }
}

/// Whether `value` could be a cell or a row.
pub(super) fn could_be_part(value: &Value) -> bool {
    match value {
        Value::String(text) => {
            text.split_whitespace().map(|word| word.chars().count()).sum::<usize>()
                <= Shape::MAX_SIZE
        }
        Value::Array(cells) => {
            cells.len() <= Shape::MAX_SIZE && (cells.iter().all(is_cell) || is_marked_row(cells))
        }
        Value::Object(_) => is_cell(value),
        _ => true,
    }
}

/// Whether some of `cells` are lists of candidates. A grid, unlike such a row, is square.
fn is_marked_row(cells: &[Value]) -> bool {
    let is_ascending = |list: &[Value]| {
        list.iter().map(Value::as_u64).is_sorted_by(|a, b| a < b)
            && list.iter().all(|digit| digit.as_u64() > Some(0))
    };
    cells.iter().all(|cell| {
        matches!(cell, Value::Number(_) | Value::Null) || cell.as_array().is_some_and(is_ascending)
    })
}
