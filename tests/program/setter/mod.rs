//! The setter's commands, each against a plain way of finding the same thing.

mod boards;
mod canon;
mod check;
mod climb;
mod counts;
mod draft;
mod drawn;
mod generate;
mod library;
mod minimize;
mod repair;
mod rules;
mod size;
mod solutions;
mod spare_rules;
mod stars;
mod suggest;
mod variants;

use xsolve::report::{Generate, Status};
use xsolve::{Generator, Puzzle};

/// Puzzle number `index` from the library, or the status of its report if there is none.
fn generated(generator: Generator, index: u64) -> Result<Puzzle, Status> {
    let report = Generate::new(generator).unwrap().reports([index]).next().unwrap();
    report.result().cloned().ok_or(report.status())
}
