//! `xsolve check`.

use anyhow::Result;

use super::{revising, searching};
use crate::cli::format::Format;
use crate::cli::message;
use crate::cli::options::{InputOptions, RunOptions, SearchOptions};
use crate::cli::status::Exit;
use crate::cli::stream::{self, Job, Question, Reply};
use crate::engine::Engine;
use crate::grid::Puzzle;
use crate::read::Record;
use crate::report::Status;
use crate::search::Stop;
use crate::setter::{self, Ambiguity, Conflict};
use crate::solve::{Solver, Verdict};
use crate::write::diagnosis::{self, Diagnosis};
use crate::write::json::Json;

#[derive(clap::Args)]
#[command(mut_arg("format", Format::only(Format::COMMON)))]
pub(crate) struct Args {
    #[command(flatten)]
    input: InputOptions,

    /// Also ask whether every clue is needed
    #[arg(long)]
    minimal: bool,

    #[command(flatten)]
    search: SearchOptions,

    #[command(flatten)]
    run: RunOptions,
}

pub(super) fn run(Args { input, minimal, search, run }: Args) -> Result<Exit> {
    stream::answer_each(&input, &run, Check { solver: search.solver(), minimal })
}

struct Check {
    solver: Solver,
    minimal: bool,
}

impl Job for Check {
    const DRAWS: bool = false;

    fn answer(&self, question: &Question, reply: &mut Reply) {
        let Some(mut run) = searching::start(&self.solver, question, reply) else { return };
        let verdict = run.verdict(&question.record.puzzle);
        reply.account(run);
        self.conclude(question, verdict, reply);
    }

    fn is_quick(&self, record: &Record) -> bool {
        self.solver.can_batch(&record.puzzle)
    }

    fn answer_batch(&self, questions: &[Question], reply: &mut Reply) {
        let mut run = self.solver.start();
        let counts = run.count_each(&searching::puzzles(questions), 2);
        reply.account(run);
        for (question, count) in questions.iter().zip(counts) {
            self.conclude(question, Ok(Verdict::of_count(count)), reply);
        }
    }
}

impl Check {
    #[inline]
    fn conclude(&self, question: &Question, verdict: Result<Verdict, Stop>, reply: &mut Reply) {
        match verdict {
            Ok(Verdict::Unique) if self.minimal => self.conclude_minimal(question, reply),
            Ok(Verdict::Unique) => conclude_plainly(question, Status::Unique, reply),
            Ok(Verdict::Multiple) => self.conclude_multiple(question, reply),
            Ok(Verdict::NoSolution) => self.conclude_unsolvable(question, reply),
            Err(_) => conclude_plainly(question, Status::Timeout, reply),
        }
    }

    fn conclude_minimal(&self, question: &Question, reply: &mut Reply) {
        let Record { puzzle, symbols, .. } = &question.record;
        if !revising::admit("--minimal", question, reply) {
            return;
        }
        let mut run = self.solver.start();
        let redundant = if self.solver.can_batch(puzzle) {
            Ok(setter::redundant_in_batch(&mut run, puzzle))
        } else {
            setter::redundant(&mut run, puzzle)
        };
        reply.account(run);
        let Ok(redundant) = redundant else {
            return conclude_plainly(question, Status::Timeout, reply);
        };
        let status = if redundant.is_empty() { Status::Unique } else { Status::NotMinimal };
        if reply.is_json() {
            reply.json(question, status, |object| {
                _ = object.field("redundant", Json(&redundant[..]))
            });
        } else {
            reply.status(question, status);
            reply.remark(|| {
                (!redundant.is_empty())
                    .then(|| message::note(diagnosis::redundant(&redundant, symbols)))
            });
        }
        reply.conclude(status);
    }

    fn conclude_multiple(&self, question: &Question, reply: &mut Reply) {
        let Record { puzzle, symbols, .. } = &question.record;
        if reply.is_json() {
            let ambiguity = self.ambiguity(puzzle);
            reply.json(question, Status::Multiple, |object| {
                let found = ambiguity.as_ref();
                object
                    .optional("differences", found.map(|found| Json(&found.open[..])))
                    .optional("swap", found.map(|found| Json(&found.swap[..])))
                    .field("complete", found.is_some_and(|found| found.is_complete));
            });
        } else {
            reply.status(question, Status::Multiple);
            reply.remark(|| {
                Some(note(diagnosis::ambiguity(&self.ambiguity(puzzle)?, puzzle.givens(), symbols)))
            });
        }
        reply.conclude(Status::Multiple);
    }

    fn conclude_unsolvable(&self, question: &Question, reply: &mut Reply) {
        let Record { puzzle, symbols, .. } = &question.record;
        if reply.is_json() {
            let conflict = self.conflict(puzzle).ok().flatten();
            reply.json(question, Status::NoSolution, |object| {
                let found = conflict.as_ref();
                object
                    .optional("conflict", found.map(|found| Json(&found.givens[..])))
                    .field("complete", found.is_some_and(|found| found.is_minimal));
            });
        } else {
            reply.status(question, Status::NoSolution);
        }
        if !searching::note_plain_cause(question, reply) && !reply.is_json() {
            reply.remark(|| match self.conflict(puzzle).ok()? {
                Some(conflict) => {
                    Some(note(diagnosis::conflict(&conflict, puzzle.givens(), symbols)))
                }
                None => Some(message::note(
                    "the givens have a solution, but the pencil marks rule it out",
                )),
            });
        }
        reply.conclude(Status::NoSolution);
    }

    /// A diagnosis has its own clock, so that it cannot turn a verdict into a timeout.
    fn diagnostician(&self) -> Solver {
        self.solver.clone().engine(Engine::Auto)
    }

    fn ambiguity(&self, puzzle: &Puzzle) -> Option<Ambiguity> {
        Ambiguity::of(&mut self.diagnostician().start(), puzzle).ok().flatten()
    }

    fn conflict(&self, puzzle: &Puzzle) -> Result<Option<Conflict>, Stop> {
        Conflict::of(&mut self.diagnostician().start(), puzzle)
    }
}

#[inline]
fn conclude_plainly(question: &Question, status: Status, reply: &mut Reply) {
    reply.status(question, status);
    reply.conclude(status);
}

fn note(Diagnosis { words, drawing }: Diagnosis) -> String {
    message::note(words) + &drawing
}
