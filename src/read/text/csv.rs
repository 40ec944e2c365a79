//! CSV and TSV: finds a table among lines of text, and cuts its rows into fields.

use std::mem;

use csv_core::{ReadRecordResult, ReaderBuilder};

use super::classic;
use super::markup::is_comment;
use crate::base::limits;
use crate::puzzle::record::Record;
use crate::read::beside::FieldReader;
use crate::read::excerpt::{Excerpt, Place};
use crate::read::heading::Heading;
use crate::read::scan::likeness::looks_like_puzzle;
use crate::read::table::{self, Columns};
use crate::read::variant::Variant;
use crate::read::{Context, Hints, KeptFields, review};

/// Room for the largest drawn grid in one quoted field.
const MAX_LINES: usize = 130;
/// Room for a model's long response, where the fields of a row are kept.
const MAX_RESPONSE_LINES: usize = 5000;

/// A line of text that could be a header.
pub(super) struct Header {
    pub text: String,
    delimiter: u8,
}

pub(super) struct CsvTable {
    header: Header,
    splitter: RowSplitter,
    columns: Columns,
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
        let parser = ReaderBuilder::new().delimiter(self.delimiter).build();
        let mut splitter = RowSplitter {
            parser,
            delimiter: self.delimiter,
            unquoted: Vec::new(),
            ends: Vec::new(),
        };
        let (headings, _) = splitter.texts(&self.text);
        let (fields, is_open) = splitter.texts(first_row);
        if !is_open && fields.len().abs_diff(headings.len()) > usize::from(headings.len() > 2) {
            return None;
        }
        let is_surely_table = is_open || self.is_unmistakable();
        let columns = Columns::find(&headings, &fields, is_surely_table, hints, read_field)?;
        Some(CsvTable { header: self, splitter, columns, unfinished: None, follows_gap: false })
    }

    /// Whether the line names a puzzle column, and is no title such as `Puzzle, easy` or `Puzzle,,,,`.
    fn is_unmistakable(&self) -> bool {
        let names = || self.text.split(char::from(self.delimiter));
        names().any(|name| Heading::of(name) == Heading::Puzzle)
            && names().filter(|name| name.is_empty() || name.starts_with(' ')).count() * 2
                < names().count()
    }
}

impl CsvTable {
    /// The record of a row that has an unsolved 9×9 in its place, and no rules.
    #[inline]
    pub fn quick_row(&mut self, number: u64, row: &[u8], context: &Context) -> Option<Record> {
        let record = self.quick_record(number, row, &context.hints)?;
        if context.kept == KeptFields::No {
            return Some(record);
        }
        let (fields, _) = self.splitter.texts(str::from_utf8(row).ok()?);
        let mut entry = Ok(record);
        self.columns.keep(&mut entry, &fields, context);
        entry.ok().filter(|_| fields.len() == self.columns.count)
    }

    #[inline]
    fn quick_record(&mut self, number: u64, row: &[u8], hints: &Hints) -> Option<Record> {
        if self.unfinished.is_some()
            || self.follows_gap
            || !self.columns.is_plain
            || memchr::memchr2(b'[', b'{', row).is_some()
        {
            return None;
        }
        let has_quotes = memchr::memchr(b'"', row).is_some();
        if has_quotes && !self.splitter.split(row) {
            return None;
        }
        let (delimiter, splitter) = (self.header.delimiter, &self.splitter);
        let plain_from = |column: usize| match column {
            0 => Some(row),
            _ => memchr::memchr_iter(delimiter, row).nth(column - 1).map(|at| &row[at + 1..]),
        };
        let from = |column| if has_quotes { splitter.field(column) } else { plain_from(column) };
        let (cells, rest) = from(self.columns.puzzle)?.split_first_chunk()?;
        if rest.first().is_some_and(|&next| has_quotes || next != delimiter)
            || classic::is_full(cells)
        {
            return None;
        }
        let text = |column| {
            str::from_utf8(from(column)?.split(|&byte| byte == delimiter && !has_quotes).next()?)
                .ok()
        };
        for (column, heading) in &self.columns.rules {
            let mut variant = Variant::default();
            if variant.note(heading, text(*column)?) && !variant.is_plain() {
                return None;
            }
        }
        for &column in &self.columns.unknown {
            if self.columns.is_unread(column, text(column)?, hints) {
                return None;
            }
        }
        let mut record = classic::record(number, cells)?;
        if let Some(column) = self.columns.name {
            let name = text(column)?;
            record.set_name(table::name(name));
            // A name may be unread, and then the solution decides whether the puzzle is answered.
            if name.contains(char::is_alphabetic)
                && let Some(column) = self.columns.solution
                && let Some(solution) =
                    text(column)?.as_bytes().as_array().and_then(classic::solution)
            {
                review::store_solution(&solution, &mut record);
            }
        }
        Some(record)
    }

    /// Reads the next line, unless it is no part of the table.
    pub fn line(&mut self, number: u64, text: &str, context: &mut Context) -> bool {
        let (fields, is_open) = self.splitter.texts(text);
        let fits = fields.len() == self.columns.count;
        if let Some((first, mut row)) = self.unfinished.take() {
            // A stray quote must not swallow the rows that follow.
            let is_whole_row = fits && !is_open && self.is_row_of_its_own(&fields, &context.hints);
            if is_whole_row || row.len() > limits::RECORD_BYTES {
                self.read(first, &row, context);
            } else {
                row.extend(["\n", text]);
                let is_open = !text.contains('"') || !self.splitter.split(row.as_bytes());
                self.hold_or_read(first, row, is_open, context);
                return true;
            }
        }
        let is_empty = fields.iter().all(|field| field.trim().is_empty());
        let is_skipped = is_empty
            || text.trim_end_matches(' ') == self.header.text
            || !fits && is_comment(text, &context.hints);
        if mem::replace(&mut self.follows_gap, is_empty) && !fits && !is_open {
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

    /// Whether `fields` have a puzzle in its place, and none ends in a quote that closes a row above.
    fn is_row_of_its_own(&self, fields: &[String], hints: &Hints) -> bool {
        let puzzle = &fields[self.columns.puzzle];
        puzzle.len() > 64
            && looks_like_puzzle(puzzle, hints)
            && !fields.iter().any(|it| it.ends_with('"'))
    }

    fn hold_or_read(&mut self, number: u64, row: String, is_open: bool, context: &mut Context) {
        let most = if context.kept == KeptFields::No { MAX_LINES } else { MAX_RESPONSE_LINES };
        if is_open && memchr::memchr_iter(b'\n', row.as_bytes()).count() < most {
            self.unfinished = Some((number, row));
        } else {
            self.read(number, &row, context);
        }
    }

    fn read(&mut self, line: u64, row: &str, context: &mut Context) {
        let (fields, _) = self.splitter.texts(row);
        let excerpt = Excerpt::new(row, Place { line, column: 1 });
        let entry = self.columns.read(&fields, row, excerpt, context);
        context.push(entry);
    }
}

/// A CSV parser, and the fields of the last row that it split.
struct RowSplitter {
    parser: csv_core::Reader,
    delimiter: u8,
    unquoted: Vec<u8>,
    /// Where each field ends in `unquoted`.
    ends: Vec<usize>,
}

impl RowSplitter {
    /// Splits `row`, and says whether it is whole. Otherwise its last field has an open quote.
    fn split(&mut self, row: &[u8]) -> bool {
        self.unquoted.resize(row.len() + 1, 0);
        self.ends.resize(memchr::memchr_iter(self.delimiter, row).count() + 1, 0);
        self.parser.reset();
        let (mut length, mut count) = (0, 0);
        // To the parser, an empty input is the end of the file.
        for input in [row, b"\n"].into_iter().filter(|input| !input.is_empty()) {
            let (output, ends) = (&mut self.unquoted[length..], &mut self.ends[count..]);
            let (result, _, written, ended) = self.parser.read_record(input, output, ends);
            (length, count) = (length + written, count + ended);
            if result == ReadRecordResult::Record {
                self.ends.truncate(count);
                return true;
            }
        }
        self.ends.truncate(count);
        self.ends.push(length);
        row.is_empty()
    }

    fn field(&self, column: usize) -> Option<&[u8]> {
        let end = *self.ends.get(column)?;
        Some(&self.unquoted[column.checked_sub(1).map_or(0, |before| self.ends[before])..end])
    }

    /// The fields of `row`, and whether the last has an open quote.
    fn texts(&mut self, row: &str) -> (Vec<String>, bool) {
        let is_whole = self.split(row.as_bytes());
        let fields = (0..).map_while(|column| self.field(column));
        let text = |field| table::unguarded(&String::from_utf8_lossy(field)).to_owned();
        (fields.map(text).collect(), !is_whole)
    }
}
