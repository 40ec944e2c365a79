//! `xsolve minimize`.

use anyhow::Result;

use super::revising::{self, Claim};
use super::searching;
use crate::cli::format::Format;
use crate::cli::options::{InputOptions, RunOptions, TimeoutOption};
use crate::cli::status::Exit;
use crate::cli::stream::{self, Job, Question, Reply};
use crate::read::Record;
use crate::report::Status;
use crate::setter::{self, Symmetry};
use crate::solve::{Solver, Verdict};

const MINIMAL: Claim = Claim {
    field: "minimal",
    proved: "no more can go",
    unproved: "some clues were kept because they took too long to test",
};

#[derive(clap::Args)]
#[command(mut_arg("format", Format::only(Format::COMMON)))]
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
    stream::answer_each(&input, &run, Minimize { solver: timeout.solver(), symmetry })
}

struct Minimize {
    solver: Solver,
    symmetry: Symmetry,
}

impl Job for Minimize {
    fn answer(&self, question: &Question, reply: &mut Reply) {
        if revising::admit("minimize", question, reply) {
            self.answer_batch(std::slice::from_ref(question), reply);
        }
    }

    fn is_quick(&self, record: &Record) -> bool {
        record.puzzle.marks().is_none() && self.solver.can_batch(&record.puzzle)
    }

    fn answer_batch(&self, questions: &[Question], reply: &mut Reply) {
        // The deadline is for one puzzle, and those of a batch are far too quick to meet it.
        let mut run = if questions.len() > 1 { Solver::new().start() } else { self.solver.start() };
        let outcomes =
            setter::minimize_each(&mut run, &searching::puzzles(questions), self.symmetry);
        reply.account(run);
        let Ok(outcomes) = outcomes else {
            return questions.iter().for_each(|question| give_up(question, Status::Timeout, reply));
        };
        for (question, outcome) in questions.iter().zip(outcomes) {
            match outcome {
                Ok(revision) => revising::conclude(question, &revision, &MINIMAL, reply),
                Err(Verdict::NoSolution) => {
                    give_up(question, Status::NoSolution, reply);
                    searching::note_plain_cause(question, reply);
                }
                Err(_) => give_up(question, Status::Multiple, reply),
            }
        }
    }
}

fn give_up(question: &Question, status: Status, reply: &mut Reply) {
    reply.status(question, status);
    reply.conclude(status);
}
