//! XML: OpenSudoku's collections and saved games, and any element that holds a puzzle as text.
//!
//! The file is walked once, with a stack of the open elements. The attributes of an element, and
//! its children that hold no puzzle, can state rules for all the puzzles within it.

use std::fmt::Display;
use std::{io, mem};

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion, escape};

use super::content::{self, CellContent};
use super::context::Container;
use super::excerpt::{Excerpt, Place};
use super::heading::Heading;
use super::value::{Members, Value};
use super::variant::{self, Variant};
use super::{Context, Parsed, beside, decode, field, refusal, text, unread};
use crate::base::limits;
use crate::grid::Shape;
use crate::puzzle::record::TextForm;

/// These two limits bound the memory and the time. A 16 MiB file of plain games is well inside them.
const MAX_PARTS: usize = 500_000;
const MAX_ATTRIBUTES: usize = 64;

const AS_TEXT: &str = "export the puzzle as text, with a digit or a dot for each cell";

#[derive(Default)]
pub(super) struct XmlReader {
    bytes: Vec<u8>,
}

impl Container for XmlReader {
    fn feed(&mut self, chunk: &[u8], _: &mut Context) -> io::Result<()> {
        if self.bytes.len() + chunk.len() > limits::XML_BYTES {
            return Err(refusal("the file is over 16 MiB, the limit for XML"));
        }
        self.bytes.extend_from_slice(chunk);
        Ok(())
    }

    fn finish(&mut self, context: &mut Context) -> io::Result<()> {
        let xml = decode::text(&self.bytes, 1)?;
        let excerpt = Excerpt::new(xml, Place::START);
        let mut walk = XmlWalk { excerpt, context, open: Vec::new(), parts: 0 };
        let mut parser = Reader::from_str(xml);
        parser.config_mut().expand_empty_elements = true;
        loop {
            let start = parser.buffer_position() as usize;
            let taken = match parser.read_event() {
                Ok(Event::Eof) if walk.open.is_empty() && walk.context.count == 0 => {
                    return Err(refusal(format!(
                        "no puzzle found in a form that xsolve reads; {AS_TEXT}"
                    )));
                }
                Ok(Event::Eof) if walk.open.is_empty() => return Ok(()),
                Ok(event) => walk.take(event, start),
                Err(error) => Err(bad(error)),
            };
            if let Err(cause) = taken {
                walk.excerpt.advance(start);
                return Err(refusal(format!("line {}: {cause}", walk.excerpt.line())));
            }
        }
    }
}

fn bad(cause: impl Display) -> String {
    format!("bad XML: {cause}")
}

struct XmlWalk<'a> {
    excerpt: Excerpt<'a>,
    context: &'a mut Context,
    open: Vec<OpenElement>,
    /// How many tags and attributes there have been.
    parts: usize,
}

#[derive(Default)]
struct OpenElement {
    tag: String,
    /// The text before the first child.
    text: String,
    has_child: bool,
    /// The attributes, and the children that hold no puzzle.
    fields: Members,
    /// The puzzles within the element.
    entries: Vec<Parsed>,
}

impl XmlWalk<'_> {
    /// Takes the `event` that starts at the byte `start`.
    fn take(&mut self, event: Event, start: usize) -> Result<(), String> {
        match event {
            Event::Start(tag) => return self.open(&tag, start),
            Event::End(_) => self.close(),
            Event::Text(text) => return self.add_text(&text.xml10_content()),
            Event::CData(text) => return self.add_text(&text.xml10_content()),
            Event::GeneralRef(name) => {
                return self.add_text(&escape::unescape(&format!("&{};", &*name)).map_err(bad)?);
            }
            Event::DocType(_) => return Err(bad(format!("a DTD is not read; {AS_TEXT}"))),
            Event::Eof => return Err(bad("the file ends inside an element")),
            Event::Empty(_) | Event::Comment(_) | Event::Decl(_) | Event::PI(_) => {}
        }
        Ok(())
    }

    fn open(&mut self, tag: &BytesStart, start: usize) -> Result<(), String> {
        let attributes = tag.attributes().with_checks(false).take(MAX_ATTRIBUTES + 1).count();
        self.parts += 1 + attributes;
        if attributes > MAX_ATTRIBUTES {
            return Err("an XML element has over 64 attributes, which is the limit".into());
        } else if self.parts > MAX_PARTS {
            return Err("the XML has over 500,000 tags and attributes, which is the limit".into());
        } else if self.open.len() == limits::NESTING {
            return Err("the XML is nested over 32 deep, which is the limit".into());
        }
        self.end_text();
        self.excerpt.advance(start);
        let mut element =
            OpenElement { tag: tag.local_name().as_ref().into(), ..OpenElement::default() };
        for attribute in tag.attributes() {
            let attribute = attribute.map_err(bad)?;
            let value = attribute.normalized_value(XmlVersion::Implicit1_0).map_err(bad)?;
            element.add_field(attribute.key.local_name().as_ref(), Value::String(value.into()));
        }
        let fields =
            element.fields.iter().filter_map(|(name, value)| Some((name, value.as_str()?)));
        let puzzles: Vec<_> = match element.game_data() {
            Some(data) => vec![data],
            None => {
                let is_puzzle = |&(name, text): &(&String, _)| self.is_puzzle(&element, name, text);
                fields.filter(is_puzzle).map(|(_, text)| text).collect()
            }
        };
        element.entries = puzzles.iter().map(|text| self.read(&element, text)).collect();
        self.open.push(element);
        Ok(())
    }

    fn add_text(&mut self, text: &str) -> Result<(), String> {
        match self.open.last_mut() {
            Some(element) if !element.has_child => element.text.push_str(text),
            None if !text.trim().is_empty() => return Err(bad("text stands outside any element")),
            _ => {}
        }
        Ok(())
    }

    /// Reads the text of the innermost element, now that a child or its end has come.
    fn end_text(&mut self) {
        let Some(mut element) = self.open.pop() else { return };
        if !mem::replace(&mut element.has_child, true)
            && element.game_data().is_none()
            && self.is_puzzle(&element, &element.tag, element.text.trim())
        {
            element.entries.push(self.read(&element, element.text.trim()));
        }
        self.open.push(element);
    }

    fn close(&mut self) {
        self.end_text();
        let Some(mut element) = self.open.pop() else { return };
        if element.entries.is_empty() {
            if let Some(parent) = self.open.last_mut() {
                parent.add_field(&element.tag.clone(), element.into_value());
            }
            return;
        }
        let mut variant = Variant::default();
        for (name, value) in &element.fields {
            variant.note_value(name, value);
            variant.note_within(name, value);
        }
        let others = element.fields.iter().filter(|(name, value)| {
            *name != "data"
                && !value.as_str().is_some_and(|text| self.is_puzzle(&element, name, text))
        });
        let others = Vec::from_iter(others);
        if let [Ok(record)] = &mut element.entries[..] {
            for (name, value) in others {
                beside::add(record, name, value, text::one_puzzle, self.context);
            }
        } else {
            let parts = beside::shared(others.into_iter(), &self.context.hints);
            for record in element.entries.iter_mut().flatten() {
                parts.iter().for_each(|part| unread::note(record, part.clone()));
            }
        }
        for entry in element.entries {
            let entry = variant.apply(entry, self.context);
            match self.open.last_mut() {
                Some(parent) => parent.entries.push(entry),
                None => self.context.push(entry),
            }
        }
    }

    /// Whether `text`, under this `name` in `element`, is meant as a puzzle.
    fn is_puzzle(&self, element: &OpenElement, name: &str, text: &str) -> bool {
        !text.is_empty()
            && Heading::of(&element.tag) != Heading::Solution
            && field::role(name, &Value::String(text.to_owned()), &self.context.hints).is_grid()
    }

    fn read(&mut self, element: &OpenElement, text: &str) -> Parsed {
        let mut record = match text.strip_prefix("version:") {
            Some(game) => saved_game(game, &mut self.excerpt),
            None => self.excerpt.locate(text, text::one_puzzle(text, self.context)),
        }?;
        record.set_name(element.fields.get("name").and_then(Value::as_str).map(str::to_owned));
        Ok(record)
    }
}

impl OpenElement {
    /// The cells of one of OpenSudoku's games.
    fn game_data(&self) -> Option<&str> {
        if self.tag == "game" { self.fields.get("data")?.as_str() } else { None }
    }

    /// Fields of one name become a list.
    fn add_field(&mut self, name: &str, value: Value) {
        match self.fields.get_mut(name) {
            Some(Value::Array(list)) => list.push(value),
            Some(first) => *first = Value::Array(vec![mem::replace(first, Value::Null), value]),
            None => drop(self.fields.insert(name.to_owned(), value)),
        }
    }

    /// The element as a field of its parent.
    fn into_value(self) -> Value {
        match self.text.trim() {
            "" if self.fields.is_empty() => Value::Bool(variant::is_switch(&self.tag)),
            "" => Value::Object(self.fields),
            text => Value::String(text.to_owned()),
        }
    }
}

/// After a version number, each cell is its digit, one to three fields of notes, and 1 if the
/// player may change it. Version 2 has a second bar after notes that are not empty.
fn saved_game(game: &str, excerpt: &mut Excerpt) -> Parsed {
    let shape = Shape::classic();
    let cells = game.trim().split_once(char::is_whitespace).map_or("", |(_, cells)| cells);
    let mut fields: Vec<_> = cells.split_terminator('|').map(str::trim).collect();
    if !fields.len().is_multiple_of(81) {
        fields.retain(|field| !field.is_empty());
    }
    let content = |cell: &[&str]| match (cell[0].parse().ok()?, *cell.last()?) {
        (0, _) => Some(CellContent::Blank),
        (number, "0") => shape.digit(number).map(CellContent::Given),
        (number, "1") => shape.digit(number).map(CellContent::Placed),
        _ => None,
    };
    let contents: Option<Vec<_>> = match fields.len() {
        243 | 324 | 405 => fields.chunks(fields.len() / 81).map(content).collect(),
        _ => None,
    };
    let contents =
        contents.ok_or_else(|| excerpt.error("this saved game is not 81 whole cells"))?;
    Ok(content::saved_game(&contents, shape, excerpt.line(), TextForm::OneLine))
}
