//! The program, used as people use it. The tests share one crate, which builds quicker than many.

mod answers;
mod book;
mod book_file;
mod clippings;
mod common;
mod corpus;
mod cover;
mod data_sets;
mod docs;
mod explain;
mod fault_samples;
mod faults;
mod formats;
mod large;
mod library;
mod output;
mod plain_lines;
mod print;
mod rate;
mod released;
mod rules;
mod setter;
mod stream;
mod workbench;
