//! What the other fields of an object, an element or a row add to its puzzle: the solution, the
//! author, the player's digits, and whatever is unread.

use super::content::{is_full, keeps};
use super::field::holds_puzzle;
use super::heading::Heading;
use super::value::Value;
use super::{Context, Hints, Parsed, unread, variant};
use crate::grid::{Cell, Grid};
use crate::puzzle::record::{Record, Unread};

/// Reads the one puzzle in a field. A field is a text of its own, so the reader of texts supplies it.
pub(super) type FieldReader = fn(&str, &mut Context) -> Parsed;

/// The grid in `value`, in the shape and the symbols of `record`.
pub(super) fn grid_like(
    record: &Record,
    value: &Value,
    read_field: FieldReader,
    context: &mut Context,
) -> Option<Grid> {
    let hints = Hints::like(&record.puzzle, &record.symbols);
    let read = context.with_hints(hints, |context| read_field(&written(value), context));
    read.ok().map(|read| read.puzzle.givens().clone())
}

/// Adds a field that stands beside the puzzle of `record` alone.
pub(super) fn add(
    record: &mut Record,
    name: &str,
    value: &Value,
    read_field: FieldReader,
    context: &mut Context,
) {
    if context.is_scored(name) {
        return;
    }
    if Heading::of(name) == Heading::Solution {
        let is_grid = holds_puzzle(value, &context.hints);
        let grid = is_grid.then(|| grid_like(record, value, read_field, context)).flatten();
        if let Some(solution) = grid.filter(is_full) {
            record.extras_mut().stored_solution.get_or_insert(solution);
        }
    } else if let (true, Some(author)) = (name.eq_ignore_ascii_case("author"), value.as_str()) {
        if !author.is_empty() {
            record.extras_mut().author = Some(author.to_owned());
        }
    } else if could_be_rule(name, value, true, &context.hints) {
        let is_state = holds_puzzle(value, &context.hints)
            && grid_like(record, value, read_field, context)
                .is_some_and(|grid| keeps(&grid, record.puzzle.givens()));
        if !is_state {
            unread::note(record, Unread { name: name.to_owned(), text: written(value) });
        }
    }
}

/// What is unread of `fields`, which stand beside a whole collection. Its prose is a description.
pub(super) fn shared<'a>(
    fields: impl Iterator<Item = (&'a String, &'a Value)>,
    hints: &Hints,
) -> Vec<Unread> {
    let parts = fields.filter(|(name, value)| could_be_rule(name, value, false, hints));
    parts
        .take(unread::MAX_PARTS)
        .map(|(name, value)| unread::shared(name, &written(value)))
        .collect()
}

/// Whether nothing reads this field, and it has structure, a grid or, if `with_prose`, a sentence.
pub(super) fn could_be_rule(name: &str, value: &Value, with_prose: bool, hints: &Hints) -> bool {
    let names_cells = |text: &str| {
        text.split(|c: char| !c.is_alphanumeric())
            .any(|word| word.len() > 3 && Cell::parse(word).is_some())
    };
    let has_content = match value {
        Value::String(text) => match Value::of_text(text) {
            Value::String(text) => {
                with_prose && unread::is_sentence(&text)
                    || text.contains(' ') && variant::mentions_variant(&text)
                    || names_cells(&text)
                    || holds_puzzle(value, hints)
            }
            inner => could_be_rule(name, &inner, with_prose, hints),
        },
        // Two numbers are a size or a range.
        Value::Array(list) => list.iter().any(|element| match element {
            Value::Number(_) => list.len() > 2,
            Value::Array(inner) => !inner.is_empty(),
            Value::Object(inner) => !inner.is_empty(),
            _ => could_be_rule(name, element, with_prose, hints),
        }),
        Value::Object(object) => object
            .iter()
            .any(|(key, value)| names_cells(key) || could_be_rule(key, value, with_prose, hints)),
        _ => false,
    };
    has_content && !is_accounted_for(name) && !variant::concerns(name, value)
}

/// Whether a field of this name is about the source of a puzzle, its solving or a player's game.
pub(super) fn is_accounted_for(name: &str) -> bool {
    const WORDS: &str = "id uuid hash source url author licence license copyright comment date \
        time rating difficulty score tag log trace move error candidate note pencil pencilmark \
        placed fixed editable history undo command symbol unread";
    let is_listed = |word: &String| {
        WORDS.split(' ').any(|own| own == word || Some(own) == word.strip_suffix('s'))
    };
    matches!(Heading::of(name), Heading::Name | Heading::Solution)
        || variant::is_analysis(name)
        || variant::words(name).iter().any(is_listed)
}

pub(super) fn written(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}
