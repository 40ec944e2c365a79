//! A collection as CSV or TSV: a header, then a puzzle in one column of each row.

use std::mem;

use csv_core::{ReadFieldResult, ReaderBuilder};

use super::classic;
use super::likeness::looks_like_puzzle;
use super::line::is_blank;
use super::markup::is_comment;
use crate::base::limits;
use crate::puzzle::record::Record;
use crate::read::excerpt::{Excerpt, Place};
use crate::read::heading::Heading;
use crate::read::variant::{self, Variant};
use crate::read::{Context, Entry, Hints, decode};

/// Room for the largest drawn grid in one quoted field.
const MAX_LINES: usize = 130;

/// Reads the one puzzle in a field. A field is a text of its own, so the reader of texts supplies it.
pub(super) type FieldReader = fn(&str, &mut Context) -> Entry;

/// A line of text that could be a header.
pub(super) struct Header {
    text: String,
    delimiter: u8,
}

pub(super) struct CsvTable {
    header: Header,
    parser: csv_core::Reader,
    read_field: FieldReader,
    width: usize,
    puzzle_column: usize,
    name_column: Option<usize>,
    /// The columns that may state rules, with their names.
    rule_columns: Vec<(usize, String)>,
    /// A row whose quoted field goes on in the next line, with the number of its first line.
    unfinished: Option<(u64, String)>,
    /// After an empty line, a line that does not fit ends the table.
    follows_gap: bool,
}

impl Header {
    pub fn new(text: &str) -> Option<Self> {
        let delimiter =
            *b"\t;,|".iter().find(|&&delimiter| text.contains(char::from(delimiter)))?;
        Some(Self { text: text.trim_end_matches(' ').to_owned(), delimiter })
    }

    /// The table that this heads, if `first_row` fits it and the puzzles have a column.
    pub fn confirm(
        self,
        first_row: &str,
        hints: &Hints,
        read_field: FieldReader,
    ) -> Option<CsvTable> {
        // Building a parser is too slow to do for every line of prose.
        if !self.is_unmistakable()
            && !first_row.contains('"')
            && !looks_like_puzzle(first_row, hints)
        {
            return None;
        }
        let mut parser = ReaderBuilder::new().delimiter(self.delimiter).build();
        let (names, _) = split(&mut parser, &self.text);
        let headings: Vec<_> = names.iter().map(|name| Heading::of(name)).collect();
        let (mut fields, is_open) = split(&mut parser, first_row);
        for (name, field) in names.iter().zip(&mut fields) {
            // The labels of regions look like a puzzle.
            if Variant::default().note(name.trim(), field) {
                field.clear();
            }
        }
        let width = headings.len();
        if !is_open && fields.len().abs_diff(width) > usize::from(width > 2) {
            return None;
        }
        let column = |wanted| headings.iter().position(|&heading| heading == wanted);
        let named = if is_open || self.is_unmistakable() { column(Heading::Puzzle) } else { None };
        let names = names.iter().map(|name| name.trim().to_owned()).enumerate();
        Some(CsvTable {
            rule_columns: names.filter(|(_, name)| variant::could_concern(name)).collect(),
            puzzle_column: filled_column(&headings, &fields, hints).or(named)?,
            name_column: column(Heading::Name),
            header: self,
            parser,
            read_field,
            width,
            unfinished: None,
            follows_gap: false,
        })
    }

    /// Whether it names a puzzle column, and is no title such as `Puzzle, easy` or `Puzzle,,,,`.
    fn is_unmistakable(&self) -> bool {
        let names = || self.text.split(char::from(self.delimiter));
        names().any(|name| Heading::of(name) == Heading::Puzzle)
            && names().filter(|name| name.is_empty() || name.starts_with(' ')).count() * 2
                < names().count()
    }
}

/// The best-named column in which `fields` have a puzzle, or else the only one that is unsolved.
fn filled_column(headings: &[Heading], fields: &[String], hints: &Hints) -> Option<usize> {
    let filled = |wanted| {
        let columns = 0..headings.len().min(fields.len());
        columns.filter(move |&at| headings[at] == wanted && looks_like_puzzle(&fields[at], hints))
    };
    filled(Heading::Puzzle).chain(filled(Heading::Grid)).next().or_else(|| {
        let mut unsolved = filled(Heading::Other).filter(|&at| fields[at].contains(is_blank));
        let first = unsolved.next();
        if unsolved.next().is_none() { first } else { None }
    })
}

impl CsvTable {
    /// The record of a row that has an unsolved 9×9 in its place, no rules, and nothing to unquote.
    #[inline]
    pub fn quick_row(&self, number: u64, row: &[u8]) -> Option<Record> {
        let delimiter = self.header.delimiter;
        let from = |column: usize| match column {
            0 => Some(row),
            _ => memchr::memchr_iter(delimiter, row).nth(column - 1).map(|at| &row[at + 1..]),
        };
        if self.unfinished.is_some() || self.follows_gap {
            return None;
        }
        let field = from(self.puzzle_column)?;
        let (cells, rest) = field.strip_prefix(b"\"").unwrap_or(field).split_first_chunk()?;
        let rest = rest.strip_prefix(b"\"").unwrap_or(rest);
        if rest.first().is_some_and(|&next| next != delimiter) || classic::is_full(cells) {
            return None;
        }
        let has_quote = memchr::memchr(b'"', row).is_some();
        if has_quote
            && (self.name_column.is_some()
                || !self.rule_columns.is_empty()
                || memchr::memchr_iter(b'"', row).count() % 2 == 1)
        {
            return None;
        }
        let text =
            |column| from(column)?.split(|&byte| byte == delimiter).next().map(decode::to_str);
        for (column, name) in &self.rule_columns {
            let mut variant = Variant::default();
            if variant.note(name, &text(*column)?) && !variant.is_plain() {
                return None;
            }
        }
        let mut record = classic::record(number, cells)?;
        if let Some(column) = self.name_column {
            record.set_name(name(&text(column)?));
        }
        Some(record)
    }

    /// Reads the next line, unless it is no part of the table.
    pub fn line(&mut self, number: u64, text: &str, context: &mut Context) -> bool {
        if let Some((first, mut row)) = self.unfinished.take() {
            // A stray quote must not swallow the rows that follow.
            if self.is_whole_row(text, &context.hints) || row.len() > limits::RECORD_BYTES {
                self.read(first, &row, context);
            } else {
                row.extend(["\n", text]);
                let is_open = !text.contains('"') || split(&mut self.parser, &row).1;
                self.hold_or_read(first, row, is_open, context);
                return true;
            }
        }
        let (fields, is_open) = split(&mut self.parser, text);
        let is_empty = fields.iter().all(|field| field.trim().is_empty());
        let is_skipped = is_empty
            || text.trim_end_matches(' ') == self.header.text
            || fields.len() != self.width && is_comment(text, &context.hints);
        if mem::replace(&mut self.follows_gap, is_empty) && fields.len() != self.width && !is_open {
            return is_skipped;
        }
        if !is_skipped {
            self.hold_or_read(number, text.to_owned(), is_open, context);
        }
        true
    }

    pub fn is_inside_field(&self) -> bool {
        self.unfinished.is_some()
    }

    pub fn finish(&mut self, context: &mut Context) {
        if let Some((number, row)) = self.unfinished.take() {
            self.read(number, &row, context);
        }
    }

    fn is_whole_row(&mut self, text: &str, hints: &Hints) -> bool {
        let (fields, _) = split(&mut self.parser, text);
        let puzzle = fields.get(self.puzzle_column).filter(|field| field.len() > 64);
        text.matches('"').count().is_multiple_of(2)
            && fields.len() == self.width
            && puzzle.is_some_and(|field| looks_like_puzzle(field, hints))
    }

    fn hold_or_read(&mut self, number: u64, row: String, is_open: bool, context: &mut Context) {
        if is_open && row.matches('\n').count() < MAX_LINES {
            self.unfinished = Some((number, row));
        } else {
            self.read(number, &row, context);
        }
    }

    fn read(&mut self, number: u64, row: &str, context: &mut Context) {
        let (fields, _) = split(&mut self.parser, row);
        let mut excerpt = Excerpt::new(row, Place { line: number, column: 1 });
        let has_blank = |record: &Record| record.puzzle.givens().digits().contains(&None);
        let mut variant = Variant::default();
        for (column, name) in &self.rule_columns {
            variant.note(name, fields.get(*column).map_or("", String::as_str));
        }
        let entry = if fields.len() == self.width {
            let field = &fields[self.puzzle_column];
            let regions_size = variant.regions_size().or(context.hints.regions_size);
            let hints = Hints { regions_size, ..context.hints.clone() };
            let entry = context.with_hints(hints, |context| (self.read_field)(field, context));
            excerpt.locate(field, entry).map(|mut record| {
                record.set_name(self.name_column.and_then(|column| name(&fields[column])));
                record
            })
        } else {
            // The columns have slipped, so a full grid could be the solution, and any field a rule.
            let is_rule = |field: &String| {
                let mut variant = Variant::default();
                variant.note("type", field);
                variant.note("layout", field);
                !variant.is_plain()
            };
            let has_rules = !self.rule_columns.is_empty() && fields.iter().any(is_rule);
            match (self.read_field)(row, context) {
                Ok(record) if has_blank(&record) && !has_rules => excerpt.adopt(Ok(record)),
                _ => Err(excerpt.error(format!(
                    "the header has {} fields, but this row has {}",
                    self.width,
                    fields.len()
                ))),
            }
        };
        let entry = variant.apply(entry, context);
        context.push(entry);
    }
}

fn name(field: &str) -> Option<String> {
    Some(field.trim()).filter(|name| !name.is_empty()).map(str::to_owned)
}

/// The fields of `row`, and whether the last is a quoted one that has not been closed.
fn split(parser: &mut csv_core::Reader, row: &str) -> (Vec<String>, bool) {
    let input = [row.as_bytes(), b"\n"].concat();
    let (mut rest, mut output, mut fields) = (&input[..], vec![0; input.len()], Vec::new());
    parser.reset();
    loop {
        let (result, read, written) = parser.read_field(rest, &mut output);
        fields.push(String::from_utf8_lossy(&output[..written]).into_owned());
        rest = &rest[read..];
        if result != (ReadFieldResult::Field { record_end: false }) {
            return (fields, result == ReadFieldResult::InputEmpty && !row.is_empty());
        }
    }
}
