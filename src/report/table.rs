//! The table of commands, through which a front end runs one by name.

use std::io::Write;

use super::command::{Boards, Listed};
#[cfg(feature = "print")]
use super::commands::Book;
use super::commands::{
    Candidates, Canon, Check, Convert, Count, Cover, Explain, GenerateOptions, Harden, Hint,
    Minimize, Rate, Repair, Score, Solve, Suggest, Verify,
};
use super::documents;
use super::request::{Input, Request, RunError, on_dlx, on_nothing, on_proofs, on_puzzles};
use super::settings::Settings;
use super::summary::Summary;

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
    "score", Score, on_puzzles::<Score>, Any, "Mark an answer against its puzzle";
    "rate", Rate, on_puzzles::<Rate>, Any, "Rate the difficulty on the Sudoku Explainer scale";
    "generate", GenerateOptions, on_nothing, Any, "Make new puzzles";
    "suggest", Suggest, on_puzzles::<Suggest>, Any,
        "Rank the clues that a draft could get next, or finish it";
    "harden", Harden, on_puzzles::<Harden>, Any, "Move clues to make a puzzle harder";
    "repair", Repair, on_puzzles::<Repair>, Any,
        "Make the fewest changes that leave one solution";
    "minimize", Minimize, on_puzzles::<Minimize>, Any, "Remove the clues that are not needed";
    "canon", Canon, on_puzzles::<Canon>, Plain,
        "Print the minimal lexicographic form, or drop equivalent puzzles";
    "convert", Convert, on_puzzles::<Convert>, Any, "Write puzzles in another format";
    #[cfg(feature = "print")]
    "book", Book, on_puzzles::<Book>, Any,
        "Make a book in PDF, ready for a print-on-demand service";
    "cover", Cover, on_dlx, Any, "Solve an exact-cover problem in DLX format";
}

/// Runs the command called `name` on the text `input`, and writes to `out` the JSON Lines that the
/// program prints with `--format json`. A bad record gets a line in its place, and is no error.
///
/// `options` is a JSON object whose fields are the command's flags. `engine`, `timeout`, `jobs` and
/// `shard` take the place of those in `settings`. A flag that names a file takes its text here.
/// With a `format` other than `json`, the output is in that format, and a bad record is an error.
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
    input: &(impl AsRef<[u8]> + ?Sized),
    settings: &Settings,
    out: &mut (dyn Write + Send),
) -> Result<Summary, RunError> {
    run_on(name, options, Input::Text(input.as_ref()), settings, out)
}

/// Like [`run`], for `texts` that hold one puzzle each. Every text is one record, good or bad.
pub fn run_each(
    name: &str,
    options: &str,
    texts: &[String],
    settings: &Settings,
    out: &mut (dyn Write + Send),
) -> Result<Summary, RunError> {
    run_on(name, options, Input::Each(texts), settings, out)
}

fn run_on(
    name: &str,
    options: &str,
    input: Input,
    settings: &Settings,
    out: &mut (dyn Write + Send),
) -> Result<Summary, RunError> {
    let command = COMMANDS.iter().find(|command| command.name == name);
    let command = command.ok_or_else(|| RunError::NoSuchCommand(name.to_owned()))?;
    let (request, format) = Request::new(options, input, settings, out)?;
    match format.as_deref() {
        None | Some("json") => (command.run)(request),
        Some(format) => documents::write(name, format, request),
    }
}
