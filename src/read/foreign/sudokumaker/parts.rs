//! SudokuMaker's fields, and the numbers by which it names cells, edges, corners and digits.

use crate::grid::{Cell, Shape};
use crate::puzzle::dialect::{self, Point};
use crate::read::error::FieldFault;
use crate::read::foreign::Draft;
use crate::read::foreign::presentation::is_off;
use crate::read::unread;
use crate::read::value::Value;

pub(super) fn expected(what: &str, key: &str, found: Option<&Value>) -> FieldFault {
    let found = found.map_or("nothing".to_owned(), |it| it.to_string().chars().take(40).collect());
    FieldFault::new(key, format!("expected {what} in SudokuMaker's `{key}`, but found {found}"))
}

pub(super) fn is_on(part: &Value, key: &str) -> bool {
    part.get(&[key]).is_some_and(|value| !is_off(value) && value.as_u64() != Some(0))
}

/// Leaves unread each member of `part` whose key is not among `known`.
pub(super) fn leave_unknown(draft: &mut Draft, part: &Value, known: &str) {
    let Value::Object(members) = part else { return };
    for (key, value) in members {
        let is_known = known.split_whitespace().any(|own| own == key);
        if !is_known && !is_off(value) && draft.extras.unread.len() < unread::MAX_PARTS {
            draft.leave_unread(key, value.to_string());
        }
    }
}

/// `value` as a whole number. It stands under `key`.
fn whole(value: Option<&Value>, key: &str) -> Result<i32, FieldFault> {
    let number = match value {
        Some(Value::Number(number)) => number.as_i64().and_then(|it| it.try_into().ok()),
        _ => None,
    };
    number.ok_or_else(|| expected("a whole number", key, value))
}

pub(super) fn number(part: &Value, key: &str) -> Result<i32, FieldFault> {
    whole(part.get(&[key]), key)
}

pub(super) fn optional_number(part: &Value, key: &str) -> Result<Option<i32>, FieldFault> {
    part.get(&[key]).filter(|it| !is_off(it)).map(|it| whole(Some(it), key)).transpose()
}

pub(super) fn list<'a>(part: &'a Value, key: &str) -> Result<&'a [Value], FieldFault> {
    let value = part.get(&[key]);
    value.and_then(Value::as_array).ok_or_else(|| expected("a list", key, value))
}

pub(super) fn numbers(part: &Value, key: &str) -> Result<Vec<i32>, FieldFault> {
    list(part, key)?.iter().map(|value| whole(Some(value), key)).collect()
}

/// The digits of a set, in which bit d stands for the digit d.
pub(super) fn digits_in(set: u64) -> Vec<i32> {
    (0..u64::BITS as i32).filter(|digit| set >> digit & 1 == 1).collect()
}

/// The sets of digits under `groups`.
pub(super) fn groups(part: &Value) -> Result<Vec<Vec<i32>>, FieldFault> {
    let set = |value: &Value| {
        let set = value.as_u64().filter(|&set| set != 0);
        set.map(digits_in).ok_or_else(|| expected("a set of digits", "groups", Some(value)))
    };
    list(part, "groups")?.iter().map(set).collect()
}

/// The row and column of the place with this number, where each row has `width` places.
pub(super) fn point(number: i32, width: usize) -> Point {
    ((number as isize).div_euclid(width as isize), (number as isize).rem_euclid(width as isize))
}

pub(super) fn off_grid(key: &str, number: i32) -> FieldFault {
    FieldFault::new(key, format!("{number} in SudokuMaker's `{key}` is off the grid"))
}

fn cells_in(numbers: &[Value], key: &str, shape: Shape) -> Result<Vec<Cell>, FieldFault> {
    let cell = |value| {
        let number = whole(Some(value), key)?;
        dialect::cell_at(shape, point(number, shape.columns())).ok_or_else(|| off_grid(key, number))
    };
    numbers.iter().map(cell).collect()
}

pub(super) fn cells(part: &Value, key: &str, shape: Shape) -> Result<Vec<Cell>, FieldFault> {
    cells_in(list(part, key)?, key, shape)
}

/// The lists of cells under `key`, less those of one cell, which say nothing.
pub(super) fn lines(part: &Value, key: &str, shape: Shape) -> Result<Vec<Vec<Cell>>, FieldFault> {
    let line = |line: &Value| {
        let cells = line.as_array().ok_or_else(|| expected("a list of cells", key, Some(line)))?;
        cells_in(cells, key, shape)
    };
    let mut lines = list(part, key)?.iter().map(line).collect::<Result<Vec<_>, _>>()?;
    lines.retain(|line| line.len() > 1);
    Ok(lines)
}
