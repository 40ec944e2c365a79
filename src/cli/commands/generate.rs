//! `xsolve generate`.

use std::hash::{BuildHasher, RandomState};
use std::iter::StepBy;
use std::ops::RangeInclusive;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use super::revising;
use crate::batch::Source;
use crate::cli::format::Format;
use crate::cli::options::{RunOptions, TimeoutOption};
use crate::cli::status::Exit;
use crate::cli::stream::{Meter, Question, RecordCount, Reply, Stream};
use crate::grid::{Grid, Shape, Symbols};
use crate::logic::Ladder;
use crate::read::Record;
use crate::report::Status;
use crate::search::Cancel;
use crate::setter::{Generated, Generator, Symmetry};
use crate::solve::Solver;
use crate::step::Difficulty;

#[derive(clap::Args)]
#[command(mut_arg("format", Format::only(Format::COMMON)))]
pub(crate) struct Args {
    /// How many puzzles to make
    #[arg(value_name = "N", default_value_t = 1)]
    count: u64,

    /// Boxes of R rows and C columns
    #[arg(long = "box", value_name = "RxC", default_value = "3x3")]
    shape: Shape,

    /// The same seed gives the same puzzles [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// The symmetry of the pattern of clues
    #[arg(long, value_name = "S", default_value = "none", value_parser = revising::symmetry_parser())]
    symmetry: Symmetry,

    /// A number of clues, or a range such as 26-30
    #[arg(long, value_name = "LOW-HIGH", value_parser = parse_clues)]
    clues: Option<RangeInclusive<usize>>,

    /// A rating on the Sudoku Explainer scale, or a range such as 3-4.5
    #[arg(long, value_name = "LOW-HIGH", value_parser = parse_rating)]
    rating: Option<RangeInclusive<Difficulty>>,

    /// A technique, or a group of them, that each puzzle calls for
    #[arg(long, value_name = "T")]
    needs: Option<Ladder>,

    #[command(flatten)]
    timeout: TimeoutOption,

    #[command(flatten)]
    run: RunOptions,
}

fn parse_clues(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    parse_range(text, |end| end.parse().ok())
        .ok_or("expected a number, or a range from low to high such as 26-30")
}

fn parse_rating(text: &str) -> Result<RangeInclusive<Difficulty>, &'static str> {
    let rating = |end: &str| {
        let (units, tenths) = end.split_once('.').unwrap_or((end, "0"));
        let tenths = format!("{units}{tenths}").parse().ok().filter(|_| tenths.len() == 1);
        tenths.filter(|_| !units.is_empty()).map(Difficulty::from_tenths)
    };
    parse_range(text, rating)
        .ok_or("expected a rating in tenths, or a range from low to high such as 3-4.5")
}

fn parse_range<T: Ord>(text: &str, end: impl Fn(&str) -> Option<T>) -> Option<RangeInclusive<T>> {
    let (low, high) = text.split_once('-').unwrap_or((text, text));
    Some(end(low.trim())?..=end(high.trim())?).filter(|range| !range.is_empty())
}

pub(super) fn run(args: Args) -> Result<Exit> {
    let Args { count, shape, seed, symmetry, clues, rating, needs, timeout, run } = args;
    let shard = run.shard();
    ensure!(
        shard.is_whole() || seed.is_some(),
        "--shard needs a --seed, so that the shares belong together"
    );
    // JSON readers keep 53 bits of a number.
    let seed = seed.unwrap_or_else(|| RandomState::new().hash_one(()) >> 11);
    let generator = Generator::new(shape, seed).symmetry(symmetry);
    let generator = clues.into_iter().fold(generator, Generator::clues);
    let generator = rating.into_iter().fold(generator, Generator::rating);
    let generator = needs.into_iter().fold(generator, Generator::needs);
    generator.check().context("the request cannot be met")?;

    let stream = Stream::open(&run, Format::COMMON, &[])?;
    let per_task =
        match (shape == Shape::classic() && timeout.timeout.is_none(), generator.is_choosy()) {
            (true, false) => 256,
            (true, true) => 8,
            (false, _) => 1,
        };
    let trial = generator.patience().filter(|_| timeout.timeout.is_none() && shard.number <= count);
    let trial =
        trial.map(|patience| Trial { index: shard.number, patience, has_passed: OnceLock::new() });
    let cancel = Cancel::new();
    let tasks = Tasks {
        indices: (shard.number..=count).step_by(shard.count.try_into().unwrap_or(usize::MAX)),
        next_size: if trial.is_some() { 1 } else { per_task },
        per_task,
        count,
        meter: stream.meter.clone(),
        cancel: cancel.clone(),
    };
    let records = if count == 1 { RecordCount::One } else { RecordCount::Many };
    let solver = timeout.solver().cancel(cancel.clone());
    let job = Arc::new(Generate { generator, shape, seed, solver, cancel, records, trial });
    let worker = Arc::clone(&job);
    stream.run(tasks, move |indices, reply| worker.perform(&indices, reply), || job.epilogue())
}

/// Hands out the indices of the puzzles to make.
struct Tasks {
    indices: StepBy<RangeInclusive<u64>>,
    next_size: usize,
    per_task: usize,
    count: u64,
    meter: Meter,
    cancel: Cancel,
}

impl Source for Tasks {
    type Task = Vec<u64>;

    fn next_task(&mut self) -> Option<Vec<u64>> {
        let size = std::mem::replace(&mut self.next_size, self.per_task);
        let task: Vec<_> = self.indices.by_ref().take(size).collect();
        self.meter.set(task.first()? - 1, self.count);
        (!self.cancel.is_cancelled()).then_some(task)
    }

    fn is_drained(&self) -> bool {
        false
    }
}

/// The first puzzle shows whether the request can be met. If so, the others get all the time
/// they need, and if not, none is printed.
struct Trial {
    index: u64,
    patience: Duration,
    has_passed: OnceLock<bool>,
}

struct Generate {
    generator: Generator,
    shape: Shape,
    seed: u64,
    solver: Solver,
    cancel: Cancel,
    records: RecordCount,
    trial: Option<Trial>,
}

impl Generate {
    fn perform(&self, indices: &[u64], reply: &mut Reply) {
        let on_trial = self.trial.as_ref().filter(|trial| indices == [trial.index]);
        let solver = on_trial
            .map(|trial| trial.patience)
            .into_iter()
            .fold(self.solver.clone(), Solver::timeout);
        let mut run = solver.start();
        let made = self.generator.generate_each(&mut run, indices);
        reply.account(run);
        if on_trial.is_some_and(|trial| !trial.has_passed.get_or_init(|| made.is_ok())) {
            self.cancel.cancel();
        }
        if self.trial.as_ref().is_some_and(|trial| !trial.has_passed.wait()) {
            return;
        }
        reply.records = self.records;
        match made {
            Ok(made) => {
                indices.iter().zip(made).for_each(|(&index, made)| self.write(index, made, reply))
            }
            Err(_) => indices.iter().for_each(|&index| self.write_timeout(index, reply)),
        }
    }

    fn write(&self, index: u64, Generated { puzzle, rating }: Generated, reply: &mut Reply) {
        let givens = puzzle.givens().clone();
        let question = question(index, givens, rating);
        let Record { puzzle, symbols, .. } = &question.record;
        if reply.is_json() {
            reply.json(&question, Status::Done, |object| {
                object.field("result", symbols.line(puzzle.givens())).field("seed", self.seed);
            });
        } else {
            reply.grid(&question, Status::Done, "result", puzzle.givens());
        }
        reply.conclude(Status::Done);
    }

    fn write_timeout(&self, index: u64, reply: &mut Reply) {
        if reply.is_json() {
            reply.object(index, 0, Status::Timeout, |_| {});
        } else {
            reply.status(&question(index, Grid::empty(self.shape), None), Status::Timeout);
        }
        reply.conclude(Status::Timeout);
    }

    fn epilogue(&self) -> Result<Vec<u8>> {
        match &self.trial {
            Some(Trial { patience, .. }) if self.cancel.is_cancelled() => bail!(
                "no such puzzle turned up in {} s; widen the request, or allow longer with --timeout",
                patience.as_secs()
            ),
            _ => Ok(Vec::new()),
        }
    }
}

/// A new puzzle, dressed as one that was read.
fn question(index: u64, givens: Grid, rating: Option<Difficulty>) -> Question {
    let mut record = Record::from(crate::grid::Puzzle::from(givens));
    record.set_rating(rating.map(Into::into));
    Question { index, record }
}
