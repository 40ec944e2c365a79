//! Cuts the inputs into tasks.

use std::collections::VecDeque;
use std::io;
use std::sync::Arc;

use super::{Meter, Question, RecordCount};
use crate::batch::Source;
use crate::cli::input::Input;
use crate::cli::message;
use crate::read::{Entry, Hints, ParseError, Reader, Record};
use crate::shard::Shard;
use crate::solve::BATCH;

pub(super) struct Task {
    pub source: Arc<str>,
    pub records: RecordCount,
    pub warnings: Vec<String>,
    pub content: Content,
}

pub(super) enum Content {
    /// Quick records.
    Batch(Vec<Question>),
    Single(Box<Question>),
    Bad {
        index: u64,
        error: Box<ParseError>,
    },
    /// The input could not be read to its end.
    Fault(String),
}

/// The input that is being read.
struct Open {
    input: Input,
    name: Arc<str>,
    reader: Reader,
    /// Whether all of it is there already, so that reading never waits.
    is_complete: bool,
    /// What was read but did not belong in the last task.
    ahead: Option<io::Result<Option<Entry>>>,
}

impl Open {
    #[inline]
    fn next_entry(&mut self) -> io::Result<Option<Entry>> {
        self.ahead.take().unwrap_or_else(|| self.reader.next_entry())
    }

    #[inline]
    fn may_wait(&self) -> bool {
        !self.is_complete && self.ahead.is_none() && self.reader.is_drained()
    }

    /// Whether the record just read, the first of the only input, is also its last.
    fn company_of_first(&mut self) -> RecordCount {
        if !self.may_wait() && !matches!(self.ahead.insert(self.reader.next_entry()), Ok(None)) {
            RecordCount::Many
        } else if self.is_complete {
            RecordCount::One
        } else {
            RecordCount::OneSoFar
        }
    }
}

pub(super) struct Feed<Q> {
    waiting: VecDeque<Input>,
    open: Option<Open>,
    hints: Hints,
    shard: Shard,
    meter: Meter,
    is_quick: Q,
    /// How many records have been read, in any share.
    index: u64,
}

impl<Q: Fn(&Record) -> bool> Feed<Q> {
    pub fn new(inputs: Vec<Input>, hints: Hints, shard: Shard, meter: Meter, is_quick: Q) -> Self {
        Self { waiting: inputs.into(), open: None, hints, shard, meter, is_quick, index: 0 }
    }

    fn open(&self, input: &Input) -> io::Result<Open> {
        let hints = Hints { interactive: input.is_terminal(), ..self.hints.clone() };
        if hints.interactive {
            message::print(&message::plain("Paste a puzzle. Press Ctrl-D to finish."));
        }
        Ok(Open {
            reader: Reader::new(self.meter.watch(input.open()?), hints),
            name: input.name().into(),
            is_complete: input.len().is_some(),
            input: input.clone(),
            ahead: None,
        })
    }

    /// The next task of `open`, or `None` at its end.
    fn cut(&mut self, open: &mut Open) -> io::Result<Option<Task>> {
        let entry = loop {
            let Some(entry) = open.next_entry()? else { return Ok(None) };
            self.index += 1;
            if self.shard.holds(self.index) {
                break entry;
            }
        };
        let index = self.index;
        let records = if open.may_wait() && open.input.is_terminal() {
            RecordCount::One
        } else if index == 1 && self.waiting.is_empty() {
            open.company_of_first()
        } else {
            RecordCount::Many
        };
        let content = match entry {
            Ok(record) if records == RecordCount::Many && (self.is_quick)(&record) => {
                Content::Batch(self.fill_batch(open, Question { index, record }))
            }
            Ok(record) => Content::Single(Box::new(Question { index, record })),
            Err(error) => Content::Bad { index, error },
        };
        let warnings = open.reader.take_warnings();
        let warnings = warnings.iter().map(|warning| warning.worded(message::flag)).collect();
        Ok(Some(Task { source: Arc::clone(&open.name), records, warnings, content }))
    }

    /// `first`, and the quick records after it that can be had without waiting.
    fn fill_batch(&mut self, open: &mut Open, first: Question) -> Vec<Question> {
        let mut batch = Vec::with_capacity(BATCH);
        batch.push(first);
        while batch.len() < BATCH && !open.may_wait() {
            match open.next_entry() {
                Ok(Some(_)) if !self.shard.holds(self.index + 1) => {}
                Ok(Some(Ok(record))) if (self.is_quick)(&record) => {
                    batch.push(Question { index: self.index + 1, record });
                }
                other => {
                    open.ahead = Some(other);
                    break;
                }
            }
            self.index += 1;
        }
        batch
    }
}

impl<Q: Fn(&Record) -> bool + Send + 'static> Source for Feed<Q> {
    type Task = Task;

    fn next_task(&mut self) -> Option<Task> {
        loop {
            let mut open = match self.open.take() {
                Some(open) => open,
                None => {
                    let input = self.waiting.pop_front()?;
                    match self.open(&input) {
                        Ok(open) => open,
                        Err(error) => return Some(fault(&input, &error)),
                    }
                }
            };
            match self.cut(&mut open) {
                Ok(Some(task)) => {
                    self.open = Some(open);
                    return Some(task);
                }
                Ok(None) => {}
                Err(error) => return Some(fault(&open.input, &error)),
            }
        }
    }

    fn is_drained(&self) -> bool {
        self.open.as_ref().is_none_or(Open::may_wait)
    }
}

fn fault(input: &Input, error: &io::Error) -> Task {
    let content = Content::Fault(input.fault(error));
    Task { source: input.name().into(), records: RecordCount::Many, warnings: Vec::new(), content }
}
