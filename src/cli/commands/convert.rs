//! `xsolve convert`.

use anyhow::{Result, bail};

use super::print::{self, PrintOptions};
use crate::cli::format::Format;
use crate::cli::options::Invocation;
use crate::cli::status::Exit;
use crate::cli::stream::{self, Reply, View};
use crate::report::line_answer::LineAnswer;
use crate::report::{Convert, ConvertReport, Converted, RecordCount, Refusal};

pub(super) fn run(invocation: &mut Invocation) -> Result<Exit> {
    let print: PrintOptions = invocation.options()?;
    match invocation.format()? {
        Some(format @ (Format::Svg | Format::Png | Format::Pdf)) => {
            print::run(invocation, print, format)
        }
        _ if print.is_used() => {
            bail!("--paper, --per-page and --solutions need --format pdf, svg or png")
        }
        format => stream::print_reports(invocation, &Convert::new(), &Conversions { format }),
    }
}

struct Conversions {
    /// The format that was asked for.
    format: Option<Format>,
}

impl View<Converted> for Conversions {
    fn line_answer(&self) -> Option<LineAnswer> {
        Some(LineAnswer::Puzzle)
    }

    #[inline]
    fn admit(&self, report: &ConvertReport, reply: &Reply) -> Result<(), Refusal> {
        let question = report.question();
        let is_later = question.index() > 1 && question.records == RecordCount::Many;
        if is_later && self.format == Some(Format::Dlx) {
            let cause = "a DLX file holds one puzzle, and this is not the first";
            return Err(Refusal::new(question, cause));
        }
        if !reply.is_json() {
            report.admit_unread(reply.text_format(question))?;
        }
        reply.admit_puzzle(question)
    }

    #[inline]
    fn text(&self, report: &ConvertReport, reply: &mut Reply) {
        reply.puzzle(report.question(), report.question().puzzle());
    }
}
