//! The options that commands share. They mean the same on every command that takes them.

use std::ffi::OsString;
use std::num::NonZero;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, bail};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ColorChoice, ValueHint};

use super::format::Format;
use crate::base::engine::Engine;
use crate::base::shard::Shard;
use crate::grid::{Shape, Symbols};
use crate::puzzle::Rule;
use crate::read::{Hints, InputFormat};
use crate::report::batch;
use crate::solve::Solver;
use crate::write::words::and_list;

// The puzzles to read.
#[derive(Args)]
pub(crate) struct InputOptions {
    /// A file, - for standard input, or a puzzle on one line [default: -]
    #[arg(value_name = "INPUT", value_hint = ValueHint::FilePath)]
    pub inputs: Vec<OsString>,

    /// The format of the input [default: as its content shows]
    #[arg(long, value_name = "FORMAT", value_parser = input_format_parser(), help_heading = "Input")]
    from: Option<InputFormat>,

    /// Boxes of R rows and C columns [default: as drawn, else the squarest]
    #[arg(long = "box", value_name = "RxC", help_heading = "Input")]
    shape: Option<Shape>,

    /// The digits in order, where the guess is wrong: 0123456789ABCDEF
    #[arg(long, value_name = "LIST", help_heading = "Input", allow_hyphen_values = true)]
    symbols: Option<Symbols>,

    /// A rule for every puzzle, such as diagonals; it can be repeated
    #[arg(long = "rule", value_name = "RULE", help_heading = "Input", long_help = rule_help())]
    rules: Vec<Rule>,
}

fn input_format_parser() -> impl TypedValueParser<Value = InputFormat> {
    let formats = || InputFormat::ALL.iter().copied();
    PossibleValuesParser::new(formats().map(InputFormat::name))
        .try_map(move |name| formats().find(|format| format.name() == name).ok_or("no such format"))
}

pub(super) fn rule_help() -> String {
    format!(
        "A rule that every puzzle obeys, besides its own, such as diagonals or 'different r1c1 \
         r5c5'. It can be repeated.\n\nThe names are {}.",
        and_list(Rule::names())
    )
}

impl InputOptions {
    pub fn hints(&self) -> Result<Hints> {
        let listed = self.symbols.as_ref().and_then(Symbols::list).map(|list| list.chars().count());
        if let (Some(shape), Some(listed)) = (self.shape, listed)
            && listed != shape.size()
        {
            bail!("--box {shape} needs {} symbols, but --symbols lists {listed}", shape.size());
        }
        let hints = Hints::new().rules(self.rules.iter().cloned());
        Ok(Hints { shape: self.shape, symbols: self.symbols.clone(), format: self.from, ..hints })
    }
}

// How to search.
#[derive(Args)]
#[command(next_help_heading = "Search")]
pub(crate) struct SearchOptions {
    /// The search engine
    #[arg(long, value_name = "E", default_value = "auto", value_parser = engine_parser())]
    engine: Engine,

    #[command(flatten)]
    timeout: TimeoutOption,
}

impl SearchOptions {
    pub fn solver(&self) -> Solver {
        self.timeout.solver().engine(self.engine)
    }
}

#[derive(Args)]
pub(crate) struct TimeoutOption {
    /// Give up on a puzzle after this long, and go on to the next
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds, help_heading = "Search")]
    pub timeout: Option<Duration>,
}

impl TimeoutOption {
    pub fn solver(&self) -> Solver {
        match self.timeout {
            Some(timeout) => Solver::new().timeout(timeout),
            None => Solver::new(),
        }
    }
}

fn engine_parser() -> impl TypedValueParser<Value = Engine> {
    PossibleValuesParser::new(Engine::ALL.iter().map(|engine| engine.name())).map(|name| {
        Engine::ALL.iter().copied().find(|engine| engine.name() == name).unwrap_or_default()
    })
}

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    match text.parse::<f64>() {
        Ok(seconds) if seconds > 0.0 => {
            Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
        }
        _ => Err("expected a number of seconds above 0, such as 2.5"),
    }
}

// Where the answers go, and how the work is shared out.
#[derive(Args)]
#[command(next_help_heading = "Output")]
pub(crate) struct RunOptions {
    /// How to write the answers
    #[arg(short, long, value_name = "F")]
    format: Option<Format>,

    /// Write to FILE, which is replaced only once all is done; FILE.gz is compressed
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub output: Option<PathBuf>,

    /// Print the engine, work counts and time on standard error
    #[arg(long)]
    pub stats: bool,

    /// No progress, summary or warnings
    #[arg(short, long)]
    pub quiet: bool,

    /// When to use terminal colours
    #[arg(long, value_name = "WHEN", default_value = "auto")]
    color: ColorChoice,

    /// Threads [default: all cores]
    #[arg(short, long, value_name = "N", help_heading = "Parallel work")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=4096))]
    jobs: Option<u16>,

    /// Do only share I of N, so that N machines can split the work
    #[arg(long, value_name = "I/N", help_heading = "Parallel work")]
    shard: Option<Shard>,
}

impl RunOptions {
    /// Sets up what the whole process shares: colours.
    pub fn apply(&self) -> Result<()> {
        match self.color {
            ColorChoice::Auto => {}
            ColorChoice::Always => anstream::ColorChoice::Always.write_global(),
            ColorChoice::Never => anstream::ColorChoice::Never.write_global(),
        }
        Ok(())
    }

    pub fn threads(&self) -> NonZero<usize> {
        self.jobs.and_then(|jobs| NonZero::new(jobs.into())).unwrap_or_else(batch::all_cores)
    }

    /// The threads for one search that is split. More than the cores would only get in the way.
    pub fn threads_of_one_search(&self) -> NonZero<usize> {
        self.threads().min(batch::all_cores())
    }

    /// The format that `--format` names, or else the output file's extension.
    pub fn format(&self, offered: &[Format]) -> Result<Option<Format>> {
        match &self.output {
            Some(path) => Format::of_file(path, self.format, offered),
            None => Ok(self.format),
        }
    }

    /// Chooses the format of a command that has only one, unless another is asked for.
    pub fn default_format(&mut self, format: Format) -> Result<()> {
        self.format = self.format(&[format])?.or(Some(format));
        Ok(())
    }

    pub fn shard(&self) -> Shard {
        self.shard.unwrap_or_default()
    }
}
