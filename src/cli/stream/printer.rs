//! Writes the workers' printouts in order, and sums up.

use std::io;

use super::progress::{Meter, ProgressDisplay};
use super::table::{Row, Table};
use crate::base::shard::Shard;
use crate::cli::message;
use crate::cli::options::Invocation;
use crate::cli::output::Output;
use crate::cli::status::{self, Exit};
use crate::report::Summary;
use crate::report::batch::Sink;
use crate::write::words::{counted, printable};

/// All that comes of one task.
#[derive(Default)]
pub(crate) struct Printout {
    /// For the output. An answer of several lines starts with an empty one.
    pub text: Vec<u8>,
    /// For the output, if that is a table.
    pub(super) rows: Vec<Row>,
    /// For standard error.
    pub messages: String,
    /// For standard error at the end, if the input turns out to hold one record.
    pub messages_if_lone: String,
    pub summary: Summary,
    /// Whether an input could not be read to its end.
    pub has_fault: bool,
}

pub(crate) struct Printer {
    pub(super) output: Output,
    pub(super) progress: ProgressDisplay,
    table: Table,
    summary: Summary,
    messages_if_lone: String,
    has_written: bool,
    shard: Shard,
    quiet: bool,
    wants_stats: bool,
}

impl Printer {
    pub(super) fn new(output: Output, invocation: &Invocation, meter: &Meter) -> Self {
        let Invocation { run: options, settings, .. } = invocation;
        Self {
            output,
            progress: ProgressDisplay::new(meter, settings),
            table: Table::new(invocation.name),
            summary: Summary::default(),
            messages_if_lone: String::new(),
            has_written: false,
            shard: settings.shard,
            quiet: options.quiet,
            wants_stats: options.stats,
        }
    }

    pub(super) fn tick(&mut self) -> io::Result<()> {
        self.output.flush()?;
        self.progress.show(self.summary.total());
        Ok(())
    }

    /// Writes the lines of one solution of an exact cover, or of its last report. They hold the
    /// input's own names, which a terminal must not obey.
    pub(super) fn write_cover(&mut self, lines: &[u8], is_solution: bool) -> io::Result<()> {
        self.progress.listed += u64::from(is_solution);
        if !self.output.is_terminal {
            return self.output.write(lines);
        }
        self.progress.hide();
        let safe = |line| printable(line) + "\n";
        self.output
            .write(String::from_iter(String::from_utf8_lossy(lines).lines().map(safe)).as_bytes())
    }

    pub(super) fn finish(mut self, epilogue: &[u8]) -> io::Result<Exit> {
        self.progress.hide();
        let mut last_rows = Vec::new();
        self.table.flush(&mut last_rows, &mut String::new());
        self.output.write(&last_rows)?;
        self.output.write(epilogue)?;
        self.output.flush()?;
        let closing = self.closing_messages();
        self.output.finish(Exit::of_all(&self.summary), self.shard, &closing)
    }

    fn closing_messages(&self) -> String {
        let (summary, time) = (&self.summary, self.progress.elapsed());
        let mut text = match summary.total() {
            1 => self.messages_if_lone.clone(),
            total if total == 0 || self.quiet => String::new(),
            total => {
                let (puzzles, rate) = (counted(total, "puzzle"), self.progress.rate(total));
                let (seconds, statuses) = (time.as_secs_f64(), status::describe(summary));
                message::plain(format_args!("{puzzles} in {seconds:.2} s ({rate}): {statuses}"))
            }
        };
        if self.wants_stats {
            text += &message::stats(summary.engines(), summary.nodes(), time);
        }
        text
    }
}

impl Sink for Printer {
    type Answers = Printout;

    fn heap_bytes(printout: &Printout) -> usize {
        let rows: usize = printout.rows.iter().map(Row::heap_bytes).sum();
        printout.text.capacity() + printout.messages.capacity() + rows
    }

    fn write(&mut self, mut printout: Printout) -> io::Result<()> {
        for row in printout.rows {
            self.table.add(row, &mut printout.text, &mut printout.messages);
        }
        if self.output.is_terminal || !printout.messages.is_empty() {
            self.progress.hide();
        }
        let text = if self.has_written {
            &printout.text
        } else {
            printout.text.strip_prefix(b"\n").unwrap_or(&printout.text)
        };
        self.has_written |= !text.is_empty();
        self.output.write(text)?;
        if !printout.messages.is_empty() {
            // Where both streams go to one place, a message stands after its answer.
            self.output.flush()?;
            message::print(&printout.messages);
        }
        self.messages_if_lone += &printout.messages_if_lone;
        self.summary += printout.summary;
        self.output.lacks_input |= printout.has_fault;
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.output.flush()
    }
}
