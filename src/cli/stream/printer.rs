//! Writes the pages of the workers, and sums up.

use std::io;

use super::progress::{Meter, Progress};
use crate::batch::Sink;
use crate::cli::input::Input;
use crate::cli::message;
use crate::cli::options::RunOptions;
use crate::cli::output::Output;
use crate::cli::status::{Exit, Tally};
use crate::solve::Stats;
use crate::write::words::{and_list, counted};

/// All that comes of one task.
#[derive(Default)]
pub(crate) struct Page {
    /// For the output. An answer of several lines starts with an empty one.
    pub text: Vec<u8>,
    /// For standard error.
    pub messages: String,
    /// For standard error at the end, if the input turns out to hold one record.
    pub afterword: String,
    pub tally: Tally,
    pub stats: Stats,
    /// Whether an input could not be read to its end.
    pub has_fault: bool,
}

pub(crate) struct Printer {
    output: Output,
    progress: Progress,
    /// The sum of the pages so far, less what is already written.
    sum: Page,
    has_written: bool,
    overwrites_input: bool,
    is_sharded: bool,
    quiet: bool,
    wants_stats: bool,
}

impl Printer {
    pub(super) fn new(
        output: Output,
        options: &RunOptions,
        inputs: &[Input],
        meter: &Meter,
    ) -> Self {
        Self {
            overwrites_input: output
                .target()
                .is_some_and(|path| inputs.iter().any(|input| input.is_file(path))),
            output,
            progress: Progress::new(meter),
            sum: Page::default(),
            has_written: false,
            is_sharded: !options.shard().is_whole(),
            quiet: options.quiet,
            wants_stats: options.stats,
        }
    }

    pub(super) fn begin(&mut self, prologue: &[u8]) -> io::Result<()> {
        self.output.write(prologue)
    }

    pub(super) fn finish(mut self, epilogue: &[u8]) -> io::Result<Exit> {
        self.progress.hide();
        self.output.write(epilogue)?;
        self.output.flush()?;
        let mut exit = if self.sum.has_fault { Exit::Error } else { self.sum.tally.exit() };
        let mut closing = self.summary();
        match self.reason_to_keep_file() {
            Some(reason) => {
                closing += &message::error(format_args!(
                    "{} was left untouched: {reason}",
                    self.output.name()
                ));
                if exit == Exit::Yes {
                    exit = Exit::Error;
                }
            }
            None => self.output.commit()?,
        }
        message::print(&closing);
        Ok(exit)
    }

    fn reason_to_keep_file(&self) -> Option<&'static str> {
        self.output.target()?;
        if self.sum.has_fault {
            Some("an input could not be read")
        } else if self.overwrites_input && (self.is_sharded || self.sum.tally.exit() != Exit::Yes) {
            Some("it is also an input, and some of its records have no result")
        } else {
            None
        }
    }

    fn summary(&self) -> String {
        let Page { afterword, tally, stats, .. } = &self.sum;
        let seconds = self.progress.elapsed().as_secs_f64();
        let mut text = match tally.total() {
            1 => afterword.clone(),
            total if total == 0 || self.quiet => String::new(),
            total => {
                let (puzzles, rate) = (counted(total, "puzzle"), self.progress.rate(total));
                message::plain(format_args!(
                    "{puzzles} in {seconds:.2} s ({rate}): {}",
                    tally.describe()
                ))
            }
        };
        if self.wants_stats {
            let engines =
                if stats.engines.is_empty() { "none".to_owned() } else { and_list(&stats.engines) };
            text +=
                &format!("engine: {engines}\nnodes: {}\ntime: {seconds:.6} s\n", stats.work.nodes);
        }
        text
    }
}

impl Sink for Printer {
    type Page = Page;

    fn heap_bytes(page: &Page) -> usize {
        page.text.capacity() + page.messages.capacity()
    }

    fn write(&mut self, page: Page) -> io::Result<()> {
        if self.output.is_terminal || !page.messages.is_empty() {
            self.progress.hide();
        }
        let text = if self.has_written {
            &page.text
        } else {
            page.text.strip_prefix(b"\n").unwrap_or(&page.text)
        };
        self.has_written |= !text.is_empty();
        self.output.write(text)?;
        if !page.messages.is_empty() {
            // Where both streams go to one place, a message stands after its answer.
            self.output.flush()?;
            message::print(&page.messages);
        }
        self.sum.afterword += &page.afterword;
        self.sum.tally += page.tally;
        self.sum.stats += page.stats;
        self.sum.has_fault |= page.has_fault;
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.output.flush()
    }

    fn tick(&mut self) -> io::Result<()> {
        self.output.flush()?;
        self.progress.show(self.sum.tally.total());
        Ok(())
    }
}
