//! `xsolve harden`.

use std::ops::RangeInclusive;

use anyhow::{Result, ensure};

use super::ranges::{RATING_HELP, parse_rating};
use super::revising::{self, Changes};
use crate::cli::format::Format;
use crate::cli::options::{InputOptions, RunOptions, TimeoutOption};
use crate::cli::status::Exit;
use crate::cli::stream::{self, Headway};
use crate::logic::step::Difficulty;
use crate::report::{Harden, RevisionReport};
use crate::setter::{GenerateError, Symmetry, is_on_scale};

#[derive(clap::Args)]
#[command(mut_arg("format", Format::only(revising::FORMATS)))]
pub(crate) struct Args {
    #[command(flatten)]
    input: InputOptions,

    /// The rating to reach, such as 8-, 3-4.5 or expert [default: the highest in a few seconds]
    #[arg(long, value_name = "LOW-HIGH", value_parser = parse_rating, long_help = RATING_HELP)]
    #[arg(allow_hyphen_values = true)]
    rating: Option<RangeInclusive<Difficulty>>,

    /// The symmetry of the pattern of clues [default: whatever the puzzle has]
    #[arg(long, value_name = "S", value_parser = revising::symmetry_parser())]
    symmetry: Option<Symmetry>,

    /// Another seed gives another result
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    #[command(flatten)]
    timeout: TimeoutOption,

    #[command(flatten)]
    run: RunOptions,
}

pub(super) fn run(Args { input, rating, symmetry, seed, timeout, run }: Args) -> Result<Exit> {
    let mut harden = Harden::new().solver(timeout.solver()).seed(seed);
    if let Some(rating) = rating {
        ensure!(is_on_scale(&rating), "the request cannot be met: {}", GenerateError::Rating);
        harden = harden.rating(rating);
    }
    if let Some(symmetry) = symmetry {
        harden = harden.symmetry(symmetry);
    }
    let headway = Some(Headway::of_climb(harden.best_so_far()));
    stream::print_reports(&input, &run, harden, Changes { claim, unsolvable: None, headway })
}

fn claim(report: &RevisionReport) -> String {
    report.rating().map_or("beyond the scale".to_owned(), |rating| format!("rated {rating}"))
}
