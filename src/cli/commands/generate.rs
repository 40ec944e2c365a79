//! `xsolve generate`.

use std::ffi::OsString;
use std::hash::{BuildHasher, RandomState};
use std::iter::StepBy;
use std::ops::RangeInclusive;
use std::slice;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::ranges::{RATING_HELP, parse_clues, parse_rating};
use super::revising;
use crate::base::budget::Cancel;
use crate::cli::format::Format;
use crate::cli::input::Input;
use crate::cli::message;
use crate::cli::options::{RunOptions, TimeoutOption, rule_help};
use crate::cli::status::Exit;
use crate::cli::stream::{Headway, Meter, Reply, Stream};
use crate::grid::{Grid, Pattern, Shape, Symbols};
use crate::logic::finders::Ladder;
use crate::logic::step::Difficulty;
use crate::puzzle::{Puzzle, Rule};
use crate::read::record_text;
use crate::report::batch::Source;
use crate::report::{
    Costs, Generate, GenerateReport, Question, RecordCount, Report, Status, TextFormat,
};
use crate::setter::{Generator, Symmetry};

#[derive(clap::Args)]
#[command(mut_arg("format", Format::only(revising::FORMATS)))]
pub(crate) struct Args {
    /// How many puzzles to make
    #[arg(value_name = "N", default_value_t = 1)]
    count: u64,

    /// Boxes of R rows and C columns [default: 3x3]
    #[arg(long = "box", value_name = "RxC")]
    shape: Option<Shape>,

    /// The number of rows, with the usual boxes; a jigsaw can have any, such as 7
    #[arg(long, value_name = "N", value_parser = parse_size, conflicts_with = "shape")]
    size: Option<Shape>,

    /// The digits in order, such as 0123456789ABCDEF or WORD [default: numbers]
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    symbols: Option<Symbols>,

    /// A rule for every puzzle, such as diagonals; it can be repeated
    #[arg(long = "rule", value_name = "RULE", long_help = rule_help())]
    rules: Vec<Rule>,

    /// Cover each puzzle with cages, and give no clues unless it needs them
    #[arg(long)]
    killer: bool,

    /// Draw irregular regions in place of the boxes
    #[arg(long)]
    jigsaw: bool,

    /// The same seed gives the same puzzles [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// The symmetry of the pattern of clues, and of new cages and regions
    #[arg(long, value_name = "S", default_value = "none", value_parser = revising::symmetry_parser())]
    symmetry: Symmetry,

    /// Put the clues where FILE has x, #, * or a digit; it has . for a blank
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    pattern: Option<OsString>,

    /// A number of clues, or a range such as 26-30
    #[arg(long, value_name = "LOW-HIGH", value_parser = parse_clues, allow_hyphen_values = true)]
    clues: Option<RangeInclusive<usize>>,

    /// A rating, a level such as hard, or a range such as 3-4.5 or 9-
    #[arg(long, value_name = "LOW-HIGH", value_parser = parse_rating, long_help = RATING_HELP)]
    #[arg(allow_hyphen_values = true)]
    rating: Option<RangeInclusive<Difficulty>>,

    /// A technique, or a group of them, that each puzzle calls for
    #[arg(long, value_name = "T")]
    needs: Option<Ladder>,

    #[command(flatten)]
    timeout: TimeoutOption,

    #[command(flatten)]
    run: RunOptions,
}

fn parse_size(text: &str) -> Result<Shape, &'static str> {
    text.parse().ok().and_then(Shape::of_jigsaw).ok_or("expected a number of rows from 4 to 64")
}

fn read_pattern(input: &Input) -> Result<Pattern> {
    let text = input.open().and_then(record_text);
    let text = text.map_err(|error| anyhow!("--pattern {}", input.fault(&error)))?;
    text.parse().with_context(|| format!("--pattern {}", input.name()))
}

impl Args {
    /// The shape that was asked for, or else the one that the other options imply.
    fn shape(&self, pattern: Option<&Pattern>) -> Shape {
        let implied_size = self
            .rules
            .iter()
            .find_map(Rule::grid_size)
            .or(pattern.map(Pattern::size))
            .or(self.symbols.as_ref().map(|symbols| symbols.characters().len()));
        let implied = implied_size.and_then(Shape::of_jigsaw);
        self.shape.or(self.size).or(implied).unwrap_or_else(Shape::classic)
    }

    fn generator(&self, pattern: Option<Pattern>) -> Result<Generator> {
        // JSON readers keep 53 bits of a number.
        let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(()) >> 11);
        let mut generator =
            Generator::new(self.shape(pattern.as_ref()), seed).symmetry(self.symmetry);
        if let Some(pattern) = pattern {
            generator = generator.pattern(pattern);
        }
        if self.killer {
            generator = generator.killer();
        }
        if self.jigsaw {
            generator = generator.jigsaw();
        }
        if let Some(clues) = &self.clues {
            generator = generator.clues(clues.clone());
        }
        if let Some(rating) = &self.rating {
            generator = generator.rating(rating.clone());
        }
        if let Some(needs) = self.needs {
            generator = generator.needs(needs);
        }
        if let Some(timeout) = self.timeout.timeout {
            generator = generator.timeout(timeout);
        }
        generator.rules(self.rules.iter().cloned()).context("a --rule does not fit the grid")
    }
}

/// Refuses a format that could not hold the puzzles, before any is made.
fn admit(format: Option<Format>, generator: &Generator) -> Result<()> {
    let foreign = match format {
        Some(format @ (Format::Line | Format::Numbers)) if generator.draws_rules() => {
            bail!("{} would lose the cages or regions; use --format grid or json", format.name())
        }
        Some(Format::Iss) => TextFormat::Iss,
        Some(Format::Fpuzzles) => TextFormat::Fpuzzles,
        _ => return Ok(()),
    };
    foreign.admit((&generator.blank()?).into()).or_else(|refusal| bail!("{refusal}"))
}

pub(super) fn run(args: Args) -> Result<Exit> {
    let (count, shard) = (args.count, args.run.shard());
    ensure!(
        shard.is_whole() || args.seed.is_some(),
        "--shard needs a --seed, so that the shares belong together"
    );
    let cancel = Cancel::new();
    let inputs =
        Vec::from_iter(args.pattern.iter().flat_map(|it| Input::list(slice::from_ref(it))));
    let pattern = inputs.first().map(read_pattern).transpose()?;
    let generator = args.generator(pattern)?.cancel(cancel.clone());
    admit(args.run.format(revising::FORMATS)?, &generator)?;
    let symbols = args.symbols.unwrap_or_default();
    let generate = Generate::new(generator)
        .and_then(|generate| generate.symbols(symbols.clone()))
        .context("the request cannot be met")?;

    let mut stream = Stream::open(&args.run, revising::FORMATS, &[])?;
    stream.show(Some(Headway::of_climb(generate.generator().best_so_far.clone())));
    let per_task = generate.generator().batch_size();
    let trial = match generate.generator().patience() {
        Some(patience) if shard.number <= count => {
            Some(Trial { index: shard.number, patience, outcome: OnceLock::new() })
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
    let job = Arc::new(GenerateJob { generate, symbols, cancel, records, trial });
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
    outcome: OnceLock<GenerateReport>,
}

struct GenerateJob {
    generate: Generate,
    symbols: Symbols,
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
            if is_trial {
                trial.outcome.get_or_init(|| reports[0].clone());
            }
            if trial.outcome.wait().status() != Status::Done {
                return self.cancel.cancel();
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
            Some(puzzle) => {
                reply.puzzle(Question { symbols: &self.symbols, ..puzzle.into() }, puzzle)
            }
            None => {
                let blank = Puzzle::from(Grid::empty(self.generate.generator().shape));
                reply.status(&blank, report.status());
            }
        }
        if let Some(nearest) = self.nearest(report) {
            reply.tell(&message::note(format_args!("puzzle {}: {nearest}", report.index())));
        }
        reply.conclude(report.status());
    }

    /// How near a failed search came, and with which givens if they alone are the puzzle.
    fn nearest(&self, report: &GenerateReport) -> Option<String> {
        let mut words = format!("the nearest {}", report.shortfall()?);
        if !self.generate.generator().draws_rules() {
            words += &format!(": {}", self.symbols.line(report.nearest()?.givens()));
        }
        Some(words)
    }

    fn epilogue(&self) -> Result<Vec<u8>> {
        let Some(trial) = self.trial.as_ref().filter(|_| self.cancel.is_cancelled()) else {
            return Ok(Vec::new());
        };
        if let Some(nearest) = trial.outcome.get().and_then(|report| self.nearest(report)) {
            message::print(&message::note(nearest));
        }
        bail!(
            "no such puzzle turned up in {} s; widen the request, or allow longer with --timeout",
            trial.patience.as_secs()
        )
    }
}
