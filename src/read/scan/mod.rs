//! From characters to cells, for every container alike.
//!
//! [`mod@line`] makes look-alike characters plain. [`split`] cuts a row into cells, and [`find`]
//! finds a puzzle's cells among other words. [`likeness`] judges whether text was meant as a
//! puzzle. [`alphabet`] decides which digit each symbol is, and [`cells`] makes the record.

pub(super) mod alphabet;
pub(super) mod cells;
pub(super) mod find;
pub(super) mod likeness;
pub(super) mod line;
pub(super) mod picture;
pub(super) mod split;
