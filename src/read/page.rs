//! A page of prose and tables, in HTML or LaTeX. Its tables are read as CSV, and its prose as text.

use std::io;

use super::context::Container;
use super::rows::{is_short, push_row};
use super::scan::likeness::looks_like_puzzle;
use super::text::TextReader;
use super::{Context, Hints, decode, refusal};
use crate::base::limits;

/// Fields, and the line of the source on which they start. A line of prose has one field.
pub(super) struct PageRow {
    pub line: u64,
    pub fields: Vec<String>,
}

pub(super) enum Passage {
    Prose(PageRow),
    Table(Vec<PageRow>),
}

/// Cuts the source of a page into passages.
pub(super) type Markup = fn(&str, &Hints) -> io::Result<Vec<Passage>>;

pub(super) struct PageReader {
    markup: Markup,
    bytes: Vec<u8>,
}

impl PageReader {
    pub fn new(markup: Markup) -> Self {
        Self { markup, bytes: Vec::new() }
    }
}

impl Container for PageReader {
    fn feed(&mut self, chunk: &[u8], _: &mut Context) -> io::Result<()> {
        if self.bytes.len() + chunk.len() > limits::XML_BYTES {
            return Err(refusal("the file is over 16 MiB, the limit for HTML and LaTeX"));
        }
        self.bytes.extend_from_slice(chunk);
        Ok(())
    }

    fn finish(&mut self, context: &mut Context) -> io::Result<()> {
        let passages = (self.markup)(decode::text(&self.bytes, 1)?, &context.hints)?;
        let (text, source_lines) = as_text(&passages, &context.hints);
        let mut reader = TextReader::default();
        let read = reader.feed(text.as_bytes(), context).and_then(|()| reader.finish(context));
        for entry in &mut context.entries {
            let line = match entry {
                Ok(record) => &mut record.line,
                Err(error) => &mut error.line,
            };
            *line = source_lines.get((*line as usize).wrapping_sub(1)).copied().unwrap_or(*line);
        }
        read
    }
}

/// The text of `passages`, and for each of its lines the line of the source.
fn as_text(passages: &[Passage], hints: &Hints) -> (String, Vec<u64>) {
    let has_table = passages.iter().any(|it| matches!(it, Passage::Table(_)));
    // Beside a table, loose numbers are a keypad, a clock or the numbers of pages.
    let is_kept = |text: &String| {
        !has_table || text.contains(char::is_alphabetic) || looks_like_puzzle(text, hints)
    };
    let (mut text, mut source_lines) = (String::new(), Vec::new());
    let mut push = |line: u64, fields: &[String]| {
        let start = text.len();
        push_row(&mut text, fields);
        source_lines.extend(text[start..].matches('\n').map(|_| line));
    };
    for passage in passages {
        match passage {
            Passage::Prose(row) if row.fields.iter().all(is_kept) => push(row.line, &row.fields),
            Passage::Prose(_) => {}
            Passage::Table(rows) => {
                rows.iter().for_each(|row| push(row.line, &row.fields));
                push(rows.last().map_or(1, |row| row.line), &[]);
            }
        }
    }
    (text, source_lines)
}

/// Whether `rows` are a grid or a table of puzzles. Other tables only lay out a page.
pub(super) fn holds_puzzles(rows: &[PageRow], hints: &Hints) -> bool {
    let is_grid_row = |row: &&PageRow| {
        let is_cell = |field: &&String| is_short(field) || !field.contains(char::is_alphabetic);
        row.fields.len() >= 4 && row.fields.iter().filter(is_cell).count() * 2 > row.fields.len()
    };
    let has_puzzle = |row: &PageRow| row.fields.iter().any(|it| looks_like_puzzle(it, hints));
    rows.iter().filter(is_grid_row).count() >= 4 || rows.iter().skip(1).any(has_puzzle)
}

/// Refuses a page once it has had `count` cells and lines, if those are too many.
pub(super) fn check_parts(count: usize) -> io::Result<()> {
    if count > limits::PAGE_PARTS {
        return Err(refusal("the page has over 500,000 cells and lines, which is the limit"));
    }
    Ok(())
}
