//! Bytes to puzzles.
//!
//! A [`Reader`] decodes its source, and feeds it in chunks to a container: [`text`], [`json`] or
//! [`xml`]. A container never waits for input, and queues each record as soon as it is certain.
//! A workbook, and a [`page`] of HTML or LaTeX, become [`rows`] of CSV and are then read as text.
//!
//! Containers cut their input into fields, and [`field`] says what each field is. The rows of a
//! [`table`] go the same way. [`variant`] reads the fields that state rules, [`scan`] turns
//! characters into cells, and [`foreign`] has a strict decoder for each format of another program.

mod answer;
mod beside;
mod board;
mod cell_object;
mod content;
mod context;
mod cover;
mod decode;
mod dlx;
mod error;
mod excerpt;
mod field;
mod foreign;
mod format;
mod heading;
mod hints;
mod html;
mod json;
mod latex;
mod page;
mod pattern;
mod played;
pub(crate) mod proof;
mod reader;
mod recognise;
mod review;
mod rows;
mod rulebook;
mod scan;
mod single;
mod table;
#[cfg(test)]
mod tests;
mod text;
mod unread;
mod value;
mod variant;
#[cfg(feature = "xlsx")]
mod workbook;
mod xml;
mod zero_one;

pub(crate) use answer::{answer_beside, last_grid};
pub(crate) use board::{StatedBoard, parse_digits};
use context::Context;
pub(crate) use context::Parsed;
pub use error::{ParseError, ReadError};
use error::{Remedy, refusal};
pub use format::InputFormat;
pub(crate) use hints::KeptFields;
pub use hints::{HintKind, Hints};
pub(crate) use played::{add_moves, is_moves, parse_played};
pub use reader::Reader;
pub(crate) use single::{bare_record, parse_one};
#[cfg(feature = "cli")]
pub(crate) use single::{record_text, whole_text};
