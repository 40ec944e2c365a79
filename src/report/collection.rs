//! Runs a command over many puzzles, as the program does.

use std::fs::File;
use std::io::{self, Read, Write};
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Arc;
use std::{fmt, iter};

use super::answer::{Answer, Report, write_json};
use super::batch::{self, Arrival, Feed, Next, Opened, OutputSlot, Queue, Records, Sink};
use super::command::Command;
use super::refusal::Refusal;
use super::settings::Settings;
use super::summary::Summary;
use super::work::Work;
use crate::puzzle::record::Record;
use crate::read::{Hints, Parsed, Reader, bare_record, parse_one};

/// Any number of puzzles, to put to a [`Command`] on all cores and in bounded memory.
///
/// Plain 9×9 puzzles go to the vector kernel in batches. Answers come in the order of the input,
/// and a bad record gets a [`Refusal`] in its place.
///
/// ```
/// use xsolve::report::{Collection, Solve, Status};
///
/// let text = "3.2..........1.3 first\n33.............. second\n";
/// let mut lines = Vec::new();
/// let summary = Collection::read(text.as_bytes()).write(&Solve::new(), &mut lines, |answer, out| {
///     answer.expect("both are puzzles").write_line(out)
/// })?;
/// assert_eq!(lines, b"3421123443122143\nno solution\n");
/// assert_eq!(summary.count(Status::NoSolution), 1);
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct Collection<'a> {
    puzzles: Puzzles<'a>,
    name: Option<Arc<str>>,
    arrival: Arrival,
    hints: Hints,
    settings: Settings,
}

enum Puzzles<'a> {
    Text(Box<dyn Read + Send + 'a>),
    /// Each holds one puzzle.
    Texts(&'a [String]),
    Values(Values<'a>),
}

type Values<'a> = Box<dyn Iterator<Item = Parsed> + Send + 'a>;

impl Records<Record> for Values<'_> {
    fn next_record(&mut self) -> Next<Record> {
        Ok(self.next())
    }
}

impl<'a> Collection<'a> {
    /// The puzzles of a file, in any form that a [`Reader`] takes.
    pub fn open(path: impl AsRef<Path>) -> io::Result<Self> {
        let file = File::open(&path)?;
        let arrival = if file.metadata()?.is_file() { Arrival::Complete } else { Arrival::Piped };
        Ok(Self::new(Puzzles::Text(Box::new(file)), arrival).name(&path.as_ref().to_string_lossy()))
    }

    /// The puzzles that `source` yields. The source may be a pipe: no answer waits for more input.
    pub fn read(source: impl Read + Send + 'a) -> Self {
        Self::new(Puzzles::Text(Box::new(source)), Arrival::Piped)
    }

    pub(super) fn text(text: &'a [u8]) -> Self {
        Self::new(Puzzles::Text(Box::new(text)), Arrival::Complete)
    }

    pub(super) fn texts(texts: &'a [String]) -> Self {
        Self::new(Puzzles::Texts(texts), Arrival::Complete)
    }

    /// These [`Puzzle`](crate::Puzzle)s or [`Record`]s, which are taken only as they are needed.
    pub fn of(puzzles: impl IntoIterator<Item: Into<Record> + 'a, IntoIter: Send + 'a>) -> Self {
        let records = puzzles.into_iter().map(|puzzle| Ok(puzzle.into()));
        Self::new(Puzzles::Values(Box::new(records)), Arrival::Complete)
    }

    fn new(puzzles: Puzzles<'a>, arrival: Arrival) -> Self {
        Self { puzzles, name: None, arrival, hints: Hints::new(), settings: Settings::new() }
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

    /// Takes the threads, the share, the engine and the limits from `settings`.
    #[must_use]
    pub fn settings(self, settings: Settings) -> Self {
        Self { settings, ..self }
    }

    /// Writes each answer to `out`, as `format` appends it to a buffer. The threads format side by
    /// side, and `out` needs no buffer of its own.
    ///
    /// The call fails if the input cannot be read to its end, or if a write fails. It returns when
    /// the threads have finished the puzzles that they had begun.
    pub fn write<C: Command>(
        self,
        command: &C,
        mut out: impl Write + Send,
        format: impl Fn(Answer<C::Findings>, &mut Vec<u8>) + Sync,
    ) -> io::Result<Summary> {
        let Self { puzzles, name, arrival, hints, settings } = self;
        let hints = Hints { kept: <C as Work>::KEPT, ..hints };
        let input = match puzzles {
            Puzzles::Texts(texts) => {
                let is_unhinted = hints.are_none();
                let parse = move |text: &String| {
                    let bare = is_unhinted.then(|| bare_record(text.as_bytes())).flatten();
                    bare.map_or_else(|| parse_one(text, &hints).map_err(Box::new), Ok)
                };
                Opened::new(name, arrival, Ok(Box::new(texts.iter().map(parse)) as Values))
            }
            Puzzles::Text(bytes) => Opened::new(name, arrival, Ok(Reader::new(bytes, hints))),
            Puzzles::Values(values) => Opened::new(name, arrival, Ok(values)),
        };
        write_answers(command, input, &settings, &mut out, format)
    }

    /// Writes JSON Lines to `out`, as the program does with `--format json`.
    pub fn write_json(self, command: &impl Command, out: impl Write + Send) -> io::Result<Summary> {
        self.write(command, out, write_json)
    }
}

impl fmt::Debug for Collection<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Collection").field("name", &self.name).finish_non_exhaustive()
    }
}

pub(super) fn write_answers<W: Work>(
    work: &W,
    input: Opened<W::Record>,
    settings: &Settings,
    out: &mut (dyn Write + Send),
    format: impl Fn(Answer<W::Found>, &mut Vec<u8>) + Sync,
) -> io::Result<Summary> {
    let is_quick = |record: &W::Record| work.batches(record, settings);
    let feed = Feed::new(iter::once(input), settings, work.batch_size(), &is_quick);
    let queue = Queue::new(CallersOutput { out, summary: Summary::default() });
    batch::run(feed, settings, &queue, &|| {}, &|task, slot: &mut OutputSlot<CallersOutput>| {
        let summary = work.answer_task(task, settings, |answer| {
            let status = answer.as_ref().map_or_else(Refusal::status, Report::status);
            format(answer, &mut slot.answers.text);
            if work.sends_parts() {
                slot.send_if_due()?;
            }
            ControlFlow::Continue(status)
        });
        slot.answers.summary = Some(summary);
    });
    Ok(queue.finish()?.summary)
}

/// The answers to one task.
#[derive(Default)]
struct Formatted {
    text: Vec<u8>,
    /// Only the last part of a task has the summary.
    summary: Option<io::Result<Summary>>,
}

struct CallersOutput<'a> {
    out: &'a mut (dyn Write + Send),
    summary: Summary,
}

impl Sink for CallersOutput<'_> {
    type Answers = Formatted;

    fn heap_bytes(answers: &Formatted) -> usize {
        answers.text.capacity()
    }

    fn write(&mut self, Formatted { text, summary }: Formatted) -> io::Result<()> {
        self.out.write_all(&text)?;
        self.out.flush()?;
        self.summary += summary.transpose()?.unwrap_or_default();
        Ok(())
    }
}
