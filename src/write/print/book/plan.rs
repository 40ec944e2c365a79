//! What goes on each page of a book.

use std::ops::Range;

use super::design::{Design, is_recto};
use super::manuscript::{CONTENTS, GradedPuzzle, Manuscript, RULES, SOLUTIONS, Section};
use super::{display, rules};
use crate::base::sort::ColdSort;
use crate::write::print::flow::Flow;
use crate::write::print::page::Page;
use crate::write::print::panel::{Caption, Panel};
use crate::write::print::tiling::Tiling;
use crate::write::words::capitalized;

/// The two ways in which a puzzle appears.
#[derive(Clone, Copy)]
enum Appearance {
    Puzzle,
    Solution,
}

enum Content {
    /// The title page or a blank one, which have no head and no number.
    Bare(Page),
    /// The first page of a section, which has no head.
    Opening(Page),
    Text(Page),
    /// The puzzles with these indices. Panels are drawn last, since they name each other's pages.
    Panels(Appearance, Range<usize>, Tiling),
}

pub(super) struct BookPlan<'a> {
    manuscript: &'a Manuscript<'a>,
    design: Design,
    puzzles: Vec<&'a GradedPuzzle>,
    pub sections: Vec<Section<'a>>,
    contents: Vec<Content>,
    /// For each appearance, the page of each puzzle, as far as that is planned.
    places: [Vec<usize>; 2],
}

impl<'a> BookPlan<'a> {
    pub fn new(manuscript: &'a Manuscript<'a>, design: Design) -> Self {
        let mut plan = Self {
            manuscript,
            design,
            puzzles: manuscript.puzzles().collect(),
            sections: Vec::new(),
            contents: vec![Content::Bare(display::title_page(manuscript, &design))],
            places: Default::default(),
        };
        // The contents take their room now, and are written once the other pages are known.
        plan.end_spread();
        let listed = manuscript.chapters.len() + 2;
        let length = display::contents_length(listed, &design);
        plan.add_section(CONTENTS, 0..0, (0..length).map(|_| Page::default()));
        plan.add_section(RULES, 0..0, rules::pages(manuscript, &design));

        let mut first = 0;
        for (index, chapter) in manuscript.chapters.iter().enumerate() {
            let puzzles = first..first + chapter.puzzles.len();
            first = puzzles.end;
            let opening = display::chapter_opening(index + 1, chapter, puzzles.clone(), &design);
            plan.end_spread();
            plan.add_section(&chapter.title, puzzles.clone(), [opening]);
            plan.add_panels(Appearance::Puzzle, puzzles);
        }
        plan.end_spread();
        plan.add_section(SOLUTIONS, 0..0, [display::solutions_opening(&design)]);
        plan.add_panels(Appearance::Solution, 0..first);
        plan.end_spread();

        let reserved = &mut plan.contents[plan.sections[0].page - 1..];
        for (content, page) in
            reserved.iter_mut().zip(text(display::contents(&plan.sections[1..], &design)))
        {
            *content = page;
        }
        plan
    }

    pub fn page_count(&self) -> usize {
        self.contents.len()
    }

    /// The finished page with this number, from 1.
    pub fn page(&self, number: usize) -> Page {
        let content = &self.contents[number - 1];
        let mut page = match content {
            Content::Bare(page) | Content::Opening(page) | Content::Text(page) => page.clone(),
            Content::Panels(appearance, puzzles, tiling) => {
                self.draw(*appearance, puzzles.clone(), *tiling)
            }
        };
        if matches!(content, Content::Text(_) | Content::Panels(..)) {
            let section = self.sections.iter().rfind(|section| section.page <= number);
            let section = section.filter(|_| is_recto(number)).map(|section| section.title);
            let head = section.unwrap_or(self.manuscript.title_and_subtitle().0);
            self.design.write_head(&mut page, number, head);
        }
        if !matches!(content, Content::Bare(_)) {
            self.design.write_number(&mut page, number);
        }
        self.design.mirror(&mut page, number);
        page
    }

    /// Adds a blank page, if the next would otherwise be a left-hand one.
    fn end_spread(&mut self) {
        if is_recto(self.page_count()) {
            self.contents.push(Content::Bare(Page::default()));
        }
    }

    fn add_section(
        &mut self,
        title: &'a str,
        puzzles: Range<usize>,
        pages: impl IntoIterator<Item = Page>,
    ) {
        self.sections.push(Section { title, puzzles, page: self.page_count() + 1 });
        self.contents.extend(text(pages));
    }

    /// Fills each page with the tiling that takes most of the next puzzles.
    fn add_panels(&mut self, appearance: Appearance, puzzles: Range<usize>) {
        let tilings = self.tilings(appearance);
        let panels = Vec::from_iter(puzzles.clone().map(|index| self.panel(appearance, index)));
        let mut done = 0;
        while let waiting @ [first, ..] = &panels[done..] {
            let taken = |tiling: Tiling| {
                let fits = |panel: &&Panel| panel.fits(tiling.share(0));
                (waiting.iter().take(tiling.count()).take_while(fits).count(), tiling)
            };
            let best = (tilings.iter().copied().map(taken))
                .max_by_key(|&(count, tiling)| (count, self.preference(appearance, tiling)));
            let (count, tiling) = best.filter(|&(count, _)| count > 0).unwrap_or((1, tilings[0]));
            let start = puzzles.start + done;
            self.contents.push(Content::Panels(appearance, start..start + count, tiling));
            let number = self.page_count();
            self.places[appearance as usize].extend(std::iter::repeat_n(number, count));
            done += count;

            if first.has_key() && !first.fits(tiling.share(0)) {
                let rest = first.draw_puzzle(&mut Page::default(), tiling.share(0));
                let mut overleaf = Flow::new(self.design.block);
                overleaf.continue_key(&first.caption.title(), rest, &self.design.typography.puzzle);
                self.contents.extend(overleaf.into_pages().into_iter().map(Content::Text));
            }
        }
    }

    /// Decides between tilings that take as many puzzles. A half-empty page matches the one before
    /// it. Failing that, puzzles are as large as can be, and solutions as small.
    fn preference(&self, appearance: Appearance, tiling: Tiling) -> (bool, isize) {
        let is_as_before = matches!(self.contents.last(), Some(Content::Panels(.., before))
            if (before.columns, before.rows) == (tiling.columns, tiling.rows));
        match appearance {
            Appearance::Puzzle => (is_as_before, -tiling.count().cast_signed()),
            Appearance::Solution => (is_as_before, tiling.count().cast_signed()),
        }
    }

    /// The ways to divide a page: from the fewest panels, and then from the smallest.
    fn tilings(&self, appearance: Appearance) -> Vec<Tiling> {
        let (most_columns, most_rows, gap) = match appearance {
            Appearance::Puzzle => (2, 3, 20.0),
            Appearance::Solution => (6, 8, 1.6 * self.design.typography.solution.caption.0),
        };
        let area = self.design.block;
        let with = |columns| (1..=most_rows).map(move |rows| Tiling { area, columns, rows, gap });
        let mut tilings = Vec::from_iter((1..=most_columns).flat_map(with));
        tilings.cold_sort_by_key(|tiling| (tiling.count(), tiling.slot(0, 0.0).width as u32));
        tilings
    }

    fn panel(&self, appearance: Appearance, index: usize) -> Panel<'a> {
        let GradedPuzzle { captioned, level } = self.puzzles[index];
        let (number, level) = (Some(index + 1), capitalized(level.name()));
        let typography = self.design.typography;
        match appearance {
            Appearance::Puzzle => {
                // Until the page is known, room is kept for a long number.
                let page = self.places[Appearance::Solution as usize].get(index).unwrap_or(&9999);
                let footnote = format!("Solution on page {page}");
                let caption =
                    Caption { number, name: captioned.name.clone(), remark: level, footnote };
                Panel::new(captioned, caption, typography.puzzle)
            }
            Appearance::Solution => {
                let remark =
                    format!("{level}, page {}", self.places[Appearance::Puzzle as usize][index]);
                let caption = Caption { number, remark, ..Caption::default() };
                Panel::miniature(captioned, caption, typography.solution)
            }
        }
    }

    fn draw(&self, appearance: Appearance, puzzles: Range<usize>, tiling: Tiling) -> Page {
        let mut page = Page::default();
        for (place, index) in puzzles.enumerate() {
            let panel = self.panel(appearance, index);
            let area = panel.centred(tiling, place);
            match appearance {
                Appearance::Puzzle => _ = panel.draw_puzzle(&mut page, area),
                Appearance::Solution => panel.draw_solution(&mut page, area),
            }
        }
        page
    }
}

/// The pages of a section.
fn text(pages: impl IntoIterator<Item = Page>) -> impl Iterator<Item = Content> {
    let mut pages = pages.into_iter();
    pages.next().map(Content::Opening).into_iter().chain(pages.map(Content::Text))
}
