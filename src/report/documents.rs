//! What a command that is run by its name writes in the formats other than JSON.

use std::io;
use std::sync::Mutex;

use serde::de::DeserializeOwned;

use super::batch::lock;
use super::request::{Request, RunError, bad_options};
use super::{Check, Command, Convert, Explain, Hint, Refusal, Report, Summary, scene};
use crate::base::sort::ColdSort;
use crate::write::explanation::html;

pub(super) fn write(name: &str, format: &str, mut request: Request) -> Result<Summary, RunError> {
    let (document, summary) = match (name, format, format.parse()) {
        (_, "scene", _) => (scene::write(name, &mut request)?, Summary::default()),
        ("explain", "text", _) => text::<Explain>(&mut request, &|report| Ok(report.text()))?,
        ("explain", "html", _) => {
            request.options.insert("matrix".to_owned(), true.into());
            let (blocks, summary) = gather::<Explain, _>(&mut request, &|it| Ok(it.html_block()))?;
            (html::page(blocks.into_iter()).into_bytes(), summary)
        }
        ("hint", "text", _) => text::<Hint>(&mut request, &|report| Ok(report.text()))?,
        ("check", "text", _) => text::<Check>(&mut request, &|report| {
            let why = report.diagnosis().map(|it| format!(": {}", it.words())).unwrap_or_default();
            Ok(format!("{}{why}\n", report.status()))
        })?,
        ("convert", _, Ok(format)) => text::<Convert>(&mut request, &|it| it.to_text(format))?,
        #[cfg(feature = "print")]
        ("convert", "svg" | "png" | "pdf", _) => pages(&mut request, format)?,
        #[cfg(feature = "print")]
        ("book", "pdf", _) => book(&mut request)?,
        _ => return Err(bad_options(format!("{name} cannot write the format {format:?} here"))),
    };
    request.out.write_all(&document)?;
    Ok(summary)
}

type Taker<'a, F, T> = &'a (dyn Fn(&mut Report<F>) -> Result<T, Refusal> + Sync);

/// What `take` makes of each report, in order, or else the first refusal.
fn gather<C: Command + DeserializeOwned, T: Send>(
    request: &mut Request,
    take: Taker<C::Findings, T>,
) -> Result<(Vec<T>, Summary), RunError> {
    let (puzzles, command) = request.puzzles::<C>()?;
    let gathered = Mutex::new(Vec::new());
    let summary = puzzles.write(&command, io::sink(), |answer, _| {
        let index = answer.as_ref().map_or_else(Refusal::index, |it| it.question().index());
        let taken = answer.and_then(|mut report| take(&mut report));
        lock(&gathered).push((index, taken));
    })?;
    let mut gathered = std::mem::take(&mut *lock(&gathered));
    gathered.cold_sort_by_key(|&(index, _)| index);
    let parts: Result<_, _> = gathered.into_iter().map(|(_, taken)| taken).collect();
    Ok((parts.map_err(refused)?, summary))
}

fn refused(cause: impl ToString) -> RunError {
    RunError::Refused(cause.to_string())
}

/// The text of each report. One of several lines is set apart from the next by an empty line.
fn text<C: Command + DeserializeOwned>(
    request: &mut Request,
    take: Taker<C::Findings, String>,
) -> Result<(Vec<u8>, Summary), RunError> {
    let (parts, summary) = gather::<C, _>(request, take)?;
    let has_blocks = parts.iter().any(|part| part.trim_end().contains('\n'));
    Ok((parts.join(if has_blocks { "\n" } else { "" }).into_bytes(), summary))
}

#[cfg(feature = "print")]
fn pages(request: &mut Request, format: &str) -> Result<(Vec<u8>, Summary), RunError> {
    let pages = request.take::<super::PrintOptions>(&["paper", "per-page"])?.pages();
    let (puzzles, summary) = gather::<super::Print, _>(request, &|it| Ok(it.to_printable()))?;
    let document = match format {
        "pdf" => pages.pdf(puzzles),
        "png" => pages.png(puzzles).map_err(refused)?,
        _ => pages.svg(puzzles).into_bytes(),
    };
    Ok((document, summary))
}

#[cfg(feature = "print")]
fn book(request: &mut Request) -> Result<(Vec<u8>, Summary), RunError> {
    let options = request.options.clone();
    let (_, book) = request.puzzles::<super::Book>()?;
    book.check().map_err(bad_options)?;
    request.options = options;
    let (entries, summary) = gather::<super::Book, _>(request, &|report| {
        let cause = format!("puzzle {} is unfit: {}", report.question().index(), report.status());
        report.take_entry().ok_or_else(|| Refusal::new(report.question(), cause))
    })?;
    let book = book.bind([(String::new(), entries)]).map_err(refused)?;
    book.repeats.first().map_or(Ok((book.pdf, summary)), |repeat| Err(refused(repeat)))
}
