//! Draws an input through the reader for its format, a chunk at a time.

mod blocks;

use std::io::{self, Read};
use std::iter::FusedIterator;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::{fmt, mem};

use super::context::Container;
use super::decode::Decoded;
use super::recognise::recognise;
use super::{Context, Hints, Parsed, ReadError, refusal};
use crate::puzzle::record::Record;

pub(super) const CHUNK: usize = 64 << 10;
/// The bytes of a 4×4 on one line. Waiting for this many holds up no answer.
const SMALLEST_PUZZLE: usize = 16;

/// The records of a collection, in order and in constant memory.
///
/// A reader takes every form that the program does: lines, drawn grids, CSV, JSON, XML, HTML and
/// LaTeX, plain or gzipped, and workbooks with the feature `xlsx`. It has its own buffer.
/// A bad record is an error in its place, and reading goes on.
///
/// ```
/// use xsolve::{Hints, Reader};
///
/// let text = "3.2..........1.3 first\n3.2..........1.7 second\n";
/// let mut reader = Reader::new(text.as_bytes(), Hints::new().shape("2x2".parse()?));
/// assert_eq!(reader.next().unwrap()?.name(), Some("first"));
/// let error = reader.next().unwrap().unwrap_err();
/// assert_eq!(error.to_string(), "line 2, column 16: symbol 7 is out of range for a 4x4 grid");
/// assert!(reader.next().is_none());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Reader<R = Box<dyn Read + Send>> {
    stage: ReaderStage<R>,
    chunk: Vec<u8>,
    /// Bytes that were read in search of plain lines, and that the container has yet to see.
    ahead: Vec<u8>,
    /// How many bytes the last read gave.
    last_read: usize,
    context: Context,
    ran_dry: Arc<AtomicBool>,
}

/// A source that notes whether its last read was short, which means that its writer has paused.
/// A short read from the decoder above it means only that the decoder's buffer was empty.
struct Watched<R> {
    source: R,
    ran_dry: Arc<AtomicBool>,
}

impl<R: Read> Read for Watched<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.source.read(buffer)?;
        self.ran_dry.store(length < buffer.len(), Ordering::Relaxed);
        Ok(length)
    }
}

enum ReaderStage<R> {
    Unopened(R),
    Reading(Box<Decoded<Watched<R>>>, Box<dyn Container>),
    /// The error waits until the records before it have been taken.
    Ended(Option<io::Error>),
}

impl<R: Read> Reader<R> {
    /// A reader of `source`. It reads nothing until a record is asked for.
    pub fn new(source: R, hints: Hints) -> Self {
        let (stage, context) = (ReaderStage::Unopened(source), Context::new(hints));
        Self {
            stage,
            chunk: Vec::new(),
            ahead: Vec::new(),
            last_read: 0,
            context,
            ran_dry: Arc::default(),
        }
    }

    /// The next record, good or bad. An error is a fault of the whole input, and ends it.
    #[inline]
    pub(crate) fn next_entry(&mut self) -> io::Result<Option<Parsed>> {
        while self.context.ready() == 0 {
            if let ReaderStage::Ended(error) = &mut self.stage {
                return error.take().map_or(Ok(None), Err);
            }
            self.stage = self.advance().unwrap_or_else(|error| ReaderStage::Ended(Some(error)));
            if let ReaderStage::Ended(_) = self.stage {
                self.context.held = 0;
            }
            self.context.add_hinted_rules();
            self.context.review_ready();
        }
        Ok(self.context.entries.pop_front())
    }

    /// Hands `each` up to `most` of the records that are read already, while they are `wanted`.
    #[inline]
    pub(crate) fn take_ready(
        &mut self,
        most: usize,
        wanted: impl Fn(&Record) -> bool,
        each: impl FnMut(Record),
    ) {
        let ready = self.context.entries.iter().take(most.min(self.context.ready()));
        let count = ready.take_while(|entry| entry.as_ref().is_ok_and(&wanted)).count();
        self.context.entries.drain(..count).flatten().for_each(each);
    }

    /// Whether [`next_entry`](Self::next_entry) might have to wait for the source.
    #[inline]
    pub(crate) fn is_drained(&self) -> bool {
        self.context.ready() == 0 && !matches!(self.stage, ReaderStage::Ended(_))
    }

    /// Reads one chunk, and returns the stage after it.
    fn advance(&mut self) -> io::Result<ReaderStage<R>> {
        let (mut source, mut format) = match mem::replace(&mut self.stage, ReaderStage::Ended(None))
        {
            ReaderStage::Unopened(source) => return self.open(source),
            ReaderStage::Reading(source, format) => (source, format),
            ended @ ReaderStage::Ended(_) => return Ok(ended),
        };
        if !self.ahead.is_empty() {
            let (ahead, pause) = (mem::take(&mut self.ahead), self.pause_after(self.last_read));
            Self::feed(&mut *format, &ahead, pause, &mut self.context)?;
            return Ok(ReaderStage::Reading(source, format));
        }
        let length = read_some(&mut source, &mut self.chunk)
            .inspect_err(|_| format.abandon(&mut self.context))?;
        if length == 0 {
            return self.finish(&mut *format);
        }
        let pause = self.pause_after(length);
        Self::feed(&mut *format, &self.chunk[..length], pause, &mut self.context)?;
        Ok(ReaderStage::Reading(source, format))
    }

    /// Reads until the format is known, and feeds it what that took.
    fn open(&mut self, source: R) -> io::Result<ReaderStage<R>> {
        if !self.context.hints.agree() {
            return Err(refusal("the box and the symbols are for grids of different sizes"));
        }
        let mut source = Box::new(Decoded::new(Watched { source, ran_dry: self.ran_dry.clone() })?);
        self.chunk = vec![0; CHUNK];
        let mut length = 0;
        loop {
            let added = read_some(&mut source, &mut self.chunk[length..])?;
            length += added;
            let (head, has_ended) = (&self.chunk[..length], added == 0);
            if (length >= SMALLEST_PUZZLE || has_ended)
                && let Some(mut format) =
                    recognise(head, has_ended || length == CHUNK, self.context.hints.format)
            {
                let pause = self.pause_after(length);
                Self::feed(&mut *format, &self.chunk[..length], pause, &mut self.context)?;
                // A terminal that has ended would wait to be told of the end a second time.
                if has_ended {
                    return self.finish(&mut *format);
                }
                return Ok(ReaderStage::Reading(source, format));
            }
        }
    }

    /// The `length` of the last read, if its writer has paused after it.
    fn pause_after(&self, length: usize) -> Option<usize> {
        ((1..CHUNK).contains(&length) && self.ran_dry.load(Ordering::Relaxed)).then_some(length)
    }

    /// Hands `format` the next bytes, and tells it of any `pause` after them.
    fn feed(
        format: &mut dyn Container,
        bytes: &[u8],
        pause: Option<usize>,
        context: &mut Context,
    ) -> io::Result<()> {
        format.feed(bytes, context).inspect_err(|_| format.abandon(context))?;
        if let Some(last_read) = pause {
            format.pause(last_read, context);
        }
        Ok(())
    }

    fn finish(&mut self, format: &mut dyn Container) -> io::Result<ReaderStage<R>> {
        format.finish(&mut self.context)?;
        if self.context.count == 0 {
            return Err(refusal("no puzzle found"));
        }
        Ok(ReaderStage::Ended(None))
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Record, ReadError>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        match self.next_entry() {
            Ok(entry) => entry.map(|entry| entry.map_err(ReadError::Record)),
            Err(error) => Some(Err(ReadError::Input(error))),
        }
    }
}

impl<R: Read> FusedIterator for Reader<R> {}

impl<R> fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("hints", &self.context.hints).finish_non_exhaustive()
    }
}

pub(super) fn read_some(source: &mut impl Read, buffer: &mut [u8]) -> io::Result<usize> {
    loop {
        match source.read(buffer) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            result => return result,
        }
    }
}
