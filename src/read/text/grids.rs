//! Decides what each line outside a `[Rules]` section is, and hands it to the reader for that.
//!
//! A line with a whole puzzle is a record at once. Rows are gathered in a [`Block`] until the grid
//! ends, and grids are held in [`States`] for as long as a later state of the game may follow.

use std::mem;

use super::block::Block;
use super::code::{CodeReader, Piece};
use super::foreign::IssLines;
use super::line::Line;
use super::row::{self, LineKind};
use super::statements::{self, Statements, doubt};
use super::states::{GamePart, States};
use super::table::{CsvTable, FieldReader, Header};
use super::{classic, link, markup, name, readers};
use crate::puzzle::record::{Layout, Record};
use crate::read::{Context, Entry, InputFormat};

/// What xsolve prints in the place of a puzzle that has no result.
const NO_RESULT: [&str; 4] = ["no solution", "multiple solutions", "invalid", "timeout"];

/// What the lines so far have left open.
#[derive(Default)]
pub(super) struct GridReader {
    code: CodeReader,
    iss: IssLines,
    block: Block,
    states: States,
    statements: Statements,
    /// The name for the next puzzle.
    title: Option<String>,
    /// The last line, if it could head a table.
    header: Option<Header>,
    table: Option<CsvTable>,
    /// How a table reads its fields. Text that is itself a field has none, and holds no table.
    read_field: Option<FieldReader>,
}

/// What a line would be taken for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Resemblance {
    /// A puzzle or one of its rows.
    Grid,
    Border,
    /// A short row of digits, or a serial number.
    Number,
    Prose,
}

pub(super) fn resemblance(number: u64, text: &str, context: &mut Context) -> Resemblance {
    if classic::takes(text.as_bytes()) || NO_RESULT.contains(&text.trim()) {
        return Resemblance::Grid;
    }
    let line = Line::new(number, text, &context.hints);
    if readers::whole_puzzle(&line, context).is_some() {
        return Resemblance::Grid;
    }
    match row::classify(line, &context.hints) {
        LineKind::Row(row) if row.is_filler => Resemblance::Border,
        LineKind::Row(row) if row.could_be_caption() => Resemblance::Number,
        LineKind::Row(_) => Resemblance::Grid,
        LineKind::Border(_) => Resemblance::Border,
        LineKind::Text(_) => Resemblance::Prose,
    }
}

impl GridReader {
    pub fn new(read_field: Option<FieldReader>) -> Self {
        Self { read_field, ..Self::default() }
    }

    /// Queues a line that is plainly a 9×9, when nothing else is open, and says whether it has.
    #[inline(always)]
    pub fn quick_line(&mut self, number: u64, bytes: &[u8], context: &mut Context) -> bool {
        let is_idle = self.code.is_empty()
            && self.iss.is_empty()
            && self.block.is_empty()
            && self.states.is_empty()
            && self.statements.is_empty()
            && self.title.is_none()
            && self.header.is_none();
        if !is_idle {
            return false;
        }
        if let Some(table) = &self.table {
            let Some(mut record) = table.quick_row(number, bytes) else { return false };
            record.box_guessed = context.hints.shape.is_none();
            context.push(Ok(record));
        } else if !(context.hints.allow(InputFormat::Line) && classic::push(number, bytes, context))
        {
            return false;
        }
        self.statements.pass();
        true
    }

    pub fn line(&mut self, number: u64, text: &str, context: &mut Context) {
        if self.table_takes(number, text, context) {
            return;
        }
        let line = Line::new(number, &markup::without_tags(text, &context.hints), &context.hints);
        for piece in self.code.line(line, context) {
            self.piece(piece, context);
        }
    }

    fn piece(&mut self, piece: Piece, context: &mut Context) {
        if let Piece::Line(line) = &piece
            && IssLines::wants(line, context)
        {
            if let Some(entry) = self.iss.push(line, context) {
                self.whole_puzzle(entry, "", context);
            }
            return;
        }
        self.end_iss(context);
        match piece {
            Piece::Line(line) => self.loose_line(line, context),
            Piece::Grid(entry, start) => self.whole_puzzle(entry, &start, context),
        }
    }

    fn end_iss(&mut self, context: &mut Context) {
        if let Some(entry) = self.iss.finish(context) {
            self.whole_puzzle(entry, "", context);
        }
    }

    /// Reads a line that neither a table nor a list has taken.
    fn loose_line(&mut self, line: Line, context: &mut Context) {
        let trimmed = line.text.trim();
        if trimmed == "---"
            || line.text.trim_start().starts_with("- ")
                && trimmed.contains(": ")
                && !trimmed.contains('|')
        {
            self.close(context);
            self.statements.new_item();
        }
        // The empty row of the smallest spreadsheet has three tabs.
        if trimmed.is_empty() && line.text.matches('\t').count() < 3 {
            self.block.empty_line(context);
            self.states.end_notes();
            self.collect(context);
            self.statements.empty_line();
        } else if let Some(statement) = statements::parse(trimmed) {
            self.close(context);
            self.states.remember_last(context);
            if self.states.awaits_puzzle() {
                self.statements.new_item();
            }
            self.statements.take(&line, statement, context);
        } else if let Some(part) = GamePart::named(trimmed) {
            self.block.finish(context);
            self.collect(context);
            self.states.part = part;
        } else if NO_RESULT.contains(&trimmed) {
            let cause = format!("`{trimmed}` stands here in the place of a puzzle");
            self.whole_puzzle(Err(line.error(0, cause)), "", context);
        } else if markup::is_comment(trimmed, &context.hints) {
            doubt(line.number, trimmed, context);
        } else if self.states.part != GamePart::Notes {
            self.content(line, context);
        }
        self.collect(context);
    }

    pub fn remember_last(&mut self, context: &Context) {
        self.states.remember_last(context);
    }

    /// Whether a quoted field of a table is open, so that the next line belongs to it.
    pub fn is_inside_field(&self) -> bool {
        self.table.as_ref().is_some_and(CsvTable::is_inside_field)
    }

    /// Queues any grid that is complete, though more lines might have added to it.
    pub fn answer(&mut self, context: &mut Context) {
        self.end_iss(context);
        self.block.finish_if_whole(context);
        self.collect(context);
        self.states.answer(context);
    }

    /// Queues all that is open, and returns any title that no grid has taken.
    pub fn start_afresh(&mut self, context: &mut Context) -> Option<String> {
        self.finish(context);
        let statements = mem::take(&mut self.statements);
        mem::replace(self, Self { statements, ..Self::new(self.read_field) }).title
    }

    /// Holds `entry` again, since more of its saved game follows.
    pub fn resume_game(&mut self, entry: Entry, context: &mut Context) {
        self.states.push(entry, context);
    }

    fn table_takes(&mut self, number: u64, text: &str, context: &mut Context) -> bool {
        if !text.trim().is_empty()
            && let (Some(header), Some(read_field)) = (self.header.take(), self.read_field)
            && let Some(table) = header.confirm(text, &context.hints, read_field)
        {
            self.finish(context);
            (self.table, self.title) = (Some(table), None);
        }
        let count = context.count;
        let is_taken = self.table.as_mut().is_some_and(|table| table.line(number, text, context));
        if context.count > count
            && let Some(row) = context.take_last()
        {
            let row = self.statements.apply(row, context);
            context.push(row);
        }
        if !is_taken {
            self.table = None;
        }
        is_taken
    }

    fn content(&mut self, line: Line, context: &mut Context) {
        let number = line.number;
        if let Some(entry) = readers::whole_puzzle(&line, context) {
            doubt(number, entry.as_ref().ok().and_then(Record::name).unwrap_or(""), context);
            return self.whole_puzzle(entry, &line.text, context);
        }
        match row::classify(line, &context.hints) {
            LineKind::Row(mut row) => {
                if !row.is_filler {
                    row.title = self.title.take();
                }
                self.block.row(row, context);
            }
            LineKind::Border(border) => self.block.border(border, context),
            LineKind::Text(text) => {
                self.block.text(context);
                self.collect(context);
                self.states.label = GamePart::labelled(&text);
                if name::title(&text).is_some() {
                    self.statements.prose(number, context);
                }
                doubt(number, &text, context);
                if context.hints.allow(InputFormat::Table) {
                    self.header = Header::new(&text);
                }
                if !link::is_on(&text)
                    && let Some(title) = name::title(&text)
                {
                    self.title = Some(title);
                }
            }
        }
    }

    /// Queues a puzzle that needs no gathering and starts in `text`, after all that came before it.
    fn whole_puzzle(&mut self, mut entry: Entry, text: &str, context: &mut Context) {
        self.block.finish(context);
        self.collect(context);
        self.states.label = GamePart::labelled(text).or(self.states.label);
        let title = self.title.take();
        if let Ok(record) = &mut entry
            && record.name().is_none()
        {
            record.set_name(title);
        }
        context.is_among_lines = !entry.as_ref().is_ok_and(|record| record.layout == Layout::Drawn);
        self.hand_on(entry, context);
    }

    fn hand_on(&mut self, mut entry: Entry, context: &mut Context) {
        self.states.note_givens(&entry);
        // A refused state or solution would be a second bad record.
        if !self.states.is_part_of_game(&entry) {
            entry = self.statements.apply(entry, context);
        }
        self.states.push(entry, context);
    }

    fn collect(&mut self, context: &mut Context) {
        for entry in mem::take(&mut self.block.done) {
            self.hand_on(entry, context);
        }
    }

    pub fn finish(&mut self, context: &mut Context) {
        for piece in self.code.finish(context) {
            self.piece(piece, context);
        }
        self.end_iss(context);
        self.close(context);
        self.states.finish(context);
        if let Some(mut table) = self.table.take() {
            table.finish(context);
        }
    }

    /// Queues what is left at the end of the input.
    pub fn end(&mut self, context: &mut Context) {
        self.finish(context);
        self.statements.finish(context);
        context.doubt_last();
    }

    /// Queues the grids so far, so that the last in the queue is the one above.
    fn close(&mut self, context: &mut Context) {
        self.block.finish(context);
        self.collect(context);
        self.states.close(context);
    }
}
