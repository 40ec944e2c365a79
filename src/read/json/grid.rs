//! A JSON list of cells or of rows as one grid. The lists give its size, and each cell is read as
//! it would be in text, so that blanks and alphabets follow the same rules.

use std::collections::HashSet;

use super::value::Value;
use crate::grid::{DigitSet, Grid, Marks, Shape};
use crate::read::{Context, Entry, Hints, ParseError, text};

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
    let hints = &context.hints;
    if parts.iter().filter(|part| is_cell(part)).count() * 2 > parts.len() {
        let size = hints.size().unwrap_or((parts.len() as f64).sqrt().round() as usize);
        if parts.len() != size * size {
            let size = if hints.allow_size(size) { size } else { Shape::classic().rows() };
            let cause = format!("this list has {} cells, expected {}", parts.len(), size * size);
            return Some(Err(refuse(1, cause).with_hinted_size(hints)));
        }
        let cells = Vec::from_iter(parts.iter().map(|cell| cell_text(cell)));
        return Some(square(parts, &cells, context));
    }
    if !(3..=Shape::MAX_SIZE).contains(&parts.len()) || !parts.iter().all(|it| could_be_part(it)) {
        return None;
    }
    let rows: Vec<_> = parts.iter().map(|row| row_cells(row, hints)).collect();
    let mut widths: Vec<_> = rows.iter().map(Vec::len).collect();
    widths.sort_unstable();
    let width = widths[widths.len() / 2];
    if are_puzzles(parts, &rows, width, hints) {
        return None;
    }
    let size = hints.size().unwrap_or(width);
    let error = match rows.iter().position(|row| row.len() != size) {
        Some(at) => {
            refuse(at + 1, format!("row {} has {} cells, expected {size}", at + 1, rows[at].len()))
        }
        None if rows.len() == size => return Some(square(parts, &rows.concat(), context)),
        None => refuse(1, format!("this list has {} rows, expected {size}", rows.len())),
    };
    Some(Err(error.with_hinted_size(hints)))
}

/// Whether `rows`, most of which have `width` cells, are small puzzles.
fn are_puzzles(parts: &[&Value], rows: &[Vec<String>], width: usize, hints: &Hints) -> bool {
    if hints.size().is_none() && matches!(width, 16 | 36 | 64) {
        // A row repeats no digit, and a small puzzle has no large one.
        let (mut too_large, mut repeating) = (0, 0);
        for row in rows {
            let digits = digit_values(row);
            too_large += usize::from(digits.iter().any(|&digit| digit > width.isqrt()));
            repeating += usize::from(HashSet::<_>::from_iter(&digits).len() < digits.len());
        }
        return too_large <= repeating;
    }
    let is_puzzle =
        |part: &&Value| part.as_str().is_some_and(|it| text::looks_like_puzzle(it, hints));
    hints.size().is_some_and(|size| width == size * size)
        || width != hints.size().unwrap_or(rows.len()) && parts.iter().any(is_puzzle)
}

/// The digits in `row`. A is 10 beside numbers, and otherwise 1.
fn digit_values(row: &[String]) -> Vec<usize> {
    let number = |cell: &String| cell.parse::<usize>().ok().filter(|&number| number > 0);
    let first_letter = if row.iter().any(|cell| number(cell).is_some()) { 10 } else { 1 };
    let value = |cell: &String| match cell.to_ascii_lowercase().as_bytes() {
        [b'x'] => None,
        [letter @ b'a'..=b'z'] => Some(first_letter + usize::from(letter - b'a')),
        _ => number(cell),
    };
    row.iter().filter_map(value).collect()
}

/// The grid of `cells`, whose number is a square. They are the text of `parts`.
fn square(parts: &[&Value], cells: &[String], context: &mut Context) -> Entry {
    let size = cells.len().isqrt();
    let Some(shape) = context.hints.shape_of(size) else {
        return Err(refuse(1, format!("a {size}x{size} grid cannot be divided into boxes")));
    };
    // In text, 12 could be two candidates.
    for (row, part) in (1..).zip(parts) {
        let mut numbers = part.elements().iter().filter_map(Value::as_f64);
        if let Some(number) = numbers.find(|&number| number > size as f64) {
            let cause = format!("symbol {number} is out of range for a {size}x{size} grid");
            return Err(refuse(row, cause));
        }
    }
    text::from_cells(cells, shape, context)
}

fn refuse(row: usize, cause: String) -> Box<ParseError> {
    ParseError::new(row as u64, 1, cause, "")
}

fn row_cells(row: &Value, hints: &Hints) -> Vec<String> {
    match row {
        Value::String(row) => text::cells_of_row(row, hints),
        _ => row.elements().iter().map(cell_text).collect(),
    }
}

fn cell_text(cell: &Value) -> String {
    match cell {
        Value::Null => String::new(),
        Value::String(text) => text.trim().to_owned(),
        Value::Array(digits) => Vec::from_iter(digits.iter().map(cell_text)).join(","),
        // Some programs write every number with a fraction.
        _ => cell.as_f64().map_or_else(|| cell.to_string(), |number| number.to_string()),
    }
}

/// The marks in a list of the digits of each cell, which may be grouped by row.
/// A cell that is `filled` holds its digit alone.
pub(super) fn marks(list: &Value, filled: &Grid) -> Option<Marks> {
    let shape = filled.shape();
    let mut cells: Vec<_> = list.as_array()?.iter().collect();
    if cells.len() == shape.rows() {
        cells = cells.iter().filter_map(|row| row.as_array()).flatten().collect();
    }
    let set = |cell: &Value| -> Option<DigitSet> {
        let digit = |number: &Value| shape.digit_of_value(number.as_u64()?.try_into().ok()?);
        cell.as_array()?.iter().map(digit).collect()
    };
    let sets: Vec<_> = cells.into_iter().map(set).collect::<Option<_>>()?;
    (sets.len() == shape.cell_count()).then(|| {
        Marks::from_fn(shape, |cell| {
            filled[cell].map_or(sets[shape.cell_index(cell)], DigitSet::of)
        })
    })
}
