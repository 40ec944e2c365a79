//! Cuts the inputs into tasks.

use std::io::{self, Read};
use std::sync::Arc;

use crate::base::shard::Shard;
use crate::puzzle::lines::PlainLines;
use crate::puzzle::record::Record;
use crate::read::proof::{ProofReader, ProofText};
use crate::read::{ParseError, Reader};
use crate::report::question::RecordCount;
use crate::report::settings::Settings;

/// The next record of an input, good or bad, or `None` at its end. An error ends the input too.
pub(crate) type Next<R> = io::Result<Option<Result<R, Box<ParseError>>>>;

/// The records of one input, each an `R`: a puzzle, a proof, or a request for a new puzzle.
pub(crate) trait Records<R>: Send {
    fn next_record(&mut self) -> Next<R>;

    /// Adds the next records to `batch`, for as long as they are read already, good and quick. A
    /// record is large, and this moves it once where [`next_record`](Self::next_record) moves it
    /// several times.
    fn take_ready(&mut self, _batch: &mut Filling<R>) {}

    /// Whether [`next_block`](Self::next_block) is likely to give the next records.
    fn expects_block(&mut self) -> bool {
        false
    }

    /// The next records as text, if many plain lines come next.
    fn next_block(&mut self) -> Option<LineBlock<R>> {
        None
    }

    /// Whether the next record might have to be waited for.
    fn is_drained(&self) -> bool {
        false
    }
}

impl<B: Read + Send> Records<Record> for Reader<B> {
    fn next_record(&mut self) -> Next<Record> {
        self.next_entry()
    }

    fn take_ready(&mut self, batch: &mut Filling<Record>) {
        self.take_ready(batch.room(), batch.is_quick, |record| batch.add(record));
    }

    fn expects_block(&mut self) -> bool {
        self.expects_plain_lines()
    }

    fn next_block(&mut self) -> Option<LineBlock<Record>> {
        self.next_plain_lines().map(|lines| LineBlock { lines, record: PlainLines::record })
    }

    fn is_drained(&self) -> bool {
        self.is_drained()
    }
}

/// A proof is parsed by the thread that checks it, so none is bad yet.
impl<B: Read + Send> Records<ProofText> for ProofReader<B> {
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
pub(crate) struct Opened<'a, R> {
    name: Option<Arc<str>>,
    arrival: Arrival,
    records: io::Result<Box<dyn Records<R> + 'a>>,
}

impl<'a, R> Opened<'a, R> {
    pub fn new(
        name: Option<Arc<str>>,
        arrival: Arrival,
        records: io::Result<impl Records<R> + 'a>,
    ) -> Self {
        Self { name, arrival, records: records.map(|records| Box::new(records) as _) }
    }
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
    pub content: TaskContent<R>,
}

/// Plain lines, and the way to make a record of one that needs it.
pub(crate) struct LineBlock<R> {
    pub lines: PlainLines,
    record: fn(&PlainLines, usize) -> R,
}

impl<R> LineBlock<R> {
    /// The record of the line at `position`, where the first line is record `first_index`.
    pub fn numbered(&self, first_index: u64, position: usize) -> Numbered<R> {
        let record = (self.record)(&self.lines, position);
        Numbered { index: first_index + position as u64, record }
    }
}

pub(crate) enum TaskContent<R> {
    /// Quick records that are still text, the first of which has this index.
    Lines {
        index: u64,
        block: LineBlock<R>,
    },
    /// A batch of quick records, or else one record.
    Good {
        records: Vec<Numbered<R>>,
        is_batch: bool,
    },
    Bad {
        index: u64,
        error: Box<ParseError>,
    },
    /// The input could not be read to its end.
    Fault(io::Error),
}

/// The numbers from 1 to `count`, as the records of a command that makes its own puzzles.
pub(crate) struct Indices<'a> {
    pub count: u64,
    pub taken: u64,
    /// Hears how many have been taken, and says whether more are wanted.
    pub wants_more: Box<dyn Fn(u64) -> bool + Send + 'a>,
}

impl Records<u64> for Indices<'_> {
    fn next_record(&mut self) -> Next<u64> {
        let has_more = self.taken < self.count && (self.wants_more)(self.taken);
        self.taken += u64::from(has_more);
        Ok(has_more.then_some(Ok(self.taken)))
    }
}

/// The input that is being read.
struct Current<'a, R> {
    name: Option<Arc<str>>,
    arrival: Arrival,
    records: Box<dyn Records<R> + 'a>,
    /// What was read but did not belong in the last task.
    ahead: Option<Next<R>>,
}

impl<R> Current<'_, R> {
    #[inline]
    fn next_record(&mut self) -> Next<R> {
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

/// Says whether a record may go in a batch.
type IsQuick<'a, R> = &'a (dyn Fn(&R) -> bool + Sync);

/// A batch that is being filled.
pub(crate) struct Filling<'a, R> {
    records: Vec<Numbered<R>>,
    size: usize,
    is_quick: IsQuick<'a, R>,
    shard: Shard,
    /// How many records have been read, in any share.
    index: u64,
}

impl<R> Filling<'_, R> {
    fn room(&self) -> usize {
        self.size - self.records.len()
    }

    /// Counts `record`, and keeps it if it is in the share.
    #[inline]
    fn add(&mut self, record: R) {
        self.index += 1;
        if self.shard.holds(self.index) {
            self.records.push(Numbered { index: self.index, record });
        }
    }
}

/// Hands out the records of one share of the inputs: quick ones in batches, and the rest singly.
pub(crate) struct Feed<'a, R> {
    /// Each input is opened as it is taken.
    waiting: Box<dyn ExactSizeIterator<Item = Opened<'a, R>> + Send + 'a>,
    current: Option<Current<'a, R>>,
    batch: Filling<'a, R>,
    /// Whether plain lines go out as they are, in blocks.
    pub takes_blocks: bool,
}

impl<'a, R> Feed<'a, R> {
    #[expect(clippy::map_identity, reason = "the map shortens the lifetime of each input")]
    pub fn new<'i: 'a>(
        inputs: impl ExactSizeIterator<Item = Opened<'i, R>> + Send + 'a,
        settings: &Settings,
        batch_size: usize,
        is_quick: IsQuick<'a, R>,
    ) -> Self {
        let (records, shard) = (Vec::new(), settings.shard);
        let batch = Filling { records, size: batch_size, is_quick, shard, index: 0 };
        Self {
            waiting: Box::new(inputs.map(|input| input)),
            current: None,
            batch,
            takes_blocks: false,
        }
    }

    /// The next task of `input`, or `None` at its end.
    fn cut(&mut self, input: &mut Current<R>) -> io::Result<Option<Task<R>>> {
        if self.takes_blocks
            && input.ahead.is_none()
            && let Some(block) = input.records.next_block()
        {
            let index = self.batch.index + 1;
            self.batch.index += block.lines.len() as u64;
            let (source, content) = (input.name.clone(), TaskContent::Lines { index, block });
            return Ok(Some(Task { source, records: RecordCount::Many, content }));
        }
        let entry = loop {
            let Some(entry) = input.next_record()? else { return Ok(None) };
            self.batch.index += 1;
            if self.batch.shard.holds(self.batch.index) {
                break entry;
            }
        };
        let index = self.batch.index;
        let records = if input.may_wait() && input.arrival == Arrival::Typed {
            RecordCount::One
        } else if index == 1 && self.waiting.len() == 0 {
            input.count_after_first()
        } else {
            RecordCount::Many
        };
        let content = match entry {
            Ok(record) => {
                let is_batch = records == RecordCount::Many && (self.batch.is_quick)(&record);
                self.batch.records.reserve_exact(if is_batch { self.batch.size } else { 1 });
                self.batch.records.push(Numbered { index, record });
                if is_batch {
                    self.fill_batch(input);
                }
                TaskContent::Good { records: std::mem::take(&mut self.batch.records), is_batch }
            }
            Err(error) => TaskContent::Bad { index, error },
        };
        Ok(Some(Task { source: input.name.clone(), records, content }))
    }

    /// Adds the quick records that can be had without waiting.
    fn fill_batch(&mut self, input: &mut Current<R>) {
        let batch = &mut self.batch;
        while batch.room() > 0 && !input.may_wait() {
            if self.takes_blocks && input.ahead.is_none() && input.records.expects_block() {
                return;
            }
            match input.next_record() {
                Ok(Some(_)) if !batch.shard.holds(batch.index + 1) => batch.index += 1,
                Ok(Some(Ok(record))) if (batch.is_quick)(&record) => batch.add(record),
                other => return input.ahead = Some(other),
            }
            input.records.take_ready(batch);
        }
    }

    /// The next task. After `None` this is not called again.
    pub(super) fn next_task(&mut self) -> Option<Task<R>> {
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

    /// Whether the next task may have to wait for someone, who may be waiting for this answer.
    pub(super) fn is_drained(&self) -> bool {
        self.current.as_ref().is_none_or(Current::may_wait)
    }

    /// Whether it is known that no task is left.
    pub(super) fn is_finished(&self) -> bool {
        let has_ended = |input: &Current<R>| matches!(input.ahead, Some(Ok(None)));
        self.waiting.len() == 0 && self.current.as_ref().is_none_or(has_ended)
    }
}

fn fault<R>(source: Option<Arc<str>>, error: io::Error) -> Task<R> {
    let content = TaskContent::Fault(error);
    Task { source, records: RecordCount::Many, content }
}
