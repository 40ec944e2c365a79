//! What a view prints its answer through. A reply knows the format, so the view seldom has to.

use std::fmt::Display;
use std::io::{self, Write};
use std::ops::ControlFlow;
use std::sync::Arc;

use super::printer::Printer;
use super::table::{self, Row};
use crate::cli::format::Format;
use crate::cli::message;
use crate::cli::options::Invocation;
use crate::cli::output::Output;
use crate::grid::Grid;
use crate::puzzle::Puzzle;
use crate::puzzle::record::TextForm;
use crate::report::batch::{OutputSlot, Task};
use crate::report::link;
use crate::report::{
    Answer, PlainCause, Question, RecordCount, Refusal, Settings, Status, Summary, TextFormat,
};
use crate::write::text;

/// What every reply of a run shares.
pub(super) struct ReplyStyle {
    format: Option<Format>,
    pub draws: bool,
    is_terminal: bool,
    uses_colour: bool,
    quiet: bool,
    /// The fields of the JSON that a table has.
    columns: Vec<&'static str>,
}

impl ReplyStyle {
    pub fn new(invocation: &Invocation, format: Option<Format>, output: &Output) -> Self {
        let Output { is_terminal, uses_colour, .. } = *output;
        let (quiet, columns) = (invocation.run.quiet, table::columns(invocation.name));
        Self { format, draws: true, is_terminal, uses_colour, quiet, columns }
    }

    /// Whether a line of a collection is answered in the format `line`.
    pub fn keeps_lines(&self) -> bool {
        matches!(self.format, None | Some(Format::Line))
    }
}

/// The answers to one task.
pub(crate) struct Reply<'a, 'q> {
    slot: &'a mut OutputSlot<'q, Printer>,
    style: &'a ReplyStyle,
    pub settings: &'a Settings,
    source: Option<Arc<str>>,
    is_first: bool,
    records: RecordCount,
}

impl<'a, 'q> Reply<'a, 'q> {
    /// Begins the answers to `task`.
    pub(super) fn new<R>(
        slot: &'a mut OutputSlot<'q, Printer>,
        style: &'a ReplyStyle,
        settings: &'a Settings,
        task: &Task<R>,
    ) -> Self {
        let (source, records) = (task.source.clone(), task.records);
        Self { slot, style, settings, source, is_first: false, records }
    }

    /// The name of the input.
    pub fn source(&self) -> &str {
        self.source.as_deref().unwrap_or_default()
    }

    /// The format of the answer to `question`.
    #[inline]
    pub fn format(&self, question: Question) -> Format {
        let is_drawn = question.record().layout == TextForm::Drawn
            || (self.style.is_terminal && self.records != RecordCount::Many);
        match self.style.format {
            Some(Format::Grid) if !self.style.draws => Format::Line,
            Some(format) => format,
            None if is_drawn && self.style.draws => Format::Grid,
            None => Format::Line,
        }
    }

    /// Whether answers are written as JSON, from which the rows of a table are made too.
    #[inline]
    pub fn is_json(&self) -> bool {
        matches!(self.style.format, Some(Format::Json | Format::Csv))
    }

    /// If the output is a table, turns the JSON that was written since `start` into a row.
    #[inline]
    pub(super) fn tabulate<T>(&mut self, start: usize, answer: &Answer<T>) {
        if self.style.format == Some(Format::Csv) {
            let json = self.out().split_off(start);
            self.slot.answers.rows.extend(Row::new(answer, &json, &self.style.columns));
        }
    }

    /// Whether the output may have terminal colours.
    pub fn uses_colour(&self) -> bool {
        self.style.uses_colour
    }

    /// The output itself, which takes whole lines.
    #[inline]
    pub fn out(&mut self) -> &mut Vec<u8> {
        &mut self.slot.answers.text
    }

    pub fn line(&mut self, text: impl Display) {
        writeln!(self.out(), "{text}").expect("memory takes any write");
    }

    /// Writes an answer of several lines, set apart from the one before.
    pub fn block(&mut self, lines: &str) {
        self.out().push(b'\n');
        self.out().extend_from_slice(lines.as_bytes());
    }

    /// Writes `grid` as digits alone, in the format and the symbols of `question`.
    #[inline]
    pub fn digits(&mut self, question: Question, grid: &Grid) {
        let (puzzle, symbols) = (question.puzzle(), question.symbols());
        match self.format(question) {
            Format::Line => text::line(self.out(), grid, symbols),
            Format::Numbers => text::numbers(self.out(), grid),
            _ if self.style.uses_colour => self.block(&text::coloured_grid(puzzle, grid, symbols)),
            _ => self.block(&text::grid(puzzle, grid, symbols)),
        }
    }

    /// The text format in which the puzzle of `question`, or a new one made from it, is written.
    #[inline]
    pub fn text_format(&self, question: Question) -> TextFormat {
        let format = match self.format(question) {
            Format::Numbers => TextFormat::Numbers,
            Format::Grid => TextFormat::Grid,
            Format::Pencil => TextFormat::Pencil,
            Format::Dlx => TextFormat::Dlx,
            Format::Cnf => TextFormat::Cnf,
            Format::Iss => TextFormat::Iss,
            Format::Fpuzzles => TextFormat::Fpuzzles,
            _ => TextFormat::Line,
        };
        if self.style.format.is_some() { format } else { format.or_wider(question) }
    }

    /// Refuses a puzzle whose rules or pencil marks the format would lose.
    #[inline]
    pub fn admit_puzzle(&self, question: Question) -> Result<(), Refusal> {
        if self.is_json() { Ok(()) } else { self.text_format(question).admit(question) }
    }

    /// Writes `puzzle` with its rules, as text in the format and the symbols of `question`, which
    /// must have passed [`admit_puzzle`](Self::admit_puzzle). A line has the name, the box and the
    /// symbols, unless that format was asked for.
    #[inline]
    pub fn puzzle(&mut self, question: Question, puzzle: &Puzzle) {
        let (format, symbols) = (self.text_format(question), question.symbols());
        if format == TextFormat::Fpuzzles {
            return self.link(question, puzzle);
        }
        if matches!(format, TextFormat::Grid | TextFormat::Pencil | TextFormat::Dlx) {
            self.out().push(b'\n');
        }
        let start = self.out().len();
        if self.style.format.is_some() {
            format.write(self.out(), question, puzzle);
        } else {
            format.write_named(self.out(), question, puzzle, question.name());
        }
        if format == TextFormat::Grid && self.style.uses_colour {
            let written = String::from_utf8_lossy(&self.out().split_off(start)).into_owned();
            let plain = text::grid(puzzle, puzzle.givens(), symbols);
            let coloured = text::coloured_grid(question.puzzle(), puzzle.givens(), symbols);
            self.out().extend(written.replacen(plain.trim_end(), coloured.trim_end(), 1).bytes());
        }
    }

    #[cold]
    fn link(&mut self, question: Question, puzzle: &Puzzle) {
        let (record, notes) = link::prepare(question.record(), puzzle, self.settings);
        TextFormat::Fpuzzles.write(self.out(), Question { record: &record, ..question }, puzzle);
        for note in notes {
            self.tell(&message::note(format_args!("{}: {note}", self.place(question))));
        }
    }

    /// Writes `status` in words, as the whole answer.
    #[inline]
    pub fn status(&mut self, question: Question, status: Status) {
        self.words(status, self.format(question).is_block());
    }

    #[inline]
    fn words(&mut self, status: Status, is_block: bool) {
        if self.style.format.is_some_and(Format::is_document) {
            return;
        }
        let out = self.out();
        out.extend(is_block.then_some(b'\n'));
        out.extend_from_slice(status.words().as_bytes());
        out.push(b'\n');
    }

    /// Sends the answer so far if it has grown long, or if the reader has waited a while for it.
    pub(super) fn send_if_due(&mut self) -> ControlFlow<()> {
        self.slot.send_if_due()
    }

    pub fn add_summary(&mut self, summary: Summary) {
        self.slot.answers.summary += summary;
    }

    /// Writes the lines of a report on an exact cover straight to the output, where the next tick
    /// flushes them.
    pub fn cover_lines(&mut self, lines: &[u8], is_solution: bool) -> ControlFlow<()> {
        self.slot.use_sink(|printer| printer.write_cover(lines, is_solution))
    }

    /// Writes `refusal` in the place of an answer, and reports it.
    #[cold]
    pub(super) fn refusal(&mut self, refusal: &Refusal) -> Status {
        if self.is_json() {
            refusal.write_json(self.out());
        } else if let Some(question) = refusal.question() {
            self.status(question, refusal.status());
        } else {
            let is_block = self.style.draws && self.style.format.is_some_and(Format::is_block);
            self.words(Status::Invalid, is_block);
        }
        if let Some(question) = refusal.question() {
            let message = message::error(format_args!("{}: {refusal}", self.place(question)));
            self.slot.answers.messages += &message;
        } else if let Some(error) = refusal.parse_error() {
            let message = message::bad_record(self.source(), error);
            self.slot.answers.messages += &message;
        }
        refusal.status()
    }

    /// If `status` is `NoSolution` and the cause is a plain one, names that cause. Returns whether
    /// the note also says what to change.
    #[inline]
    pub fn note_plain_cause(&mut self, question: Question, status: Status) -> bool {
        status == Status::NoSolution && self.note_cause(question)
    }

    fn note_cause(&mut self, question: Question) -> bool {
        let Some(cause) = PlainCause::of(question) else { return false };
        self.tell(&message::note(format_args!("{}: {cause}", self.place(question))));
        cause.has_remedy()
    }

    /// Waits until every earlier task is printed, so that what follows happens in input order.
    pub fn wait_for_earlier(&mut self) {
        if !std::mem::replace(&mut self.is_first, true) {
            _ = self.slot.send();
        }
    }

    /// Reports an input that could not be read to its end.
    pub(super) fn fault(&mut self, error: &io::Error) {
        let fault = format!("{}: {}", self.source(), message::cause(error));
        self.slot.answers.messages += &message::error(fault);
        self.slot.answers.has_fault = true;
    }

    /// `file: line 12`.
    pub fn place(&self, question: Question) -> String {
        format!("{}: line {}", self.source(), question.line().unwrap_or_default())
    }

    /// Prints a [`message`] after the answer, unless `--quiet`.
    pub fn tell(&mut self, message: &str) {
        if !self.style.quiet {
            self.slot.answers.messages += message;
        }
    }

    /// Prints the [`message`] that `remark` makes, if the puzzle is a lone one. The answer so far
    /// is sent first, since a remark may take further search.
    #[inline]
    pub fn remark(&mut self, remark: impl FnOnce() -> Option<String>) {
        if self.style.quiet || self.records == RecordCount::Many {
            return;
        }
        // The answer is not yet a row of a table, so there it must wait.
        if self.style.format != Some(Format::Csv) && self.slot.send().is_break() {
            return;
        }
        let printout = &mut self.slot.answers;
        let place = if self.records == RecordCount::One {
            &mut printout.messages
        } else {
            &mut printout.messages_if_lone
        };
        place.extend(remark());
    }
}
