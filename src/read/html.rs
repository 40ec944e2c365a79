//! HTML: the tables and the prose that a browser would show.

use std::{io, mem};

use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};

use super::page::{self, PageRow, Passage};
use super::{Hints, refusal};
use crate::base::limits;

const UNSHOWN: [&str; 7] = ["script", "style", "title", "template", "select", "button", "nav"];
/// The elements that can be passed over when hidden, since their end tags are never left out.
const HIDEABLE: [&str; 5] = ["span", "div", "table", "section", "b"];
const LINE_BREAKING: [&str; 14] = [
    "br", "p", "div", "li", "pre", "hr", "caption", "textarea", "h1", "h2", "h3", "h4", "h5", "h6",
];

pub(super) fn passages(html: &str, hints: &Hints) -> io::Result<Vec<Passage>> {
    let mut emitter = DefaultEmitter::<usize>::new_with_span();
    emitter.naively_switch_states(true);
    let mut walk = HtmlWalk { line: 1, ..HtmlWalk::default() };
    let mut counted = 0;
    for Ok(token) in Tokenizer::new_with_emitter(html, emitter) {
        match token {
            Token::StartTag(tag) => {
                let passed = html.as_bytes().get(counted..tag.span.start).unwrap_or_default();
                walk.line += memchr::memchr_iter(b'\n', passed).count() as u64;
                counted += passed.len();
                walk.open(&tag, hints);
            }
            Token::EndTag(tag) => walk.close(&String::from_utf8_lossy(&tag.name), hints),
            Token::String(text) => walk.add_text(&String::from_utf8_lossy(&text.value)),
            _ => {}
        }
        page::check_parts(walk.parts)?;
        if walk.tables.len() > limits::NESTING {
            return Err(refusal("the tables are nested over 32 deep, which is the limit"));
        }
    }
    walk.end_line();
    while !walk.tables.is_empty() {
        walk.end_table(hints);
    }
    Ok(walk.body.passages)
}

#[derive(Default)]
struct HtmlWalk {
    body: Content,
    /// The open tables, from the outermost.
    tables: Vec<OpenTable>,
    /// The text since the last break.
    text: String,
    line: u64,
    is_preformatted: bool,
    /// The element that is being passed over, and how many of that name are open.
    hidden: Option<(String, usize)>,
    parts: usize,
}

/// What is in a cell, or in the page.
#[derive(Default)]
struct Content {
    passages: Vec<Passage>,
    /// The last table within that holds no puzzle by itself, but may be a box of one.
    small_table: Vec<PageRow>,
}

#[derive(Default)]
struct OpenTable {
    /// The line and the cells of each row.
    rows: Vec<(u64, Vec<Content>)>,
    is_in_cell: bool,
}

impl HtmlWalk {
    fn open(&mut self, tag: &StartTag<usize>, hints: &Hints) {
        let name = &*String::from_utf8_lossy(&tag.name);
        if let Some((hidden, depth)) = &mut self.hidden {
            *depth += usize::from(hidden == name);
            return;
        }
        let attribute =
            |name: &str| Some(String::from_utf8_lossy(&tag.attributes.get(name.as_bytes())?.value));
        let style = attribute("style").unwrap_or_default().replace(' ', "");
        let is_hidden = attribute("hidden").is_some()
            || style.contains("display:none")
            || style.contains("visibility:hidden");
        let is_in_cell = self.tables.last().is_some_and(|table| table.is_in_cell);
        match name {
            _ if UNSHOWN.contains(&name) && !(name == "button" && is_in_cell)
                || is_hidden && HIDEABLE.contains(&name) =>
            {
                self.hidden = (!tag.self_closing).then(|| (name.to_owned(), 1));
            }
            "table" => {
                self.end_line();
                if !is_in_cell {
                    self.end_table(hints);
                }
                self.tables.push(OpenTable::default());
            }
            "tr" | "td" | "th" => {
                self.end_line();
                self.parts += 1;
                if self.tables.is_empty() {
                    self.tables.push(OpenTable::default());
                }
                let Some(table) = self.tables.last_mut() else { return };
                table.is_in_cell = name != "tr";
                if name == "tr" || table.rows.is_empty() {
                    table.rows.push((self.line, Vec::new()));
                }
                if let Some((_, cells)) = table.rows.last_mut().filter(|_| name != "tr") {
                    cells.push(Content::default());
                }
            }
            "input" if !is_hidden => {
                let kind = attribute("type").unwrap_or_default().to_lowercase();
                if matches!(&*kind, "" | "text" | "number" | "tel") {
                    self.add_text(&attribute("value").unwrap_or_default());
                }
            }
            // Neither a picture of a digit nor the sum of a cage may pass for a blank or a given.
            "img" if is_in_cell => self.add_text(&attribute("alt").unwrap_or("(image)".into())),
            "sup" | "sub" if is_in_cell => self.add_text("^"),
            _ if LINE_BREAKING.contains(&name) => {
                self.end_line();
                self.is_preformatted |= matches!(name, "pre" | "textarea");
            }
            _ => {}
        }
    }

    fn close(&mut self, name: &str, hints: &Hints) {
        if let Some((hidden, depth)) = &mut self.hidden {
            *depth -= usize::from(hidden == name);
            self.hidden.take_if(|(_, depth)| *depth == 0);
            return;
        }
        if matches!(name, "table" | "tr" | "td" | "th") || LINE_BREAKING.contains(&name) {
            self.end_line();
        }
        match (name, self.tables.last_mut()) {
            ("table", _) => self.end_table(hints),
            ("tr" | "td" | "th", Some(table)) => table.is_in_cell = false,
            ("pre" | "textarea", _) => self.is_preformatted = false,
            _ => {}
        }
    }

    fn add_text(&mut self, text: &str) {
        if self.hidden.is_none() {
            self.text.extend(text.chars().filter(|&c| c != '\u{200b}'));
        }
    }

    /// The innermost open cell, or else the page.
    fn content(&mut self) -> &mut Content {
        let open = self.tables.iter_mut().rfind(|table| table.is_in_cell);
        open.and_then(|table| table.rows.last_mut()?.1.last_mut()).unwrap_or(&mut self.body)
    }

    fn end_line(&mut self) {
        let mut text = mem::take(&mut self.text);
        if text.trim().is_empty() {
            return;
        } else if !self.is_preformatted {
            text = Vec::from_iter(text.split_whitespace()).join(" ");
        }
        let row = PageRow { line: self.line, fields: vec![text] };
        self.parts += 1;
        self.content().passages.push(Passage::Prose(row));
    }

    fn end_table(&mut self, hints: &Hints) {
        let Some(mut table) = self.tables.pop() else { return };
        table.rows.retain(|(_, cells)| !cells.is_empty());
        let rows = table.joined_boxes().unwrap_or_else(|| table.texts());
        let mut within = table.rows.iter().flat_map(|(_, cells)| cells).flat_map(|it| &it.passages);
        let content = self.content();
        if !within.any(|it| matches!(it, Passage::Table(_))) && page::holds_puzzles(&rows, hints) {
            content.passages.push(Passage::Table(rows));
            return;
        }
        let cells = table.rows.into_iter().flat_map(|(_, cells)| cells);
        // Lone digits in a small table are a box, a keypad or a cell's pencil marks.
        let is_kept = |passage: &Passage| match passage {
            Passage::Prose(row) => !row.fields.iter().all(|it| super::rows::is_short(it)),
            Passage::Table(_) => true,
        };
        content.passages.extend(cells.flat_map(|cell| cell.passages).filter(is_kept));
        content.small_table = rows;
    }
}

impl OpenTable {
    fn texts(&self) -> Vec<PageRow> {
        let text = |cell: &Content| {
            let lines = cell.passages.iter().filter_map(|passage| match passage {
                Passage::Prose(row) => Some(row.fields.concat()),
                Passage::Table(_) => None,
            });
            Vec::from_iter(lines).join("\n")
        };
        let row = |(line, cells): &(u64, Vec<Content>)| PageRow {
            line: *line,
            fields: cells.iter().map(text).collect(),
        };
        self.rows.iter().map(row).collect()
    }

    /// The rows of the whole grid, if each cell is a table of one box.
    fn joined_boxes(&self) -> Option<Vec<PageRow>> {
        let mut rows = Vec::new();
        for (_, boxes) in &self.rows {
            let height = boxes[0].small_table.len();
            if height != boxes.len() || boxes.iter().any(|it| it.small_table.len() != height) {
                return None;
            }
            rows.extend((0..height).map(|at| PageRow {
                line: boxes[0].small_table[at].line,
                fields: boxes.iter().flat_map(|it| it.small_table[at].fields.clone()).collect(),
            }));
        }
        Some(rows)
    }
}
