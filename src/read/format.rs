//! What the reader for each format must do.

use std::io;

use super::Context;

/// The reader for one format. It never waits for input, and queues each record in the context.
pub(super) trait FormatReader: Send {
    /// Takes the next bytes of the input, which can end anywhere.
    fn feed(&mut self, chunk: &[u8], context: &mut Context) -> io::Result<()>;

    /// The source has no more for now, and its writer may be waiting for an answer.
    fn pause(&mut self, _context: &mut Context) {}

    /// The input has failed. Queues any puzzle that is complete.
    fn abandon(&mut self, _context: &mut Context) {}

    /// Queues what is left, at the end of the input.
    fn finish(&mut self, context: &mut Context) -> io::Result<()>;
}
