//! `convert` to PDF, SVG or PNG: pages to print.

use serde::{Deserialize, Serializer};

use crate::base::limits;
use crate::grid::Grid;
use crate::report::{
    Answer, Answering, Boards, Context, Findings, Head, Listed, Question, Report, Status,
};
use crate::write::json::GridText;
use crate::write::print::{CaptionedPuzzle, PageSize, Sheets, pdf_can_show, pdf_can_show_rules};

/// Makes each puzzle ready for [`Pages`].
///
/// ```
/// use xsolve::Puzzle;
/// use xsolve::report::{Command, PageSize, Pages, Print};
///
/// let puzzle: Puzzle = "3.2..........1.3".parse()?;
/// let printable = Print { solutions: true }.report(&puzzle)?.to_printable();
/// let pages = Pages { page_size: PageSize::LETTER, per_page: None };
/// assert!(pages.pdf([printable]).starts_with(b"%PDF"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Print {
    /// Adds the solutions at the back. A puzzle without exactly one gets the reason in its place.
    pub solutions: bool,
}

impl Listed for Print {
    const NAME: &str = "a printed page";
    const BOARDS: Boards = Boards::Any;
}

impl Answering for Print {
    type Findings = Printed;

    fn answer<'a>(&self, question: Question<'a>, context: &mut Context) -> Answer<'a, Printed> {
        if !self.solutions {
            return Ok(Report::new(question, Status::Done, Printed { solution: None }));
        }
        context.check_engine(question)?;
        let searched = context.search(|run| run.solutions(question.puzzle(), 2));
        let solution = match searched.as_deref() {
            Ok([only]) => Ok(only.clone()),
            Ok([]) => Err(Status::NoSolution),
            Ok(_) => Err(Status::Multiple),
            Err(_) => Err(Status::Timeout),
        };
        let status = solution.as_ref().err().copied().unwrap_or(Status::Done);
        Ok(Report::new(question, status, Printed { solution: Some(solution) }))
    }
}

/// A puzzle to print. The status is `Done`, or else says why its solution cannot be printed:
/// `NoSolution`, `Multiple` or `Timeout`.
pub type PrintReport<'a> = Report<'a, Printed>;

/// The findings of [`PrintReport`].
#[derive(Clone, Debug)]
pub struct Printed {
    solution: Option<Result<Grid, Status>>,
}

impl PrintReport<'_> {
    /// Whether the font of a PDF or a PNG has every character of the puzzle's name, symbols and rules.
    pub fn fits_pdf_font(&self) -> bool {
        pdf_can_show(self.question().name().unwrap_or_default())
            && pdf_can_show(&self.question().symbols().list().unwrap_or_default())
            && pdf_can_show_rules(self.question().puzzle())
    }

    /// Whether the key can state every rule. A long automaton needs its setter's wording.
    pub fn states_every_rule(&self) -> bool {
        self.question().puzzle().rules().iter().all(|rule| rule.is_told_in_full())
    }

    /// All that is printed of the puzzle.
    pub fn to_printable(&self) -> Printable {
        let (question, solution) = (self.question(), self.solution.clone());
        Printable(CaptionedPuzzle {
            puzzle: question.puzzle().without_fog(),
            symbols: question.symbols().clone(),
            name: question.name().map(str::to_owned),
            rating: question.record.rating(),
            solution: solution.map(|solution| solution.map_err(Status::words)),
        })
    }
}

impl Findings for Printed {
    fn serialize<S: Serializer>(report: &Report<Self>, serializer: S) -> Result<S::Ok, S::Error> {
        Head::of(report.question(), report.status()).serialize_with(serializer, |fields| {
            if let Some(Ok(solution)) = &report.solution {
                fields.field("solution", GridText(solution, report.question().symbols()));
            }
        })
    }
}

/// A puzzle with its caption, and its solution if that was asked for.
pub struct Printable(pub(crate) CaptionedPuzzle);

/// The pages would make a PNG of more than 20 million pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "a PNG has at most {} million pixels; print fewer puzzles, or make a PDF",
    limits::PNG_PIXELS / 1_000_000
)]
pub struct PictureTooLarge(());

/// The options of `convert` that only printed pages have.
#[derive(Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(feature = "cli", command(next_help_heading = "Printing (pdf, svg and png)"))]
#[serde(default, rename_all = "kebab-case")]
pub(crate) struct PrintOptions {
    /// a4, a5, letter, or WxH in inches or WxHmm, such as 6x9 [default: a4]
    #[cfg_attr(feature = "cli", arg(long, value_name = "P"))]
    #[serde(deserialize_with = "crate::report::values::parsed")]
    pub paper: Option<PageSize>,
    /// Puzzles on each page, from 1 to 6 [default: by the grids and their rules]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    #[cfg_attr(feature = "cli", arg(value_parser = clap::value_parser!(u8).range(1..=6)))]
    pub per_page: Option<u8>,
    /// Add the solutions at the back
    #[cfg(feature = "cli")]
    #[arg(long)]
    pub solutions: bool,
}

impl PrintOptions {
    pub fn pages(&self) -> Pages {
        Pages {
            page_size: self.paper.unwrap_or_default(),
            per_page: self.per_page.map(usize::from),
        }
    }
}

/// How puzzles are laid out on pages.
#[derive(Clone, Debug, Default)]
pub struct Pages {
    /// The size of each page. The default is A4.
    pub page_size: PageSize,
    /// The puzzles on each page, from 1 to 6. The default suits the grids and their rules.
    pub per_page: Option<usize>,
}

impl Pages {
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
            per_page: self.per_page.map(|puzzles| puzzles.clamp(1, 6)),
        }
    }
}
