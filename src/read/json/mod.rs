//! JSON and JSON Lines: xsolve's own output, and the strings and nested lists of other programs.
//!
//! [`pieces`] cuts the input into values. [`walk`] finds the puzzles in each, [`grid`] makes a grid
//! of a list, [`annotations`] adds what other fields say, and [`states`] drops saved games.

mod annotations;
mod grid;
mod pieces;
mod states;
mod walk;

use std::io;

use super::context::Container;
use super::excerpt::{Excerpt, Place};
use super::field::{could_be_part, is_cell};
use super::scan::likeness;
use super::value::Value;
use super::{Context, decode, text};
use crate::base::limits;
use crate::grid::{Grid, Shape};
pub(super) use pieces::{Event, Pieces};

#[derive(Default)]
pub(super) struct JsonReader {
    pieces: Pieces,
    list: Option<OuterList>,
    values: ValueReader,
}

/// Reads one whole value after another.
#[derive(Default)]
struct ValueReader {
    /// The last puzzle, since its solution may be the next value.
    last_puzzle: Option<Grid>,
}

/// An outermost list. It is one grid or a collection, and its first elements are held until it is
/// clear which.
struct OuterList {
    start: Place,
    held: Vec<(Value, Place)>,
    held_bytes: usize,
    is_collection: bool,
}

impl Container for JsonReader {
    fn feed(&mut self, chunk: &[u8], context: &mut Context) -> io::Result<()> {
        self.pieces
            .feed(chunk, &mut |event| handle(event, &mut self.list, &mut self.values, context))
    }

    fn finish(&mut self, context: &mut Context) -> io::Result<()> {
        self.pieces.cut(&mut |event| handle(event, &mut self.list, &mut self.values, context))
    }
}

fn handle(
    event: Event,
    list: &mut Option<OuterList>,
    values: &mut ValueReader,
    context: &mut Context,
) -> io::Result<()> {
    match event {
        Event::ListStart(start) => {
            *list =
                Some(OuterList { start, held: Vec::new(), held_bytes: 0, is_collection: false });
        }
        Event::ListEnd => {
            if let Some(list) = list.take() {
                list.finish(values, context);
            }
        }
        Event::ListCut(place) => {
            *list = None;
            context
                .push(Err(Excerpt::new("", place).error("the JSON list is cut short after this")));
        }
        Event::Value(bytes, place) => {
            let json = decode::text(bytes, place.line)?;
            let json = json.trim_start_matches('\u{feff}');
            match (parse(json), list) {
                (Ok(value), Some(list)) => list.add(value, json, place, values, context)?,
                (Ok(value), None) => values.read(&value, json, place, context),
                (Err(_), Some(list)) if !list.held.is_empty() && !json.starts_with('{') => {
                    // A cell or a row that is not quite JSON is still read, or refused, as text.
                    list.add(Value::String(json.to_owned()), json, place, values, context)?;
                }
                (Err(error), _) => read_broken(&error, json, place, context),
            }
        }
    }
    Ok(())
}

/// Python writes `NaN` for a missing number, which JSON calls `null`.
fn parse(json: &str) -> serde_json::Result<Value> {
    serde_json::from_str(json).or_else(|error| {
        let (mut mended, mut is_in_string) = (String::new(), false);
        for part in json.split_inclusive('"') {
            mended += &if is_in_string { part.to_owned() } else { part.replace("NaN", "null") };
            let escapes = part.bytes().rev().skip(1).take_while(|&byte| byte == b'\\').count();
            is_in_string ^= escapes % 2 == 0;
        }
        serde_json::from_str(&mended).map_err(|_| error)
    })
}

impl ValueReader {
    fn read(&mut self, value: &Value, json: &str, place: Place, context: &mut Context) {
        let mut found = walk::expected(value, &mut Excerpt::new(json, place), context);
        states::drop_named(&mut found, self.last_puzzle.as_ref());
        if let Some(last) = found.last() {
            self.last_puzzle = last.puzzle().cloned();
        }
        for one in found {
            context.push(one.entry);
        }
    }
}

fn read_broken(error: &serde_json::Error, json: &str, place: Place, context: &mut Context) {
    let mut excerpt = Excerpt::new(json, place);
    if text::is_comment(json, &context.hints) {
        return;
    }
    // Joined files can have plain puzzles after JSON.
    if !json.contains(['{', '}', '[', ']', '"'])
        && likeness::looks_like_puzzle(json, &context.hints)
    {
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
        values: &mut ValueReader,
        context: &mut Context,
    ) -> io::Result<()> {
        let is_row_too_many = self.held.len() >= Shape::MAX_SIZE && !is_cell(&value);
        if self.is_collection || is_row_too_many || !could_be_part(&value) {
            self.is_collection = true;
            self.release(values, context);
            values.read(&value, json, place, context);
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
    fn release(&mut self, values: &mut ValueReader, context: &mut Context) {
        for (value, place) in self.held.drain(..) {
            values.read(&value, &value.to_string(), place, context);
        }
    }

    fn finish(mut self, values: &mut ValueReader, context: &mut Context) {
        let parts: Vec<_> = self.held.iter().map(|(value, _)| value).collect();
        match grid::read(&parts, context) {
            None => self.release(values, context),
            Some(entry) => {
                let row = match &entry {
                    Err(error) if !is_cell(parts[0]) => self.held.get(error.line as usize - 1),
                    _ => None,
                };
                let place = row.map_or(self.start, |&(_, place)| place);
                let json = row.map_or(String::new(), |(value, _)| value.to_string());
                context.push(Excerpt::new(&json, place).adopt(entry));
            }
        }
    }
}
