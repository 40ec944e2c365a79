//! `xsolve repair`.

use anyhow::Result;

use super::revising::{self, Changes};
use crate::cli::format::Format;
use crate::cli::options::{InputOptions, RunOptions, TimeoutOption};
use crate::cli::status::Exit;
use crate::cli::stream;
use crate::report::{Repair, RevisionReport};
use crate::setter::Symmetry;

const CHANGES: Changes = Changes {
    claim,
    unsolvable: Some("the rules have no solution, even with no givens"),
    headway: None,
};

#[derive(clap::Args)]
#[command(mut_arg("format", Format::only(revising::FORMATS)))]
pub(crate) struct Args {
    #[command(flatten)]
    input: InputOptions,

    /// The symmetry of the pattern of clues [default: whatever the draft has]
    #[arg(long, value_name = "S", value_parser = revising::symmetry_parser())]
    symmetry: Option<Symmetry>,

    #[command(flatten)]
    timeout: TimeoutOption,

    #[command(flatten)]
    run: RunOptions,
}

pub(super) fn run(Args { input, symmetry, timeout, run }: Args) -> Result<Exit> {
    let mut repair = Repair::new().solver(timeout.solver());
    if let Some(symmetry) = symmetry {
        repair = repair.symmetry(symmetry);
    }
    stream::print_reports(&input, &run, repair, CHANGES)
}

fn claim(report: &RevisionReport) -> String {
    if report.is_proved() {
        "proved to be the fewest changes".to_owned()
    } else {
        "the fewest changes found; there may be a way with fewer".to_owned()
    }
}
