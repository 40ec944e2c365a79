//! The command line, used as people use it.

mod answers;
#[path = "../common/mod.rs"]
mod common;
mod faults;
mod print;
mod stream;
