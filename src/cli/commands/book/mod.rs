//! `xsolve book`.
//!
//! A book is described by flags, or by a [`file`] in TOML with its [`chapters`], which is read as a
//! [`tree`] of values that know their lines. [`init`] writes such a file to start from. Either way,
//! the puzzles of the inputs are graded as they are read, and the book is bound at the end.

mod chapters;
mod file;
mod init;
mod isbn;
mod tree;
mod words;

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, OnceLock};

use anyhow::{Error, Result, anyhow, ensure};
use clap::parser::ValueSource;
use clap::{Args, ValueHint};
use indexmap::IndexMap;

use super::print::refuse_terminal;
use crate::base::sort::ColdSort;
use crate::cli::format::{Format, is_gzip};
use crate::cli::input::Input;
use crate::cli::message;
use crate::cli::options::Invocation;
use crate::cli::output::{LateBytes, Output};
use crate::cli::status::Exit;
use crate::cli::stream::{Reply, Stream, View};
use crate::read::{Hints, Reader, whole_text};
use crate::report::batch::lock;
use crate::report::{
    Book, BookEntry, BookReport, ChapterOutline, ChapterRequest, Graded, ReadOptions, Settings,
    Status,
};
use crate::write::print::book::{CoverDesign, Edition};
use crate::write::words::{capitalized, counted};

/// The flags that do not describe the book, and so go with a book's file too.
const FLAGS_WITH_FILE: [&str; 9] = [
    "format",
    "output",
    "cover",
    "stats",
    "quiet",
    "color",
    "jobs",
    "timeout",
    "only_stated_rules",
];

#[derive(Args)]
#[command(next_help_heading = "The book")]
pub(super) struct FileOptions {
    /// Also write a plain cover to FILE [default: NAME-cover.pdf, if BOOK.toml has a cover]
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    cover: Option<PathBuf>,

    /// Write book.toml, a commented file that describes a book. Give that as the INPUT to build it
    #[arg(long)]
    init: bool,
}

/// A book as its flags or its file describe it.
struct Description {
    book: Book,
    edition: Edition,
    /// The inputs that hold its puzzles, each with the way to read it.
    sources: Vec<(Input, Hints)>,
    /// The other files that were read.
    parts: Vec<Input>,
    /// The chapters of a file. Those with no request take the sources in turn.
    outlines: Vec<ChapterOutline>,
}

pub(super) fn run(invocation: &mut Invocation) -> Result<Exit> {
    invocation.run.set_colours();
    let FileOptions { cover, init } = invocation.options()?;
    if init {
        refuse_flags(
            invocation,
            &["init", "output", "quiet", "color"],
            "--init; set it in the new file",
        )?;
        return init::run(invocation);
    }
    invocation.run.format = invocation.format()?.or(Some(Format::Pdf));
    refuse_terminal(&invocation.run, Format::Pdf)?;
    let Some(mut description) = describe(invocation)? else { return Ok(Exit::Error) };
    if cover.is_some() {
        description.edition.cover.get_or_insert_with(CoverDesign::default);
    }
    bind(invocation, description, cover)
}

/// Refuses each flag that is not `allowed`, since it does not go with the `reason`.
fn refuse_flags(invocation: &Invocation, allowed: &[&str], reason: &str) -> Result<()> {
    let mut parser = super::parser();
    let command = parser.find_subcommand_mut(invocation.name).expect("the command was parsed");
    command.build();
    for flag in command.get_arguments().filter(|flag| !flag.is_positional()) {
        let id = flag.get_id().as_str();
        let is_given =
            id != "help" && invocation.matches.value_source(id) == Some(ValueSource::CommandLine);
        ensure!(
            !is_given || allowed.contains(&id),
            "--{} does not go with {reason}",
            flag.get_long().unwrap_or(id)
        );
    }
    Ok(())
}

/// The description, or none if a mistake in the book's file has been reported.
fn describe(invocation: &Invocation) -> Result<Option<Description>> {
    let inputs = invocation.inputs("inputs");
    let book_file = inputs.iter().find_map(|input| match input {
        Input::File(path) if path.extension()?.eq_ignore_ascii_case("toml") => Some((input, path)),
        _ => None,
    });
    let Some((input, path)) = book_file else {
        let book: Book = invocation.options()?;
        let edition = book.edition().map_err(Error::msg)?;
        let hints = invocation.options::<ReadOptions>()?.hints().map_err(Error::msg)?;
        let sources = inputs.into_iter().map(|input| (input, hints.clone())).collect();
        return Ok(Some(Description {
            book,
            edition,
            sources,
            parts: Vec::new(),
            outlines: Vec::new(),
        }));
    };
    ensure!(
        inputs.len() == 1,
        "{} describes a whole book, so it must be the only input",
        input.name()
    );
    refuse_flags(invocation, &FLAGS_WITH_FILE, "a book's file, which describes the whole book")?;
    let text = input.open().and_then(|bytes| whole_text(bytes, "a book's file"));
    let text = text.map_err(|error| anyhow!(input.fault(&error)))?;
    let described = file::read(path, &text, &invocation.settings);
    let report = |mistake: tree::Mistake| {
        message::print(&message::bad_record(&input.name(), &mistake.in_text(&text)))
    };
    Ok(described.map_err(report).ok())
}

fn bind(invocation: &Invocation, description: Description, cover: Option<PathBuf>) -> Result<Exit> {
    let Description { book, mut edition, sources, parts, outlines } = description;
    let inputs = Vec::from_iter(sources.iter().map(|(input, _)| input.clone()));
    let (all_inputs, quiet) = ([&inputs[..], &parts].concat(), invocation.run.quiet);
    let mut stream = Stream::open_sparing(invocation, &inputs, &parts)?;
    stream.output().refuse_overwriting()?;
    let cover_bytes = Arc::new(OnceLock::new());
    let beside = invocation.run.output.as_deref().filter(|_| stream.output().replaces_file());
    let cover = cover.or(beside.map(cover_beside)).filter(|_| edition.cover.is_some());
    if let Some(path) = &cover {
        Format::of_file(path, None, &[Format::Pdf])?;
        let output = Output::open(Some(path), &all_inputs)?;
        ensure!(!output.is_terminal, "a terminal cannot show a PDF; use --cover FILE");
        output.refuse_overwriting()?;
        stream.output().accompany(output, Arc::clone(&cover_bytes))?;
    } else if edition.cover.take().is_some() && !quiet {
        message::print(&message::warning(
            "no cover is written, since the book goes to no file; use --cover FILE",
        ));
    }
    let view = BookView {
        book,
        edition,
        settings: &invocation.settings,
        quiet,
        outlines: Mutex::new(outlines),
        source_names: inputs.iter().map(Input::name).collect(),
        entries: Mutex::default(),
        cover: cover.map(|path| (path, cover_bytes)),
        has_repeats: AtomicBool::new(false),
    };
    let puzzles = stream.readers(inputs, "puzzle", move |bytes, input| {
        let source = sources.iter().find(|(source, _)| source.name() == input.name());
        let hints = source.map(|(_, hints)| hints.clone()).unwrap_or_default();
        Ok(Reader::new(bytes, Hints { interactive: input.is_terminal(), ..hints }))
    });
    let exit = stream.print(puzzles, &view.book, &view)?;
    Ok(if view.has_repeats.into_inner() { exit.max(Exit::No) } else { exit })
}

/// `out/evening-cover.pdf` for `out/evening.pdf`.
fn cover_beside(book: &Path) -> PathBuf {
    let unpacked = book.file_stem().filter(|_| is_gzip(book)).map_or(book, Path::new);
    let mut name = unpacked.file_stem().unwrap_or_default().to_owned();
    name.push("-cover.pdf");
    book.with_file_name(name)
}

/// Gathers the puzzles, and binds them at the end.
struct BookView<'a> {
    book: Book,
    edition: Edition,
    settings: &'a Settings,
    quiet: bool,
    outlines: Mutex<Vec<ChapterOutline>>,
    source_names: Vec<String>,
    /// Each with its index and its source, in the order in which the threads finished them.
    entries: Mutex<Vec<(u64, String, BookEntry)>>,
    cover: Option<(PathBuf, LateBytes)>,
    has_repeats: AtomicBool,
}

impl BookView<'_> {
    fn tell(&self, message: &str) {
        if !self.quiet {
            message::print(message);
        }
    }
}

impl View<Graded> for BookView<'_> {
    fn print(&self, report: &mut BookReport, reply: &mut Reply) -> Status {
        let (place, status) = (reply.place(report.question()), report.status());
        if status != Status::Done {
            reply.tell(&message::warning(format_args!("{place}: left out of the book: {status}")));
            reply.note_plain_cause(report.question(), status);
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
        let mut outlines = std::mem::take(&mut *lock(&self.outlines));
        let bound = if outlines.is_empty() {
            let groups =
                sources.into_iter().map(|(source, entries)| (chapter_title(&source), entries));
            Book::bind_groups(&self.edition, groups.collect())
        } else {
            let from_files = outlines.iter_mut().filter(|outline| outline.request.is_none());
            for (outline, name) in from_files.zip(&self.source_names) {
                outline.entries = sources.swap_remove(name).unwrap_or_default();
            }
            let watch = |number, request: &ChapterRequest| {
                if io::stderr().is_terminal() {
                    let puzzles = counted(request.count as u64, "puzzle");
                    self.tell(&message::plain(format_args!(
                        "Making {puzzles} for chapter {number}"
                    )));
                }
            };
            self.book.bind_outlines(&self.edition, outlines, self.settings, &watch)
        };
        let book = bound.map_err(Error::msg)?;
        self.has_repeats.store(!book.repeats.is_empty(), Ordering::Relaxed);
        let mut note = format!("the book has {}", counted(book.page_count as u64, "page"));
        if let (Some((path, bytes)), Some(cover)) = (&self.cover, book.cover) {
            bytes.get_or_init(|| cover);
            note += &format!(", and its cover is {}", path.display());
        }
        self.tell(&message::note(note));
        if self.book.language.as_deref().is_some_and(|code| code != "en") {
            self.tell(&message::note(
                "the built-in translation is machine-made, so have it read before you publish",
            ));
        }
        book.repeats.iter().chain(&book.warnings).for_each(|it| self.tell(&message::warning(it)));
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
