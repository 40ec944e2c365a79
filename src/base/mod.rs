//! What every layer shares, and what knows nothing of sudoku or of exact cover.

pub(crate) mod bits;
pub(crate) mod budget;
pub(crate) mod count;
pub(crate) mod counter;
pub(crate) mod engine;
pub(crate) mod hash;
pub(crate) mod language;
pub(crate) mod limits;
pub(crate) mod progress;
pub(crate) mod sets;
pub(crate) mod shard;
pub(crate) mod sort;
pub(crate) mod threads;
