//! `xsolve solve`.

use std::num::NonZero;
use std::ops::ControlFlow;

use anyhow::Result;

use super::searching::{self, GLANCE_NODES};
use crate::cli::format::Format;
use crate::cli::message;
use crate::cli::options::{InputOptions, RunOptions, SearchOptions};
use crate::cli::status::{Exit, NO_SOLUTION, SOLVED, TIMEOUT};
use crate::cli::stream::{self, Company, Job, Question, Reply};
use crate::grid::Grid;
use crate::read::Record;
use crate::search::Stop;
use crate::solve::Solver;

#[derive(clap::Args)]
#[command(mut_arg("format", Format::only(Format::COMMON)))]
pub(crate) struct Args {
    #[command(flatten)]
    input: InputOptions,

    /// Print every solution
    #[arg(long)]
    all: bool,

    /// Print at most N solutions of each puzzle; implies --all
    #[arg(long, value_name = "N")]
    limit: Option<NonZero<u64>>,

    #[command(flatten)]
    search: SearchOptions,

    #[command(flatten)]
    run: RunOptions,
}

pub(super) fn run(Args { input, all, limit, search, run }: Args) -> Result<Exit> {
    let solver = search.solver();
    match limit.or(all.then_some(NonZero::<u64>::MAX)) {
        Some(limit) => {
            stream::answer_each(&input, &run, AllSolutions { solver, limit: limit.get() })
        }
        None => stream::answer_each(&input, &run, OneSolution { solver }),
    }
}

struct OneSolution {
    solver: Solver,
}

impl Job for OneSolution {
    fn answer(&self, question: &Question, reply: &mut Reply) {
        let Some(mut run) = searching::start(&self.solver, question, reply) else { return };
        let puzzle = &question.record.puzzle;
        // Its clock starts now, so that the timeout covers the answer and the glance together.
        let mut glance = self.solver.start();
        let first = if reply.company == Company::Lone {
            run.first_of_lone(puzzle)
        } else {
            run.first(puzzle)
        };
        reply.account(run);
        match first {
            Ok(Some(solution)) => {
                solved(question, &solution, reply);
                reply.remark(|| {
                    let has_rival = glance
                        .with_nodes(GLANCE_NODES, |run| run.has_second_solution(puzzle, &solution));
                    (has_rival == Ok(true)).then(|| {
                        message::warning("the puzzle has more than one solution; --all lists them")
                    })
                });
            }
            unsolved => conclude_unsolved(question, unsolved.err(), reply),
        }
    }

    fn is_quick(&self, record: &Record) -> bool {
        self.solver.can_batch(&record.puzzle)
    }

    fn answer_batch(&self, questions: &[Question], reply: &mut Reply) {
        let mut run = self.solver.start();
        let solutions = run.first_of_each(&searching::puzzles(questions));
        reply.account(run);
        reply.out().reserve(questions.len() * 82);
        for (question, solution) in questions.iter().zip(&solutions) {
            match solution {
                Some(solution) => solved(question, solution, reply),
                None => conclude_unsolved(question, None, reply),
            }
        }
    }
}

struct AllSolutions {
    solver: Solver,
    limit: u64,
}

impl Job for AllSolutions {
    fn answer(&self, question: &Question, reply: &mut Reply) {
        let Some(mut run) = searching::start(&self.solver, question, reply) else { return };
        let mut found = 0;
        let searched = run.visit(&question.record.puzzle, &mut |solution| {
            reply.grid(question, &SOLVED, "solution", solution);
            reply.send_if_due();
            found += 1;
            if found < self.limit { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        reply.account(run);
        match searched {
            Ok(()) if found > 0 => reply.conclude(&SOLVED),
            _ => conclude_unsolved(question, searched.err(), reply),
        }
    }
}

#[inline]
fn solved(question: &Question, solution: &Grid, reply: &mut Reply) {
    reply.grid(question, &SOLVED, "solution", solution);
    reply.conclude(&SOLVED);
}

fn conclude_unsolved(question: &Question, stop: Option<Stop>, reply: &mut Reply) {
    let status = if stop.is_some() { &TIMEOUT } else { &NO_SOLUTION };
    reply.status(question, status);
    if stop.is_none() {
        searching::note_plain_cause(question, reply);
    }
    reply.conclude(status);
}
