//! What f-puzzles holds beside the rules that it states: prose, drawings, fog and metadata.
//!
//! Whatever may stand for a rule is left unread. All of it is kept for the writer of f-puzzles.

use std::collections::HashSet;

use super::{Draft, fog, own_words};
use crate::grid::{Cell, Grid, Shape};
use crate::puzzle::dialect::{CLONE_TAG, DRAWINGS, DRAWN, LIMITS_TAG, OWN_KEY, TAGS};
use crate::read::error::FieldFault;
use crate::read::value::{Members, Value};

/// The keys that change no answer.
const HARMLESS: [&str; 7] = [
    "fogofwar",
    "foglight",
    "triggereffect",
    "successMessage",
    "disabledlogic",
    "truecandidatesoptions",
    "highlightConflicts",
];

pub(super) fn is_off(value: &Value) -> bool {
    match value {
        Value::Null | Value::Bool(false) => true,
        Value::String(text) => text.trim().is_empty(),
        Value::Array(list) => list.is_empty(),
        Value::Object(object) => object.is_empty(),
        Value::Bool(true) | Value::Number(_) => false,
    }
}

/// Whether `colour` shows on a white cell.
pub(super) fn is_shade(colour: &Value) -> bool {
    let is_white = |text: &str| ["#fff", "#ffffff"].contains(&text.to_lowercase().as_str());
    !is_off(colour) && !colour.as_str().is_some_and(is_white)
}

/// Takes `rest`, the members of `whole` that are not rules. The draft has all its rules.
pub(super) fn read(draft: &mut Draft, rest: Members, whole: &Members) -> Result<(), FieldFault> {
    let rest = fog::take(draft, rest)?;
    // The cells on which a userscript's rule was read, so that a tagged drawing may show it.
    let clues = DRAWN.iter().filter_map(|(key, ..)| whole.get(*key)).flat_map(Value::elements);
    let ruled = HashSet::from_iter(clues.flat_map(cell_names));
    let mut kept = Members::new();
    for (key, value) in rest {
        let mut left = Vec::new();
        let value = match (key.as_str(), value) {
            ("title" | "author" | "ruleset" | "solution", value) => {
                take_datum(draft, &key, &value)?;
                continue;
            }
            ("metadata", Value::Object(data)) => {
                let mut others = Members::new();
                for (name, datum) in data {
                    if !take_datum(draft, &name, &datum)? {
                        others.insert(name, datum);
                    }
                }
                Value::Object(others)
            }
            (key, value) if HARMLESS.contains(&key) => value,
            ("negative", words) => {
                let is_rule = |word: &&Value| word.as_str() != Some("foglight");
                left.extend(words.elements().iter().filter(is_rule).cloned());
                words
            }
            (key, drawings) if DRAWINGS.contains(&key) => {
                let mut shown = Vec::new();
                for drawing in drawings.elements() {
                    let is_taken = match datum_in(drawing).filter(|_| key == "cage") {
                        Some((name, text)) => take_datum(draft, name, &Value::String(text.into()))?,
                        None if is_own(drawing, whole) => true,
                        None => {
                            left.extend(
                                (!is_explained(key, drawing, &ruled)).then(|| drawing.clone()),
                            );
                            false
                        }
                    };
                    shown.extend((!is_taken).then(|| drawing.clone()));
                }
                Value::Array(shown)
            }
            (_, value) => {
                draft.leave_unread(&key, value.to_string());
                value
            }
        };
        if !left.is_empty() {
            draft.leave_unread(&key, Value::Array(left).to_string());
        }
        if !is_off(&value) {
            kept.insert(key, value);
        }
    }
    let prose = draft.extras.wording.take().unwrap_or_default();
    let (prose, covers) = own_words::setters_part(&prose, draft.rules(), draft.shape());
    draft.extras.wording_covers = covers;
    // The reader's last review drops prose that only says that the usual rules hold.
    if !prose.is_empty() {
        draft.leave_unread("ruleset", prose.clone());
    }
    draft.extras.wording = Some(prose).filter(|prose| !prose.is_empty());
    draft.extras.fpuzzles_parts = (!kept.is_empty()).then(|| Value::Object(kept).to_string());
    Ok(())
}

/// Takes what SudokuPad's metadata has under `name`, and returns whether the draft now holds it.
fn take_datum(draft: &mut Draft, name: &str, datum: &Value) -> Result<bool, FieldFault> {
    let is_text = matches!(name, "title" | "author");
    let is_on = !is_off(datum) && (is_text || datum.as_str() != Some("false"));
    let texts =
        datum.elements().iter().map(|it| it.as_str().map_or_else(|| it.to_string(), str::to_owned));
    let texts = Vec::from_iter(texts);
    let extras = &mut draft.extras;
    match name {
        _ if !is_on => return Ok(false),
        "title" => _ = extras.name.get_or_insert_with(|| texts.join(" ")),
        "author" => _ = extras.author.get_or_insert_with(|| texts.join(", ")),
        "rules" | "ruleset" => {
            let prose = extras.wording.get_or_insert_default();
            texts.iter().for_each(|text| prose.extend([text, "\n"]));
        }
        "solution" => {
            let Some(grid) = solution(draft.shape(), &texts) else { return Ok(false) };
            draft.extras.stored_solution = Some(grid);
        }
        "antiknight" => draft.switch_on("anti-knight")?,
        "antiking" => draft.switch_on("anti-king")?,
        "norowcol" => {
            return Err(
                draft.fault("xsolve reads no grid whose rows and columns may repeat digits")
            );
        }
        _ => return Ok(false),
    }
    Ok(true)
}

/// The stored solution, from a text for each cell or one for all. One with gaps counts as none.
fn solution(shape: Shape, texts: &[String]) -> Option<Grid> {
    let number = |text: &str| text.trim().parse().ok();
    let numbers: Option<Vec<i32>> = match texts {
        [text] if text.contains(',') => text.split(',').map(number).collect(),
        [text] => text.trim().chars().map(|sign| Some(sign.to_digit(17)? as i32)).collect(),
        _ => texts.iter().map(|text| number(text)).collect(),
    };
    full_grid(shape, &numbers?)
}

pub(super) fn full_grid(shape: Shape, numbers: &[i32]) -> Option<Grid> {
    let numbers = numbers.iter().map(|&number| Some(shape.digit_of_value(number)?.get()));
    Grid::from_numbers(shape, &numbers.collect::<Option<Vec<_>>>()?)
}

/// The name and the text in a cage such as `solution: ...`, which SudokuPad does not draw.
fn datum_in(cage: &Value) -> Option<(&str, &str)> {
    let (name, text) = cage.get(&["value"])?.as_str()?.split_once(':')?;
    let is_hidden = text.starts_with(' ') && name.bytes().all(|byte| byte.is_ascii_lowercase())
        || !name.contains(' ') && cage.get(&["cells"]).is_none_or(is_off);
    (is_hidden && !name.is_empty()).then(|| (name, text.trim()))
}

/// Whether `drawing` is our own picture of something that `whole` states, and so is drawn anew.
fn is_own(drawing: &Value, whole: &Members) -> bool {
    let marks = || {
        let cell = Cell::parse(&cell_names(drawing).first()?.to_lowercase())?;
        let row = whole.get("grid")?.elements().get(cell.row())?;
        row.elements().get(cell.column())?.get(&["givenPencilMarks"])
    };
    match drawing.get(&TAGS).and_then(Value::as_str) {
        Some(LIMITS_TAG) => marks().is_some(),
        Some(CLONE_TAG) => whole.contains_key("clone"),
        Some(OWN_KEY) => whole.get(OWN_KEY).is_some_and(|rules| !is_off(rules)),
        _ => false,
    }
}

/// Whether `drawing` is fog, or is tagged as the picture of a rule that was read on its cells.
fn is_explained(key: &str, drawing: &Value, ruled: &HashSet<&str>) -> bool {
    let label = drawing.get(&["value"]).and_then(Value::as_str);
    let is_tagged = drawing.get(&TAGS).is_some_and(|tag| !is_off(tag));
    key == "cage" && matches!(label, Some("FOW" | "FOGLIGHT"))
        || is_tagged && cell_names(drawing).iter().all(|name| ruled.contains(name))
}

/// The cells of a clue or a drawing.
pub(super) fn cell_names(part: &Value) -> Vec<&str> {
    let places = ["cell", "cells", "lines"].map(|key| part.get(&[key]));
    let names = places.into_iter().flatten().flat_map(Value::elements).flat_map(Value::elements);
    names.filter_map(Value::as_str).collect()
}
