//! `xsolve convert`.

use anyhow::{Result, bail};

use super::{clippings, print};
use crate::cli::format::Format;
use crate::cli::options::Invocation;
use crate::cli::status::Exit;
use crate::cli::stream::{self, Reply, View};
use crate::report::line_answer::LineAnswer;
use crate::report::{
    Convert, ConvertReport, Converted, PrintOptions, Question, RecordCount, Refusal,
};

pub(super) fn run(invocation: &mut Invocation) -> Result<Exit> {
    let (convert, print): (Convert, PrintOptions) = (invocation.options()?, invocation.options()?);
    match invocation.format()? {
        Some(Format::Svg | Format::Png | Format::Pdf) if convert.shuffle => {
            bail!("--shuffle writes text; pipe that to another convert to print it")
        }
        Some(Format::Svg | Format::Png | Format::Pdf) if convert.relabels() => {
            bail!("--title and --author write text; pipe that to another convert to print it")
        }
        format if clippings::are_asked_for(invocation)? => {
            clippings::run(invocation, &print, format)
        }
        Some(format @ (Format::Svg | Format::Png | Format::Pdf)) => {
            print::run(invocation, print, format)
        }
        _ if print.paper.is_some() || print.per_page.is_some() || print.solutions => {
            bail!("--paper, --per-page and --solutions need --format pdf, svg or png")
        }
        format => {
            let view =
                Conversions { format, shuffles: convert.shuffle, relabels: convert.relabels() };
            stream::print_reports(invocation, &convert, &view)
        }
    }
}

struct Conversions {
    /// The format that was asked for.
    format: Option<Format>,
    shuffles: bool,
    relabels: bool,
}

impl View<Converted> for Conversions {
    fn line_answer(&self) -> Option<LineAnswer> {
        (!self.shuffles && !self.relabels).then_some(LineAnswer::Puzzle)
    }

    #[inline]
    fn admit(&self, report: &ConvertReport, reply: &Reply) -> Result<(), Refusal> {
        let question = report.question();
        let is_later = question.index() > 1 && question.records == RecordCount::Many;
        if is_later && let Some(format @ (Format::Dlx | Format::Cnf)) = self.format {
            let name = format.name().to_uppercase();
            let cause = format!("a {name} file holds one puzzle, and this is not the first");
            return Err(Refusal::new(question, cause));
        }
        if self.format != Some(Format::Json) {
            report.admit_unread(reply.text_format(question))?;
        }
        reply.admit_puzzle(question)
    }

    #[inline]
    fn text(&self, report: &ConvertReport, reply: &mut Reply) {
        if self.shuffles {
            // A drawing marks the givens of the question's puzzle, and those have moved.
            let question = report.question();
            let record = &question.record().rearranged(report.result());
            return reply.puzzle(Question { record, ..question }, report.result());
        }
        reply.puzzle(report.question(), report.result());
    }
}
