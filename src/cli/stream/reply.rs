//! What a job writes its answer through. It knows the format, so that the job seldom has to.

use std::fmt::Display;
use std::io::Write;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::Question;
use super::printer::Printer;
use crate::batch::Turn;
use crate::cli::format::Format;
use crate::cli::message;
use crate::cli::output::Output;
use crate::grid::{Grid, Puzzle, Shape, Symbols};
use crate::read::{Layout, ParseError};
use crate::report::{self, Costs, PlainCause, RecordCount, Refusal, Report, Status};
use crate::solve::Run;
use crate::write::json::Object;
use crate::write::{read_back, text};

/// An answer that may be endless is sent on in parts of this size, or after this time.
const PART_BYTES: usize = 256 << 10;
const PART_TIME: Duration = Duration::from_millis(50);

/// What every reply of a run shares.
pub(super) struct Style {
    format: Option<Format>,
    pub draws: bool,
    is_terminal: bool,
    uses_colour: bool,
    quiet: bool,
    has_named_flags: AtomicBool,
}

impl Style {
    pub fn new(format: Option<Format>, output: &Output, quiet: bool) -> Self {
        let Output { is_terminal, uses_colour, .. } = *output;
        Self {
            format,
            draws: true,
            is_terminal,
            uses_colour,
            quiet,
            has_named_flags: AtomicBool::new(false),
        }
    }
}

/// The answers to one task. Each record gets its text, then one call of [`Reply::conclude`].
pub(crate) struct Reply<'a, 'q> {
    turn: &'a mut Turn<'q, Printer>,
    style: &'a Style,
    source: Option<Arc<str>>,
    last_sent: Option<Instant>,
    is_first: bool,
    pub records: RecordCount,
}

impl<'a, 'q> Reply<'a, 'q> {
    pub(super) fn new(turn: &'a mut Turn<'q, Printer>, style: &'a Style) -> Self {
        Self {
            turn,
            style,
            source: None,
            last_sent: None,
            is_first: false,
            records: RecordCount::Many,
        }
    }

    /// Says where the records come from.
    pub fn begin(&mut self, source: Arc<str>, records: RecordCount) {
        (self.source, self.records) = (Some(source), records);
    }

    /// The format of the answer to `record`.
    #[inline]
    pub fn format<'r>(&self, question: impl Into<report::Question<'r>>) -> Format {
        let is_drawn =
            question.into().record().is_some_and(|record| record.layout == Layout::Drawn)
                || (self.style.is_terminal && self.records != RecordCount::Many);
        match self.style.format {
            Some(Format::Grid) if !self.style.draws => Format::Line,
            Some(format) => format,
            None if is_drawn && self.style.draws => Format::Grid,
            None => Format::Line,
        }
    }

    #[inline]
    pub fn is_json(&self) -> bool {
        self.style.format == Some(Format::Json)
    }

    /// Whether the output may have terminal colours.
    pub fn uses_colour(&self) -> bool {
        self.style.uses_colour
    }

    /// The output itself, which takes whole lines.
    #[inline]
    pub fn out(&mut self) -> &mut Vec<u8> {
        &mut self.turn.page.text
    }

    pub fn line(&mut self, text: impl Display) {
        writeln!(self.out(), "{text}").expect("memory takes any write");
    }

    /// Writes an answer of several lines, set apart from the one before.
    pub fn block(&mut self, lines: &str) {
        self.out().push(b'\n');
        self.out().extend_from_slice(lines.as_bytes());
    }

    /// Writes a JSON object with the fields that all have, and those that `more` adds.
    pub fn json(&mut self, question: &Question, status: Status, more: impl FnOnce(&mut Object)) {
        self.object(question.index, question.record.line, status, |object| {
            more(object.record(&question.record))
        });
    }

    /// The same for an answer that has no good record. A `line` of 0 is left out.
    pub fn object(
        &mut self,
        index: u64,
        line: u64,
        status: Status,
        more: impl FnOnce(&mut Object),
    ) {
        Object::write(&mut self.turn.page.text, |object| {
            object.field("index", index).field("status", status.name());
            more(
                object
                    .optional("source", self.source.as_deref())
                    .optional("line", (line > 0).then_some(line)),
            );
        });
    }

    pub fn grid(&mut self, question: &Question, status: Status, field: &'static str, grid: &Grid) {
        if self.is_json() {
            let line = question.record.symbols.line(grid);
            self.json(question, status, |object| _ = object.field(field, line));
        } else {
            self.digits(question.into(), grid);
        }
    }

    /// Writes `grid` as text, in the format and the symbols of `question`.
    #[inline]
    pub fn digits(&mut self, question: report::Question, grid: &Grid) {
        let symbols = question.symbols();
        let start = self.out().len();
        match self.format(question) {
            Format::Line => text::line(self.out(), grid, symbols),
            Format::Numbers => text::numbers(self.out(), grid),
            _ if self.style.uses_colour => {
                return self.block(&text::drawn(grid, symbols, Some(question.puzzle().givens())));
            }
            _ => self.block(&text::drawn(grid, symbols, None)),
        }
        self.name_flags(start, grid.shape(), symbols, || grid.clone().into());
    }

    /// Warns, once, if the text from `start` on would not read back as `puzzle` without flags.
    #[inline]
    pub fn name_flags(
        &mut self,
        start: usize,
        shape: Shape,
        symbols: &Symbols,
        puzzle: impl FnOnce() -> Puzzle,
    ) {
        let named = &self.style.has_named_flags;
        if read_back::is_plain(shape, symbols) || self.style.quiet || named.load(Ordering::Relaxed)
        {
            return;
        }
        if let Some(flags) = read_back::flags_needed(&self.out()[start..], &puzzle(), symbols)
            && !named.swap(true, Ordering::Relaxed)
        {
            self.tell(&message::warning(format_args!("to read this output back, use {flags}")));
        }
    }

    /// Writes `status` as the whole answer.
    #[inline]
    pub fn status<'r>(&mut self, question: impl Into<report::Question<'r>>, status: Status) {
        let question = question.into();
        match self.format(question) {
            Format::Json => {
                let source = self.source.as_deref();
                let head = report::Head { source, ..report::Head::of(question, status) };
                crate::write::json::write_line(&mut self.turn.page.text, &head);
            }
            format => self.words(status, format.is_block()),
        }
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

    /// Counts a record as ended with `status`.
    #[inline]
    pub fn conclude(&mut self, status: Status) {
        self.turn.page.tally.add(status, 1);
    }

    /// Adds the work of `run` to `--stats`.
    pub fn account(&mut self, run: Run) {
        self.turn.page.stats += run.finish();
    }

    /// Waits for every earlier answer, and sends what there is of this one.
    pub fn send(&mut self) {
        self.turn.send();
    }

    /// Sends the answer so far if it has grown long, or if the reader has waited a while for it.
    pub fn send_if_due(&mut self) {
        let is_late = self.last_sent.get_or_insert_with(Instant::now).elapsed() >= PART_TIME;
        if self.out().len() >= PART_BYTES || (is_late && self.turn.has_come()) {
            self.send();
            self.last_sent = None;
        }
    }

    /// Concludes that this command cannot take the puzzle.
    pub fn refuse(&mut self, question: &Question, cause: impl Display) {
        if self.is_json() {
            self.json(question, Status::Invalid, |object| {
                _ = object.field("error", cause.to_string())
            });
        } else {
            self.status(question, Status::Invalid);
        }
        self.turn.page.messages +=
            &message::error(format_args!("{}: {cause}", self.place(question)));
        self.conclude(Status::Invalid);
    }

    pub fn bad_record(&mut self, index: u64, error: &ParseError) {
        self.refusal(&Refusal::unreadable(index, self.source.as_deref(), error.clone()));
    }

    /// Writes `refusal` in the place of an answer, reports it, and counts its record.
    #[cold]
    pub fn refusal(&mut self, refusal: &Refusal) {
        if self.is_json() {
            refusal.write_json(self.out());
        } else if let Some(question) = refusal.question() {
            self.status(question, Status::Invalid);
        } else {
            let is_block = self.style.draws && self.style.format.is_some_and(Format::is_block);
            self.words(Status::Invalid, is_block);
        }
        if let Some(question) = refusal.question() {
            let message = message::error(format_args!("{}: {refusal}", self.place(question)));
            self.turn.page.messages += &message;
        } else if let Some(error) = refusal.parse_error() {
            self.turn.page.messages +=
                &message::bad_record(self.source.as_deref().unwrap_or_default(), error);
        }
        self.conclude(Status::Invalid);
    }

    /// Says why a puzzle has no solution, if the cause is a plain one, and returns whether it is.
    pub fn note_plain_cause<'r>(&mut self, question: impl Into<report::Question<'r>>) -> bool {
        let question = question.into();
        let Some(cause) = PlainCause::of(question) else { return false };
        self.tell(&message::note(format_args!("{}: {cause}", self.place(question))));
        true
    }

    /// Adds `costs` to `--stats`.
    pub fn add_costs(&mut self, costs: Costs) {
        self.turn.page.stats += costs.0;
    }

    /// Waits until every earlier task is printed, so that what follows happens in input order.
    pub fn wait_for_earlier(&mut self) {
        if !std::mem::replace(&mut self.is_first, true) {
            self.send();
        }
    }

    /// Reports an input that could not be read to its end.
    pub fn fault(&mut self, fault: &str) {
        self.turn.page.messages += &message::error(fault);
        self.turn.page.has_fault = true;
    }

    /// `file: line 12`.
    pub fn place<'r>(&self, question: impl Into<report::Question<'r>>) -> String {
        format!(
            "{}: line {}",
            self.source.as_deref().unwrap_or_default(),
            question.into().line().unwrap_or_default()
        )
    }

    pub(super) fn warn_of_input(&mut self, warning: &str) {
        self.tell(&message::warning(format_args!(
            "{}: {warning}",
            self.source.as_deref().unwrap_or_default()
        )));
    }

    /// Prints a [`message`] after the answer, unless `--quiet`.
    pub fn tell(&mut self, message: &str) {
        if !self.style.quiet {
            self.turn.page.messages += message;
        }
    }

    /// Prints the [`message`] that `remark` makes, if the puzzle is a lone one. The answer so far
    /// is sent first, since a remark may take further search.
    pub fn remark(&mut self, remark: impl FnOnce() -> Option<String>) {
        if self.style.quiet || self.records == RecordCount::Many {
            return;
        }
        self.send();
        let page = &mut self.turn.page;
        let place =
            if self.records == RecordCount::One { &mut page.messages } else { &mut page.afterword };
        place.extend(remark());
    }
}
