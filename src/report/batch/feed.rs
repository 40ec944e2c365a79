//! Cuts the inputs into tasks.

use std::io::{self, Read};
use std::sync::Arc;

use super::Source;
use crate::base::shard::Shard;
use crate::puzzle::record::Record;
use crate::read::proof::{ProofReader, ProofText};
use crate::read::{ParseError, Reader, Warning};
use crate::solve::BATCH;

/// The next record of an input, good or bad, or `None` at its end. An error ends the input too.
pub(crate) type Next<R> = io::Result<Option<Result<R, Box<ParseError>>>>;

/// The records of one input: puzzles, or proofs.
pub(crate) trait Records: Send {
    type Record: Send;

    fn next_record(&mut self) -> Next<Self::Record>;

    /// Up to `most` of the next records, for as long as they are read already, good and `wanted`.
    /// A record is large, and this moves it once where [`next_record`](Self::next_record) moves it
    /// several times.
    fn take_ready(
        &mut self,
        _most: usize,
        _wanted: impl Fn(&Self::Record) -> bool,
        _each: impl FnMut(Self::Record),
    ) {
    }

    /// Whether the next record might have to be waited for.
    fn is_drained(&self) -> bool;

    /// The warnings since the last call.
    fn take_warnings(&mut self) -> Vec<Warning> {
        Vec::new()
    }
}

impl<R: Read + Send> Records for Reader<R> {
    type Record = Record;

    #[inline]
    fn next_record(&mut self) -> Next<Record> {
        self.next_entry()
    }

    #[inline]
    fn take_ready(
        &mut self,
        most: usize,
        wanted: impl Fn(&Record) -> bool,
        each: impl FnMut(Record),
    ) {
        self.take_ready(most, wanted, each);
    }

    #[inline]
    fn is_drained(&self) -> bool {
        self.is_drained()
    }

    fn take_warnings(&mut self) -> Vec<Warning> {
        self.take_warnings()
    }
}

/// A proof is parsed by the thread that checks it, so none is bad yet.
impl Records for ProofReader {
    type Record = ProofText;

    fn next_record(&mut self) -> Next<ProofText> {
        Ok(self.next_text()?.map(Ok))
    }

    fn is_drained(&self) -> bool {
        self.is_drained()
    }
}

/// How the bytes of an input arrive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Arrival {
    /// All are there already, so reading never waits.
    Complete,
    /// Their writer may be waiting for an answer before it sends more.
    Piped,
    /// Someone is typing them.
    Typed,
}

/// An input, or why it could not be opened.
pub(crate) struct Opened<R> {
    pub name: Option<Arc<str>>,
    pub arrival: Arrival,
    pub records: io::Result<R>,
}

/// How many records the whole input holds. A lone puzzle gets more attention than one of many.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RecordCount {
    One,
    /// This is the first record on a pipe, and its answer cannot wait to see whether more come.
    OneSoFar,
    Many,
}

/// A record, with its place among all the records of all the inputs, from 1.
pub(crate) struct Numbered<R> {
    pub index: u64,
    pub record: R,
}

/// What one thread takes on at a time.
pub(crate) struct Task<R> {
    pub source: Option<Arc<str>>,
    pub records: RecordCount,
    pub warnings: Vec<Warning>,
    pub content: TaskContent<R>,
}

pub(crate) enum TaskContent<R> {
    /// Quick records.
    Batch(Vec<Numbered<R>>),
    Single(Box<Numbered<R>>),
    Bad {
        index: u64,
        error: Box<ParseError>,
    },
    /// The input could not be read to its end.
    Fault(io::Error),
}

/// The input that is being read.
struct Current<R: Records> {
    name: Option<Arc<str>>,
    arrival: Arrival,
    records: R,
    /// What was read but did not belong in the last task.
    ahead: Option<Next<R::Record>>,
}

impl<R: Records> Current<R> {
    #[inline]
    fn next_record(&mut self) -> Next<R::Record> {
        self.ahead.take().unwrap_or_else(|| self.records.next_record())
    }

    #[inline]
    fn may_wait(&self) -> bool {
        self.arrival != Arrival::Complete && self.ahead.is_none() && self.records.is_drained()
    }

    /// Looks past the record just read, the first of the only input, if that needs no waiting.
    fn count_after_first(&mut self) -> RecordCount {
        if !self.may_wait() && !matches!(self.ahead.insert(self.records.next_record()), Ok(None)) {
            RecordCount::Many
        } else if self.arrival == Arrival::Complete {
            RecordCount::One
        } else {
            RecordCount::OneSoFar
        }
    }
}

/// Hands out the records of one share of the inputs: quick ones in batches, and the rest singly.
pub(crate) struct Feed<R: Records, I, Q> {
    /// Each is opened as it is taken.
    waiting: I,
    current: Option<Current<R>>,
    shard: Shard,
    is_quick: Q,
    /// How many records have been read, in any share.
    index: u64,
}

impl<R, I, Q> Feed<R, I, Q>
where
    R: Records,
    I: ExactSizeIterator<Item = Opened<R>>,
    Q: Fn(&R::Record) -> bool,
{
    pub fn new(inputs: I, shard: Shard, is_quick: Q) -> Self {
        Self { waiting: inputs, current: None, shard, is_quick, index: 0 }
    }

    /// The next task of `input`, or `None` at its end.
    fn cut(&mut self, input: &mut Current<R>) -> io::Result<Option<Task<R::Record>>> {
        let entry = loop {
            let Some(entry) = input.next_record()? else { return Ok(None) };
            self.index += 1;
            if self.shard.holds(self.index) {
                break entry;
            }
        };
        let index = self.index;
        let records = if input.may_wait() && input.arrival == Arrival::Typed {
            RecordCount::One
        } else if index == 1 && self.waiting.len() == 0 {
            input.count_after_first()
        } else {
            RecordCount::Many
        };
        let content = match entry {
            Ok(record) if records == RecordCount::Many && (self.is_quick)(&record) => {
                TaskContent::Batch(self.fill_batch(input, Numbered { index, record }))
            }
            Ok(record) => TaskContent::Single(Box::new(Numbered { index, record })),
            Err(error) => TaskContent::Bad { index, error },
        };
        let warnings = input.records.take_warnings();
        Ok(Some(Task { source: input.name.clone(), records, warnings, content }))
    }

    /// `first`, and the quick records after it that can be had without waiting.
    fn fill_batch(
        &mut self,
        input: &mut Current<R>,
        first: Numbered<R::Record>,
    ) -> Vec<Numbered<R::Record>> {
        let mut batch = Vec::with_capacity(BATCH);
        batch.push(first);
        while batch.len() < BATCH && !input.may_wait() {
            match input.next_record() {
                Ok(Some(_)) if !self.shard.holds(self.index + 1) => {}
                Ok(Some(Ok(record))) if (self.is_quick)(&record) => {
                    batch.push(Numbered { index: self.index + 1, record });
                }
                other => {
                    input.ahead = Some(other);
                    break;
                }
            }
            self.index += 1;
            input.records.take_ready(BATCH - batch.len(), &self.is_quick, |record| {
                self.index += 1;
                if self.shard.holds(self.index) {
                    batch.push(Numbered { index: self.index, record });
                }
            });
        }
        batch
    }
}

impl<R, I, Q> Source for Feed<R, I, Q>
where
    R: Records,
    I: ExactSizeIterator<Item = Opened<R>> + Send,
    Q: Fn(&R::Record) -> bool + Send,
{
    type Task = Task<R::Record>;

    fn next_task(&mut self) -> Option<Self::Task> {
        loop {
            let mut input = match self.current.take() {
                Some(input) => input,
                None => {
                    let Opened { name, arrival, records } = self.waiting.next()?;
                    match records {
                        Ok(records) => Current { name, arrival, records, ahead: None },
                        Err(error) => return Some(fault(name, error)),
                    }
                }
            };
            match self.cut(&mut input) {
                Ok(Some(task)) => {
                    self.current = Some(input);
                    return Some(task);
                }
                Ok(None) => {}
                Err(error) => return Some(fault(input.name, error)),
            }
        }
    }

    fn is_drained(&self) -> bool {
        self.current.as_ref().is_none_or(Current::may_wait)
    }
}

fn fault<R>(source: Option<Arc<str>>, error: io::Error) -> Task<R> {
    let content = TaskContent::Fault(error);
    Task { source, records: RecordCount::Many, warnings: Vec::new(), content }
}
