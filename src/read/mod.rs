//! Bytes to puzzles.

mod record;

pub use record::ParseError;
pub(crate) use record::{Entry, Layout, Record};
