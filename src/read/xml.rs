//! XML: OpenSudoku's collections and saved games, and any element that holds a puzzle as text.

use std::io;

use roxmltree::{Document, Node};

use super::content::{self, CellContent};
use super::excerpt::{Excerpt, Place};
use super::format::FormatReader;
use super::heading::Heading;
use super::{Context, Entry, decode, refusal, text};
use crate::grid::Shape;
use crate::limits;
use crate::record::Layout;

/// These two bound the parser's memory and time. The largest file of plain games is well inside.
const MAX_PARTS: usize = 500_000;
const MAX_ATTRIBUTES: usize = 64;

#[derive(Default)]
pub(super) struct XmlReader {
    bytes: Vec<u8>,
}

impl FormatReader for XmlReader {
    fn feed(&mut self, chunk: &[u8], _: &mut Context) -> io::Result<()> {
        if self.bytes.len() + chunk.len() > limits::XML_BYTES {
            return Err(refusal("the file is over 16 MiB, the limit for XML"));
        }
        self.bytes.extend_from_slice(chunk);
        Ok(())
    }

    fn finish(&mut self, context: &mut Context) -> io::Result<()> {
        let whole = decode::to_str(decode::without_mark(&self.bytes));
        let xml = whole.trim_start();
        let margin = whole.len() - xml.len();
        check_limits(xml).map_err(refusal)?;
        let document =
            Document::parse(xml).map_err(|error| refusal(format!("bad XML: {error}")))?;
        let mut excerpt = Excerpt::new(&whole, Place::START);
        for element in document.descendants().filter(Node::is_element) {
            for field in puzzles(element, context) {
                excerpt.advance(margin + element.range().start);
                let mut entry = match field.strip_prefix("version:") {
                    Some(game) => saved_game(game, &mut excerpt),
                    None => excerpt.locate(field, text::one_puzzle(field, context)),
                };
                if let Ok(record) = &mut entry {
                    record.set_name(element.attribute("name").map(str::to_owned));
                }
                context.push(entry);
            }
        }
        Ok(())
    }
}

/// The attributes and the text of `element` that hold puzzles.
fn puzzles<'a>(element: Node<'a, '_>, context: &Context) -> Vec<&'a str> {
    let tag = element.tag_name().name();
    if let ("game", Some(data)) = (tag, element.attribute("data")) {
        return vec![data];
    }
    if Heading::of(tag) == Heading::Solution {
        return Vec::new();
    }
    let attributes = element.attributes().map(|attribute| (attribute.name(), attribute.value()));
    let fields = attributes.chain(element.text().map(|text| (tag, text.trim())));
    let is_puzzle = |&(name, value): &(&str, &str)| match Heading::of(name) {
        Heading::Solution | Heading::Name => false,
        Heading::Puzzle => !value.is_empty(),
        Heading::Grid | Heading::Other => text::looks_like_puzzle(value, &context.hints),
    };
    fields.filter(is_puzzle).map(|(_, value)| value).collect()
}

/// After a version number, each cell is its digit, its notes, and 1 if the player may change it.
fn saved_game(game: &str, excerpt: &mut Excerpt) -> Entry {
    let shape = Shape::classic();
    let cells = game.trim().split_once(char::is_whitespace).map_or("", |(_, cells)| cells);
    let fields: Vec<_> = cells.split_terminator('|').map(str::trim).collect();
    let content = |cell: &[&str]| match (cell[0].parse().ok()?, *cell.last()?) {
        (0, _) => Some(CellContent::Blank),
        (number, "0") => shape.digit(number).map(CellContent::Given),
        (number, "1") => shape.digit(number).map(CellContent::Placed),
        _ => None,
    };
    let contents: Option<Vec<_>> = match fields.len() {
        243 | 324 => fields.chunks(fields.len() / 81).map(content).collect(),
        _ => None,
    };
    let contents =
        contents.ok_or_else(|| excerpt.error("this saved game is not 81 whole cells"))?;
    Ok(content::saved_game(&contents, shape, excerpt.line(), Layout::OneLine))
}

/// Walks the tags before the parser does, since that recurses and keeps every node.
fn check_limits(mut xml: &str) -> Result<(), &'static str> {
    let (mut depth, mut parts) = (0_usize, 0);
    while let Some((_, tag)) = xml.split_once('<') {
        let opaque = [("!--", "-->"), ("![CDATA[", "]]>"), ("?", "?>")];
        parts += 1;
        if let Some((start, end)) = opaque.iter().find(|(start, _)| tag.starts_with(start)) {
            xml = tag[start.len()..].split_once(end).map_or("", |(_, rest)| rest);
        } else {
            let (inside, attributes) = inside_tag(tag);
            if attributes > MAX_ATTRIBUTES {
                return Err("an XML element has over 64 attributes, which is the limit");
            }
            parts += attributes;
            if inside.starts_with('/') {
                depth = depth.saturating_sub(1);
            } else if depth == limits::NESTING {
                return Err("the XML is nested over 32 deep, which is the limit");
            } else if !inside.ends_with('/') {
                depth += 1;
            }
            xml = &tag[inside.len()..];
        }
        if parts > MAX_PARTS {
            return Err("the XML has over 500,000 tags and attributes, which is the limit");
        }
    }
    Ok(())
}

/// The text up to the `>` that closes `tag`, and how many quoted values it has.
fn inside_tag(tag: &str) -> (&str, usize) {
    let (mut quote, mut values) = (None, 0);
    for (at, byte) in tag.bytes().enumerate() {
        match (quote, byte) {
            (None, b'>') => return (&tag[..at], values),
            (None, b'"' | b'\'') => (quote, values) = (Some(byte), values + 1),
            _ if quote == Some(byte) => quote = None,
            _ => {}
        }
    }
    (tag, values)
}
