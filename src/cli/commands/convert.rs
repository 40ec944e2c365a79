//! `xsolve convert`.

use anyhow::{Result, bail};

use super::print::{self, PrintOptions};
use crate::cli::format::Format;
use crate::cli::options::{InputOptions, RunOptions};
use crate::cli::status::Exit;
use crate::cli::stream::{self, Job, Question, RecordCount, Reply};
use crate::read::Record;
use crate::report::Status;
use crate::write::{dlx, text};

#[derive(clap::Args)]
#[command(mut_arg("format", Format::only(Convert::FORMATS)))]
pub(crate) struct Args {
    #[command(flatten)]
    input: InputOptions,

    #[command(flatten)]
    print: PrintOptions,

    #[command(flatten)]
    run: RunOptions,
}

pub(super) fn run(Args { input, print, run }: Args) -> Result<Exit> {
    match run.format(Convert::FORMATS)? {
        Some(format @ (Format::Svg | Format::Pdf)) => print::run(&input, &run, print, format),
        _ if print.is_used() => {
            bail!("--paper, --per-page and --solutions need --format pdf or svg")
        }
        format => stream::answer_each(&input, &run, Convert { format }),
    }
}

struct Convert {
    /// The format that was asked for.
    format: Option<Format>,
}

impl Job for Convert {
    const FORMATS: &[Format] = &[
        Format::Line,
        Format::Numbers,
        Format::Grid,
        Format::Json,
        Format::Pencil,
        Format::Dlx,
        Format::Svg,
        Format::Pdf,
    ];

    fn answer(&self, question: &Question, reply: &mut Reply) {
        let puzzle = &question.record.puzzle;
        match (self.format, puzzle.marks()) {
            (Some(Format::Json), _) => reply.json(question, Status::Done, |_| {}),
            (Some(Format::Dlx), _) if question.index > 1 && reply.records == RecordCount::Many => {
                return reply
                    .refuse(question, "a DLX file holds one puzzle, and this is not the first");
            }
            (Some(Format::Dlx), _) => reply.block(&dlx::puzzle(puzzle)),
            (None | Some(Format::Pencil), Some(marks))
                if marks.sets().iter().any(|set| set.is_empty()) =>
            {
                return reply.refuse(
                    question,
                    "a cell with no candidate cannot be drawn; use --format json",
                );
            }
            (Some(Format::Pencil), _) | (None, Some(_)) => pencil(&question.record, reply),
            (Some(format), Some(_)) => {
                let cause = format!(
                    "{} would lose the pencil marks; use --format pencil or json",
                    format.name()
                );
                return reply.refuse(question, cause);
            }
            (_, None) => reply.grid(question, Status::Done, "result", puzzle.givens()),
        }
        reply.conclude(Status::Done);
    }

    fn is_quick(&self, record: &Record) -> bool {
        // A batch of large grids would hold much memory.
        record.puzzle.shape().size() <= 9
    }
}

fn pencil(Record { puzzle, symbols, .. }: &Record, reply: &mut Reply) {
    let marks = puzzle.marks().cloned().unwrap_or_else(|| puzzle.candidates());
    let start = reply.out().len();
    reply.block(&text::pencil(&marks, symbols));
    reply.name_flags(start, puzzle.shape(), symbols, || marks.into());
}
