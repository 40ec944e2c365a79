//! A book for a print-on-demand service.
//!
//! A [`manuscript`] is the chapters, and an [`edition`] all else that the publisher chooses. The
//! [`design`] gives the type and the margins. The [`plan`] says what goes on each page, and so knows
//! every page's number before any puzzle is drawn. [`display`] sets the title page and the contents,
//! [`matter`] the publisher's own pages, [`opening`] the start of each chapter, and [`rules`] the
//! page on how to play, with an [`example`]. The [`printer`] finds what would not print well, and
//! the [`cover`] comes last, since its spine depends on the number of pages.

mod cover;
mod design;
mod display;
mod edition;
mod example;
mod manuscript;
mod matter;
mod opening;
mod plan;
mod printer;
mod rules;

use design::{Design, GUTTERS, LEAST_LINE};
pub(crate) use edition::Edition;
#[cfg(feature = "cli")]
pub(crate) use edition::{Copyright, CoverDesign, TextSection};
pub(crate) use manuscript::{Chapter, GradedPuzzle, Manuscript};
use plan::BookPlan;
use printer::Proofreader;

use super::page::Page;
use super::pdf;
use crate::write::drawing::Graphic;

pub(crate) struct TypesetBook {
    pub pdf: Vec<u8>,
    pub cover: Option<Vec<u8>>,
    pub page_count: usize,
    pub warnings: Vec<String>,
}

impl Manuscript<'_> {
    /// The book, or what must change before it can be printed.
    pub fn typeset(&self) -> Result<TypesetBook, String> {
        let plan = self.plan()?;
        let page_count = plan.page_count();
        printer::check_length(self.edition, page_count)?;
        let mut proofreader = Proofreader::new(self, plan.design);
        let mut pages = (1..=page_count).map(|number| {
            let mut page = plan.page(number);
            proofreader.read(&page);
            plan.design.mirror(&mut page, number);
            thicken_lines(&mut page);
            page
        });
        let pdf = pdf::document(self.edition.page_size, self.lettering, &mut pages)?;
        let warnings = proofreader.verdict()?;
        let cover = self.edition.cover.as_ref().map(|it| cover::pdf(self, it, page_count));
        Ok(TypesetBook { pdf, cover: cover.transpose()?, page_count, warnings })
    }

    /// The plan with the narrowest gutter that suits its own length. A wider gutter leaves less
    /// room, and so may add pages.
    fn plan(&self) -> Result<BookPlan<'_>, String> {
        let with = |gutter| BookPlan::new(self, Design::new(self, gutter));
        let [narrower @ .., (_, widest)] = GUTTERS;
        for (most, gutter) in narrower {
            let plan = with(gutter)?;
            if plan.page_count() <= most {
                return Ok(plan);
            }
        }
        with(widest)
    }
}

/// A press may lose a finer line than [`LEAST_LINE`].
fn thicken_lines(page: &mut Page) {
    for graphic in &mut page.0 {
        if let Graphic::Stroke(_, pen) = graphic {
            pen.width = pen.width.max(LEAST_LINE);
        }
    }
}
