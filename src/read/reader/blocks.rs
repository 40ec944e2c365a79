//! Takes long runs of plain lines past the container, as blocks of text.

use std::io::{self, Read};
use std::mem;
use std::sync::atomic::Ordering;

use super::{CHUNK, Reader, ReaderStage, read_some};
use crate::puzzle::lines::PlainLines;
use crate::read::text::plain_lines;

/// Fewer plain lines than this are not worth a task of their own.
const FEWEST_PLAIN_LINES: usize = 32;
/// A block has a multiple of so many lines where it can, to fill the kernel's vectors.
const VECTOR_LINES: usize = 256;

impl<R: Read> Reader<R> {
    /// Whether every record that was read has been taken, and plain lines are likely to come next.
    #[inline]
    pub(crate) fn expects_plain_lines(&mut self) -> bool {
        let ReaderStage::Reading(_, format) = &mut self.stage else { return false };
        format.among_plain_lines().is_some()
            && self.context.ready() == 0
            && !self.context.rulebook.has_hinted()
            && !self.context.hints.interactive
    }

    /// The next records as text, if many plain lines come next. Otherwise the caller must go on
    /// with [`next_entry`](Self::next_entry).
    ///
    /// The first and the last line of a run always go through the container, since a title above
    /// or some rules below may belong to them. Nothing can belong to the lines between.
    pub(crate) fn next_plain_lines(&mut self) -> Option<PlainLines> {
        if !self.expects_plain_lines() {
            return None;
        }
        let ReaderStage::Reading(source, format) = &mut self.stage else { return None };
        let cutter = format.among_plain_lines()?;
        let has_line = !self.ahead.is_empty();
        if !has_line {
            self.ahead = cutter.take_rest();
        }
        // A writer that has paused may be waiting for the answer to the line in hand.
        let may_read = !has_line || !self.ran_dry.load(Ordering::Relaxed);
        if may_read && self.ahead.len() <= VECTOR_LINES * 82 {
            let mut bytes = vec![0; self.ahead.len() + CHUNK];
            let (start, room) = bytes.split_at_mut(self.ahead.len());
            start.copy_from_slice(&self.ahead);
            match read_some(source, room) {
                Ok(length) => self.last_read = length,
                Err(error) => {
                    self.fail_after_ahead(error);
                    return None;
                }
            }
            bytes.truncate(self.ahead.len() + self.last_read);
            self.ahead = bytes;
        }
        let (count, stride) = plain_lines(&self.ahead);
        if count < FEWEST_PLAIN_LINES {
            return None;
        }
        if self.context.held > 0 {
            // No rules follow the record that was held, and it must come before the lines.
            self.context.held = 0;
            self.context.review_ready();
            return None;
        }
        let taken = match count - 1 {
            few @ ..VECTOR_LINES => few,
            many => many - many % VECTOR_LINES,
        };
        let rest = self.ahead[taken * stride..].to_vec();
        self.context.count += taken as u64;
        let first_line = cutter.pass(taken as u64);
        Some(PlainLines::new(mem::replace(&mut self.ahead, rest), taken, stride, first_line))
    }

    /// Ends the input with `error`, which waits for the records that were read ahead of it.
    fn fail_after_ahead(&mut self, error: io::Error) {
        let stage = mem::replace(&mut self.stage, ReaderStage::Ended(Some(error)));
        if let ReaderStage::Reading(_, mut format) = stage {
            if let Err(earlier) = format.feed(&mem::take(&mut self.ahead), &mut self.context) {
                self.stage = ReaderStage::Ended(Some(earlier));
            }
            format.abandon(&mut self.context);
        }
        self.context.held = 0;
        self.context.review_ready();
    }
}
