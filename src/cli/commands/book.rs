//! `xsolve book`.

use std::path::Path;
use std::sync::Mutex;

use anyhow::{Result, bail};
use indexmap::IndexMap;
use same_file::Handle;

use super::print::refuse_terminal;
use crate::base::sort::ColdSort;
use crate::cli::format::{Format, is_gzip};
use crate::cli::message;
use crate::cli::options::Invocation;
use crate::cli::status::Exit;
use crate::cli::stream::{self, Reply, View};
use crate::report::batch::lock;
use crate::report::{Book, BookEntry, BookReport, Graded, Status};
use crate::write::words::{capitalized, counted};

pub(super) fn run(invocation: &mut Invocation) -> Result<Exit> {
    let book: Book = invocation.options()?;
    book.check()?;
    invocation.run.format = invocation.format()?.or(Some(Format::Pdf));
    refuse_terminal(&invocation.run, Format::Pdf)?;
    refuse_overwriting(invocation)?;
    let view = BookView { book, quiet: invocation.run.quiet, entries: Mutex::default() };
    stream::print_reports(invocation, &view.book, &view)
}

/// Puzzles cannot be read back from a book, so it never takes the place of its input.
fn refuse_overwriting(invocation: &Invocation) -> Result<()> {
    let file = invocation.run.output.as_ref().filter(|path| path.is_file());
    if let Some(output) = file.and_then(|path| Handle::from_path(path).ok())
        && let Some(input) = invocation.inputs("inputs").iter().find(|input| input.is_file(&output))
    {
        bail!("{}: this input is also the output, and its puzzles would be lost", input.name());
    }
    Ok(())
}

/// Gathers the puzzles, and binds them at the end.
struct BookView {
    book: Book,
    quiet: bool,
    /// Each with its index and its source, in the order in which the threads finished them.
    entries: Mutex<Vec<(u64, String, BookEntry)>>,
}

impl View<Graded> for BookView {
    fn print(&self, report: &mut BookReport, reply: &mut Reply) -> Status {
        let (place, status) = (reply.place(report.question()), report.status());
        if status != Status::Done {
            reply.tell(&message::warning(format_args!("{place}: left out of the book: {status}")));
            reply.note_plain_cause(report.question(), status);
        } else if report.loses_name() {
            reply.tell(&message::warning(format_args!(
                "{place}: the font lacks some characters, so the name is left out"
            )));
        }
        let (index, source) = (report.question().index(), reply.source().to_owned());
        lock(&self.entries).extend(report.take_entry().map(|entry| (index, source, entry)));
        status
    }

    fn epilogue(&self) -> Result<Vec<u8>> {
        let mut entries = std::mem::take(&mut *lock(&self.entries));
        entries.cold_sort_by_key(|&(index, ..)| index);
        let mut sources = IndexMap::<_, Vec<_>>::new();
        for (_, source, entry) in entries {
            sources.entry(source).or_default().push(entry);
        }
        let chapters =
            sources.into_iter().map(|(source, entries)| (chapter_title(&source), entries));
        let book = self.book.bind(chapters)?;
        if !self.quiet {
            let pages = counted(book.page_count as u64, "page");
            message::print(&message::note(format_args!("the book has {pages}")));
            book.warnings.iter().for_each(|it| message::print(&message::warning(it)));
        }
        Ok(book.pdf)
    }
}

/// `Warm up` for `puzzles/01-warm_up.txt`. An input that is not a file gives no title.
fn chapter_title(source: &str) -> String {
    if source.starts_with('<') && source.ends_with('>') {
        return String::new();
    }
    let path = Path::new(source);
    let unpacked = path.file_stem().filter(|_| is_gzip(path)).map_or(path, Path::new);
    let stem = unpacked.file_stem().unwrap_or_default().to_string_lossy();
    // A number that is joined to the front only puts the files in order.
    let name = match stem.split_once(['-', '_']) {
        Some((number, rest)) if number.len() <= 2 && number.parse::<u8>().is_ok() => rest,
        _ => &stem,
    };
    // A name that has spaces is written as it is meant.
    let name = if name.contains(' ') { name.to_owned() } else { name.replace(['-', '_'], " ") };
    let with_times_sign = |word: &str| match word.split_once('x') {
        Some((rows, columns)) if rows == columns && rows.parse::<u8>().is_ok() => {
            format!("{rows}×{columns}")
        }
        _ => word.to_owned(),
    };
    capitalized(&Vec::from_iter(name.split(' ').map(with_times_sign)).join(" "))
}

#[cfg(test)]
mod tests {
    use super::chapter_title;

    #[test]
    fn a_chapter_is_named_after_its_file() {
        for (source, title) in [
            ("puzzles/01-warm_up.txt", "Warm up"),
            ("hard-16x16.sdm.gz", "Hard 16×16"),
            ("2-Anti-knight sudoku.txt", "Anti-knight sudoku"),
            ("100-extras.txt", "100 extras"),
            ("<stdin>", ""),
        ] {
            assert_eq!(chapter_title(source), title);
        }
    }
}
