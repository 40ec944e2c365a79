//! Offers each line outside a `[Rules]` section to three readers in turn: an open table, the
//! formats of several lines in [`Runs`], and last [`LooseLines`], which takes anything.

use std::mem;

use super::code::Piece;
use super::csv::{CsvTable, Header};
use super::loose::LooseLines;
use super::runs::Runs;
use super::{classic, markup};
use crate::read::hints::highest_digit;
use crate::read::scan::line::TextLine;
use crate::read::table::FieldReader;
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
    digits_line: Option<DigitsLine>,
    /// Whether all of these were found empty, and have had no line since.
    is_idle: bool,
}

/// A line such as `digits 0-8`, which changes the hints until the puzzle below it has been read.
struct DigitsLine {
    line: TextLine,
    outer_hints: Hints,
    records_before: u64,
}

/// The highest digit in a line such as `digits 0-8`.
pub(super) fn stated_digits(text: &str) -> Option<usize> {
    let (key, range) = text.trim().split_at_checked("digits".len())?;
    key.eq_ignore_ascii_case("digits")
        .then(|| highest_digit(range.trim_start_matches([':', '=', ' '])))?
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
            let Some(mut record) = table.quick_row(number, bytes) else { return false };
            record.box_guessed = context.hints.shape.is_none();
            context.push(Ok(record));
        } else if !(context.hints.allow(InputFormat::Line) && classic::push(number, bytes, context))
        {
            return false;
        }
        self.loose.statements.note_puzzle();
        true
    }

    fn check_idle(&mut self) -> bool {
        self.is_idle = self.runs.is_empty()
            && self.loose.is_empty()
            && self.header.is_none()
            && self.digits_line.is_none();
        self.is_idle
    }

    pub fn line(&mut self, number: u64, text: &str, context: &mut Context) {
        self.is_idle = false;
        if self.table_takes(number, text, context) {
            return;
        }
        let line =
            TextLine::new(number, &markup::without_tags(text, &context.hints), &context.hints);
        if let Some(highest) = stated_digits(&line.text) {
            return self.start_digits(line, highest, context);
        }
        for piece in self.runs.line(line, context) {
            self.piece(piece, context);
        }
        if let Some(records_before) = self.digits_line.as_ref().map(|it| it.records_before) {
            self.loose.answer(context);
            if context.count > records_before {
                self.finish(context);
            }
        }
    }

    fn piece(&mut self, piece: Piece, context: &mut Context) {
        match piece {
            Piece::Grid(entry, first_line) => self.loose.puzzle(entry, &first_line, context),
            Piece::Line(line) => {
                if self.loose.line(&line, context) && context.hints.allow(InputFormat::Table) {
                    self.header = Header::new(&line.text);
                }
            }
        }
    }

    fn start_digits(&mut self, line: TextLine, highest: usize, context: &mut Context) {
        self.finish(context);
        match context.hints.with_digits_from_zero(highest) {
            Ok(hints) => {
                let outer_hints = mem::replace(&mut context.hints, hints);
                self.digits_line =
                    Some(DigitsLine { line, outer_hints, records_before: context.count });
            }
            Err(cause) => context.push(Err(line.error(0, cause))),
        }
    }

    fn end_digits(&mut self, context: &mut Context) -> Result<(), Box<ParseError>> {
        let Some(digits) = self.digits_line.take() else { return Ok(()) };
        context.hints = digits.outer_hints;
        // Some formats, such as HoDoKu's, have digits of their own.
        if context.count > digits.records_before
            && context
                .entries
                .back()
                .is_some_and(|last| last.as_ref().is_ok_and(|it| it.puzzle.shape().is_plain()))
        {
            context.take_last();
            return Err(digits
                .line
                .error(0, "the puzzle below is in a format whose digits start at 1"));
        }
        if context.count > digits.records_before {
            return Ok(());
        }
        let error = digits.line.error(0, "no grid follows this line");
        Err(error.with_remedy("put the line that names the digits above its grid"))
    }

    /// Whether a quoted field of a table is open, so that the next line belongs to it.
    pub fn is_inside_field(&self) -> bool {
        self.table.as_ref().is_some_and(CsvTable::is_inside_field)
    }

    fn table_takes(&mut self, number: u64, text: &str, context: &mut Context) -> bool {
        if !text.trim().is_empty()
            && let (Some(header), Some(read_field)) = (self.header.take(), self.read_field)
            && let Some(table) = header.confirm(text, &context.hints, read_field)
        {
            self.finish(context);
            (self.table, self.loose.title) = (Some(table), None);
        }
        let count = context.count;
        let is_taken = self.table.as_mut().is_some_and(|table| table.line(number, text, context));
        if context.count > count
            && let Some(row) = context.take_last()
        {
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

    /// Queues all that is open.
    pub fn finish(&mut self, context: &mut Context) {
        for piece in self.runs.finish(context) {
            self.piece(piece, context);
        }
        self.loose.finish(context);
        if let Some(mut table) = self.table.take() {
            table.finish(context);
        }
        if let Err(error) = self.end_digits(context) {
            context.push(Err(error));
        }
    }

    /// Queues all that is open, and returns any title that no grid has taken.
    pub fn start_afresh(&mut self, context: &mut Context) -> Option<String> {
        self.finish(context);
        let old = mem::replace(self, Self::new(self.read_field)).loose;
        self.loose.statements = old.statements;
        old.title
    }

    /// Queues what is left at the end of the input.
    pub fn end(&mut self, context: &mut Context) {
        self.finish(context);
        self.loose.statements.finish(context);
        context.attach_prose_to_last();
    }
}
