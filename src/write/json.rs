//! JSON Lines. Rows, columns and houses count from 1.

use std::io;

use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use super::words::is_control;
use crate::grid::{Candidate, Cell, DigitSet, Marks};
use crate::read::Record;

/// An object on a line of its own, written field by field.
pub(crate) struct Object<'a> {
    out: &'a mut Vec<u8>,
    is_empty: bool,
}

impl<'a> Object<'a> {
    /// Appends the object to which `fill` adds its fields.
    pub fn write(out: &'a mut Vec<u8>, fill: impl FnOnce(&mut Self)) {
        out.push(b'{');
        let mut object = Self { out, is_empty: true };
        fill(&mut object);
        object.out.extend_from_slice(b"}\n");
    }

    pub fn field(&mut self, name: &'static str, value: impl Serialize) -> &mut Self {
        if !std::mem::take(&mut self.is_empty) {
            self.out.push(b',');
        }
        for part in ["\"", name, "\":"] {
            self.out.extend_from_slice(part.as_bytes());
        }
        let mut serializer = serde_json::Serializer::with_formatter(&mut *self.out, TerminalSafe);
        value.serialize(&mut serializer).expect("our values are all valid JSON");
        self
    }

    /// Adds the field only if there is a value.
    pub fn optional(&mut self, name: &'static str, value: Option<impl Serialize>) -> &mut Self {
        match value {
            Some(value) => self.field(name, value),
            None => self,
        }
    }

    /// Adds the fields from which the record can be read back.
    pub fn record(&mut self, record: &Record) -> &mut Self {
        let shape = record.puzzle.shape();
        self.optional("name", record.name())
            .field("box", [shape.box_rows(), shape.box_columns()])
            .optional("symbols", record.symbols.list())
            .field("puzzle", record.symbols.line(record.puzzle.givens()))
            .optional("candidates", record.puzzle.marks().map(Json))
            .optional("rating", record.rating())
    }
}

/// Also escapes the control characters that JSON allows in a string.
struct TerminalSafe;

impl serde_json::ser::Formatter for TerminalSafe {
    fn write_string_fragment<W: io::Write + ?Sized>(
        &mut self,
        out: &mut W,
        text: &str,
    ) -> io::Result<()> {
        if text.bytes().fold(0, u8::max) < 0x7f {
            return out.write_all(text.as_bytes());
        }
        text.chars().try_for_each(|character| {
            if is_control(character) {
                write!(out, "\\u{:04x}", u32::from(character))
            } else {
                write!(out, "{character}")
            }
        })
    }
}

/// Gives a type its JSON form without making that part of the library's API.
pub(crate) struct Json<T>(pub T);

impl Serialize for Json<Cell> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_struct("Cell", 2)?;
        object.serialize_field("row", &(self.0.row() + 1))?;
        object.serialize_field("column", &(self.0.column() + 1))?;
        object.end()
    }
}

impl Serialize for Json<Candidate> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_struct("Candidate", 3)?;
        object.serialize_field("row", &(self.0.cell.row() + 1))?;
        object.serialize_field("column", &(self.0.cell.column() + 1))?;
        object.serialize_field("digit", &self.0.digit.get())?;
        object.end()
    }
}

impl Serialize for Json<DigitSet> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.into_iter().map(|digit| digit.get()))
    }
}

impl Serialize for Json<&Marks> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Json(self.0.sets()).serialize(serializer)
    }
}

impl<T: Copy> Serialize for Json<&[T]>
where
    Json<T>: Serialize,
{
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().copied().map(Json))
    }
}
