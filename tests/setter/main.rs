//! The setter's commands, each against a plain way of finding the same thing.

mod check;
#[path = "../common/mod.rs"]
mod common;
mod draft;
mod generate;
mod minimize;
mod repair;
