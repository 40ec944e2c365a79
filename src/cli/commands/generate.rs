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
use crate::cli::stream::{Meter, Reply, Stream};
use crate::grid::{Grid, Puzzle, Shape};
use crate::logic::Ladder;
use crate::report::{Costs, Generate, GenerateReport, RecordCount, Report, Status};
use crate::search::Cancel;
use crate::setter::{Generator, Symmetry};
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
    let cancel = Cancel::new();
    let mut generator = Generator::new(shape, seed).symmetry(symmetry).cancel(cancel.clone());
    if let Some(clues) = clues {
        generator = generator.clues(clues);
    }
    if let Some(rating) = rating {
        generator = generator.rating(rating);
    }
    if let Some(needs) = needs {
        generator = generator.needs(needs);
    }
    if let Some(timeout) = timeout.timeout {
        generator = generator.timeout(timeout);
    }
    let generate = Generate::new(generator).context("the request cannot be met")?;

    let stream = Stream::open(&run, Format::COMMON, &[])?;
    let per_task = generate.generator().batch_size();
    let trial = match generate.generator().patience() {
        Some(patience) if shard.number <= count => {
            Some(Trial { index: shard.number, patience, has_passed: OnceLock::new() })
        }
        _ => None,
    };
    let tasks = IndexBatches {
        indices: (shard.number..=count).step_by(shard.count.try_into().unwrap_or(usize::MAX)),
        next_size: if trial.is_some() { 1 } else { per_task },
        per_task,
        count,
        meter: stream.meter.clone(),
        cancel: cancel.clone(),
    };
    let records = if count == 1 { RecordCount::One } else { RecordCount::Many };
    let job = Arc::new(GenerateJob { generate, shape, cancel, records, trial });
    let worker = Arc::clone(&job);
    stream.run(tasks, move |indices, reply| worker.perform(&indices, reply), || job.epilogue())
}

/// Hands out the indices of the puzzles to make.
struct IndexBatches {
    indices: StepBy<RangeInclusive<u64>>,
    next_size: usize,
    per_task: usize,
    count: u64,
    meter: Meter,
    cancel: Cancel,
}

impl Source for IndexBatches {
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

struct GenerateJob {
    generate: Generate,
    shape: Shape,
    cancel: Cancel,
    records: RecordCount,
    trial: Option<Trial>,
}

impl GenerateJob {
    fn perform(&self, indices: &[u64], reply: &mut Reply) {
        let is_trial = self.trial.as_ref().is_some_and(|trial| indices == [trial.index]);
        let mut costs = Costs::default();
        let reports = self.generate.batch(indices, is_trial, &mut costs);
        reply.add_costs(costs);
        if let Some(trial) = &self.trial {
            if is_trial && !trial.has_passed.get_or_init(|| reports[0].status() == Status::Done) {
                self.cancel.cancel();
            }
            if !trial.has_passed.wait() {
                return;
            }
        }
        reply.records = self.records;
        for report in &reports {
            self.print(report, reply);
        }
    }

    fn print(&self, report: &GenerateReport, reply: &mut Reply) {
        match report.result() {
            _ if reply.is_json() => report.write_json(reply.out()),
            Some(puzzle) => reply.digits(puzzle.into(), puzzle.givens()),
            None => reply.status(&Puzzle::from(Grid::empty(self.shape)), report.status()),
        }
        reply.conclude(report.status());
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
