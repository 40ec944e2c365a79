//! What release 0.1.0 offers, which every later release keeps.
//!
//! A failure here means that someone's program would break. Change an expectation only to correct
//! a result that was wrong.

mod commands;
mod outcomes;
