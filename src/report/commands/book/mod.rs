//! `book`: puzzles as a book, ready for a print-on-demand service.
//!
//! [`Book`] solves and grades each puzzle. A [`binding`] then leaves out the [`repeats`], and has
//! the rest typeset. The chapters of a book's file come as an `outline`, which may ask for new puzzles.

mod binding;
#[cfg(feature = "cli")]
mod outline;
mod repeats;

use serde::{Deserialize, Serializer};
use web_time::Instant;

use binding::Binding;
#[cfg(feature = "cli")]
pub(crate) use outline::{ChapterOutline, ChapterRequest, Example};

use super::print::Print;
use crate::base::language::{LANGUAGES, Language};
use crate::base::limits;
use crate::base::sort::ColdSort;
use crate::logic::rate::{Grade, Level, Reach};
use crate::logic::step::Difficulty;
use crate::report::{
    Answer, Answering, Context, Findings, Head, Question, Refusal, Report, Status, values,
};
use crate::write::print::book::{Chapter, Edition, GradedPuzzle};
use crate::write::print::{Lettering, PageSize, one_line};
use crate::write::words::capitalized;

/// Solves and grades each puzzle, and then [binds](Self::bind) them as a book.
///
/// ```
/// use xsolve::Puzzle;
/// use xsolve::report::{Book, Command};
///
/// let book = Book { paper: Some("5x8".parse()?), ..Book::new() };
/// let puzzle: Puzzle = "3.2..........1.3".parse()?;
/// let entries = Vec::from_iter(book.report(&puzzle)?.take_entry());
/// let bound = book.bind([(String::new(), entries)])?;
/// assert!(bound.page_count == 8 && bound.pdf.starts_with(b"%PDF"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Book {
    /// The title; what follows a colon is the subtitle
    #[cfg_attr(feature = "cli", arg(long, value_name = "T", default_value = TITLE))]
    #[cfg_attr(feature = "cli", arg(help_heading = "The book"))]
    pub title: String,
    /// The author's name
    #[cfg_attr(feature = "cli", arg(long, value_name = "A", help_heading = "The book"))]
    pub author: Option<String>,
    /// The trim size: a4, a5, letter, or WxH in inches or WxHmm
    #[cfg_attr(feature = "cli", arg(long, value_name = "P", default_value = "6x9"))]
    #[cfg_attr(feature = "cli", arg(help_heading = "The book"))]
    #[serde(deserialize_with = "values::parsed")]
    pub paper: Option<PageSize>,
    /// Larger grids, and type of 16 points wherever the page has room
    #[cfg_attr(feature = "cli", arg(long, help_heading = "The book"))]
    pub large_print: bool,
    /// The language of the book's own words [default: en]
    #[cfg_attr(feature = "cli", arg(long, value_name = "L", help_heading = "The book"))]
    #[cfg_attr(feature = "cli", arg(value_parser = LANGUAGES.map(|(code, _)| code)))]
    pub language: Option<String>,
    /// Show each puzzle's stars in the place of its level
    #[cfg_attr(feature = "cli", arg(long, help_heading = "The book"))]
    pub stars: bool,
    /// Refuse a book that this printer would not take [default: kdp]
    #[cfg_attr(feature = "cli", arg(long, value_name = "NAME", help_heading = "The book"))]
    #[cfg_attr(feature = "cli", arg(value_parser = Book::PRINTERS))]
    pub printer: Option<String>,
}

const TITLE: &str = "Sudoku";

impl Default for Book {
    fn default() -> Self {
        Self {
            title: TITLE.to_owned(),
            author: None,
            paper: None,
            large_print: false,
            language: None,
            stars: false,
            printer: None,
        }
    }
}

impl Book {
    pub(crate) const PRINTERS: [&str; 2] = ["kdp", "none"];

    /// What the options choose for the book, or why they will not do.
    pub(crate) fn edition(&self) -> Result<Edition, String> {
        let (title, author) =
            (one_line(&self.title), one_line(self.author.as_deref().unwrap_or_default()));
        if title.is_empty() {
            return Err("the title is empty".to_owned());
        }
        for (part, text) in [("title", &title), ("author's name", &author)] {
            let most = limits::BOOK_TITLE_CHARACTERS;
            if text.chars().count() > most {
                return Err(format!("the {part} has more than {most} characters"));
            }
            Lettering::standard().check(text).map_err(|lack| {
                format!("{lack} in the {part}; a book's file can name another font")
            })?;
        }
        let (title, subtitle) =
            title.split_once(": ").filter(|(title, _)| !title.is_empty()).unwrap_or((&title, ""));
        let (_, words) =
            values::named(&LANGUAGES, |(code, _)| code, self.language.as_deref().unwrap_or("en"))
                .map_err(|cause| format!("the language: {cause}"))?;
        let printer =
            values::named(&Self::PRINTERS, |name| name, self.printer.as_deref().unwrap_or("kdp"))
                .map_err(|cause| format!("the printer: {cause}"))?;
        let edition = Edition {
            title: title.to_owned(),
            subtitle: subtitle.to_owned(),
            author,
            page_size: self.paper.unwrap_or(PageSize::inches(6.0, 9.0)),
            is_large_print: self.large_print,
            has_printer: printer != "none",
            language: Language::parse(words),
            ..Edition::default()
        };
        edition.check_size()?;
        Ok(edition)
    }

    /// Finds what [`bind`](Self::bind) would refuse in the settings, before any puzzle is solved.
    pub fn check(&self) -> Result<(), BookError> {
        self.edition().map(drop).map_err(BookError)
    }

    /// Makes the book from some groups of puzzles, each with a title.
    ///
    /// Each group that is not empty is a chapter. If there is only one, each level is a chapter
    /// instead, in which the puzzles go by size and then by rating.
    pub fn bind(
        &self,
        groups: impl IntoIterator<Item = (String, Vec<BookEntry>)>,
    ) -> Result<BoundBook, BookError> {
        let edition = self.edition().map_err(BookError)?;
        Self::bind_groups(&edition, Vec::from_iter(groups)).map_err(BookError)
    }

    pub(crate) fn bind_groups(
        edition: &Edition,
        mut groups: Vec<(String, Vec<BookEntry>)>,
    ) -> Result<BoundBook, String> {
        let fonts = edition.fonts()?;
        let mut binding = Binding::new(edition, &fonts);
        for (_, entries) in &mut groups {
            binding.sift(entries);
        }
        groups.retain(|(_, entries)| !entries.is_empty());
        match &mut groups[..] {
            [] => return Err("there is no puzzle to print".to_owned()),
            [(_, entries)] => groups = by_level(std::mem::take(entries), &edition.language),
            _ => {}
        }
        for (title, entries) in groups {
            binding.add_chapter(Chapter { title: one_line(&title), ..Chapter::default() }, entries);
        }
        binding.finish()
    }
}

fn by_level(mut entries: Vec<BookEntry>, words: &Language) -> Vec<(String, Vec<BookEntry>)> {
    entries.cold_sort_by_key(BookEntry::rank);
    let chapter = |level: Level| {
        let entries = Vec::from_iter(entries.extract_if(.., |entry| entry.puzzle.level == level));
        (!entries.is_empty()).then(|| (capitalized(words.text(level.name())), entries))
    };
    Level::ALL.into_iter().filter_map(chapter).collect()
}

impl Answering for Book {
    type Findings = Graded;

    fn answer<'a>(&self, question: Question<'a>, context: &mut Context) -> Answer<'a, Graded> {
        let puzzle = &question.puzzle().without_fog();
        if puzzle.givens().filled().count() == puzzle.shape().cell_count() {
            return Err(Refusal::new(question, "this grid is full, so it is no puzzle for a book"));
        }
        let start = Instant::now();
        let solved = Print { solutions: true }.answer(question, context)?;
        let left_out = |status| Report::new(question, status, Graded { entry: None });
        if solved.status() != Status::Done {
            return Ok(left_out(solved.status()));
        }
        let mut run = context.settings.left_after(start.elapsed()).solver.start();
        // All above this is extreme, so the slow steps need not be found.
        let ceiling = *Level::Expert.ratings().end();
        let reach = run.budget.within(limits::BOOK_LEVEL, |it| Reach::up_to(ceiling, puzzle, it));
        let graded = reach.and_then(|reach| match reach {
            Some(Reach { hardest, open_cells: 0 }) => {
                let grade = self.stars.then(|| Grade::of(puzzle, hardest, &mut run)).transpose()?;
                Ok((hardest, grade.map(Grade::stars)))
            }
            _ => Ok((*Level::Extreme.ratings().start(), self.stars.then_some(Grade::MOST_STARS))),
        });
        context.add(run);
        let Ok((difficulty, stars)) = graded else { return Ok(left_out(Status::Timeout)) };
        let mut captioned = solved.to_printable().0;
        captioned.name = question.name().map(one_line).filter(|name| !name.is_empty());
        let place = match (question.source(), question.line()) {
            (Some(source), Some(line)) => format!("{source}: line {line}"),
            _ => format!("puzzle {}", question.index()),
        };
        let puzzle = GradedPuzzle { captioned, level: Level::of(difficulty), stars };
        let entry = Some(BookEntry { puzzle, difficulty, place });
        Ok(Report::new(question, Status::Done, Graded { entry }))
    }
}

/// A puzzle for a book. The status is `Done`, or else says why it cannot go in: `NoSolution`,
/// `Multiple` or `Timeout`.
pub type BookReport<'a> = Report<'a, Graded>;

/// The findings of [`BookReport`].
pub struct Graded {
    entry: Option<BookEntry>,
}

impl BookReport<'_> {
    /// The level, if the puzzle can go in the book.
    pub fn level(&self) -> Option<Level> {
        self.entry.as_ref().map(|entry| entry.puzzle.level)
    }

    /// Takes out all that the book needs of the puzzle, if it can go in.
    pub fn take_entry(&mut self) -> Option<BookEntry> {
        self.findings.entry.take()
    }
}

impl Findings for Graded {
    fn serialize<S: Serializer>(report: &Report<Self>, serializer: S) -> Result<S::Ok, S::Error> {
        Head::of(report.question(), report.status()).serialize_with(serializer, |fields| {
            fields.optional("level", report.level().map(Level::name));
        })
    }
}

/// A puzzle with its solution and its level.
pub struct BookEntry {
    puzzle: GradedPuzzle,
    /// For an extreme puzzle, this is only the bottom of that level.
    difficulty: Difficulty,
    /// Where it came from, for messages.
    place: String,
}

impl BookEntry {
    /// The key that puts puzzles in order, by size and then from the easiest.
    fn rank(&self) -> (usize, Option<u8>, Difficulty) {
        (self.puzzle.captioned.puzzle.shape().cell_count(), self.puzzle.stars, self.difficulty)
    }
}

/// A finished book.
#[non_exhaustive]
pub struct BoundBook {
    /// The PDF document.
    pub pdf: Vec<u8>,
    /// How many pages the book has, which decides the width of the cover's spine.
    pub page_count: usize,
    /// What the publisher should know, such as that the book has too few pages to be bound.
    pub warnings: Vec<String>,
    /// A sentence for each puzzle that is left out, since it or its solution repeats another.
    pub repeats: Vec<String>,
    #[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only the program makes a cover"))]
    pub(crate) cover: Option<Vec<u8>>,
}

/// Why no book can be made: it has no puzzle, an option will not do, or its printer would refuse it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct BookError(String);
