//! `xsolve count`.

use std::num::NonZero;

use anyhow::Result;

use super::searching;
use crate::cli::format::Format;
use crate::cli::options::{InputOptions, RunOptions, SearchOptions};
use crate::cli::status::Exit;
use crate::cli::stream::{self, Job, Question, RecordCount, Reply};
use crate::read::Record;
use crate::report::Status;
use crate::search::Stop;
use crate::solve::Solver;

/// Counting this many solutions of a 9×9 is still quick.
const QUICK_LIMIT: u64 = 16;

#[derive(clap::Args)]
#[command(mut_arg("format", Format::only(Format::COMMON)))]
pub(crate) struct Args {
    #[command(flatten)]
    input: InputOptions,

    /// Stop at N solutions, and print N+
    #[arg(long, value_name = "N")]
    limit: Option<NonZero<u64>>,

    #[command(flatten)]
    search: SearchOptions,

    #[command(flatten)]
    run: RunOptions,
}

pub(super) fn run(Args { input, limit, search, run }: Args) -> Result<Exit> {
    let limit = limit.map_or(u64::MAX, NonZero::get);
    stream::answer_each(&input, &run, Count { solver: search.solver(), limit })
}

struct Count {
    solver: Solver,
    limit: u64,
}

impl Job for Count {
    const DRAWS: bool = false;

    fn answer(&self, question: &Question, reply: &mut Reply) {
        let Some(mut run) = searching::start(&self.solver, question, reply) else { return };
        let mut count = 0;
        // The puzzles of a collection keep the other threads busy.
        let threads = match reply.records {
            RecordCount::Many => 1,
            RecordCount::One | RecordCount::OneSoFar => rayon::current_num_threads(),
        };
        let puzzle = &question.record.puzzle;
        let searched =
            self.solver.count_on_threads(&mut run, puzzle, threads, self.limit, &mut count);
        reply.account(run);
        self.conclude(question, count, searched.err(), reply);
    }

    fn is_quick(&self, record: &Record) -> bool {
        self.limit <= QUICK_LIMIT && self.solver.can_batch(&record.puzzle)
    }

    fn answer_batch(&self, questions: &[Question], reply: &mut Reply) {
        let mut run = self.solver.start();
        let counts = run.count_each(&searching::puzzles(questions), self.limit);
        reply.account(run);
        for (question, count) in questions.iter().zip(counts) {
            self.conclude(question, count, None, reply);
        }
    }
}

impl Count {
    fn conclude(&self, question: &Question, count: u64, stop: Option<Stop>, reply: &mut Reply) {
        let status = if stop.is_some() { Status::Timeout } else { Status::Counted };
        let is_complete = stop.is_none() && count < self.limit;
        if reply.is_json() {
            reply.json(question, status, |object| {
                _ = object.field("count", count).field("complete", is_complete)
            });
        } else if stop.is_some() {
            reply.status(question, status);
        } else {
            reply.line(format_args!("{count}{}", if is_complete { "" } else { "+" }));
        }
        if count == 0 && is_complete {
            searching::note_plain_cause(question, reply);
        }
        reply.conclude(status);
    }
}
