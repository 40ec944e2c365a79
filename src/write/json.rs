//! JSON Lines. Rows, columns and houses count from 1, and a digit is written as its value.

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::words::is_control;
use crate::grid::{Candidate, Cell, DigitSet, Grid, Marks, Shape, Symbols};
use crate::proof::format::PartFields;
use crate::puzzle::Rules;
use crate::puzzle::record::{Record, Unread};

/// Appends `value` on a line of its own.
pub(crate) fn write_line(out: &mut Vec<u8>, value: &(impl Serialize + ?Sized)) {
    let start = out.len();
    serde_json::to_writer(&mut *out, value).expect("our values are all valid JSON");
    end_line(out, start);
}

/// Ends the line from `start`. JSON allows some control characters in a string, but a terminal may
/// obey them, so they are escaped.
#[inline]
fn end_line(out: &mut Vec<u8>, start: usize) {
    if out[start..].iter().copied().fold(0, u8::max) >= 0x7f {
        let line = String::from_utf8(out.split_off(start)).expect("JSON is UTF-8");
        out.extend(escape_controls(&line).bytes());
    }
    out.push(b'\n');
}

/// The fields of an object that is being serialized. The first error is kept until its end.
pub(crate) struct Fields<S: Serializer>(Result<S::SerializeMap, S::Error>);

impl<S: Serializer> Fields<S> {
    /// Serializes the object to which `fill` adds its fields.
    pub fn object(serializer: S, fill: impl FnOnce(&mut Self)) -> Result<S::Ok, S::Error> {
        let mut fields = Self(serializer.serialize_map(None));
        fill(&mut fields);
        fields.0?.end()
    }

    pub fn field(&mut self, name: &'static str, value: impl Serialize) -> &mut Self {
        if let Ok(map) = &mut self.0
            && let Err(error) = map.serialize_entry(name, &value)
        {
            self.0 = Err(error);
        }
        self
    }

    /// Adds the field only if there is a value.
    pub fn optional(&mut self, name: &'static str, value: Option<impl Serialize>) -> &mut Self {
        match value {
            Some(value) => self.field(name, value),
            None => self,
        }
    }
}

/// Adds what a link would show of `record`, beside its name and its puzzle.
pub(crate) fn add_presentation<S: Serializer>(fields: &mut Fields<S>, record: &Record) {
    let Some(extras) = &record.extras else { return };
    let covers = Vec::from_iter(extras.wording_covers.iter().map(ToString::to_string));
    fields
        .optional("author", extras.author.as_deref())
        .optional("wording", extras.wording.as_deref())
        .optional("wording_covers", Some(covers).filter(|it| !it.is_empty()))
        .optional("drawings", extras.fpuzzles_parts.as_deref());
}

/// A grid as one string, in these symbols.
pub(crate) struct GridText<'a>(pub &'a Grid, pub &'a Symbols);

impl Serialize for GridText<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut line = Vec::with_capacity(self.0.digits().len() + 1);
        super::text::line(&mut line, self.0, self.1);
        line.pop();
        serializer.serialize_str(str::from_utf8(&line).expect("a line of symbols is UTF-8"))
    }
}

#[cold]
fn escape_controls(json: &str) -> String {
    let mut escaped = String::with_capacity(json.len());
    for character in json.chars() {
        if is_control(character) {
            escaped += &format!("\\u{:04x}", u32::from(character));
        } else {
            escaped.push(character);
        }
    }
    escaped
}

pub(super) fn cell(cell: Cell) -> PartFields {
    let (row, column) = (Some(cell.row() as u8 + 1), Some(cell.column() as u8 + 1));
    PartFields { row, column, ..PartFields::default() }
}

pub(crate) fn candidate(candidate: Candidate, shape: Shape) -> PartFields {
    PartFields { digit: Some(shape.value(candidate.digit) as u8), ..cell(candidate.cell) }
}

/// The JSON form of some candidates of a board of this `shape`.
pub(crate) fn candidates(candidates: &[Candidate], shape: Shape) -> Box<[PartFields]> {
    candidates.iter().map(|&it| candidate(it, shape)).collect()
}

/// Gives a type its JSON form without making that part of the library's API.
pub(crate) struct Json<T>(pub T);

impl Serialize for Json<&[Cell]> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().copied().map(cell))
    }
}

impl Serialize for Json<&Marks> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.sets().iter().map(|&set| Json((set, self.0.shape()))))
    }
}

impl Serialize for Json<(DigitSet, Shape)> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (digits, shape) = self.0;
        serializer.collect_seq(digits.into_iter().map(|digit| shape.value(digit) as u8))
    }
}

impl Serialize for Json<&Rules> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().map(ToString::to_string))
    }
}

impl Serialize for Json<&[Unread]> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().map(Json))
    }
}

impl Serialize for Json<&Unread> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Fields::object(serializer, |fields| {
            fields.field("name", self.0.name()).field("text", self.0.text());
        })
    }
}
