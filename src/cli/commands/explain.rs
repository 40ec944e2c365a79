//! `xsolve explain`.

use std::str::FromStr;

use anyhow::Result;

use crate::cli::format::Format;
use crate::cli::options::{InputOptions, RunOptions, TimeoutOption};
use crate::cli::status::Exit;
use crate::cli::stream::{self, Job, Question, RecordCount, Reply};
use crate::explain::{Explainer, Explanation, Goal, Outcome};
use crate::grid::{Candidate, Symbols};
use crate::logic::Ladder;
use crate::read::Record;
use crate::report::Status;
use crate::solve::Solver;
use crate::write::explanation::{html, json, text};
use crate::write::words::and_list;

#[derive(clap::Args)]
#[command(mut_arg("format", Format::only(Explain::FORMATS)))]
pub(crate) struct Args {
    /// Give the next step, and nothing more
    #[arg(long, conflicts_with = "why")]
    next: bool,

    /// Give only the steps that place or rule out this candidate, such as r4c8=3
    #[arg(long, value_name = "CANDIDATE")]
    why: Option<Query>,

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
         simplest up. The default is basics,colouring,forcing-chains, and se is the ladder of the \
         rating.\n\nThe names are {}.",
        and_list(Ladder::names())
    )
}

pub(super) fn run(args: Args) -> Result<Exit> {
    let Args { next, why, matrix, techniques, input, timeout, run } = args;
    let format = run.format(Explain::FORMATS)?.unwrap_or(Format::Text);
    let explainer = Explainer::new()
        .techniques(techniques.unwrap_or_default())
        .with_matrix(matrix || format == Format::Html);
    stream::answer_each(
        &input,
        &run,
        Explain { explainer, solver: timeout.solver(), next, why, format },
    )
}

/// A candidate as the user typed it. What its digit means depends on each puzzle's symbols.
#[derive(Clone)]
struct Query {
    row: usize,
    column: usize,
    digit: String,
}

impl FromStr for Query {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parts = || {
            let (cell, digit) = text.split_once('=')?;
            let (row, column) = cell.trim().strip_prefix(['r', 'R'])?.split_once(['c', 'C'])?;
            let index = |number: &str| number.parse::<usize>().ok()?.checked_sub(1);
            let digit = Some(digit.trim()).filter(|digit| !digit.is_empty())?.to_owned();
            Some(Self { row: index(row)?, column: index(column)?, digit })
        };
        parts().ok_or("expected a row, a column and a digit, such as r4c8=3")
    }
}

impl Query {
    fn in_puzzle(&self, Record { puzzle, symbols, .. }: &Record) -> Result<Candidate, String> {
        let (shape, size) = (puzzle.shape(), puzzle.shape().size());
        let cell = shape.cell(self.row, self.column).ok_or_else(|| {
            format!("--why: a {size}x{size} grid has no r{}c{}", self.row + 1, self.column + 1)
        })?;
        let find = |form: fn(&str) -> String| {
            shape
                .digits()
                .into_iter()
                .find(|&digit| form(&symbols.name(digit)) == form(&self.digit))
        };
        let loosely =
            |name: &str| String::from_iter(name.chars().map(Symbols::narrow)).to_lowercase();
        let digit = find(str::to_owned).or_else(|| find(loosely));
        let digit =
            digit.ok_or_else(|| format!("--why: the puzzle has no digit {}", self.digit))?;
        Ok(Candidate::new(cell, digit))
    }
}

struct Explain {
    explainer: Explainer,
    solver: Solver,
    next: bool,
    why: Option<Query>,
    format: Format,
}

impl Job for Explain {
    const FORMATS: &[Format] = &[Format::Text, Format::Json, Format::Html];

    fn answer(&self, question: &Question, reply: &mut Reply) {
        let Question { index, record } = question;
        let goal = match self.why.as_ref().map(|query| query.in_puzzle(record)) {
            Some(Ok(candidate)) => Goal::Why(candidate),
            Some(Err(cause)) => return reply.refuse(question, cause),
            None if self.next => Goal::Next,
            None => Goal::Solution,
        };
        let mut run = self.solver.start();
        let explanation = self.explainer.resume(&record.puzzle, record.progress(), goal, &mut run);
        reply.account(run);

        let (status, symbols) = (status(&explanation), &record.symbols);
        let title = match (record.name(), reply.records) {
            (Some(name), RecordCount::Many) => Some(format!("Puzzle {index}: {name}")),
            (None, RecordCount::Many) => Some(format!("Puzzle {index}")),
            (name, _) => name.map(str::to_owned),
        };
        match self.format {
            Format::Json => reply.object(*index, record.line, status, |object| {
                json::write(object, record, &explanation);
            }),
            Format::Html => reply.line(html::puzzle(&explanation, title.as_deref(), symbols)),
            _ => reply.block(&text::write(
                &explanation,
                title.as_deref(),
                symbols,
                reply.uses_colour(),
            )),
        }
        if explanation.outcome == Outcome::NoSolution && self.format != Format::Json {
            super::searching::note_plain_cause(question, reply);
        }
        reply.conclude(status);
    }

    fn prologue(&self) -> Vec<u8> {
        if self.format == Format::Html { html::prologue().into() } else { Vec::new() }
    }

    fn epilogue(&self) -> Result<Vec<u8>> {
        Ok(if self.format == Format::Html { html::EPILOGUE.into() } else { Vec::new() })
    }
}

fn status(explanation: &Explanation) -> Status {
    match explanation.outcome {
        _ if !explanation.mistakes.is_empty() => Status::Mistake,
        Outcome::Solved => Status::Solved,
        Outcome::Partial => Status::Partial,
        Outcome::Stuck => Status::Stuck,
        Outcome::Multiple => Status::Multiple,
        Outcome::NoSolution => Status::NoSolution,
        Outcome::Stopped(_) => Status::Timeout,
    }
}
