//! `xsolve convert`.

use anyhow::{Result, bail};

use super::print::{self, PrintOptions};
use crate::cli::format::Format;
use crate::cli::options::{InputOptions, RunOptions};
use crate::cli::status::Exit;
use crate::cli::stream::{self, Reply, View};
use crate::report::{Convert, ConvertReport, RecordCount, Refusal};

const FORMATS: &[Format] = &[
    Format::Line,
    Format::Numbers,
    Format::Grid,
    Format::Json,
    Format::Pencil,
    Format::Dlx,
    Format::Svg,
    Format::Png,
    Format::Pdf,
    Format::Iss,
    Format::Fpuzzles,
];

#[derive(clap::Args)]
#[command(mut_arg("format", Format::only(FORMATS)))]
pub(crate) struct Args {
    #[command(flatten)]
    input: InputOptions,

    #[command(flatten)]
    print: PrintOptions,

    #[command(flatten)]
    run: RunOptions,
}

pub(super) fn run(Args { input, print, run }: Args) -> Result<Exit> {
    match run.format(FORMATS)? {
        Some(format @ (Format::Svg | Format::Png | Format::Pdf)) => {
            print::run(&input, &run, print, format)
        }
        _ if print.is_used() => {
            bail!("--paper, --per-page and --solutions need --format pdf, svg or png")
        }
        format => stream::print_reports(&input, &run, Convert::new(), Puzzles { format }),
    }
}

struct Puzzles {
    /// The format that was asked for.
    format: Option<Format>,
}

impl View<Convert> for Puzzles {
    const FORMATS: &[Format] = FORMATS;

    #[inline]
    fn admit(&self, report: &ConvertReport, reply: &Reply) -> Result<(), Refusal> {
        let question = report.question();
        let is_later = question.index() > 1 && question.records == RecordCount::Many;
        if is_later && self.format == Some(Format::Dlx) {
            let cause = "a DLX file holds one puzzle, and this is not the first";
            return Err(Refusal::new(question, cause));
        }
        reply.admit_puzzle(question)
    }

    #[inline]
    fn text(&self, report: &ConvertReport, reply: &mut Reply) {
        reply.puzzle(report.question(), report.question().puzzle());
    }
}
