//! Runs a command over many puzzles, as the program does.

use std::fs::File;
use std::io::{self, Read, Write};
use std::num::NonZero;
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Arc;
use std::{fmt, iter, thread};

use super::{Command, Refusal, Report, Status, Summary, answer_task};
use crate::base::shard::Shard;
use crate::puzzle::record::Record;
use crate::read::{Hints, Reader, Warning};
use crate::report::batch::{self, Arrival, Feed, Next, Opened, OutputSlot, Records, Sink};

/// What a caller's own value is taken to hold on the heap, since that cannot be measured.
const BYTES_BEHIND_VALUE: usize = 1 << 10;

/// Any number of puzzles, to put to a [`Command`] on all cores and in bounded memory.
///
/// Plain 9×9 puzzles go to the vector kernel in batches. Answers come in the order of the input,
/// and a bad record gets a [`Refusal`] in its place.
///
/// ```
/// use xsolve::report::{Collection, Solve, Status};
///
/// let text = "3.2..........1.3 first\n33.............. second\n";
/// let mut solved = Vec::new();
/// let summary = Collection::read(text.as_bytes()).map(
///     &Solve::new(),
///     |answer| answer.is_ok_and(|report| report.solution().is_some()),
///     |is_solved| Ok(solved.push(is_solved)),
/// )?;
/// assert_eq!(solved, [true, false]);
/// assert_eq!(summary.count(Status::NoSolution), 1);
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct Collection<'a> {
    origin: Origin<'a, Bytes<'a>>,
    name: Option<Arc<str>>,
    arrival: Arrival,
    hints: Hints,
    threads: NonZero<usize>,
    shard: Shard,
}

type Bytes<'a> = Box<dyn Read + Send + 'a>;

/// Where the records come from. `T` is their text, and later its reader.
enum Origin<'a, T> {
    Text(T),
    Values(Box<dyn Iterator<Item = Record> + Send + 'a>),
}

impl<'a> Collection<'a> {
    /// The puzzles of a file, in any form that a [`Reader`] takes.
    pub fn open(path: impl AsRef<Path>) -> io::Result<Self> {
        let file = File::open(&path)?;
        let arrival = if file.metadata()?.is_file() { Arrival::Complete } else { Arrival::Piped };
        Ok(Self::new(Origin::Text(Box::new(file)), arrival).name(&path.as_ref().to_string_lossy()))
    }

    /// The puzzles that `source` yields. It may be a pipe: no answer waits for more input.
    pub fn read(source: impl Read + Send + 'a) -> Self {
        Self::new(Origin::Text(Box::new(source)), Arrival::Piped)
    }

    /// These [`Puzzle`](crate::Puzzle)s or [`Record`]s, which are taken only as they are needed.
    pub fn of(puzzles: impl IntoIterator<Item: Into<Record> + 'a, IntoIter: Send + 'a>) -> Self {
        Self::new(Origin::Values(Box::new(puzzles.into_iter().map(Into::into))), Arrival::Complete)
    }

    fn new(origin: Origin<'a, Bytes<'a>>, arrival: Arrival) -> Self {
        let (hints, threads) = (Hints::new(), batch::all_cores());
        Self { origin, name: None, arrival, hints, threads, shard: Shard::WHOLE }
    }

    /// Names the input, for the JSON field `source`.
    #[must_use]
    pub fn name(self, name: &str) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    /// Reads text with these hints. They do not touch the puzzles of [`Collection::of`].
    #[must_use]
    pub fn hints(self, hints: Hints) -> Self {
        Self { hints, ..self }
    }

    /// Works on this many threads, in place of one for each core.
    #[must_use]
    pub fn threads(self, threads: NonZero<usize>) -> Self {
        Self { threads, ..self }
    }

    /// Answers only one share of the records.
    #[must_use]
    pub fn shard(self, shard: Shard) -> Self {
        Self { shard, ..self }
    }

    /// Writes each answer to `out`, as `format` appends it to a buffer. The threads format side by
    /// side, and `out` needs no buffer of its own.
    ///
    /// It fails if the input cannot be read to its end, or if a write fails. It returns when the
    /// threads have finished the puzzles that they had begun.
    pub fn write<C: Command>(
        self,
        command: &C,
        mut out: impl Write + Send,
        format: impl Fn(Result<C::Report<'_>, Refusal>, &mut Vec<u8>) + Sync,
    ) -> io::Result<Summary> {
        self.run(command, format, |text| out.write_all(&text).and_then(|()| out.flush()))
    }

    /// Writes JSON Lines to `out`, as the program does with `--format json`.
    pub fn write_json(self, command: &impl Command, out: impl Write + Send) -> io::Result<Summary> {
        self.write(command, out, |answer, text| match answer {
            Ok(report) => report.write_json(text),
            Err(refusal) => refusal.write_json(text),
        })
    }

    /// Turns each answer into a value, on many threads at once, and hands the values to `consume`
    /// one at a time, in order. An error from `consume` ends the run, as a failed write does.
    pub fn map<C: Command, T: Send>(
        self,
        command: &C,
        value: impl Fn(Result<C::Report<'_>, Refusal>) -> T + Sync,
        mut consume: impl FnMut(T) -> io::Result<()> + Send,
    ) -> io::Result<Summary> {
        self.run(
            command,
            |answer, values| values.push(value(answer)),
            |values| values.into_iter().try_for_each(&mut consume),
        )
    }

    fn run<C: Command, T: Send>(
        self,
        command: &C,
        append: impl Fn(Result<C::Report<'_>, Refusal>, &mut Vec<T>) + Sync,
        consume: impl FnMut(Vec<T>) -> io::Result<()> + Send,
    ) -> io::Result<Summary> {
        let Self { origin, name, arrival, hints, threads, shard } = self;
        let records = Ok(match origin {
            Origin::Text(bytes) => Origin::Text(Box::new(Reader::new(bytes, hints))),
            Origin::Values(values) => Origin::Values(values),
        });
        let input = iter::once(Opened { name, arrival, records });
        let feed = Feed::new(input, shard, |record: &Record| command.is_quick(&record.puzzle));
        let sink = Consumer { consume: Box::new(consume), summary: Summary::default() };
        let work = |task, slot: &mut OutputSlot<Consumer<T>>| {
            let summary = answer_task(command, task, |answer| {
                let status = answer.as_ref().map_or(Status::Invalid, Report::status);
                append(answer, &mut slot.answers.values);
                if command.is_endless() {
                    slot.send_if_due()?;
                }
                ControlFlow::Continue(status)
            });
            slot.answers.summary = Some(summary);
        };
        thread::scope(|scope| Ok(batch::run(scope, threads, feed, sink, &work)?.summary))
    }
}

impl fmt::Debug for Collection<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Collection").field("name", &self.name).finish_non_exhaustive()
    }
}

impl Records for Origin<'_, Box<Reader<Bytes<'_>>>> {
    type Record = Record;

    #[inline]
    fn next_record(&mut self) -> Next<Record> {
        match self {
            Self::Text(reader) => reader.next_entry(),
            Self::Values(values) => Ok(values.next().map(Ok)),
        }
    }

    #[inline]
    fn take_ready(
        &mut self,
        most: usize,
        wanted: impl Fn(&Record) -> bool,
        each: impl FnMut(Record),
    ) {
        if let Self::Text(reader) = self {
            reader.take_ready(most, wanted, each);
        }
    }

    #[inline]
    fn is_drained(&self) -> bool {
        matches!(self, Self::Text(reader) if reader.is_drained())
    }

    fn take_warnings(&mut self) -> Vec<Warning> {
        match self {
            Self::Text(reader) => reader.take_warnings(),
            Self::Values(_) => Vec::new(),
        }
    }
}

/// What the caller made of one task's answers.
struct Values<T> {
    values: Vec<T>,
    /// It comes with the last part of the task.
    summary: Option<io::Result<Summary>>,
}

impl<T> Default for Values<T> {
    fn default() -> Self {
        Self { values: Vec::new(), summary: None }
    }
}

struct Consumer<'a, T> {
    consume: Box<dyn FnMut(Vec<T>) -> io::Result<()> + Send + 'a>,
    summary: Summary,
}

impl<T: Send> Sink for Consumer<'_, T> {
    type Answers = Values<T>;

    fn heap_bytes(Values { values, .. }: &Values<T>) -> usize {
        let behind = if std::mem::needs_drop::<T>() { BYTES_BEHIND_VALUE } else { 0 };
        values.capacity() * size_of::<T>() + values.len() * behind
    }

    fn write(&mut self, Values { values, summary }: Values<T>) -> io::Result<()> {
        (self.consume)(values)?;
        self.summary += summary.transpose()?.unwrap_or_default();
        Ok(())
    }
}
