//! Plain text: decides what each line is, and hands it to the reader for that.
//!
//! A line with a whole puzzle is a record at once. Rows are gathered in a [`Block`] until the grid
//! ends, and grids are held in [`States`] for as long as a later state of the game may follow.

mod alphabet;
mod block;
mod cells;
mod classic;
mod drawn;
mod field;
mod filler;
mod find;
mod frame;
mod hodoku;
mod line;
mod lines;
mod link;
mod markup;
mod name;
mod one_line;
mod row;
mod sheet;
mod split;
mod states;
mod sukaku;
mod table;

use std::io;

use super::format::Format;
use super::{Context, Entry, ParseError, Record, decode, refusal};
use block::Block;
pub(super) use field::{looks_like_puzzle, one_puzzle, puzzles};
use line::Line;
use lines::Lines;
pub(super) use markup::is_comment;
use row::Kind;
use states::{Section, States};
use table::{Header, Table};

/// What xsolve prints in the place of a puzzle that has no result.
const NO_RESULT: [&str; 4] = ["no solution", "multiple solutions", "invalid", "timeout"];

/// Limits on the text between two puzzles, so that an endless input with none is refused.
const MAX_SKIPPED_LINES: usize = 30_000;
const MAX_SKIPPED_BYTES: usize = 2 << 20;

#[derive(Default)]
pub(super) struct Text {
    lines: Lines,
    page: Page,
    skipped: Skipped,
}

/// What the lines so far have left open.
#[derive(Default)]
struct Page {
    block: Block,
    states: States,
    /// The name for the next puzzle.
    title: Option<String>,
    /// The last line, if it could head a table.
    header: Option<Header>,
    table: Option<Table>,
    /// Whether the text is itself a field, and so holds no table.
    is_in_field: bool,
}

/// The text since the last record.
#[derive(Default)]
struct Skipped {
    lines: usize,
    bytes: usize,
    after_record: u64,
}

impl Format for Text {
    fn feed(&mut self, chunk: &[u8], context: &mut Context) -> io::Result<()> {
        self.lines.feed(chunk, |number, bytes| {
            if let Some(mut record) = self.page.quick_line(number, bytes, context) {
                record.box_guessed = context.hints.shape.is_none();
                context.is_among_lines = true;
                context.push(Ok(record));
                return Ok(());
            }
            self.page.line(number, &decode::to_str(bytes), context);
            self.skipped.add(number, bytes.len(), context.count)
        })
    }

    fn answer(&mut self, context: &mut Context) {
        self.page.block.finish_if_whole(context);
        self.page.collect(context);
        self.page.states.answer(context);
    }

    fn finish(&mut self, context: &mut Context) -> io::Result<()> {
        if let Some((number, bytes)) = self.lines.rest() {
            self.page.line(number, &decode::to_str(bytes), context);
        }
        self.page.finish(context);
        Ok(())
    }
}

impl Page {
    /// The record of a line that is plainly a 9×9, when nothing else is open.
    #[inline]
    fn quick_line(&self, number: u64, bytes: &[u8], context: &Context) -> Option<Record> {
        let is_idle = self.block.is_empty()
            && self.states.is_empty()
            && self.title.is_none()
            && self.header.is_none();
        match &self.table {
            _ if !is_idle || !context.hints.allow_classic() => None,
            Some(table) => table.quick_row(number, bytes),
            None => classic::line(number, bytes),
        }
    }

    fn line(&mut self, number: u64, text: &str, context: &mut Context) {
        if self.table_takes(number, text, context) {
            return;
        }
        let plain = &*markup::without_tags(text, &context.hints);
        let trimmed = plain.trim();
        if trimmed.is_empty() && plain.matches('\t').count() < 3 {
            self.block.empty_line(context);
            self.states.end_notes();
        } else if let Some(section) = Section::named(trimmed) {
            self.block.finish(context);
            self.collect(context);
            self.states.section = section;
        } else if NO_RESULT.contains(&trimmed) {
            let cause = format!("`{trimmed}` stands here in the place of a puzzle");
            self.whole_line(Err(ParseError::new(number, 1, cause, text)), context);
        } else if !markup::is_comment(trimmed, &context.hints)
            && self.states.section != Section::Notes
        {
            self.content(Line::new(number, plain, &context.hints), context);
        }
        self.collect(context);
    }

    fn table_takes(&mut self, number: u64, text: &str, context: &mut Context) -> bool {
        if let Some(header) = self.header.take_if(|_| !text.trim().is_empty())
            && let Some(table) = header.confirm(text, &context.hints)
        {
            self.finish(context);
            (self.table, self.title) = (Some(table), None);
        }
        let is_taken = self.table.as_mut().is_some_and(|table| table.line(number, text, context));
        if !is_taken {
            self.table = None;
        }
        is_taken
    }

    fn content(&mut self, line: Line, context: &mut Context) {
        let is_link = link::is_on(&line.text);
        if let Some(entry) = whole_puzzle(&line, is_link, context) {
            return self.whole_line(entry, context);
        }
        match row::classify(line, &context.hints) {
            Kind::Row(mut row) => {
                row.title = self.title.take_if(|_| !row.is_filler);
                self.block.row(row, context);
            }
            Kind::Border(rule) => self.block.border(rule, context),
            Kind::Text(text) => {
                self.block.text(context);
                self.header = Header::new(&text).filter(|_| !self.is_in_field);
                self.title = name::title(&text).filter(|_| !is_link).or(self.title.take());
            }
        }
    }

    /// Queues the record of one line, after all that came before it.
    fn whole_line(&mut self, mut entry: Entry, context: &mut Context) {
        self.finish(context);
        let title = self.title.take();
        if let Ok(record) = &mut entry
            && record.name().is_none()
        {
            record.set_name(title);
        }
        context.is_among_lines = true;
        context.push(entry);
    }

    fn collect(&mut self, context: &mut Context) {
        for entry in self.block.done.drain(..) {
            self.states.push(entry, context);
        }
    }

    fn finish(&mut self, context: &mut Context) {
        self.block.finish(context);
        self.collect(context);
        self.states.finish(context);
        if let Some(mut table) = self.table.take() {
            table.finish(context);
        }
    }
}

/// The puzzle that `line` holds by itself, in any of the one-line forms.
fn whole_puzzle(line: &Line, is_link: bool, context: &mut Context) -> Option<Entry> {
    if row::is_border(&line.chars) {
        return None;
    }
    let linked = if is_link { link::read(line, context) } else { None };
    linked.or_else(|| hodoku::read(line)).or_else(|| one_line::read(line, context))
}

impl Skipped {
    fn add(&mut self, number: u64, length: usize, records: u64) -> io::Result<()> {
        if self.after_record != records {
            *self = Self { after_record: records, ..Self::default() };
        }
        self.lines += 1;
        self.bytes += length;
        if self.lines > MAX_SKIPPED_LINES || self.bytes > MAX_SKIPPED_BYTES {
            let limit = "the limit of 30,000 lines or 2 MiB";
            return Err(refusal(format!("line {number}: no puzzle found within {limit}")));
        }
        Ok(())
    }
}
