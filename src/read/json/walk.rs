//! Finds the puzzles in a JSON value.

use std::collections::HashSet;

use super::states::{self, Found};
use super::{annotations, grid};
use crate::puzzle::record::Record;
use crate::read::error::FieldFault;
use crate::read::excerpt::Excerpt;
use crate::read::field::{holds_puzzle, puzzle_fields};
use crate::read::foreign;
use crate::read::heading::Heading;
use crate::read::value::{Members, RULES, Value};
use crate::read::variant::Variant;
use crate::read::{Context, Hints, Parsed, beside, text, unread};

/// A list with more is one bad record, since its errors would all be in memory at once.
const MAX_BAD_ELEMENTS: usize = 1000;
/// An object with more grids than this is a collection, and they are not compared.
const MAX_STATES: usize = 4;

/// The puzzles in a value that should hold some, or else why it holds none.
pub(super) fn expected(value: &Value, excerpt: &mut Excerpt, context: &mut Context) -> Vec<Found> {
    let found = match value {
        Value::String(text) => vec![excerpt.locate(text, text::one_puzzle(text, context)).into()],
        Value::Array(list) => in_list(list, excerpt, context),
        Value::Object(object) if foreign::is_in(object, &context.hints) => {
            vec![match foreign::read(object, context) {
                Ok(record) => excerpt.adopt(Ok(record)).into(),
                Err(fault) => refused(&fault, excerpt).into(),
            }]
        }
        Value::Object(object) => in_object(object, excerpt, context),
        Value::Number(_) if holds_puzzle(value, &context.hints) => {
            let error = excerpt.error("the puzzle was saved as a number, which loses digits");
            vec![Err(error.with_remedy("put it in quotes")).into()]
        }
        _ => Vec::new(),
    };
    if found.is_empty() { vec![no_puzzle(excerpt).into()] } else { found }
}

fn no_puzzle(excerpt: &mut Excerpt) -> Parsed {
    let remedy = "give every cell of the grid, in a string or a list, with 0 for a blank";
    Err(excerpt.error("no puzzle found in this JSON value").with_remedy(remedy))
}

fn refuse(excerpt: &mut Excerpt, cause: impl Into<String>) -> Vec<Found> {
    vec![Err(excerpt.error(cause)).into()]
}

fn in_list(list: &[Value], excerpt: &mut Excerpt, context: &mut Context) -> Vec<Found> {
    if let Some(entry) = grid::read(&Vec::from_iter(list), context) {
        return vec![excerpt.adopt(entry).into()];
    }
    if list.iter().all(|message| states::is_reply(message).is_some()) {
        return in_chat(list, excerpt, context);
    }
    let bad = list.iter().filter(|element| !holds_puzzle(element, &context.hints));
    if bad.count() > MAX_BAD_ELEMENTS {
        return refuse(excerpt, "this list has over 1,000 elements that are not puzzles");
    }
    list.iter().flat_map(|element| expected(element, excerpt, context)).collect()
}

/// The puzzles among `messages`. A reply to a puzzle is an answer, however wrong it may be.
fn in_chat(messages: &[Value], excerpt: &mut Excerpt, context: &mut Context) -> Vec<Found> {
    let mut found: Vec<Found> = Vec::new();
    for message in messages {
        let is_answer = !found.is_empty() && states::is_reply(message) == Some(true);
        match (message.get(&["content", "value"]), found.last_mut()) {
            (Some(reply), Some(Found { entry, .. })) if is_answer => {
                // Only the last reply is kept, and none of the fields of a message.
                if let Ok(Record { extras: Some(extras), .. }) = entry {
                    extras.fields.clear();
                }
                context.keep(entry, &mut [("response", beside::written(reply))].into_iter());
                if let Ok(record) = entry {
                    beside::add(record, "response", reply, text::one_puzzle, context);
                }
            }
            _ if is_answer || !holds_puzzle(message, &context.hints) => {}
            _ => found.extend(expected(message, excerpt, context)),
        }
    }
    found
}

/// Adds the other fields of `object` to the puzzles that were `found` in its `fields`.
fn add_other_fields(
    object: &Members,
    fields: &[(&String, &Value)],
    found: &mut [Found],
    context: &mut Context,
) {
    // All that xsolve did not read is under `unread` in its own output.
    let is_own = object.contains_key("box")
        && (object.contains_key("status") || object.contains_key("steps"));
    let is_fog = |rule: &Value| rule.as_str().is_some_and(|rule| rule.starts_with("fog "));
    let keeps_solution = object.contains_key("unread")
        || object.get("rules").is_some_and(|rules| rules.elements().iter().any(is_fog));
    let taken: HashSet<_> = fields.iter().map(|field| field.0).collect();
    let others = object.iter().filter(|(key, _)| {
        !taken.contains(key) && (!is_own || *key == "solution" && keeps_solution)
    });
    if let [Found { entry, .. }] = found {
        let text = |value: &Value| match value {
            Value::Null => String::new(),
            _ => beside::written(value),
        };
        let mut all = object.iter().map(|(key, value)| (key.as_str(), text(value)));
        context.keep(entry, &mut all);
    }
    if let [Found { entry: Ok(record), .. }] = found {
        if matches!(fields, [(key, Value::String(_))] if Heading::of(key) == Heading::Puzzle || *key == "result")
        {
            record.call_puzzle();
        }
        others.for_each(|(key, value)| beside::add(record, key, value, text::one_puzzle, context));
    } else {
        let parts = beside::shared(others, &context.hints);
        for record in found.iter_mut().filter_map(|one| one.entry.as_mut().ok()) {
            parts.iter().for_each(|part| unread::note(record, part.clone()));
        }
    }
}

fn in_object(object: &Members, excerpt: &mut Excerpt, context: &mut Context) -> Vec<Found> {
    if object.get("status").and_then(Value::as_str) == Some("invalid") {
        let reason = object.get("error").and_then(Value::as_str).unwrap_or("no cause is given");
        return refuse(excerpt, format!("this record was invalid already: {reason}"));
    }
    let mut variant = Variant::default();
    for (key, value) in object {
        variant.note_value(key, value);
    }
    let mut hints = match annotations::hints(object, &variant, &context.hints) {
        Ok(hints) => hints,
        Err(cause) => return refuse(excerpt, variant.fault().map_or(cause, |it| it.cause.clone())),
    };
    hints.regions_size = variant.regions_size().or(hints.regions_size);
    let fields = puzzle_fields(object, &hints);
    for (key, value) in object {
        if matches!(value, Value::Object(_)) && fields.iter().all(|field| field.0 != key) {
            variant.note_within(key, value);
        }
    }
    // The regions may have stood in one of those objects.
    hints.regions_size = variant.regions_size().or(hints.regions_size);

    let mut found = match variant.fault() {
        Some(fault) if fields.is_empty() => return vec![refused(fault, excerpt).into()],
        None if fields.is_empty() && object.contains_key(RULES) && !variant.is_plain() => {
            vec![without_grid(object, &hints, excerpt).into()]
        }
        _ => context.with_hints(hints, |context| in_fields(&fields, excerpt, context)),
    };
    if let [Found { entry: Ok(record), .. }] = &mut found[..]
        && let Err(cause) = annotations::annotate(record, object, context)
    {
        return refuse(excerpt, cause);
    }
    add_other_fields(object, &fields, &mut found, context);
    let is_state = states::is_labelled_state(object);
    for one in &mut found {
        one.is_named_state |= is_state;
        let fault = match &mut one.entry {
            Ok(record) => variant.add_to(record, context).err(),
            Err(_) => variant.fault().cloned(),
        };
        if let Some(fault) = fault {
            one.entry = refused(&fault, excerpt);
        }
    }
    found
}

/// The puzzles in the `fields` of one object.
fn in_fields(
    fields: &[(&String, &Value)],
    excerpt: &mut Excerpt,
    context: &mut Context,
) -> Vec<Found> {
    let mut found = Vec::new();
    for (key, value) in fields {
        let is_state = states::names_state(key);
        for mut one in expected(value, excerpt, context) {
            one.is_named_state |= is_state;
            found.push(one);
        }
    }
    if found.len() == fields.len() && (2..=MAX_STATES).contains(&found.len()) {
        states::drop_named(&mut found, None);
        states::drop_later(&mut found);
    }
    found
}

/// The error points at the field, or at the puzzle if the field came before it.
fn refused(fault: &FieldFault, excerpt: &mut Excerpt) -> Parsed {
    Err(excerpt.error_near(&fault.text, &fault.cause))
}

/// The record of an object that has rules and no puzzle: an empty grid, unless it has a field that
/// could be a grid in some unknown form.
fn without_grid(object: &Members, hints: &Hints, excerpt: &mut Excerpt) -> Parsed {
    const ANNOTATIONS: [&str; 6] = [RULES, "layout", "box", "symbols", "candidates", "placed"];
    for (key, value) in object {
        let could_be_grid = match value {
            Value::Array(_) | Value::Object(_) => true,
            Value::String(_) => Heading::of(key) == Heading::Grid,
            _ => false,
        };
        if could_be_grid && !ANNOTATIONS.contains(&key.as_str()) {
            return no_puzzle(excerpt);
        }
    }
    Ok(hints.empty_record(excerpt.line()))
}
