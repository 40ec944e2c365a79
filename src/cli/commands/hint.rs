//! `xsolve hint`.

use std::ffi::OsString;
use std::slice;

use anyhow::{Result, anyhow, bail};
use clap::ValueHint;

use crate::cli::format::Format;
use crate::cli::input::Input;
use crate::cli::options::{InputOptions, RunOptions, TimeoutOption};
use crate::cli::status::Exit;
use crate::cli::stream::{self, Reply, View};
use crate::logic::finders::Ladder;
use crate::read::record_text;
use crate::report::{Hint, HintReport, Report, Status};

#[derive(clap::Args)]
#[command(mut_arg("format", Format::only(HintView::FORMATS)))]
pub(crate) struct Args {
    /// Name only the technique, and where to look
    #[arg(long, conflicts_with = "all")]
    nudge: bool,

    /// List each step that is open now, simplest first
    #[arg(long)]
    all: bool,

    /// The digits that you have filled in, with or without the givens: a line or a file
    #[arg(long, value_name = "GRID", value_hint = ValueHint::FilePath, allow_hyphen_values = true)]
    played: Option<OsString>,

    /// Use only these techniques, such as basics,x-wing; explain --help names them [default: all]
    #[arg(long, value_name = "LIST")]
    techniques: Option<Ladder>,

    #[command(flatten)]
    input: InputOptions,

    #[command(flatten)]
    timeout: TimeoutOption,

    #[command(flatten)]
    run: RunOptions,
}

pub(super) fn run(args: Args) -> Result<Exit> {
    let Args { nudge, all, played, techniques, input, timeout, run } = args;
    let mut hint = Hint::new().solver(timeout.solver());
    if let Some(ladder) = techniques {
        hint = hint.techniques(ladder);
    }
    if let Some(argument) = played {
        hint = hint.played(played_text(&argument, &input)?);
    }
    if nudge {
        hint = hint.nudge();
    } else if all {
        hint = hint.all();
    }
    stream::print_reports(&input, &run, hint, HintView)
}

/// The text that `--played` stands for, as an INPUT would.
fn played_text(argument: &OsString, puzzles: &InputOptions) -> Result<String> {
    let input = Input::list(slice::from_ref(argument)).remove(0);
    let is_stdin = |input: &Input| matches!(input, Input::Stdin);
    if is_stdin(&input) && Input::list(&puzzles.inputs).iter().any(is_stdin) {
        bail!("the puzzle and --played cannot both come from standard input");
    }
    input.open().and_then(record_text).map_err(|error| anyhow!("--played {}", input.fault(&error)))
}

struct HintView;

impl View<Hint> for HintView {
    const FORMATS: &[Format] = &[Format::Text, Format::Json];

    fn text(&self, report: &HintReport, reply: &mut Reply) {
        reply.block(&if reply.uses_colour() { report.coloured_text() } else { report.text() });
        if report.status() == Status::NoSolution {
            reply.note_plain_cause(report.question());
        }
    }
}
