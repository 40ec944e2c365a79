//! Results as text. No writer does any I/O: each returns its text or appends it to a buffer, so
//! that many threads can write side by side.

pub(crate) mod cnf;
#[cfg(feature = "cli")]
pub(crate) mod counts;
#[cfg(feature = "cli")]
pub(crate) mod csv;
pub(crate) mod diagnosis;
pub(crate) mod dlx;
pub(crate) mod drawing;
pub(crate) mod explanation;
pub(crate) mod fpuzzles;
pub(crate) mod frame;
pub(crate) mod game;
pub(crate) mod iss;
pub(crate) mod json;
#[cfg(feature = "print")]
pub(crate) mod print;
mod restate;
pub(crate) mod text;
pub(crate) mod words;
mod wrap;
