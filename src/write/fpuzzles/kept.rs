//! What the reader kept of the setter's own link: drawings, shading and metadata.

use std::collections::HashSet;

use serde_json::{Map, Value};

use super::push;
use crate::grid::Cell;
use crate::puzzle::dialect::{DRAWINGS, TAGS};
use crate::puzzle::record::Extras;
use crate::puzzle::{Rule, Rules};

/// The names of the places that a clue, a drawing or one of its lines is on.
pub(super) type Places<'a> = HashSet<&'a str>;

pub(super) struct Kept {
    parts: Map<String, Value>,
    /// The drawings that are tagged as the picture of a rule that was read, each with its key.
    pictures: Vec<(&'static str, Value)>,
    /// The places of the clues that those pictures show.
    shown: Vec<HashSet<String>>,
}

impl Kept {
    pub fn of(extras: &Extras) -> Self {
        let mut parts = parts(extras).unwrap_or_default();
        let mut pictures = Vec::new();
        for key in DRAWINGS {
            let Some(Value::Array(drawings)) = parts.get_mut(key) else { continue };
            let unread = extras.unread.iter().find(|part| part.name == key);
            let unread = unread.and_then(|part| serde_json::from_str(&part.text).ok());
            let unread: Vec<Value> = unread.unwrap_or_default();
            let is_picture = |drawing: &mut Value| {
                TAGS.iter().any(|tag| drawing.get(tag).is_some()) && !unread.contains(drawing)
            };
            pictures.extend(drawings.extract_if(.., is_picture).map(|drawing| (key, drawing)));
        }
        Self { parts, pictures, shown: Vec::new() }
    }

    pub fn has(&self, key: &str) -> bool {
        self.parts.contains_key(key)
    }

    /// Whether the setter's pictures show the whole of the clue on `places`. If so, they are kept.
    pub fn claim(&mut self, places: &Places) -> bool {
        let pieces = self.pictures.iter().flat_map(|(_, drawing)| pieces(drawing)).map(names);
        let is_shown =
            Places::from_iter(pieces.filter(|it| it.is_subset(places)).flatten()) == *places;
        if is_shown {
            self.shown.push(places.iter().map(|&name| name.to_owned()).collect());
        }
        is_shown
    }

    /// The colour of the setter's line on just these `places`.
    pub fn colour_of_line(&self, places: &Places) -> Option<&str> {
        let mut lines = self.pictures.iter().filter(|(key, _)| *key == "line");
        let (_, line) = lines.find(|(_, line)| pieces(line).any(|it| names(it) == *places))?;
        line["outlineC"].as_str()
    }

    /// Puts all of it back, but for the pictures of rules that have gone.
    pub fn add_to(self, keys: &mut Value) {
        let is_claimed = |piece: &Value| {
            self.shown.iter().any(|clue| names(piece).iter().all(|&name| clue.contains(name)))
        };
        for (key, mut drawing) in self.pictures {
            if let Some(Value::Array(lines)) = drawing.get_mut("lines") {
                lines.retain(is_claimed);
            }
            if pieces(&drawing).any(is_claimed) {
                push(keys, key, drawing);
            }
        }
        for (key, value) in self.parts {
            match (key.as_str(), value) {
                ("grid", Value::Array(cells)) => {
                    cells.iter().for_each(|it| _ = add_to_cell(keys, it))
                }
                ("grid" | "size", _) => {}
                (_, Value::Array(list)) => list.into_iter().for_each(|it| push(keys, &key, it)),
                (_, value) => keys[&key] = value,
            }
        }
    }
}

/// Whether the setter's link had fog that did not become a rule, such as fog with triggers.
pub(crate) fn has_unstated_fog(extras: &Extras) -> bool {
    let kept = Kept::of(extras);
    ["fogofwar", "foglight", "triggereffect"].iter().any(|key| kept.has(key))
}

/// Erases each drawing that lies on just the cells of a `removed` rule, and of none that is `left`.
/// Setters often draw a rule by hand as well as stating it, and such a drawing has no tag.
pub(crate) fn erase_drawings_of(removed: &[Rule], left: &Rules, extras: &mut Extras) {
    let lies_on = |piece: &Value, rule: &Rule| {
        let cells = super::names(rule.cells());
        !cells.is_empty() && names(piece) == Places::from_iter(cells.iter().map(String::as_str))
    };
    let stays = |piece: &Value| {
        !removed.iter().any(|rule| lies_on(piece, rule))
            || left.iter().any(|rule| lies_on(piece, rule))
    };
    // Returns whether any of the drawings is left.
    let erase = |drawings: &mut Value| {
        let Value::Array(drawings) = drawings else { return true };
        drawings.retain_mut(|drawing| match drawing.get_mut("lines") {
            Some(Value::Array(lines)) => {
                lines.retain(stays);
                !lines.is_empty()
            }
            _ => pieces(drawing).all(stays),
        });
        !drawings.is_empty()
    };
    let Some(mut parts) = parts(extras) else { return };
    parts.retain(|key, value| !DRAWINGS.contains(&key.as_str()) || erase(value));
    extras.fpuzzles_parts = (!parts.is_empty()).then(|| Value::Object(parts).to_string());
    extras.unread.retain_mut(|part| {
        let drawings = serde_json::from_str(&part.text).ok();
        let Some(mut drawings) = drawings.filter(|_| DRAWINGS.contains(&part.name.as_str())) else {
            return true;
        };
        let has_any = erase(&mut drawings);
        part.text = drawings.to_string();
        has_any
    });
}

fn parts(extras: &Extras) -> Option<Map<String, Value>> {
    serde_json::from_str(extras.fpuzzles_parts.as_deref()?).ok()
}

/// Each line of `drawing`, or else its list of cells.
fn pieces(drawing: &Value) -> impl Iterator<Item = &Value> {
    let whole = drawing.get("cells").or(drawing.get("cell"));
    drawing["lines"].as_array().into_iter().flatten().chain(whole)
}

fn names(piece: &Value) -> Places<'_> {
    piece.as_array().into_iter().flatten().chain([piece]).filter_map(Value::as_str).collect()
}

/// Adds the `members` of a cell, among which is its name.
fn add_to_cell(keys: &mut Value, members: &Value) -> Option<()> {
    let cell = Cell::parse(&members["cell"].as_str()?.to_lowercase())?;
    let content = keys["grid"].get_mut(cell.row())?.get_mut(cell.column())?;
    for (key, value) in members.as_object()?.iter().filter(|(key, _)| *key != "cell") {
        content[key] = value.clone();
    }
    Some(())
}
