//! Cuts chunks of text into lines.

use std::io;

use crate::base::limits;
use crate::read::{decode, refusal};

/// Takes LF, CRLF and CR, and never waits for the byte after a CR.
#[derive(Default)]
pub(in crate::read) struct LineCutter {
    /// The start of a line whose end is yet to come.
    partial: Vec<u8>,
    count: u64,
    after_return: bool,
}

impl LineCutter {
    /// Hands `visit` each line that `chunk` completes, with its number.
    #[inline]
    pub fn feed(
        &mut self,
        chunk: &[u8],
        mut visit: impl FnMut(u64, &[u8]) -> io::Result<()>,
    ) -> io::Result<()> {
        let mut start = 0;
        for end in memchr::memchr2_iter(b'\n', b'\r', chunk) {
            let mut line = &chunk[start..end];
            let is_crlf = self.after_return && line.is_empty() && chunk[end] == b'\n';
            self.after_return = chunk[end] == b'\r';
            start = end + 1;
            if is_crlf {
                continue;
            }
            if !self.partial.is_empty() {
                self.keep(line)?;
                line = &self.partial;
            }
            self.count += 1;
            visit(self.count, decode::without_mark(line))?;
            self.partial.clear();
        }
        self.after_return &= start == chunk.len();
        self.keep(&chunk[start..])
    }

    /// The last line, if it has no line end.
    pub fn rest(&self) -> Option<(u64, &[u8])> {
        (!self.partial.is_empty()).then(|| (self.count + 1, decode::without_mark(&self.partial)))
    }

    /// Whether the last byte was a CR, so that an LF may yet belong to the same line end.
    pub fn is_after_return(&self) -> bool {
        self.after_return
    }

    /// Gives back the start of the line whose end is yet to come.
    pub fn take_rest(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.partial)
    }

    /// Counts lines that were cut elsewhere, and returns the number of the first.
    pub fn pass(&mut self, lines: u64) -> u64 {
        self.count += lines;
        self.count - lines + 1
    }

    fn keep(&mut self, bytes: &[u8]) -> io::Result<()> {
        if self.partial.len() + bytes.len() > limits::RECORD_BYTES {
            let line = self.count + 1;
            return Err(refusal(format!("line {line} is over 1 MiB, the limit for one record")));
        }

        self.partial.extend_from_slice(bytes);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn line_ends_are_found_wherever_the_chunks_are_cut() {
        let text = b"aaa\r\nb\rcc\n\r\nd";
        for size in 1..=text.len() {
            let (mut lines, mut seen) = (LineCutter::default(), Vec::new());
            for chunk in text.chunks(size) {
                let note = |number, line: &[u8]| {
                    seen.push(format!("{number}{}", decode::text(line, number)?));
                    Ok(())
                };
                lines.feed(chunk, note).unwrap();
            }
            assert_eq!(seen, ["1aaa", "2b", "3cc", "4"]);
            assert_eq!(lines.rest(), Some((5, &b"d"[..])));
        }
    }
}
