//! `book`: puzzles as a book, ready for a print-on-demand service.

use web_time::Instant;

use serde::{Deserialize, Serializer};

use super::book_repeats::repeats;
use super::print::Print;
use crate::base::limits;
use crate::base::sort::ColdSort;
use crate::logic::rate::{Level, Reach};
use crate::logic::step::Difficulty;
use crate::puzzle::Puzzle;
use crate::report::{
    Answer, Answering, Context, Findings, Head, Question, Refusal, Report, Status, values,
};
use crate::write::print::book::{Chapter, GradedPuzzle, Manuscript};
use crate::write::print::{PageSize, pdf_can_show, pdf_can_show_rules};
use crate::write::words::{capitalized, is_control, printable};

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
}

const TITLE: &str = "Sudoku";

impl Default for Book {
    fn default() -> Self {
        Self { title: TITLE.to_owned(), author: None, paper: None, large_print: false }
    }
}

impl Book {
    fn page_size(&self) -> PageSize {
        self.paper.unwrap_or(PageSize::inches(6.0, 9.0))
    }

    /// The title and the author's name, each on one line.
    fn heading(&self) -> (String, String) {
        (one_line(&self.title), one_line(self.author.as_deref().unwrap_or_default()))
    }

    /// Finds what [`bind`](Self::bind) would refuse in the settings, before any puzzle is solved.
    pub fn check(&self) -> Result<(), BookError> {
        let refuse = |cause| Err(BookError(cause));
        let (title, author) = self.heading();
        if title.is_empty() {
            return refuse("the title is empty".to_owned());
        }
        for (part, text) in [("title", title), ("author's name", author)] {
            let most = limits::BOOK_TITLE_CHARACTERS;
            if text.chars().count() > most {
                return refuse(format!("the {part} has more than {most} characters"));
            }
            if let Some(lacking) = text.chars().find(|it| !can_print(&it.to_string())) {
                let (shown, code) = (printable(&lacking.to_string()), u32::from(lacking));
                return refuse(format!(
                    "the font lacks '{shown}' (U+{code:04X}) in the {part}; it has Latin, Greek \
                     and Cyrillic"
                ));
            }
        }
        let (kind, width) = if self.large_print { ("large print", 5.0) } else { ("a book", 4.0) };
        let least = PageSize::inches(width, 6.0);
        if !self.page_size().covers(least) {
            return refuse(format!(
                "{kind} needs pages of at least {least} inches, not {}",
                self.page_size()
            ));
        }
        Ok(())
    }

    /// Makes the book from some groups of puzzles, each with a title.
    ///
    /// Each group that is not empty is a chapter. If there is only one, each level is a chapter
    /// instead, in which the puzzles go by size and then by rating.
    pub fn bind(
        &self,
        groups: impl IntoIterator<Item = (String, Vec<BookEntry>)>,
    ) -> Result<BoundBook, BookError> {
        self.check()?;
        let mut groups =
            Vec::from_iter(groups.into_iter().filter(|(_, entries)| !entries.is_empty()));
        match &mut groups[..] {
            [] => return Err(BookError("there is no puzzle to print".to_owned())),
            [(_, entries)] => groups = by_level(std::mem::take(entries)),
            _ => {}
        }
        let mut warnings = Vec::new();
        let chapter = |((title, entries), number): ((String, Vec<BookEntry>), usize)| {
            let mut title = one_line(&title);
            if !can_print(&title) {
                warnings.push(format!(
                    "the font lacks some characters, so chapter {number} is not named {title}"
                ));
                title.clear();
            }
            if title.is_empty() {
                title = "Puzzles".to_owned();
            }
            Chapter { title, puzzles: entries.into_iter().map(|entry| entry.puzzle).collect() }
        };
        let chapters = Vec::from_iter(groups.into_iter().zip(1..).map(chapter));
        warnings.extend(repeats(&chapters));
        warnings.extend(unprintable_rules(&chapters));
        let (title, author) = self.heading();
        let manuscript = Manuscript {
            title: &title,
            author: Some(&*author).filter(|author| !author.is_empty()),
            page_size: self.page_size(),
            is_large_print: self.large_print,
            chapters,
        };
        let book = manuscript.typeset();
        warnings.extend(book.faults);
        Ok(BoundBook { pdf: book.pdf, page_count: book.page_count, warnings })
    }
}

fn one_line(text: &str) -> String {
    Vec::from_iter(text.split_whitespace()).join(" ")
}

fn can_print(text: &str) -> bool {
    pdf_can_show(text) && !text.contains(is_control)
}

/// A sentence for each reason why a reader would not learn some puzzle's rules.
fn unprintable_rules(chapters: &[Chapter]) -> impl Iterator<Item = String> {
    let warn = |cause: &str, is_fine: fn(&Puzzle) -> bool| {
        let puzzles = chapters.iter().flat_map(|chapter| &chapter.puzzles).zip(1_usize..);
        let mut faulty = puzzles.filter(|(it, _)| !is_fine(&it.captioned.puzzle));
        let (_, first) = faulty.next()?;
        let more = match faulty.count() {
            0 => String::new(),
            count => format!(", and of {count} more"),
        };
        Some(format!("{cause} in the rules of puzzle {first} of the book{more}"))
    };
    let is_told = |puzzle: &Puzzle| puzzle.rules().iter().all(|rule| rule.is_told_in_full());
    let lacking = warn("the font lacks some characters", pdf_can_show_rules);
    lacking.into_iter().chain(warn("an automaton is too long to print", is_told))
}

fn by_level(mut entries: Vec<BookEntry>) -> Vec<(String, Vec<BookEntry>)> {
    entries.cold_sort_by_key(|entry| {
        (entry.puzzle.captioned.puzzle.shape().cell_count(), entry.difficulty)
    });
    let chapter = |level: Level| {
        let entries = Vec::from_iter(entries.extract_if(.., |entry| entry.puzzle.level == level));
        (!entries.is_empty()).then(|| (capitalized(level.name()), entries))
    };
    Level::ALL.into_iter().filter_map(chapter).collect()
}

impl Answering for Book {
    type Findings = Graded;

    fn answer<'a>(&self, question: Question<'a>, context: &mut Context) -> Answer<'a, Graded> {
        if !can_print(&question.symbols().list().unwrap_or_default()) {
            return Err(Refusal::new(question, "the font lacks some of this puzzle's symbols"));
        }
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
        context.add(run);
        let difficulty = match reach {
            Ok(Some(Reach { hardest, open_cells: 0 })) => hardest,
            Ok(_) => *Level::Extreme.ratings().start(),
            Err(_) => return Ok(left_out(Status::Timeout)),
        };
        let mut captioned = solved.to_printable().0;
        captioned.name = question.name().map(one_line).filter(|it| !it.is_empty() && can_print(it));
        let puzzle = GradedPuzzle { captioned, level: Level::of(difficulty) };
        Ok(Report::new(
            question,
            Status::Done,
            Graded { entry: Some(BookEntry { puzzle, difficulty }) },
        ))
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

    /// Whether the puzzle's name is left out, since the font lacks some of its characters.
    pub fn loses_name(&self) -> bool {
        self.question().name().is_some_and(|name| !can_print(&one_line(name)))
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
}

/// Why no book can be made: it has no puzzle, or its title or its page size will not do.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct BookError(String);
