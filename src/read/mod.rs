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
mod foreign;
mod format;
mod heading;
mod hints;
mod json;
mod pattern;
mod played;
pub(crate) mod proof;
mod reader;
mod recognise;
mod rulebook;
mod single;
#[cfg(test)]
mod tests;
mod text;
mod variant;
mod xml;

use context::Context;
pub(crate) use context::Entry;
pub use error::{ParseError, ReadError, Warning};
use error::{Remedy, refusal};
pub use format::InputFormat;
pub use hints::{HintKind, Hints};
pub(crate) use played::parse_played;
pub use reader::Reader;
pub(crate) use single::parse_one;
#[cfg(feature = "cli")]
pub(crate) use single::record_text;
