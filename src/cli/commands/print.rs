//! `xsolve convert` to PDF, SVG or PNG.

use std::io::{self, IsTerminal};
use std::sync::Mutex;

use anyhow::{Result, ensure};

use crate::base::sort::ColdSort;
use crate::cli::format::Format;
use crate::cli::message;
use crate::cli::options::{Invocation, RunOptions};
use crate::cli::status::Exit;
use crate::cli::stream::{self, Reply, View};
use crate::report::batch::lock;
use crate::report::{Pages, Print, PrintOptions, PrintReport, Printable, Printed, Refusal, Status};

/// An SVG is one picture, which is held in memory and which viewers draw whole.
const MOST_IN_SVG: u64 = 1000;
/// No more could stay within the limit on pixels, so the rest need not be held.
const MOST_IN_PNG: u64 = 100;

pub(super) fn run(invocation: &Invocation, options: PrintOptions, format: Format) -> Result<Exit> {
    refuse_terminal(&invocation.run, format)?;
    let document = Document { pages: options.pages(), format, puzzles: Mutex::default() };
    stream::print_reports(invocation, &Print { solutions: options.solutions }, &document)
}

/// Refuses to write a format that is not text to a terminal.
pub(super) fn refuse_terminal(run: &RunOptions, format: Format) -> Result<()> {
    let is_shown = run.output.as_ref().is_none_or(|path| path == "-") && io::stdout().is_terminal();
    ensure!(
        format == Format::Svg || !is_shown,
        "a terminal cannot show a {}; use --output FILE",
        format.name().to_uppercase()
    );
    Ok(())
}

/// Gathers the puzzles, and writes them all at the end.
struct Document {
    pages: Pages,
    format: Format,
    /// Each with its index, in the order in which the threads finished them.
    puzzles: Mutex<Vec<(u64, Printable)>>,
}

impl View<Printed> for Document {
    fn admit(&self, report: &PrintReport, _: &Reply) -> Result<(), Refusal> {
        let (picture, most) = match self.format {
            Format::Svg => ("an SVG", MOST_IN_SVG),
            Format::Png => ("a PNG", MOST_IN_PNG),
            _ => return Ok(()),
        };
        if report.question().index() > most {
            let cause = format!("{picture} holds at most {most} puzzles; use --format pdf");
            return Err(Refusal::new(report.question(), cause));
        }
        Ok(())
    }

    fn text(&self, report: &PrintReport, _: &mut Reply) {
        lock(&self.puzzles).push((report.question().index(), report.to_printable()));
    }

    fn notes(&self, report: &PrintReport, reply: &mut Reply) {
        warn(report, self.format, reply);
    }

    fn epilogue(&self) -> Result<Vec<u8>> {
        let mut puzzles = std::mem::take(&mut *lock(&self.puzzles));
        ensure!(!puzzles.is_empty(), "there is no puzzle to print");
        puzzles.cold_sort_by_key(|&(index, _)| index);
        let puzzles = puzzles.into_iter().map(|(_, puzzle)| puzzle);
        Ok(match self.format {
            Format::Pdf => self.pages.pdf(puzzles),
            Format::Png => self.pages.png(puzzles)?,
            _ => self.pages.svg(puzzles).into_bytes(),
        })
    }
}

/// Says what will be missing from the print of `report`.
pub(super) fn warn(report: &PrintReport, format: Format, reply: &mut Reply) {
    let (place, status) = (reply.place(report.question()), report.status());
    if status != Status::Done {
        reply.tell(&message::warning(format_args!("{place}: no answer is printed: {status}")));
    }
    if !report.states_every_rule() {
        reply.tell(&message::warning(format_args!(
            "{place}: an automaton is too long to print; give it a wording with the rule custom"
        )));
    }
    if format != Format::Svg && !report.fits_pdf_font() {
        reply.tell(&message::warning(format_args!(
            "{place}: the font lacks some characters; svg can show them"
        )));
    }
}
