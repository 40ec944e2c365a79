//! Recognises the format of an input by how it starts.

use std::io;

use super::Context;
use super::lines::Lines;
use super::text::Text;

/// The reader for one input. Each is fed chunks of text and never waits for more.
pub(super) enum Format {
    Text(Lines, Box<Text>),
}

impl Format {
    /// The reader for the input that starts with `head`, or `None` if it takes more to tell.
    pub fn recognise(head: &[u8], is_all: bool) -> Option<Self> {
        (is_all || head.len() > 4).then(|| Self::Text(Lines::default(), Box::default()))
    }

    pub fn feed(&mut self, chunk: &[u8], context: &mut Context) -> io::Result<()> {
        match self {
            Self::Text(lines, text) => {
                lines.feed(chunk, |number, line| text.line(number, line, context))
            }
        }
    }

    /// Hands on any puzzle that is complete, though more text might have changed how it is read.
    pub fn answer(&mut self, context: &mut Context) {
        let Self::Text(_, text) = self;
        text.answer(context);
    }

    /// Hands on what is held, at the end of the input.
    pub fn finish(&mut self, context: &mut Context) -> io::Result<()> {
        match self {
            Self::Text(lines, text) => {
                if let Some((number, line)) = lines.rest() {
                    text.line(number, line, context)?;
                }
                text.finish(context);
                Ok(())
            }
        }
    }
}
