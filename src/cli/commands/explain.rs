//! `xsolve explain`.

use anyhow::Result;

use crate::cli::format::Format;
use crate::cli::options::{InputOptions, RunOptions, TimeoutOption};
use crate::cli::status::Exit;
use crate::cli::stream::{self, Reply, View};
use crate::logic::explain::{Explainer, Goal, GoalQuery, Outcome};
use crate::logic::finders::Ladder;
use crate::report::{Explain, ExplainReport};
use crate::write::explanation::html;
use crate::write::words::and_list;

#[derive(clap::Args)]
#[command(mut_arg("format", Format::only(ExplainView::FORMATS)))]
pub(crate) struct Args {
    /// Give the next step, and nothing more
    #[arg(long, conflicts_with = "why")]
    next: bool,

    /// Search for a solution with few and short advanced steps, from all techniques
    #[arg(long, conflicts_with_all = ["next", "matrix"])]
    shortest: bool,

    /// Give a short proof for one cell or candidate, such as r4c8, r4c8=3 or 'r4c8<>3'
    #[arg(long, value_name = "CANDIDATE")]
    why: Option<GoalQuery>,

    /// Add the colour map to each colouring step, and the matrix before and after closure
    #[arg(long)]
    matrix: bool,

    /// Use only these techniques, such as basics,x-wing, or se for those of the rating
    #[arg(long, value_name = "LIST", long_help = techniques_help())]
    techniques: Option<Ladder>,

    #[command(flatten)]
    input: InputOptions,

    #[command(flatten)]
    timeout: TimeoutOption,

    #[command(flatten)]
    run: RunOptions,
}

fn techniques_help() -> String {
    format!(
        "Use only these techniques, with commas between them. They are always tried from the \
         simplest up. The default is basics,colouring,forcing-chains, or all with --shortest. \
         The group se is the ladder of the rating. On a puzzle with rules, default, all and se also have the \
         group rules.\n\nThe names are {}.",
        and_list(Ladder::names())
    )
}

pub(super) fn run(args: Args) -> Result<Exit> {
    let Args { next, shortest, why, matrix, techniques, input, timeout, run } = args;
    let format = run.format(ExplainView::FORMATS)?.unwrap_or(Format::Text);
    let is_page = format == Format::Html;
    let mut explainer = Explainer::new()
        .shortest(shortest)
        .goal(if next { Goal::Next } else { Goal::Solution })
        .matrix(matrix || is_page)
        .solver(timeout.solver());
    if let Some(ladder) = techniques {
        explainer = explainer.techniques(ladder);
    }
    let mut explain = Explain::new().explainer(explainer);
    if let Some(query) = why {
        explain = explain.about(query);
    }
    stream::print_reports(&input, &run, explain, ExplainView { is_page })
}

struct ExplainView {
    is_page: bool,
}

impl View<Explain> for ExplainView {
    const FORMATS: &[Format] = &[Format::Text, Format::Json, Format::Html];

    fn text(&self, report: &ExplainReport, reply: &mut Reply) {
        if self.is_page {
            reply.line(report.html_block());
        } else if reply.uses_colour() {
            reply.block(&report.coloured_text());
        } else {
            reply.block(&report.text());
        }
        if report.explanation().outcome() == Outcome::NoSolution {
            reply.note_plain_cause(report.question());
        }
    }

    fn prologue(&self) -> Vec<u8> {
        if self.is_page { html::prologue().into() } else { Vec::new() }
    }

    fn epilogue(&self) -> Result<Vec<u8>> {
        Ok(if self.is_page { html::EPILOGUE.into() } else { Vec::new() })
    }
}
