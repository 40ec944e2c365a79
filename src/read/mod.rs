//! Bytes to puzzles.
//!
//! A [`Reader`] decodes its source, recognises the format, and feeds it in chunks to the reader for
//! that format. Those never wait for input: they queue each record as soon as it is certain.

mod alphabet;
mod block;
mod cells;
mod classic;
mod context;
mod decode;
mod drawn;
mod format;
mod frame;
mod line;
mod lines;
mod name;
mod one_line;
mod reader;
mod record;
mod row;
mod sheet;
mod single;
mod split;
mod states;
mod text;

use std::io;

pub(crate) use context::Hints;
use context::{Context, Warning};
pub(crate) use reader::Reader;
pub use record::ParseError;
pub(crate) use record::{Entry, Layout, Record};
pub(crate) use single::{looks_like_puzzle, parse_one};

/// The most bytes in one record.
const MAX_RECORD: usize = 1 << 20;

/// A fault of the whole input.
fn refusal(cause: impl Into<String>) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, cause.into())
}
