//! Draws an input through the reader for its format, a chunk at a time.

use std::io::{self, Read};
use std::mem;

use super::decode::{self, Source};
use super::format::{self, Format};
use super::{Context, Entry, Hints, refusal};

pub(super) const CHUNK: usize = 64 << 10;
/// In bytes. Waiting for this many holds up no answer.
const SMALLEST_PUZZLE: usize = 16;

/// The records of one input, in order and in constant memory.
pub(crate) struct Reader {
    source: Source,
    stage: Stage,
    chunk: Vec<u8>,
    context: Context,
    warnings_taken: usize,
}

enum Stage {
    Unopened,
    Reading(Box<dyn Format>),
    /// The error waits until the records before it have been taken.
    Ended(Option<io::Error>),
}

impl Reader {
    /// Reads nothing yet.
    pub fn new(source: Box<dyn Read + Send>, hints: Hints) -> Self {
        let context = Context { hints, ..Context::default() };
        Self { source, stage: Stage::Unopened, chunk: Vec::new(), context, warnings_taken: 0 }
    }

    /// The next record, good or bad. An error is a fault of the whole input, and ends it.
    #[inline]
    pub fn next_entry(&mut self) -> io::Result<Option<Entry>> {
        while self.context.entries.is_empty() {
            if let Stage::Ended(error) = &mut self.stage {
                return error.take().map_or(Ok(None), Err);
            }
            if let Err(error) = self.advance() {
                if let Stage::Reading(format) = &mut self.stage {
                    format.answer(&mut self.context);
                }
                self.stage = Stage::Ended(Some(error));
            }
        }
        Ok(self.context.entries.pop_front())
    }

    /// Whether [`next_entry`](Self::next_entry) might have to wait for the source.
    #[inline]
    pub fn is_drained(&self) -> bool {
        self.context.entries.is_empty() && !matches!(self.stage, Stage::Ended(_))
    }

    /// The warnings since the last call. Each kind comes once for an input.
    pub fn take_warnings(&mut self) -> Vec<String> {
        let taken = mem::replace(&mut self.warnings_taken, self.context.warnings.len());
        self.context.warnings[taken..].iter().map(ToString::to_string).collect()
    }

    /// Reads one chunk.
    fn advance(&mut self) -> io::Result<()> {
        let length = match self.stage {
            Stage::Unopened => self.open()?,
            _ => read_some(&mut self.source, &mut self.chunk)?,
        };
        let (Stage::Reading(format), context) = (&mut self.stage, &mut self.context) else {
            return Ok(());
        };
        if length == 0 {
            format.finish(context)?;
            self.stage = Stage::Ended((context.count == 0).then(|| refusal("no puzzle found")));
            return Ok(());
        }
        format.feed(&self.chunk[..length], context)?;
        // A short chunk means that the source has no more for now, and its writer may be waiting.
        if length < CHUNK && (context.hints.interactive || context.hints.shape.is_some()) {
            format.answer(context);
        }
        Ok(())
    }

    /// Reads until the format is known, and returns how much of the chunk that filled.
    fn open(&mut self) -> io::Result<usize> {
        if !self.context.hints.agree() {
            return Err(refusal("--box and --symbols are for grids of different sizes"));
        }
        self.source = decode::open(mem::replace(&mut self.source, Box::new(io::empty())))?;
        self.chunk = vec![0; CHUNK];
        let mut length = 0;
        loop {
            let added = read_some(&mut self.source, &mut self.chunk[length..])?;
            length += added;
            let head = &self.chunk[..length];
            decode::check_is_text(head)?;
            if added == 0 {
                // A terminal would wait to be told of the end a second time.
                self.source = Box::new(io::empty());
            }
            if (length >= SMALLEST_PUZZLE || added == 0)
                && let Some(format) = format::recognise(head, added == 0 || length == CHUNK)
            {
                self.stage = Stage::Reading(format);
                return Ok(length);
            }
        }
    }
}

pub(super) fn read_some(source: &mut Source, buffer: &mut [u8]) -> io::Result<usize> {
    loop {
        match source.read(buffer) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            result => return result,
        }
    }
}
