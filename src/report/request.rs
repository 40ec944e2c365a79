//! A call of a command by its name: its options as JSON, and the kinds of input that it may have.

use std::borrow::Cow;
use std::io::{self, Write};
use std::num::NonZero;
use std::ops::ControlFlow;
use std::time::Duration;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::answer::write_json;
use super::batch::{Arrival, Opened};
use super::collection::{Collection, write_answers};
use super::command::Command;
use super::commands::{Cover, GenerateOptions, Verify};
use super::settings::Settings;
use super::summary::Summary;
use super::{ReadOptions, values};
use crate::base::engine::Engine;
use crate::base::shard::Shard;
use crate::cover::NamedProblem;
use crate::read::bare_record;
use crate::read::proof::ProofReader;

/// Why [`run`](super::run) could not start or finish.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RunError {
    /// No command has this name.
    #[error("there is no command {0:?}")]
    NoSuchCommand(String),
    /// The options are no JSON object, or one of them is unknown or has a bad value.
    #[error("bad options: {0}")]
    Options(String),
    /// The input is not the exact-cover problem that `cover` needs.
    #[error(transparent)]
    Problem(#[from] crate::read::ReadError),
    /// A record has no place in the format that was asked for.
    #[error("{0}")]
    Refused(String),
    /// The input could not be read to its end, or a write failed.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// The options that every command takes.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
struct SharedOptions {
    #[serde(deserialize_with = "values::parsed")]
    engine: Option<Engine>,
    #[serde(deserialize_with = "values::seconds")]
    timeout: Option<Duration>,
    jobs: Option<NonZero<u16>>,
    #[serde(deserialize_with = "values::parsed")]
    shard: Option<Shard>,
    only_stated_rules: bool,
    format: Option<String>,
}

impl SharedOptions {
    fn over(&self, settings: Settings) -> Settings {
        let settings = self.engine.into_iter().fold(settings, Settings::engine);
        let settings = self.timeout.into_iter().fold(settings, Settings::timeout);
        let settings = self.jobs.into_iter().map(NonZero::from).fold(settings, Settings::threads);
        let settings = if self.only_stated_rules { settings.only_stated_rules() } else { settings };
        self.shard.into_iter().fold(settings, Settings::shard)
    }
}

#[derive(Clone, Copy)]
pub(super) enum Input<'a> {
    /// Any number of records.
    Text(&'a [u8]),
    /// One record in each text.
    Each(&'a [String]),
}

impl<'a> Input<'a> {
    pub fn joined(self) -> Cow<'a, [u8]> {
        match self {
            Self::Text(text) => text.into(),
            Self::Each(texts) => texts.join("\n").into_bytes().into(),
        }
    }
}

/// A call, with the shared options already in its settings.
pub(super) struct Request<'a> {
    pub options: Map<String, Value>,
    pub input: Input<'a>,
    pub settings: Settings,
    pub out: &'a mut (dyn Write + Send),
}

impl<'a> Request<'a> {
    /// The request, and the format that its `options` name.
    pub fn new(
        options: &str,
        input: Input<'a>,
        settings: &Settings,
        out: &'a mut (dyn Write + Send),
    ) -> Result<(Self, Option<String>), RunError> {
        let options = serde_json::from_str(options).map_err(bad_options)?;
        let mut request = Self { options, input, settings: settings.clone(), out };
        let shared: SharedOptions =
            request.take(&["engine", "timeout", "jobs", "shard", "only-stated-rules", "format"])?;
        Ok((Self { settings: shared.over(request.settings), ..request }, shared.format))
    }

    /// Removes the options with these `names`, and reads them.
    pub fn take<T: DeserializeOwned>(&mut self, names: &[&str]) -> Result<T, RunError> {
        read(names.iter().filter_map(|&name| self.options.remove_entry(name)).collect())
    }

    /// The puzzles, and the command that the rest of the options make.
    pub fn puzzles<C: DeserializeOwned>(&mut self) -> Result<(Collection<'a>, C), RunError> {
        let hints = self.take::<ReadOptions>(ReadOptions::NAMES)?.hints().map_err(bad_options)?;
        let puzzles = match self.input {
            Input::Text(text) => Collection::text(text),
            Input::Each(texts) => Collection::texts(texts),
        };
        let command = read(std::mem::take(&mut self.options))?;
        Ok((puzzles.hints(hints).settings(self.settings.clone()), command))
    }
}

pub(super) fn bad_options(cause: impl ToString) -> RunError {
    RunError::Options(cause.to_string())
}

fn read<T: DeserializeOwned>(options: Map<String, Value>) -> Result<T, RunError> {
    serde_json::from_value(options.into()).map_err(bad_options)
}

pub(super) fn on_puzzles<C: Command + Default + DeserializeOwned>(
    mut request: Request,
) -> Result<Summary, RunError> {
    // A caller's loop over plain lines would spend most of its time setting up a reader.
    if let Input::Text(text) = request.input
        && request.options.is_empty()
        && request.settings.shard.is_whole()
        && let Some(record) = bare_record(text)
    {
        let (answer, summary) =
            super::command::answer_lone(&C::default(), &record, &request.settings);
        let mut line = Vec::with_capacity(256);
        write_json(answer, &mut line);
        request.out.write_all(&line)?;
        return Ok(summary);
    }
    let (puzzles, command) = request.puzzles::<C>()?;
    Ok(puzzles.write_json(&command, request.out)?)
}

pub(super) fn on_proofs(
    Request { options, input, settings, out }: Request,
) -> Result<Summary, RunError> {
    let verify: Verify = read(options)?;
    let text = input.joined();
    let proofs = Opened::new(None, Arrival::Complete, ProofReader::open(&*text));
    Ok(write_answers(&verify, proofs, &settings, out, write_json)?)
}

pub(super) fn on_nothing(
    Request { options, settings, out, .. }: Request,
) -> Result<Summary, RunError> {
    let options: GenerateOptions = read(options)?;
    let pattern = options.pattern.as_deref().map(str::parse).transpose().map_err(bad_options)?;
    let generator = options.generator(pattern, &settings).map_err(bad_options)?;
    let generate = options.prepare(generator).map_err(bad_options)?;
    let series = generate.series(settings.shard.number);
    let requests = Opened::new(
        None,
        Arrival::Complete,
        Ok(series.requests(options.count.unwrap_or(1), &|_| {})),
    );
    let mut summary = write_answers(&series, requests, &settings, &mut *out, write_json)?;
    if let Some(trial) = series.failed_trial() {
        summary.add(trial.status());
        writeln!(out, "{}", trial.to_json())?;
    }
    Ok(summary)
}

pub(super) fn on_dlx(
    Request { options, input, settings, out }: Request,
) -> Result<Summary, RunError> {
    let cover: Cover = read(options)?;
    cover.check(&settings).map_err(bad_options)?;
    let budget = settings.solver.start().budget;
    let problem = NamedProblem::read(&*input.joined())?;
    cover.admit(&problem, &settings).map_err(bad_options)?;
    let (mut line, mut written) = (Vec::new(), Ok(()));
    let summary = cover.answer(Some(&problem), budget, &settings, &mut |report| {
        line.clear();
        report.write_json(&mut line);
        written = out.write_all(&line);
        if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    Ok(written.map(|()| summary)?)
}
