//! `xsolve convert` to PDF or SVG.

use std::io::{self, IsTerminal};
use std::sync::Mutex;

use anyhow::{Result, ensure};
use clap::ValueEnum;

use crate::batch::lock;
use crate::cli::format::Format;
use crate::cli::message;
use crate::cli::options::{InputOptions, RunOptions, TimeoutOption};
use crate::cli::status::Exit;
use crate::cli::stream::{self, Job, Question, Reply};
use crate::grid::Grid;
use crate::report::Status;
use crate::write::print::{Book, Exhibit, PageSize, pdf_can_show};

/// An SVG is one picture, which is held in memory and which viewers draw whole.
const MOST_IN_SVG: u64 = 1000;

#[derive(Clone, Copy, ValueEnum)]
enum Paper {
    A4,
    Letter,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Printing (pdf and svg)")]
pub(super) struct PrintOptions {
    /// The paper size [default: a4]
    #[arg(long, value_name = "P", ignore_case = true)]
    paper: Option<Paper>,

    /// Puzzles on each page, from 1 to 6 [default: by the size of the grids]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=6))]
    per_page: Option<u8>,

    /// Add the solutions at the back
    #[arg(long)]
    solutions: bool,

    #[command(flatten)]
    timeout: TimeoutOption,
}

impl PrintOptions {
    pub fn is_used(&self) -> bool {
        self.paper.is_some() || self.per_page.is_some() || self.solutions
    }
}

pub(super) fn run(
    input: &InputOptions,
    run: &RunOptions,
    options: PrintOptions,
    format: Format,
) -> Result<Exit> {
    let is_shown = run.output.as_ref().is_none_or(|path| path == "-") && io::stdout().is_terminal();
    ensure!(format != Format::Pdf || !is_shown, "a terminal cannot show a PDF; use --output FILE");
    stream::answer_each(input, run, Print { options, format, exhibits: Mutex::default() })
}

struct Print {
    options: PrintOptions,
    format: Format,
    /// Each with its index, in the order in which the threads finished them.
    exhibits: Mutex<Vec<(u64, Exhibit)>>,
}

impl Job for Print {
    const FORMATS: &[Format] = &[Format::Svg, Format::Pdf];

    fn answer(&self, question: &Question, reply: &mut Reply) {
        if self.format == Format::Svg && question.index > MOST_IN_SVG {
            return reply.refuse(
                question,
                format_args!("an SVG holds at most {MOST_IN_SVG} puzzles; use --format pdf"),
            );
        }
        let record = &question.record;
        let solution = self.options.solutions.then(|| self.only_solution(question, reply));
        let status = solution.as_ref().and_then(|solution| solution.as_ref().err().copied());
        if let Some(words) = status {
            reply.tell(&message::warning(format_args!(
                "{}: no answer is printed: {words}",
                reply.place(question)
            )));
        }
        let own_text = record.name().unwrap_or_default().to_owned()
            + &record.symbols.list().unwrap_or_default();
        if self.format == Format::Pdf && !pdf_can_show(&own_text) {
            let place = reply.place(question);
            reply.tell(&message::warning(format_args!(
                "{place}: the font lacks some characters; svg can show them"
            )));
        }
        let exhibit = Exhibit {
            puzzle: record.puzzle.clone(),
            symbols: record.symbols.clone(),
            name: record.name().map(str::to_owned),
            rating: record.rating(),
            solution: solution.map(|solution| solution.map_err(|status| status.words())),
        };
        lock(&self.exhibits).push((question.index, exhibit));
        reply.conclude(status.unwrap_or(Status::Done));
    }

    fn epilogue(&self) -> Result<Vec<u8>> {
        let mut exhibits = std::mem::take(&mut *lock(&self.exhibits));
        ensure!(!exhibits.is_empty(), "there is no puzzle to print");
        exhibits.sort_by_key(|&(index, _)| index);
        let book = Book {
            exhibits: exhibits.into_iter().map(|(_, exhibit)| exhibit).collect(),
            page_size: match self.options.paper {
                None | Some(Paper::A4) => PageSize::A4,
                Some(Paper::Letter) => PageSize::LETTER,
            },
            per_page: self.options.per_page.map(usize::from),
        };
        Ok(if self.format == Format::Pdf { book.pdf() } else { book.svg().into_bytes() })
    }
}

impl Print {
    fn only_solution(&self, question: &Question, reply: &mut Reply) -> Result<Grid, Status> {
        let mut run = self.options.timeout.solver().start();
        let searched = run.solutions(&question.record.puzzle, 2);
        reply.account(run);
        let mut solutions = searched.map_err(|_| Status::Timeout)?;
        let last = solutions.pop().ok_or(Status::NoSolution)?;
        if solutions.is_empty() { Ok(last) } else { Err(Status::Multiple) }
    }
}
