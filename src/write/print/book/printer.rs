//! What Amazon's KDP asks of a paperback in black ink, and the check of each page.

use super::design::{Design, LARGE_TYPE, LEAST_TYPE};
use super::edition::Edition;
use super::manuscript::Manuscript;
use crate::write::drawing::Graphic;
use crate::write::print::page::Page;
use crate::write::print::size::{INCH, PageSize};
use crate::write::words::{and_list, counted};

const FEWEST_PAGES: usize = 24;
/// The most pages on white and on cream paper, for a page of up to each size. KDP lists its
/// standard sizes alone, so any other gets the limit of the first that covers it.
const MOST_PAGES: [(PageSize, [usize; 2]); 4] = [
    (PageSize::inches(8.0, 10.0), [828, 776]),
    (PageSize::inches(8.25, 8.25), [800, 750]),
    (PageSize::inches(8.28, 11.7), [780, 730]),
    (LARGEST_PAGE, [590, 550]),
];
const LARGEST_PAGE: PageSize = PageSize::inches(8.5, 11.7);
/// What each page adds to the spine, on white and on cream paper.
const THICKNESS: [f32; 2] = [0.002252 * INCH, 0.0025 * INCH];
/// How far text may stray from the block, and still be within KDP's margins.
const LEEWAY: f32 = 0.25 * INCH;

pub(super) fn spine(edition: &Edition, page_count: usize) -> f32 {
    page_count as f32 * THICKNESS[usize::from(edition.is_cream)]
}

fn most_pages(page_size: PageSize, is_cream: bool) -> usize {
    let [smaller @ .., largest] = MOST_PAGES;
    let (_, most) = smaller.into_iter().find(|(size, _)| size.covers(page_size)).unwrap_or(largest);
    most[usize::from(is_cream)]
}

fn unfit(fault: &str) -> String {
    format!(
        "{fault}. To make the book anyway, give --printer none, or printer = \"none\" in its file"
    )
}

pub(super) fn check_size(edition: &Edition) -> Result<(), String> {
    if edition.has_printer && !LARGEST_PAGE.covers(edition.page_size) {
        return Err(unfit(
            "KDP prints no page that is wider than letter or higher than A4; choose smaller paper",
        ));
    }
    Ok(())
}

pub(super) fn check_length(edition: &Edition, page_count: usize) -> Result<(), String> {
    let most = most_pages(edition.page_size, edition.is_cream);
    if edition.has_printer && page_count > most {
        return Err(unfit(&format!(
            "the book has {page_count} pages, and KDP binds at most {most} pages of this paper; \
             use fewer puzzles, or put more on a page"
        )));
    }
    Ok(())
}

/// Looks at each page in turn for text that would not print well.
pub(super) struct Proofreader<'a> {
    manuscript: &'a Manuscript<'a>,
    design: Design<'a>,
    /// The size of the smallest type on each page.
    smallest_types: Vec<f32>,
    /// The first text that lacks a character, or that is too long for its place.
    misprint: Option<String>,
}

impl<'a> Proofreader<'a> {
    pub fn new(manuscript: &'a Manuscript<'a>, design: Design<'a>) -> Self {
        Self { manuscript, design, smallest_types: Vec::new(), misprint: None }
    }

    /// `page` must still lie as a left-hand page does.
    pub fn read(&mut self, page: &Page) {
        let (lettering, room) = (self.design.lettering, self.design.block.grown(LEEWAY));
        let (number, mut smallest) = (self.smallest_types.len() + 1, f32::INFINITY);
        let bottom = self.manuscript.edition.page_size.height - LEEWAY;
        for graphic in &page.0 {
            let Graphic::Text(label) = graphic else { continue };
            smallest = smallest.min(label.size);
            let left = lettering.left(label) - room.corner.x;
            let fault = if let Err(lack) = lettering.check(&label.text) {
                format!("{lack} on page {number}; change the text, or name another font")
            } else if left < 0.0
                || left + lettering.width(label) > room.width
                || label.at.y > bottom
            {
                format!("{:?} runs into the margin of page {number}; shorten it", label.text)
            } else {
                continue;
            };
            self.misprint.get_or_insert(fault);
        }
        self.smallest_types.push(smallest);
    }

    /// The warnings, or else the faults for which the printer's book is refused.
    pub fn verdict(mut self) -> Result<Vec<String>, String> {
        let edition = self.manuscript.edition;
        let mut faults = Vec::from_iter(self.misprint.take());
        if let Some(pages) = self.pages_under(LEAST_TYPE) {
            faults.push(format!(
                "some type on {pages} is under the {LEAST_TYPE} points that print needs; choose \
                 larger paper, or fewer puzzles on a page"
            ));
        }
        let mut puzzles = self.manuscript.puzzles().map(|puzzle| &puzzle.captioned.puzzle);
        if let Some(index) =
            puzzles.position(|it| !it.rules().iter().all(|it| it.is_told_in_full()))
        {
            faults.push(format!(
                "an automaton of puzzle {} is too long to print; give it a wording with the rule custom",
                index + 1
            ));
        }
        if edition.has_printer && !faults.is_empty() {
            return Err(unfit(&faults.join(". Also, ")));
        }
        if edition.has_printer && self.smallest_types.len() < FEWEST_PAGES {
            faults.push(format!("KDP needs at least {FEWEST_PAGES} pages; add puzzles"));
        }
        if edition.is_large_print
            && let Some(pages) = self.pages_under(LARGE_TYPE)
        {
            faults.push(format!(
                "some type on {pages} is under the {LARGE_TYPE} points of large print, for lack of room"
            ));
        }
        Ok(faults)
    }

    /// `pages 6, 8 and 9`: those with type under the size `least`, if there are any.
    fn pages_under(&self, least: f32) -> Option<String> {
        // Rounding may leave type of the least size a hair short of it.
        let is_under = |&page: &usize| self.smallest_types[page - 1] < least - 0.001;
        let pages = Vec::from_iter((1..=self.smallest_types.len()).filter(is_under));
        let (named, rest) = pages.split_at(pages.len().min(5));
        let rest = (!rest.is_empty()).then(|| counted(rest.len() as u64, "other"));
        match named {
            [] => None,
            [only] => Some(format!("page {only}")),
            _ => {
                Some(format!("pages {}", and_list(named.iter().map(usize::to_string).chain(rest))))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_most_pages_depend_on_the_trim_size_and_the_paper() {
        let limits = [
            ("6x9", [828, 776]),
            ("8x10", [828, 776]),
            ("8.25x6", [800, 750]),
            ("a4", [780, 730]),
            ("8.5x8.5", [590, 550]),
            ("letter", [590, 550]),
        ];
        for (size, most) in limits {
            assert_eq!(
                [false, true].map(|it| super::most_pages(size.parse().unwrap(), it)),
                most,
                "{size}"
            );
        }
    }
}
