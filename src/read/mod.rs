//! Bytes to puzzles.
//!
//! A [`Reader`] decodes its source, recognises the format, and feeds it in chunks to the reader for
//! that format. Those never wait for input: they queue each record as soon as it is certain.

mod content;
mod context;
mod decode;
pub(crate) mod dlx;
mod excerpt;
mod format;
mod heading;
mod json;
pub(crate) mod proof;
mod reader;
mod record;
mod single;
#[cfg(test)]
mod tests;
mod text;
mod xml;

use std::io;

pub(crate) use context::Hints;
use context::{Context, Warning};
pub(crate) use reader::Reader;
pub use record::ParseError;
pub(crate) use record::{Entry, Layout, Progress, Record};
pub(crate) use single::{looks_like_puzzle, parse_one};

/// The most bytes in one record.
const MAX_RECORD: usize = 1 << 20;

/// How deep JSON and XML may nest.
const MAX_DEPTH: usize = 32;

/// A fault of the whole input.
fn refusal(cause: impl Into<String>) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, cause.into())
}
