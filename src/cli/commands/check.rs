//! `xsolve check`.

use std::ops::ControlFlow;

use anyhow::Result;

use super::searching;
use crate::cli::format::Format;
use crate::cli::message;
use crate::cli::options::{InputOptions, RunOptions, SearchOptions};
use crate::cli::status::{Exit, MULTIPLE, NO_SOLUTION, Status, TIMEOUT};
use crate::cli::stream::{self, Job, Question, Reply};
use crate::grid::Puzzle;
use crate::read::Record;
use crate::search::Stop;
use crate::solve::{Solver, Verdict};
use crate::write::words::{and_list, counted};

static UNIQUE: Status = Status::yes("unique");

#[derive(clap::Args)]
#[command(mut_arg("format", Format::only(Format::COMMON)))]
pub(crate) struct Args {
    #[command(flatten)]
    input: InputOptions,

    #[command(flatten)]
    search: SearchOptions,

    #[command(flatten)]
    run: RunOptions,
}

pub(super) fn run(Args { input, search, run }: Args) -> Result<Exit> {
    stream::answer_each(&input, &run, Check { solver: search.solver() })
}

struct Check {
    solver: Solver,
}

impl Job for Check {
    const DRAWS: bool = false;

    fn answer(&self, question: &Question, reply: &mut Reply) {
        let Some(mut run) = searching::start(&self.solver, question, reply) else { return };
        let verdict = run.verdict(&question.record.puzzle);
        reply.account(run);
        conclude(question, verdict, reply);
        if verdict == Ok(Verdict::Multiple) {
            reply.remark(|| self.ambiguity(&question.record.puzzle));
        }
    }

    fn is_quick(&self, record: &Record) -> bool {
        self.solver.can_batch(&record.puzzle)
    }

    fn answer_batch(&self, questions: &[Question], reply: &mut Reply) {
        let mut run = self.solver.start();
        let counts = run.count_each(&searching::puzzles(questions), 2);
        reply.account(run);
        for (question, count) in questions.iter().zip(counts) {
            conclude(question, Ok(Verdict::of_count(count)), reply);
        }
    }
}

impl Check {
    /// Names the cells in which two solutions differ, but not their digits.
    fn ambiguity(&self, puzzle: &Puzzle) -> Option<String> {
        let mut solutions = Vec::new();
        let searched = self.solver.for_each_solution(puzzle, |solution| {
            solutions.push(solution.clone());
            if solutions.len() < 2 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        let (Ok(()), [first, second]) = (searched, &solutions[..]) else { return None };
        let cells: Vec<_> =
            puzzle.shape().cells().filter(|&cell| first[cell] != second[cell]).collect();
        let count = counted(cells.len() as u64, "cell");
        Some(message::note(format_args!("two solutions differ in {count}: {}", and_list(cells))))
    }
}

#[inline]
fn conclude(question: &Question, verdict: Result<Verdict, Stop>, reply: &mut Reply) {
    let status = match verdict {
        Ok(Verdict::Unique) => &UNIQUE,
        Ok(Verdict::Multiple) => &MULTIPLE,
        Ok(Verdict::NoSolution) => &NO_SOLUTION,
        Err(_) => &TIMEOUT,
    };
    reply.status(question, status);
    if verdict == Ok(Verdict::NoSolution) {
        searching::note_plain_cause(question, reply);
    }
    reply.conclude(status);
}
