//! `book`: puzzles as a book, ready for a print-on-demand service.

use std::collections::{BTreeMap, HashMap};

use serde::{Serialize, Serializer};

use super::{Command, Costs, Head, Print, PrintReport, Question, Refusal, Report, Status};
use crate::base::limits;
use crate::logic::rate::{Level, Reach};
use crate::logic::step::Difficulty;
use crate::solve::Solver;
use crate::write::print::book::{Chapter, GradedPuzzle, Manuscript};
use crate::write::print::{PageSize, pdf_can_show};
use crate::write::words::{capitalized, is_control, printable};

/// Solves and grades each puzzle, and then [binds](Self::bind) them as a book.
///
/// ```
/// use xsolve::Puzzle;
/// use xsolve::report::{Book, Command};
///
/// let book = Book::new().title("Small Sudoku").page_size("5x8".parse()?);
/// let puzzle: Puzzle = "3.2..........1.3".parse()?;
/// let entries = Vec::from_iter(book.report(&puzzle)?.into_entry());
/// let bound = book.bind([(String::new(), entries)])?;
/// assert!(bound.page_count() == 8 && bound.into_pdf().starts_with(b"%PDF"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Book {
    solver: Solver,
    title: String,
    author: String,
    page_size: PageSize,
    is_large_print: bool,
}

impl Default for Book {
    fn default() -> Self {
        Self {
            solver: Solver::new(),
            title: "Sudoku".to_owned(),
            author: String::new(),
            page_size: PageSize::inches(6.0, 9.0),
            is_large_print: false,
        }
    }
}

impl Book {
    /// A book of 6 by 9 inches, with the title "Sudoku" and no author.
    pub fn new() -> Self {
        Self::default()
    }

    /// Gives it this title. What follows a colon and a space is the subtitle.
    #[must_use]
    pub fn title(self, title: &str) -> Self {
        Self { title: one_line(title), ..self }
    }

    /// Names its author.
    #[must_use]
    pub fn author(self, author: &str) -> Self {
        Self { author: one_line(author), ..self }
    }

    /// Uses this trim size.
    #[must_use]
    pub fn page_size(self, page_size: PageSize) -> Self {
        Self { page_size, ..self }
    }

    /// Sets the words and the digits in at least 16 points, where the page has room.
    #[must_use]
    pub fn large_print(self) -> Self {
        Self { is_large_print: true, ..self }
    }

    /// Searches with the engine of `solver`. Its time limit holds for solving, then for grading.
    #[must_use]
    pub fn solver(self, solver: Solver) -> Self {
        Self { solver, ..self }
    }

    /// Finds what [`bind`](Self::bind) would refuse in the settings, before any puzzle is solved.
    pub fn check(&self) -> Result<(), BookError> {
        let refuse = |cause| Err(BookError(cause));
        if self.title.is_empty() {
            return refuse("the title is empty".to_owned());
        }
        for (part, text) in [("title", &self.title), ("author's name", &self.author)] {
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
        let (kind, width) =
            if self.is_large_print { ("large print", 5.0) } else { ("a book", 4.0) };
        let least = PageSize::inches(width, 6.0);
        if !self.page_size.covers(least) {
            return refuse(format!(
                "{kind} needs pages of at least {least} inches, not {}",
                self.page_size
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
        let manuscript = Manuscript {
            title: &self.title,
            author: Some(&*self.author).filter(|author| !author.is_empty()),
            page_size: self.page_size,
            is_large_print: self.is_large_print,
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

fn by_level(mut entries: Vec<BookEntry>) -> Vec<(String, Vec<BookEntry>)> {
    entries.sort_by_key(|entry| (entry.puzzle.captioned.puzzle.shape().size(), entry.difficulty));
    let mut levels = BTreeMap::<_, Vec<_>>::new();
    for entry in entries {
        levels.entry(entry.puzzle.level).or_default().push(entry);
    }
    levels.into_iter().map(|(level, entries)| (capitalized(level.name()), entries)).collect()
}

/// A sentence on the puzzles that the book holds more than once, if there are any.
#[expect(clippy::mutable_key_type, reason = "what a puzzle caches is no part of its hash")]
fn repeats(chapters: &[Chapter]) -> Option<String> {
    let mut seen = HashMap::new();
    let puzzles = chapters.iter().flat_map(|chapter| &chapter.puzzles).zip(1_usize..);
    let mut repeats = puzzles.filter_map(|(puzzle, number)| {
        Some((seen.insert(&puzzle.captioned.puzzle, number)?, number))
    });
    let (earlier, later) = repeats.next()?;
    let more = match repeats.count() {
        0 => String::new(),
        count => format!(", and {count} more repeat others"),
    };
    Some(format!("puzzle {later} of the book repeats puzzle {earlier}{more}"))
}

impl Command for Book {
    type Report<'a> = BookReport<'a>;

    fn answer<'a>(
        &self,
        question: Question<'a>,
        costs: &mut Costs,
    ) -> Result<BookReport<'a>, Refusal> {
        if !can_print(&question.symbols().list().unwrap_or_default()) {
            return Err(Refusal::new(question, "the font lacks some of this puzzle's symbols"));
        }
        let puzzle = question.puzzle;
        if puzzle.givens().filled().count() == puzzle.shape().cell_count() {
            return Err(Refusal::new(question, "this grid is full, so it is no puzzle for a book"));
        }
        let solved =
            Print::new().solver(self.solver.clone()).with_solutions().answer(question, costs)?;
        if solved.status() != Status::Done {
            return Ok(BookReport { difficulty: Err(solved.status()), solved });
        }
        let mut run = self.solver.start();
        // All above this is extreme, so the slow steps need not be found.
        let ceiling = *Level::Expert.ratings().end();
        let reach = run.budget.within(limits::BOOK_LEVEL, |it| Reach::up_to(ceiling, puzzle, it));
        costs.add(run);
        let difficulty = match reach {
            Ok(Some(Reach { hardest, open_cells: 0 })) => Ok(hardest),
            Ok(_) => Ok(*Level::Extreme.ratings().start()),
            Err(_) => Err(Status::Timeout),
        };
        Ok(BookReport { solved, difficulty })
    }
}

/// A puzzle for a book. Its status is `Done`, or else says why it cannot go in: `NoSolution`,
/// `Multiple` or `Timeout`.
#[derive(Clone, Debug)]
pub struct BookReport<'a> {
    solved: PrintReport<'a>,
    /// For an extreme puzzle, this is only the bottom of that level.
    difficulty: Result<Difficulty, Status>,
}

impl<'a> BookReport<'a> {
    /// What was asked.
    pub fn question(&self) -> Question<'a> {
        self.solved.question()
    }

    /// The level, if the puzzle can go in the book.
    pub fn level(&self) -> Option<Level> {
        self.difficulty.ok().map(Level::of)
    }

    /// Whether the puzzle's name is left out, since the font lacks some of its characters.
    pub fn loses_name(&self) -> bool {
        self.question().name().is_some_and(|name| !can_print(&one_line(name)))
    }

    /// All that the book needs of the puzzle, if it can go in.
    pub fn into_entry(self) -> Option<BookEntry> {
        let (difficulty, level) = (self.difficulty.ok()?, self.level()?);
        let name = self.question().name().filter(|_| !self.loses_name()).map(one_line);
        let mut captioned = self.solved.into_printable().0;
        captioned.name = name.filter(|name| !name.is_empty());
        Some(BookEntry { puzzle: GradedPuzzle { captioned, level }, difficulty })
    }
}

impl Report for BookReport<'_> {
    fn status(&self) -> Status {
        self.difficulty.err().unwrap_or(Status::Done)
    }
}

impl Serialize for BookReport<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Head::of(self.question(), self.status()).serialize_with(serializer, |fields| {
            fields.optional("level", self.level().map(Level::name));
        })
    }
}

/// A puzzle with its solution and its level.
pub struct BookEntry {
    puzzle: GradedPuzzle,
    difficulty: Difficulty,
}

/// A finished book.
pub struct BoundBook {
    pdf: Vec<u8>,
    page_count: usize,
    warnings: Vec<String>,
}

impl BoundBook {
    /// How many pages it has, which decides the width of the cover's spine.
    pub fn page_count(&self) -> usize {
        self.page_count
    }

    /// What its publisher should know, such as that it has too few pages to be bound.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// The PDF document.
    pub fn into_pdf(self) -> Vec<u8> {
        self.pdf
    }
}

/// Why no book can be made: it has no puzzle, or its title or its page size will not do.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct BookError(String);
