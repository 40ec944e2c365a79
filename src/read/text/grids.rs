//! Offers each line outside a `[Rules]` section to three readers in turn: an open table, the
//! formats of several lines in [`Runs`], and last [`LooseLines`], which takes anything.

use std::mem;

use super::code::Piece;
use super::csv::{CsvTable, Header};
use super::loose::LooseLines;
use super::runs::Runs;
use super::setting::Setting;
use super::{classic, markup};
use crate::read::beside::FieldReader;
use crate::read::scan::line::TextLine;
use crate::read::{Context, Hints, InputFormat, ParseError};

#[derive(Default)]
pub(super) struct GridReader {
    table: Option<CsvTable>,
    runs: Runs,
    pub loose: LooseLines,
    /// The last line, if it could head a table.
    header: Option<Header>,
    /// How a table reads its fields. Text that is itself a field has none, and holds no table.
    read_field: Option<FieldReader>,
    settings: Option<OpenSettings>,
    /// Whether all of these were found empty, and have had no line since.
    is_idle: bool,
}

/// The first line with a [`Setting`], which changes the hints until the puzzle below it has been read.
struct OpenSettings {
    line: TextLine,
    outer_hints: Hints,
    records_before: u64,
    /// The settings that wait for the puzzle to start, since each may depend on a later one.
    waiting: Vec<Setting>,
}

impl GridReader {
    pub fn new(read_field: Option<FieldReader>) -> Self {
        Self { read_field, ..Self::default() }
    }

    /// Queues a line that is plainly a 9×9, when nothing else is open, and says whether it has.
    #[inline(always)]
    pub fn quick_line(&mut self, number: u64, bytes: &[u8], context: &mut Context) -> bool {
        if !self.is_idle && !self.check_idle() {
            return false;
        }
        if let Some(table) = &mut self.table {
            let Some(mut record) = table.quick_row(number, bytes, context) else {
                return false;
            };
            record.box_guessed = context.hints.shape.is_none();
            context.push(Ok(record));
        } else if !(context.hints.allow(InputFormat::Line) && classic::push(number, bytes, context))
        {
            return false;
        }
        self.loose.statements.note_puzzle();
        self.loose.remarks.note_puzzle();
        true
    }

    pub fn is_in_table(&self) -> bool {
        self.table.is_some()
    }

    fn check_idle(&mut self) -> bool {
        self.is_idle = self.runs.is_empty()
            && self.loose.is_empty()
            && self.header.is_none()
            && self.settings.is_none();
        self.is_idle
    }

    pub fn line(&mut self, number: u64, text: &str, context: &mut Context) {
        self.is_idle = false;
        if self.table_takes(number, text, context) {
            return;
        }
        let plain = |text: &str, hints: &Hints| {
            TextLine::new(number, &markup::without_tags(text, hints), hints)
        };
        let mut line = plain(text, &context.hints);
        if let Some(setting) = Setting::parse(text).or_else(|| Setting::parse(&line.text)) {
            return self.add_setting(&line, setting, context);
        }
        let (settings, rest) = Setting::after_cells(text).unzip();
        for setting in settings.into_iter().flatten() {
            self.add_setting(&line, setting, context);
        }
        if self.apply_settings(context) || rest.is_some() {
            line = plain(rest.as_deref().unwrap_or(text), &context.hints);
        }
        for piece in self.runs.line(line, context) {
            self.piece(piece, context);
        }
        if let Some(records_before) = self.settings.as_ref().map(|it| it.records_before) {
            self.loose.answer(context);
            if context.count > records_before {
                self.finish(context);
            }
        }
    }

    fn piece(&mut self, piece: Piece, context: &mut Context) {
        match piece {
            Piece::Grid(entry) => self.loose.puzzle(entry, "", context),
            Piece::List(grid, first_line) => self.loose.list(grid, &first_line, context),
            Piece::Line(line) => {
                if self.loose.line(&line, context) && context.hints.allow(InputFormat::Table) {
                    self.header = Header::new(&line.text);
                }
            }
        }
    }

    fn add_setting(&mut self, line: &TextLine, setting: Setting, context: &mut Context) {
        if self.settings.is_none() {
            self.finish(context);
        }
        let open = self.settings.get_or_insert_with(|| OpenSettings {
            line: line.clone(),
            outer_hints: context.hints.clone(),
            records_before: context.count,
            waiting: Vec::new(),
        });
        open.waiting.push(setting);
    }

    /// Puts the settings that wait into the hints, and says whether there were any.
    fn apply_settings(&mut self, context: &mut Context) -> bool {
        let Some(open) = self.settings.as_mut().filter(|open| !open.waiting.is_empty()) else {
            return false;
        };
        match Setting::apply(mem::take(&mut open.waiting), &context.hints) {
            Ok(hints) => context.hints = hints,
            Err(cause) => {
                context.push(Err(open.line.error(0, cause)));
                self.finish(context);
            }
        }
        true
    }

    fn end_settings(&mut self, context: &mut Context) -> Result<(), Box<ParseError>> {
        let Some(open) = self.settings.take() else { return Ok(()) };
        let is_from_zero = mem::replace(&mut context.hints, open.outer_hints).digits_from_zero;
        // Some formats, such as HoDoKu's, have digits of their own.
        if is_from_zero
            && context.count > open.records_before
            && context
                .entries
                .back()
                .is_some_and(|last| last.as_ref().is_ok_and(|it| it.puzzle.shape().is_plain()))
        {
            context.take_last();
            return Err(open
                .line
                .error(0, "the puzzle below is in a format whose digits start at 1"));
        }
        if context.count > open.records_before {
            return Ok(());
        }
        let error = open.line.error(0, "no grid follows this line");
        Err(error.with_remedy("put the line above its grid"))
    }

    /// Whether a quoted field of a table is open, so that the next line belongs to it.
    pub fn is_inside_field(&self) -> bool {
        self.table.as_ref().is_some_and(CsvTable::is_inside_field)
    }

    fn table_takes(&mut self, number: u64, text: &str, context: &mut Context) -> bool {
        if !text.trim().is_empty()
            && let (Some(header), Some(read_field)) = (self.header.take(), self.read_field)
            && let heading = header.text.clone()
            && let Some(table) = header.confirm(text, &context.hints, read_field)
        {
            self.finish(context);
            self.loose.remarks.forget(&heading);
            (self.table, self.loose.title) = (Some(table), None);
        }
        let count = context.count;
        let is_taken = self.table.as_mut().is_some_and(|table| table.line(number, text, context));
        if context.count > count
            && let Some(mut row) = context.take_last()
        {
            self.loose.remarks.apply(row.as_mut().ok());
            let row = self.loose.statements.apply(row, context);
            context.push(row);
        }
        if !is_taken {
            self.table = None;
        }
        is_taken
    }

    /// Queues any grid that is complete, though more lines might have added to it.
    pub fn answer(&mut self, context: &mut Context) {
        if let Some(piece) = self.runs.end_iss(context) {
            self.piece(piece, context);
        }
        self.loose.answer(context);
    }

    pub fn holds_whole_iss(&self) -> bool {
        self.runs.holds_whole_iss()
    }

    /// Queues all that is open.
    pub fn finish(&mut self, context: &mut Context) {
        self.apply_settings(context);
        for piece in self.runs.finish(context) {
            self.piece(piece, context);
        }
        self.loose.finish(context);
        if let Some(mut table) = self.table.take() {
            table.finish(context);
        }
        if let Err(error) = self.end_settings(context) {
            context.push(Err(error));
        }
    }

    /// Queues all that is open, and returns any title and author that no grid has taken.
    pub fn start_afresh(&mut self, context: &mut Context) -> [Option<String>; 2] {
        self.finish(context);
        let old = mem::replace(self, Self::new(self.read_field)).loose;
        (self.loose.statements, self.loose.remarks) = (old.statements, old.remarks);
        [old.title, old.author]
    }

    /// Queues what is left at the end of the input.
    pub fn end(&mut self, context: &mut Context) {
        self.finish(context);
        self.loose.statements.finish(context);
        self.loose.remarks.give_back(self.loose.states.last_mut(&mut context.entries));
    }
}
