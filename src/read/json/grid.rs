//! A JSON list of cells or of rows as one grid. It is written out for the text reader, so that
//! blanks and alphabets follow the same rules.

use super::value::Value;
use crate::grid::{DigitSet, Grid, Marks, Shape};
use crate::read::{Context, Entry, ParseError, text};

pub(super) fn is_cell(value: &Value) -> bool {
    match value {
        Value::Null | Value::Number(_) | Value::Bool(_) => true,
        Value::String(text) => text.chars().count() <= 3,
        Value::Array(_) | Value::Object(_) => false,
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
        Value::Object(_) => false,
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

/// The grid that `parts` make, good or bad, unless each is meant as a puzzle of its own.
/// An error's line is the number of its row.
pub(super) fn read(parts: &[&Value], context: &mut Context) -> Option<Entry> {
    let is_flat = parts.iter().filter(|part| is_cell(part)).count() * 2 > parts.len();
    let rows = if is_flat {
        vec![parts.iter().map(|cell| cell_text(cell)).collect::<Vec<_>>().join(" ")]
    } else if (3..=Shape::MAX_SIZE).contains(&parts.len())
        && parts.iter().all(|part| could_be_part(part))
    {
        parts.iter().map(|row| row_text(row)).collect()
    } else {
        return None;
    };
    let mut entries = text::puzzles(&rows.join("\n"), context);
    if entries.len() > 1 {
        return None;
    }
    Some(match entries.pop() {
        None => Err(refuse("this list is not a grid")),
        Some(Ok(record)) => check(parts, is_flat, record.puzzle.shape().size()).map(|()| record),
        Some(Err(mut error)) => {
            error.cause = error.cause.replace("this row", &format!("row {}", error.line));
            Err(error)
        }
    })
}

/// The text reader would skip a row as a title, and take the number 12 for two candidates.
fn check(parts: &[&Value], is_flat: bool, size: usize) -> Result<(), Box<ParseError>> {
    let cells =
        parts.iter().flat_map(|&part| part.as_array().unwrap_or(std::slice::from_ref(part)));
    if let Some(number) = cells.filter_map(Value::as_u64).find(|&number| number > size as u64) {
        return Err(refuse(format!("symbol {number} is out of range for a {size}x{size} grid")));
    }
    let expected = if is_flat { size * size } else { size };
    if parts.len() != expected {
        return Err(refuse(format!("this list has {} elements, expected {expected}", parts.len())));
    }
    Ok(())
}

fn refuse(cause: impl Into<String>) -> Box<ParseError> {
    ParseError::new(1, 1, cause, "")
}

fn row_text(row: &Value) -> String {
    match row {
        Value::Array(cells) => cells.iter().map(cell_text).collect::<Vec<_>>().join(" "),
        Value::String(text) => text.replace(['\n', '\r'], " "),
        cell => cell_text(cell),
    }
}

fn cell_text(cell: &Value) -> String {
    let text = match cell {
        Value::Null => String::new(),
        Value::String(text) => text.trim().replace(char::is_whitespace, "?"),
        Value::Array(digits) if digits.iter().all(|digit| digit.as_u64() <= Some(9)) => {
            digits.iter().map(cell_text).collect()
        }
        // Some programs write every number with a fraction.
        Value::Number(number) => {
            number.as_f64().map_or_else(|| number.to_string(), |number| number.to_string())
        }
        _ => "?".into(),
    };
    if text.is_empty() { ".".into() } else { text }
}

/// The marks in a list of the digits of each cell, which may be grouped by row.
/// A cell that is `filled` holds its digit alone.
pub(super) fn marks(list: &Value, filled: &Grid) -> Option<Marks> {
    let shape = filled.shape();
    let mut cells: Vec<_> = list.as_array()?.iter().collect();
    if cells.len() == shape.size() {
        cells = cells.iter().filter_map(|row| row.as_array()).flatten().collect();
    }
    let set = |cell: &Value| -> Option<DigitSet> {
        let digit = |number: &Value| shape.digit(number.as_u64()?.try_into().ok()?);
        cell.as_array()?.iter().map(digit).collect()
    };
    let sets: Vec<_> = cells.into_iter().map(set).collect::<Option<_>>()?;
    (sets.len() == shape.cell_count()).then(|| {
        Marks::from_fn(shape, |cell| {
            filled[cell].map_or(sets[shape.cell_index(cell)], DigitSet::of)
        })
    })
}
