//! The options that commands share. They mean the same on every command that takes them.

use std::ffi::OsString;
use std::num::NonZero;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use clap::{ArgMatches, Args, ColorChoice, FromArgMatches, ValueHint};

use super::format::Format;
use super::input::Input;
use crate::base::engine::Engine;
use crate::base::shard::Shard;
use crate::report::{ReadOptions, Settings, values};

/// A command as it was typed.
pub(crate) struct Invocation<'a> {
    /// The name of the command.
    pub name: &'a str,
    pub matches: &'a ArgMatches,
    pub run: RunOptions,
    pub settings: Settings,
    /// The formats that the command writes.
    pub formats: &'static [Format],
}

impl<'a> Invocation<'a> {
    pub fn new(name: &'a str, matches: &'a ArgMatches, formats: &'static [Format]) -> Result<Self> {
        let run = RunOptions::from_arg_matches(matches)?;
        let mut settings = Settings::new().shard(run.shard.unwrap_or_default());
        if let Some(jobs) = run.jobs.and_then(|jobs| NonZero::new(jobs.into())) {
            settings = settings.threads(jobs);
        }
        // Not every command has these three.
        if let Ok(Some(&engine)) = matches.try_get_one("engine") {
            settings = settings.engine(engine);
        }
        if let Ok(Some(&timeout)) = matches.try_get_one("timeout") {
            settings = settings.timeout(timeout);
        }
        if let Ok(Some(true)) = matches.try_get_one("only_stated_rules") {
            settings = settings.only_stated_rules();
        }
        Ok(Self { name, matches, run, settings, formats })
    }

    /// One of the groups of options that the command has.
    pub fn options<A: FromArgMatches>(&self) -> Result<A> {
        Ok(A::from_arg_matches(self.matches)?)
    }

    /// The inputs that the argument `id` names: standard input if there are none.
    pub fn inputs(&self, id: &str) -> Vec<Input> {
        let arguments = self.matches.get_raw(id).into_iter().flatten();
        Input::list(&Vec::from_iter(arguments.map(OsString::from)))
    }

    /// The inputs that flags name, which the output must spare as it does the others.
    pub fn inputs_of_flags(&self) -> Vec<Input> {
        let is_given = |id: &&str| matches!(self.matches.try_get_raw(id), Ok(Some(_)));
        ["played", "pattern"].into_iter().filter(is_given).flat_map(|id| self.inputs(id)).collect()
    }

    /// The format that `--format` names, or else the output file's extension.
    pub fn format(&self) -> Result<Option<Format>> {
        match &self.run.output {
            Some(path) => Format::of_file(path, self.run.format, self.formats),
            None => Ok(self.run.format),
        }
    }
}

/// The puzzles to read.
#[derive(Args)]
pub(crate) struct InputOptions {
    /// A file, - for standard input, or a puzzle on one line [default: -]
    #[arg(value_name = "INPUT", value_hint = ValueHint::FilePath)]
    inputs: Vec<OsString>,

    #[command(flatten)]
    reading: ReadOptions,

    /// Answer for the rules that were read, even if a drawing or some prose may state more
    #[arg(long, help_heading = "Input")]
    only_stated_rules: bool,
}

#[derive(Args)]
#[command(next_help_heading = "Search")]
pub(crate) struct EngineOption {
    /// The search engine
    #[arg(long, value_name = "E", default_value = "auto")]
    #[arg(value_parser = values::choice(Engine::ALL, Engine::name))]
    engine: Engine,
}

#[derive(Args)]
pub(crate) struct TimeoutOption {
    /// Give up on a puzzle after this long, and go on to the next
    #[arg(long, value_name = "SECONDS", value_parser = values::parse_seconds)]
    #[arg(help_heading = "Search")]
    timeout: Option<Duration>,
}

/// Where the answers go, and how the work is shared out.
#[derive(Args)]
#[command(next_help_heading = "Output")]
pub(crate) struct RunOptions {
    /// How to write the answers
    #[arg(short, long, value_name = "F")]
    pub format: Option<Format>,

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
    /// Makes `--color` hold for the whole process.
    pub fn set_colours(&self) {
        match self.color {
            ColorChoice::Auto => {}
            ColorChoice::Always => anstream::ColorChoice::Always.write_global(),
            ColorChoice::Never => anstream::ColorChoice::Never.write_global(),
        }
    }
}
