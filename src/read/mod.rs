//! Bytes to puzzles.
//!
//! A [`Reader`] decodes its source, recognises the format, and feeds it in chunks to the reader for
//! that format. Those never wait for input: they queue each record as soon as it is certain.

mod content;
mod context;
mod decode;
mod dlx;
mod error;
mod excerpt;
mod format;
mod heading;
mod hints;
mod json;
pub(crate) mod proof;
mod reader;
mod recognise;
mod rulebook;
mod single;
#[cfg(test)]
mod tests;
mod text;
mod xml;

pub(crate) use crate::record::{Layout, Record};
use context::Context;
pub(crate) use context::Entry;
pub use error::{ParseError, ReadError, Warning};
use error::{Remedy, refusal};
pub use hints::{HintKind, Hints};
pub use reader::Reader;
pub(crate) use single::{looks_like_puzzle, parse_one};

/// The most bytes in one record.
const MAX_RECORD: usize = 1 << 20;

/// How deep JSON and XML may nest.
const MAX_DEPTH: usize = 32;
