//! The techniques, and the ladder that tries them. Nothing here guesses or sees a solution.
//!
//! The techniques read a [`Board`](board::Board), which holds the open candidates of each item of
//! the exact-cover matrix. So they work on any shape, and one finder serves a whole family.

mod board;
mod chains;
mod colouring;
mod cover;
mod exclusion;
mod forcing;
mod graph;
mod ladder;
mod position;
mod reasoner;
mod singles;
mod table;
#[cfg(test)]
mod tests;
mod turn;
mod unique;
mod wings;

pub(crate) use ladder::Purpose;
pub use ladder::{Ladder, LadderError};
pub(crate) use position::Position;
pub(crate) use reasoner::{Proved, Reasoner};
