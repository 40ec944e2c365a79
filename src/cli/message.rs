//! What is said on standard error. Users' text is made printable here, and nowhere else.

use std::fmt::Display;
use std::io::{self, Write};
use std::time::Duration;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use anstyle::AnsiColor;

use crate::base::engine::Engine;
use crate::read::{HintKind, ParseError};
use crate::write::words::{and_list, printable};

/// How much of a bad line is shown on each side of the fault.
const CONTEXT_CHARACTERS: usize = 200;

/// Prints what the functions below made, with its colours if they are wanted.
pub(crate) fn print(message: &str) {
    // There is nowhere left to report a failure.
    let _ = anstream::stderr().write_all(message.as_bytes());
}

pub(crate) fn plain(text: impl Display) -> String {
    printable(&text.to_string()) + "\n"
}

pub(crate) fn error(text: impl Display) -> String {
    labelled("error", AnsiColor::BrightRed, text)
}

pub(crate) fn warning(text: impl Display) -> String {
    labelled("warning", AnsiColor::Yellow, text)
}

pub(crate) fn note(text: impl Display) -> String {
    labelled("note", AnsiColor::BrightGreen, text)
}

fn labelled(label: &str, colour: AnsiColor, text: impl Display) -> String {
    let style = colour.on_default().bold();
    format!("{style}{label}{style:#}: {}", plain(text))
}

/// What `--stats` prints.
pub(crate) fn stats(engines: &[Engine], nodes: u64, time: Duration) -> String {
    let engines = if engines.is_empty() { "none".to_owned() } else { and_list(engines) };
    format!("engine: {engines}\nnodes: {nodes}\ntime: {:.6} s\n", time.as_secs_f64())
}

/// The words of an I/O error, without its number.
pub(crate) fn cause(error: &io::Error) -> String {
    error.raw_os_error().map_or_else(|| error.to_string(), |code| errno::Errno(code).to_string())
}

/// The flag that gives the reader `hint`.
fn flag(hint: HintKind) -> &'static str {
    match hint {
        HintKind::Shape => "--box",
        HintKind::Size => "--size",
        HintKind::Layout => "--layout",
        HintKind::Digits => "--digits",
        HintKind::Symbols => "--symbols",
        HintKind::Rules => "--rule",
        HintKind::Format => "--from",
    }
}

/// A bad record: its place and cause, then its line with a pointer, then the remedy.
pub(crate) fn bad_record(source: &str, error: &ParseError) -> String {
    let title = printable(&format!("{source}: {error}"));
    let skipped = error.column.saturating_sub(CONTEXT_CHARACTERS);
    let text: String = error.text.chars().skip(skipped).take(2 * CONTEXT_CHARACTERS).collect();
    let text = printable(&text);
    let fault = text.char_indices().nth(error.column.saturating_sub(skipped + 1));
    let span =
        fault.map_or(text.len()..text.len(), |(at, character)| at..at + character.len_utf8());
    let excerpt = Snippet::source(&text)
        .line_start(error.line as usize)
        .annotation(AnnotationKind::Primary.span(span));

    let report =
        Level::ERROR.primary_title(title).elements((!text.is_empty()).then_some(excerpt)).elements(
            error.remedy.iter().map(|remedy| Level::HELP.message(printable(&remedy.worded(flag)))),
        );
    Renderer::styled().term_width(100).render(&[report]) + "\n"
}
