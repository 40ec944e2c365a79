//! `xsolve minimize`.

use anyhow::Result;

use super::revising::{self, Changes};
use crate::base::budget::Tally;
use crate::cli::format::Format;
use crate::cli::options::{InputOptions, RunOptions, TimeoutOption};
use crate::cli::status::Exit;
use crate::cli::stream::{self, Headway};
use crate::report::{Minimize, RevisionReport};
use crate::setter::Symmetry;

#[derive(clap::Args)]
#[command(mut_arg("format", Format::only(revising::FORMATS)))]
pub(crate) struct Args {
    #[command(flatten)]
    input: InputOptions,

    /// Remove clues so that their pattern has this symmetry
    #[arg(long, value_name = "S", default_value = "none", value_parser = revising::symmetry_parser())]
    symmetry: Symmetry,

    #[command(flatten)]
    timeout: TimeoutOption,

    #[command(flatten)]
    run: RunOptions,
}

pub(super) fn run(Args { input, symmetry, timeout, run }: Args) -> Result<Exit> {
    let tally = Tally::default();
    let minimize = Minimize::new().solver(timeout.solver()).symmetry(symmetry).tally(tally.clone());
    let headway = Some(Headway::of_total(tally, "clue", "tested"));
    stream::print_reports(&input, &run, minimize, Changes { claim, unsolvable: None, headway })
}

fn claim(report: &RevisionReport) -> String {
    if report.is_proved() {
        "no more can go".to_owned()
    } else {
        "some clues were kept because they took too long to test".to_owned()
    }
}
