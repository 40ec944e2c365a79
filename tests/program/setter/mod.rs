//! The setter's commands, each against a plain way of finding the same thing.

mod canon;
mod check;
mod climb;
mod draft;
mod generate;
mod library;
mod minimize;
mod repair;
mod rules;
mod solutions;
mod variants;
