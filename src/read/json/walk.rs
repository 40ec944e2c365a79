//! Finds the puzzles in a JSON value.

use super::annotations::{self, RulesField};
use super::grid;
use super::value::{Members, RULES, Value};
use crate::grid::{Grid, Shape};
use crate::read::excerpt::Excerpt;
use crate::read::heading::Heading;
use crate::read::{Context, Entry, Hints, content, text};

/// A list with more is one bad record, since its errors would all be in memory at once.
const MAX_BAD_ELEMENTS: usize = 1000;
/// An object with more grids than this is a collection, and they are not compared.
const MAX_STATES: usize = 4;

/// The puzzles in a value that should hold some, or else why it holds none.
pub(super) fn expected(value: &Value, excerpt: &mut Excerpt, context: &mut Context) -> Vec<Entry> {
    let entries = match value {
        Value::String(text) => vec![excerpt.locate(text, text::one_puzzle(text, context))],
        Value::Array(list) => match grid::read(&Vec::from_iter(list), context) {
            Some(entry) => vec![excerpt.adopt(entry)],
            None if list
                .iter()
                .filter(|element| !holds_puzzle(element, &context.hints))
                .count()
                > MAX_BAD_ELEMENTS =>
            {
                vec![Err(excerpt.error("this list has over 1,000 elements that are not puzzles"))]
            }
            None => list.iter().flat_map(|element| expected(element, excerpt, context)).collect(),
        },
        Value::Object(object) => in_object(object, excerpt, context),
        Value::Number(_) if holds_puzzle(value, &context.hints) => {
            let error = excerpt.error("the puzzle was saved as a number, which loses digits");
            vec![Err(error.with_remedy("put it in quotes"))]
        }
        _ => Vec::new(),
    };
    if entries.is_empty() {
        vec![Err(excerpt.error("no puzzle found in this JSON value"))]
    } else {
        entries
    }
}

/// Whether anything in `value` looks like a puzzle.
fn holds_puzzle(value: &Value, hints: &Hints) -> bool {
    let is_digit = |cell: &Value| {
        grid::is_cell(cell)
            && !matches!(cell, Value::Bool(_))
            && cell.as_f64().is_none_or(|number| number <= 64.0 && number.fract() == 0.0)
    };
    let is_row = |row: &Value| match row {
        Value::Array(cells) => cells.len() >= 4 && cells.iter().all(is_digit),
        Value::String(text) => {
            text.len() >= 4 && text.chars().all(|c| c.is_ascii_digit() || " .-_".contains(c))
        }
        _ => false,
    };
    match value {
        Value::String(text) => text::looks_like_puzzle(text, hints),
        Value::Number(number) => number.as_f64() > Some(1e40),
        Value::Array(list) => {
            (list.len() > Shape::MAX_SIZE || matches!(list.len(), 16 | 36 | 64))
                && list.iter().all(is_digit)
                || list.len() >= 4 && list.iter().filter(|row| is_row(row)).count() * 2 > list.len()
                || list.iter().any(|element| holds_puzzle(element, hints))
        }
        Value::Object(object) => !puzzle_fields(object, hints).is_empty(),
        Value::Null | Value::Bool(_) => false,
    }
}

/// The fields that hold the puzzles of `object`. Beside a field that is named for the puzzle, any
/// other grid is a state or the solution of it.
fn puzzle_fields<'a>(object: &'a Members, hints: &Hints) -> Vec<&'a Value> {
    // In the JSON of other programs, a result is a solution or a verdict.
    let is_own = |result: &str| {
        object.contains_key("box")
            || object.contains_key("index") && object.contains_key("status")
            || result.contains('.') && text::looks_like_puzzle(result, hints)
    };
    let fields = || object.iter().map(|(key, value)| (Heading::of(key), key, value));
    let result = object.get("result").filter(|result| result.as_str().is_some_and(is_own));
    let is_filled =
        |value: &Value| matches!(value, Value::String(_) | Value::Array(_) | Value::Object(_));
    let named =
        || fields().find(|&(heading, _, value)| heading == Heading::Puzzle && is_filled(value));
    if let Some(value) = result.or_else(|| named().map(|(_, _, value)| value)) {
        return vec![value];
    }
    let mut found: Vec<_> = fields()
        .filter(|&(heading, key, _)| {
            heading != Heading::Solution && key != "candidates" && key != RULES
        })
        .filter(|&(_, _, value)| holds_puzzle(value, hints))
        .collect();
    if found.iter().any(|&(heading, ..)| heading == Heading::Grid) {
        // Beside a grid, other tables of numbers are its notes or its flags.
        let is_table = |value: &Value| {
            value.as_array().is_some_and(|list| list.iter().all(grid::could_be_part))
        };
        found.retain(|&(heading, _, value)| heading == Heading::Grid || !is_table(value));
    }
    found.into_iter().map(|(_, _, value)| value).collect()
}

fn in_object(object: &Members, excerpt: &mut Excerpt, context: &mut Context) -> Vec<Entry> {
    if object.get("status").and_then(Value::as_str) == Some("invalid") {
        let reason = object.get("error").and_then(Value::as_str).unwrap_or("no cause is given");
        return vec![Err(excerpt.error(format!("this record was invalid already: {reason}")))];
    }
    let rules = match RulesField::of(object, excerpt) {
        Ok(rules) => rules,
        Err(error) => return vec![Err(error)],
    };
    let hints = match annotations::hints(object, &rules, &context.hints) {
        Ok(hints) => hints,
        Err(cause) => return vec![Err(excerpt.error(cause))],
    };
    let fields = puzzle_fields(object, &hints);
    let mut entries: Vec<_> = if fields.is_empty() && !rules.is_empty() {
        vec![without_grid(object, &hints, excerpt)]
    } else {
        context.with_hints(hints, |context| {
            fields.iter().flat_map(|field| expected(field, excerpt, context)).collect()
        })
    };
    if entries.len() == fields.len() && (2..=MAX_STATES).contains(&entries.len()) {
        drop_later_states(&mut entries);
    }
    if let [Ok(record)] = &mut entries[..]
        && let Err(cause) = annotations::annotate(record, object, context)
    {
        return vec![Err(excerpt.error(cause))];
    }
    if !rules.is_empty() {
        for entry in &mut entries {
            if let Ok(record) = entry
                && let Err(error) = rules.add_to(record, excerpt, context)
            {
                *entry = Err(error);
            }
        }
    }
    entries
}

/// The record of an object that has rules and no puzzle: an empty grid, unless it has a field that
/// could be a grid in some unknown form.
fn without_grid(object: &Members, hints: &Hints, excerpt: &mut Excerpt) -> Entry {
    const ANNOTATIONS: [&str; 5] = [RULES, "box", "symbols", "candidates", "placed"];
    for (key, value) in object {
        let could_be_grid = match value {
            Value::Array(_) | Value::Object(_) => true,
            Value::String(_) => Heading::of(key) == Heading::Grid,
            _ => false,
        };
        if could_be_grid && !ANNOTATIONS.contains(&key.as_str()) {
            return Err(excerpt.error("no puzzle found in this JSON value"));
        }
    }
    Ok(hints.empty_record(excerpt.line()))
}

/// Drops each grid that only adds digits to another: a solution, or a game under way.
fn drop_later_states(entries: &mut Vec<Entry>) {
    let grids: Vec<_> =
        entries.iter().flatten().map(|record| record.puzzle.givens().clone()).collect();
    let is_later = |later: &Grid| {
        grids.iter().any(|earlier| earlier != later && content::keeps(later, earlier))
    };
    entries.retain(|entry| !entry.as_ref().is_ok_and(|record| is_later(record.puzzle.givens())));
}
