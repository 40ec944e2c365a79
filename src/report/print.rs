//! `convert` to PDF, SVG or PNG: pages to print.

use serde::{Serialize, Serializer};

use super::{Command, Costs, Head, Question, Refusal, Report, Status};
use crate::base::limits;
use crate::grid::Grid;
use crate::puzzle::record::Record;
use crate::solve::Solver;
use crate::write::json::GridText;
use crate::write::print::{CaptionedPuzzle, PageSize, Sheets, pdf_can_show};

/// Makes each puzzle ready for [`Pages`].
///
/// ```
/// use xsolve::Puzzle;
/// use xsolve::report::{Command, Pages, Paper, Print};
///
/// let puzzle: Puzzle = "3.2..........1.3".parse()?;
/// let printable = Print::new().with_solutions().report(&puzzle)?.into_printable();
/// assert!(Pages::new().paper(Paper::Letter).pdf([printable]).starts_with(b"%PDF"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Print {
    solver: Solver,
    with_solutions: bool,
}

impl Print {
    /// Prints the puzzles alone.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds the solutions at the back. A puzzle without exactly one gets the reason in its place.
    #[must_use]
    pub fn with_solutions(self) -> Self {
        Self { with_solutions: true, ..self }
    }

    /// Searches for those solutions with the engine and the time limit of `solver`.
    #[must_use]
    pub fn solver(self, solver: Solver) -> Self {
        Self { solver, ..self }
    }
}

impl Command for Print {
    type Report<'a> = PrintReport<'a>;

    fn answer<'a>(
        &self,
        question: Question<'a>,
        costs: &mut Costs,
    ) -> Result<PrintReport<'a>, Refusal> {
        if !self.with_solutions {
            return Ok(PrintReport { question, solution: None });
        }
        let mut run = super::command::start(&self.solver, question)?;
        let searched = run.solutions(question.puzzle, 2);
        costs.add(run);
        let solution = match searched.as_deref() {
            Ok([only]) => Ok(only.clone()),
            Ok([]) => Err(Status::NoSolution),
            Ok(_) => Err(Status::Multiple),
            Err(_) => Err(Status::Timeout),
        };
        Ok(PrintReport { question, solution: Some(solution) })
    }
}

/// A puzzle to print. Its status is `Done`, or else says why its solution cannot be printed:
/// `NoSolution`, `Multiple` or `Timeout`.
#[derive(Clone, Debug)]
pub struct PrintReport<'a> {
    question: Question<'a>,
    solution: Option<Result<Grid, Status>>,
}

impl<'a> PrintReport<'a> {
    /// What was asked.
    pub fn question(&self) -> Question<'a> {
        self.question
    }

    /// Whether the font of a PDF or a PNG has every character of the puzzle's name and symbols.
    pub fn fits_pdf_font(&self) -> bool {
        pdf_can_show(self.question.name().unwrap_or_default())
            && pdf_can_show(&self.question.symbols().list().unwrap_or_default())
    }

    /// All that is printed of the puzzle.
    pub fn into_printable(self) -> Printable {
        let Self { question, solution } = self;
        Printable(CaptionedPuzzle {
            puzzle: question.puzzle.clone(),
            symbols: question.symbols().clone(),
            name: question.name().map(str::to_owned),
            rating: question.record.and_then(Record::rating),
            solution: solution.map(|solution| solution.map_err(Status::words)),
        })
    }
}

impl Report for PrintReport<'_> {
    fn status(&self) -> Status {
        match self.solution {
            Some(Err(status)) => status,
            _ => Status::Done,
        }
    }
}

impl Serialize for PrintReport<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Head::of(self.question, self.status()).serialize_with(serializer, |fields| {
            if let Some(Ok(solution)) = &self.solution {
                fields.field("solution", GridText(solution, self.question.symbols()));
            }
        })
    }
}

/// A puzzle with its caption, and its solution if that was asked for.
pub struct Printable(pub(super) CaptionedPuzzle);

/// The pages would make a PNG of more than 20 million pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "a PNG has at most {} million pixels; print fewer puzzles, or make a PDF",
    limits::PNG_PIXELS / 1_000_000
)]
pub struct PictureTooLarge(());

/// A common size of paper. A [`PageSize`] can be any.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Paper {
    /// 210 by 297 mm.
    #[default]
    A4,
    /// 8.5 by 11 inches.
    Letter,
}

impl From<Paper> for PageSize {
    fn from(paper: Paper) -> Self {
        match paper {
            Paper::A4 => Self::A4,
            Paper::Letter => Self::LETTER,
        }
    }
}

/// How puzzles are laid out on pages.
#[derive(Clone, Debug, Default)]
pub struct Pages {
    page_size: PageSize,
    per_page: Option<usize>,
}

impl Pages {
    /// A4 pages, each with as many puzzles as suit the grids and their rules.
    pub fn new() -> Self {
        Self::default()
    }

    /// Uses this size of paper.
    #[must_use]
    pub fn paper(self, paper: Paper) -> Self {
        self.page_size(paper.into())
    }

    /// Uses pages of any size.
    #[must_use]
    pub fn page_size(self, page_size: PageSize) -> Self {
        Self { page_size, ..self }
    }

    /// Puts this many puzzles on each page. A number outside 1 to 6 counts as the nearer of those.
    #[must_use]
    pub fn per_page(self, puzzles: usize) -> Self {
        Self { per_page: Some(puzzles.clamp(1, 6)), ..self }
    }

    /// A PDF document of `puzzles`.
    pub fn pdf(&self, puzzles: impl IntoIterator<Item = Printable>) -> Vec<u8> {
        self.sheets(puzzles).pdf()
    }

    /// One SVG picture of `puzzles`, with the pages one below another.
    pub fn svg(&self, puzzles: impl IntoIterator<Item = Printable>) -> String {
        self.sheets(puzzles).svg()
    }

    /// One PNG picture of `puzzles`, with the pages trimmed and one below another.
    pub fn png(
        &self,
        puzzles: impl IntoIterator<Item = Printable>,
    ) -> Result<Vec<u8>, PictureTooLarge> {
        self.sheets(puzzles).png().ok_or(PictureTooLarge(()))
    }

    fn sheets(&self, puzzles: impl IntoIterator<Item = Printable>) -> Sheets {
        Sheets {
            entries: puzzles.into_iter().map(|printable| printable.0).collect(),
            page_size: self.page_size,
            per_page: self.per_page,
        }
    }
}
