//! JSON and JSON Lines: xsolve's own output, and the strings and nested lists of other programs.

mod annotations;
mod grid;
mod pieces;
mod value;
mod walk;

use std::{io, mem};

use super::excerpt::{Excerpt, Place};
use super::format::FormatReader;
use super::{Context, decode, text};
use crate::grid::Shape;
use crate::limits;
pub(super) use pieces::{Event, Pieces};
use value::Value;

#[derive(Default)]
pub(super) struct JsonReader {
    pieces: Pieces,
    list: Option<OuterList>,
    has_begun: bool,
}

/// An outermost list. It is one grid or a collection, and its first elements are held until it is
/// clear which.
struct OuterList {
    start: Place,
    held: Vec<(Value, Place)>,
    held_bytes: usize,
    is_collection: bool,
}

impl FormatReader for JsonReader {
    fn feed(&mut self, chunk: &[u8], context: &mut Context) -> io::Result<()> {
        let is_first = !mem::replace(&mut self.has_begun, true);
        let chunk = if is_first { decode::without_mark(chunk) } else { chunk };
        self.pieces.feed(chunk, &mut |event| handle(event, &mut self.list, context))
    }

    fn finish(&mut self, context: &mut Context) -> io::Result<()> {
        self.pieces.cut(&mut |event| handle(event, &mut self.list, context))
    }
}

fn handle(event: Event, list: &mut Option<OuterList>, context: &mut Context) -> io::Result<()> {
    match event {
        Event::ListStart(start) => {
            *list =
                Some(OuterList { start, held: Vec::new(), held_bytes: 0, is_collection: false });
        }
        Event::ListEnd => {
            if let Some(list) = list.take() {
                list.finish(context);
            }
        }
        Event::ListCut(place) => {
            *list = None;
            context
                .push(Err(Excerpt::new("", place).error("the JSON list is cut short after this")));
        }
        Event::Value(bytes, place) => {
            let json = decode::to_str(bytes);
            let json = json.trim_start_matches('\u{feff}');
            match (serde_json::from_str(json), list) {
                (Ok(value), Some(list)) => list.add(value, json, place, context)?,
                (Ok(value), None) => read(&value, json, place, context),
                (Err(_), Some(list)) if !list.held.is_empty() && !json.starts_with('{') => {
                    // A cell or a row that is not quite JSON is still read, or refused, as text.
                    list.add(Value::String(json.to_owned()), json, place, context)?;
                }
                (Err(error), _) => read_broken(&error, json, place, context),
            }
        }
    }
    Ok(())
}

/// Queues at least one record.
fn read(value: &Value, json: &str, place: Place, context: &mut Context) {
    let mut excerpt = Excerpt::new(json, place);
    for entry in walk::expected(value, &mut excerpt, context) {
        context.push(entry);
    }
}

fn read_broken(error: &serde_json::Error, json: &str, place: Place, context: &mut Context) {
    let mut excerpt = Excerpt::new(json, place);
    if text::is_comment(json, &context.hints) {
        return;
    }
    // Joined files can have plain puzzles after JSON.
    if !json.contains(['{', '}', '[', ']', '"']) && text::looks_like_puzzle(json, &context.hints) {
        let entry = excerpt.locate(json, text::one_puzzle(json, context));
        return context.push(entry);
    }
    context.push(Err(excerpt.json_error(error)));
}

impl OuterList {
    fn add(
        &mut self,
        value: Value,
        json: &str,
        place: Place,
        context: &mut Context,
    ) -> io::Result<()> {
        let is_row_too_many = self.held.len() >= Shape::MAX_SIZE && !grid::is_cell(&value);
        if self.is_collection || is_row_too_many || !grid::could_be_part(&value) {
            self.is_collection = true;
            self.release(context);
            read(&value, json, place, context);
            return Ok(());
        }
        self.held.push((value, place));
        self.held_bytes += json.len() + 1;
        if self.held_bytes > limits::RECORD_BYTES {
            Err(pieces::too_large(self.start, limits::RECORD_BYTES))
        } else {
            Ok(())
        }
    }

    /// Reads each held element as a puzzle.
    fn release(&mut self, context: &mut Context) {
        for (value, place) in self.held.drain(..) {
            read(&value, &value.to_string(), place, context);
        }
    }

    fn finish(mut self, context: &mut Context) {
        let parts: Vec<_> = self.held.iter().map(|(value, _)| value).collect();
        match grid::read(&parts, context) {
            None => self.release(context),
            Some(entry) => {
                let row = match &entry {
                    Err(error) if !grid::is_cell(parts[0]) => {
                        self.held.get(error.line as usize - 1)
                    }
                    _ => None,
                };
                let place = row.map_or(self.start, |&(_, place)| place);
                let json = row.map_or(String::new(), |(value, _)| value.to_string());
                context.push(Excerpt::new(&json, place).adopt(entry));
            }
        }
    }
}
