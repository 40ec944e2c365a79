//! A book for a print-on-demand service.
//!
//! The [`design`] gives the type and the margins. The [`plan`] says what goes on each page, and so
//! knows every page's number before any puzzle is drawn. [`display`] sets the title page, the
//! contents and the opening of each chapter, and [`rules`] the page on how to play.

mod design;
mod display;
mod manuscript;
mod plan;
mod rules;

use design::{Design, GUTTERS, LARGE_TYPE, LEAST_LINE, LEAST_TYPE};
pub(crate) use manuscript::{Chapter, GradedPuzzle, Manuscript};
use plan::BookPlan;

use super::page::Page;
use super::pdf;
use super::size::PageSize;
use crate::write::drawing::Graphic;
use crate::write::words::{and_list, counted};

/// KDP's bounds on a paperback.
const FEWEST_PAGES: usize = 24;
/// The most pages in black ink on white paper, for a page of up to each size. KDP lists its
/// standard sizes alone, so any other gets the limit of the first that covers it.
const MOST_PAGES: [(PageSize, usize); 4] = [
    (PageSize::inches(8.0, 10.0), 828),
    (PageSize::inches(8.25, 8.25), 800),
    (PageSize::inches(8.28, 11.7), 780),
    (LARGEST_PAGE, 590),
];
const LARGEST_PAGE: PageSize = PageSize::inches(8.5, 11.7);

pub(crate) struct TypesetBook {
    pub pdf: Vec<u8>,
    pub page_count: usize,
    /// A sentence for each thing that KDP would not accept, or that falls short of large print.
    pub faults: Vec<String>,
}

impl Manuscript<'_> {
    pub fn typeset(&self) -> TypesetBook {
        let plan = self.plan();
        let mut smallest_types = Vec::new();
        let mut pages = (1..=plan.page_count()).map(|number| {
            let mut page = plan.page(number);
            thicken_lines(&mut page);
            let sizes = page.0.iter().filter_map(Graphic::type_size);
            smallest_types.push(sizes.fold(f32::INFINITY, f32::min));
            page
        });
        let pdf = pdf::document(self.page_size, &mut pages);
        TypesetBook { pdf, page_count: plan.page_count(), faults: self.faults(&smallest_types) }
    }

    /// The plan with the narrowest gutter that suits its own length. A wider gutter leaves less
    /// room, and so may add pages.
    fn plan(&self) -> BookPlan<'_> {
        let with =
            |gutter| BookPlan::new(self, Design::new(self.page_size, self.is_large_print, gutter));
        let [narrower @ .., (_, widest)] = GUTTERS;
        let suits = |(most, gutter)| Some(with(gutter)).filter(|plan| plan.page_count() <= most);
        narrower.into_iter().find_map(suits).unwrap_or_else(|| with(widest))
    }

    /// `smallest_types` has the size of the smallest type on each page.
    fn faults(&self, smallest_types: &[f32]) -> Vec<String> {
        let (pages, mut faults) = (smallest_types.len(), Vec::new());
        let most = most_pages(self.page_size);
        if pages < FEWEST_PAGES {
            faults.push(format!("KDP needs at least {FEWEST_PAGES} pages; add puzzles"));
        } else if pages > most {
            faults.push(format!(
                "KDP binds at most {most} pages of this size; split the book into volumes"
            ));
        }
        if !LARGEST_PAGE.covers(self.page_size) {
            faults
                .push("KDP prints no page that is wider than letter or higher than A4".to_owned());
        }
        if let Some(pages) = pages_under(LEAST_TYPE, smallest_types) {
            faults.push(format!(
                "some type on {pages} is under the {LEAST_TYPE} points that KDP needs; such grids \
                 take larger paper"
            ));
        }
        if self.is_large_print
            && let Some(pages) = pages_under(LARGE_TYPE, smallest_types)
        {
            faults.push(format!(
                "some type on {pages} is under the {LARGE_TYPE} points of large print, for lack of room"
            ));
        }
        faults
    }
}

fn most_pages(page_size: PageSize) -> usize {
    let [smaller @ .., largest] = MOST_PAGES;
    smaller.into_iter().find(|(size, _)| size.covers(page_size)).unwrap_or(largest).1
}

/// `pages 6, 8 and 9`: those with type under the size `least`, if there are any.
fn pages_under(least: f32, smallest_types: &[f32]) -> Option<String> {
    // Rounding may leave type of the least size a hair short of it.
    let is_under = |&page: &usize| smallest_types[page - 1] < least - 0.001;
    let pages = Vec::from_iter((1..=smallest_types.len()).filter(is_under));
    let (named, rest) = pages.split_at(pages.len().min(5));
    let rest = (!rest.is_empty()).then(|| counted(rest.len() as u64, "other"));
    match named {
        [] => None,
        [only] => Some(format!("page {only}")),
        _ => Some(format!("pages {}", and_list(named.iter().map(usize::to_string).chain(rest)))),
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

#[cfg(test)]
mod tests {
    #[test]
    fn the_most_pages_depend_on_the_trim_size() {
        let limits = [
            ("6x9", 828),
            ("8x10", 828),
            ("8.25x6", 800),
            ("a4", 780),
            ("8.5x8.5", 590),
            ("letter", 590),
        ];
        for (size, most) in limits {
            assert_eq!(super::most_pages(size.parse().unwrap()), most, "{size}");
        }
    }
}
