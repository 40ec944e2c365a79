//! The table of commands, through which a front end runs one by name.

use std::io::{self, Write};
use std::num::NonZero;
use std::ops::ControlFlow;
use std::time::Duration;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::ReadOptions;
use super::answer::write_json;
use super::batch::{Arrival, Opened};
use super::collection::{Collection, write_answers};
use super::command::{Boards, Command, Listed};
#[cfg(feature = "print")]
use super::commands::Book;
use super::commands::{
    Candidates, Canon, Check, Convert, Count, Cover, Explain, GenerateOptions, Harden, Hint,
    Minimize, Rate, Repair, Solve, Verify,
};
use super::settings::Settings;
use super::summary::Summary;
use super::values;
use crate::base::engine::Engine;
use crate::base::shard::Shard;
use crate::cover::NamedProblem;
use crate::read::proof::ProofReader;

/// A row of [`COMMANDS`].
#[derive(Clone, Copy, Debug)]
pub struct CommandInfo {
    /// The name on the command line.
    pub name: &'static str,
    /// What the command does, in a line.
    pub summary: &'static str,
    /// The boards that the command takes. It refuses the others by name.
    pub boards: Boards,
    run: fn(Request) -> Result<Summary, RunError>,
}

macro_rules! commands {
    ($(
        $(#[$only:meta])* $name:literal, $options:ty, $run:expr, $boards:ident, $summary:literal;
    )+) => {
        /// Every command, in the order of the program's help.
        pub const COMMANDS: &[CommandInfo] = &[$($(#[$only])* CommandInfo {
            name: $name,
            summary: $summary,
            boards: Boards::$boards,
            run: $run,
        },)+];

        $($(#[$only])* impl Listed for $options {
            const NAME: &str = $name;
            const BOARDS: Boards = Boards::$boards;
        }

        $(#[$only])* impl $options {
            /// The command with no option set.
            pub fn new() -> Self {
                Self::default()
            }
        })+
    };
}

// The name, the options, the input, the boards and the summary.
commands! {
    "solve", Solve, on_puzzles::<Solve>, Any, "Print a solution, or all of them";
    "check", Check, on_puzzles::<Check>, Any,
        "Say whether there is exactly one solution, without showing it";
    "count", Count, on_puzzles::<Count>, Any, "Count the solutions";
    "candidates", Candidates, on_puzzles::<Candidates>, Any,
        "Show the digits that some solution has in each cell";
    "explain", Explain, on_puzzles::<Explain>, Any,
        "Solve by logic, and give the reason for each step";
    "hint", Hint, on_puzzles::<Hint>, Any,
        "Show the way to the next digit, and the position to go on from";
    "verify", Verify, on_proofs, Any,
        "Check each step of the JSON that explain or hint wrote";
    "rate", Rate, on_puzzles::<Rate>, Plain, "Rate the difficulty on the Sudoku Explainer scale";
    "generate", GenerateOptions, on_nothing, Plain, "Make new puzzles";
    "harden", Harden, on_puzzles::<Harden>, Plain, "Move clues to make a puzzle harder";
    "repair", Repair, on_puzzles::<Repair>, Plain,
        "Make the fewest changes that leave one solution";
    "minimize", Minimize, on_puzzles::<Minimize>, Plain, "Remove the clues that are not needed";
    "canon", Canon, on_puzzles::<Canon>, Plain,
        "Print the minimal lexicographic form, or drop equivalent puzzles";
    "convert", Convert, on_puzzles::<Convert>, Any, "Write puzzles in another format";
    #[cfg(feature = "print")]
    "book", Book, on_puzzles::<Book>, Plain,
        "Make a book in PDF, ready for a print-on-demand service";
    "cover", Cover, on_dlx, Any, "Solve an exact-cover problem in DLX format";
}

/// Why [`run`] could not start or finish.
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
    /// The input could not be read to its end, or a write failed.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// Runs the command called `name` on the text `input`, and writes to `out` the JSON Lines that the
/// program prints with `--format json`. A bad record gets a line in its place, and is no error.
///
/// `options` is a JSON object whose fields are the command's flags. `engine`, `timeout`, `jobs` and
/// `shard` take the place of those in `settings`. A flag that names a file takes its text here.
///
/// ```
/// use xsolve::report::{self, Settings};
///
/// let (options, mut out) = (r#"{"limit": 5, "rule": "diagonals"}"#, Vec::new());
/// report::run("count", options, "1...............", &Settings::new(), &mut out)?;
/// assert!(out.ends_with(b"\"count\":5,\"complete\":false}\n"));
/// # Ok::<(), report::RunError>(())
/// ```
pub fn run(
    name: &str,
    options: &str,
    input: &str,
    settings: &Settings,
    out: &mut (dyn Write + Send),
) -> Result<Summary, RunError> {
    let command = COMMANDS.iter().find(|command| command.name == name);
    let command = command.ok_or_else(|| RunError::NoSuchCommand(name.to_owned()))?;
    let mut options = serde_json::from_str(options).map_err(bad_options)?;
    let shared: SharedOptions =
        take(&mut options, &["engine", "timeout", "jobs", "shard", "only-stated-rules"])?;
    let settings = shared.over(settings.clone());
    (command.run)(Request { options, input: input.as_bytes(), settings, out })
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
}

impl SharedOptions {
    fn over(self, settings: Settings) -> Settings {
        let settings = self.engine.into_iter().fold(settings, Settings::engine);
        let settings = self.timeout.into_iter().fold(settings, Settings::timeout);
        let settings = self.jobs.into_iter().map(NonZero::from).fold(settings, Settings::threads);
        let settings = if self.only_stated_rules { settings.only_stated_rules() } else { settings };
        self.shard.into_iter().fold(settings, Settings::shard)
    }
}

/// A call of [`run`], with the shared options already in its settings.
struct Request<'a> {
    options: Map<String, Value>,
    input: &'a [u8],
    settings: Settings,
    out: &'a mut (dyn Write + Send),
}

fn bad_options(cause: impl ToString) -> RunError {
    RunError::Options(cause.to_string())
}

fn read<T: DeserializeOwned>(options: Map<String, Value>) -> Result<T, RunError> {
    serde_json::from_value(options.into()).map_err(bad_options)
}

/// Removes the options with these `names`, and reads them.
fn take<T: DeserializeOwned>(
    options: &mut Map<String, Value>,
    names: &[&str],
) -> Result<T, RunError> {
    read(names.iter().filter_map(|&name| options.remove_entry(name)).collect())
}

fn on_puzzles<C: Command + DeserializeOwned>(mut request: Request) -> Result<Summary, RunError> {
    let reading: ReadOptions = take(&mut request.options, ReadOptions::NAMES)?;
    let command: C = read(request.options)?;
    let puzzles = Collection::text(request.input).hints(reading.hints().map_err(bad_options)?);
    Ok(puzzles.settings(request.settings).write_json(&command, request.out)?)
}

fn on_proofs(Request { options, input, settings, out }: Request) -> Result<Summary, RunError> {
    let verify: Verify = read(options)?;
    let proofs = Opened::new(None, Arrival::Complete, ProofReader::open(input));
    Ok(write_answers(&verify, proofs, &settings, out, write_json)?)
}

fn on_nothing(Request { options, settings, out, .. }: Request) -> Result<Summary, RunError> {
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

fn on_dlx(Request { options, input, settings, out }: Request) -> Result<Summary, RunError> {
    let cover: Cover = read(options)?;
    cover.check(&settings).map_err(bad_options)?;
    let budget = settings.solver.start().budget;
    let problem = NamedProblem::read(input)?;
    let (mut line, mut written) = (Vec::new(), Ok(()));
    let summary = cover.answer(Some(&problem), budget, &settings, &mut |report| {
        line.clear();
        report.write_json(&mut line);
        written = out.write_all(&line);
        if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    Ok(written.map(|()| summary)?)
}
