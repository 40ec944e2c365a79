//! `xsolve repair`.

use anyhow::Result;

use super::revising::{self, Claim};
use crate::cli::format::Format;
use crate::cli::options::{InputOptions, RunOptions, TimeoutOption};
use crate::cli::status::Exit;
use crate::cli::stream::{self, Job, Question, Reply};
use crate::report::Status;
use crate::setter::{self, Symmetry};
use crate::solve::Solver;

const FEWEST: Claim = Claim {
    field: "fewest",
    proved: "proved to be the fewest changes",
    unproved: "the fewest changes found; there may be a way with fewer",
};

#[derive(clap::Args)]
#[command(mut_arg("format", Format::only(Format::COMMON)))]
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
    stream::answer_each(&input, &run, Repair { solver: timeout.solver(), symmetry })
}

struct Repair {
    solver: Solver,
    symmetry: Option<Symmetry>,
}

impl Job for Repair {
    fn answer(&self, question: &Question, reply: &mut Reply) {
        if !revising::admit("repair", question, reply) {
            return;
        }
        let draft = question.record.puzzle.givens();
        let symmetries = self.symmetry.map_or_else(|| Symmetry::all_of(draft), |asked| vec![asked]);
        let mut run = self.solver.start();
        let repaired = setter::repair(&mut run, &question.record.puzzle, &symmetries);
        reply.account(run);
        match repaired {
            Ok(None) => {
                reply.status(question, Status::NoSolution);
                reply.conclude(Status::NoSolution);
            }
            Ok(Some(revision)) => revising::conclude(question, &revision, &FEWEST, reply),
            Err(_) => {
                reply.status(question, Status::Timeout);
                reply.conclude(Status::Timeout);
            }
        }
    }
}
