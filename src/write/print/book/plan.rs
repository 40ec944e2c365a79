//! What goes on each page of a book.

use std::ops::Range;

use super::design::{Design, LEAST_TYPE, is_recto};
use super::edition::TextSection;
use super::manuscript::{GradedPuzzle, Manuscript, Section};
use super::{display, matter, opening, rules};
use crate::base::sort::ColdSort;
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
    /// A page with no head and no number, such as the title page.
    Bare(Page),
    /// The first page of a section, which has no head.
    Opening(Page),
    Text(Page),
    /// The puzzles with these indices. Panels are drawn last, since they name each other's pages.
    Panels(Appearance, Range<usize>, Tiling),
}

pub(super) struct BookPlan<'a> {
    manuscript: &'a Manuscript<'a>,
    pub design: Design<'a>,
    /// Each with the count on a page that its chapter asks for.
    puzzles: Vec<(&'a GradedPuzzle, Option<usize>)>,
    sections: Vec<Section<'a>>,
    contents: Vec<Content>,
    /// For each appearance, the page of each puzzle, as far as that is planned.
    places: [Vec<usize>; 2],
}

impl<'a> BookPlan<'a> {
    /// It fails if a chapter asks for more puzzles on a page than there is room for.
    pub fn new(manuscript: &'a Manuscript<'a>, design: Design<'a>) -> Result<Self, String> {
        let (edition, words) = (manuscript.edition, design.lettering.words);
        let mut plan = Self {
            manuscript,
            design,
            puzzles: Vec::new(),
            sections: Vec::new(),
            contents: vec![Content::Bare(display::title_page(manuscript, &design))],
            places: Default::default(),
        };
        if let Some(copyright) = &edition.copyright {
            plan.add_bare(matter::copyright(&edition.title, copyright, &design));
        }
        // A dedication has no title, and comes before the contents.
        let untitled = edition.before.iter().take_while(|it| it.title.is_empty()).count();
        let (dedications, before) = edition.before.split_at(untitled);
        plan.add_matter(dedications);

        // The contents take their room now, and are written once the other pages are known.
        plan.end_spread();
        let titled = before.iter().chain(&edition.after).filter(|it| !it.title.is_empty());
        let length =
            display::contents_length(titled.count() + manuscript.chapters.len() + 2, &design);
        plan.add_section(words.text("contents"), 0..0, vec![Page::default(); length]);
        plan.add_matter(before);
        plan.add_section(words.text("how-to-play"), 0..0, rules::pages(manuscript, &design));

        for (chapter, number) in manuscript.chapters.iter().zip(1..) {
            let puzzles = plan.puzzles.len()..plan.puzzles.len() + chapter.puzzles.len();
            plan.puzzles.extend(chapter.puzzles.iter().map(|it| (it, chapter.per_page)));
            let opening = opening::of_chapter(number, chapter, puzzles.clone(), &design);
            plan.end_spread();
            plan.add_section(&chapter.title, puzzles.clone(), opening);
            match chapter.per_page {
                Some(count @ 2..) => plan.add_fixed_panels(puzzles, count).ok_or_else(|| {
                    format!(
                        "in chapter {number}, {count} puzzles do not fit on a page with their \
                         captions and rules; lower its per-page, or choose larger paper"
                    )
                })?,
                most => plan.add_panels(Appearance::Puzzle, puzzles, most),
            }
        }
        plan.end_spread();
        plan.add_section(words.text("solutions"), 0..0, opening::of_solutions(&design));
        plan.add_panels(Appearance::Solution, 0..plan.puzzles.len(), None);
        plan.add_matter(&edition.after);
        plan.end_spread();

        let reserved = &mut plan.contents[plan.sections[0].page - 1..];
        for (content, page) in
            reserved.iter_mut().zip(text(display::contents(&plan.sections[1..], &design)))
        {
            *content = page;
        }
        Ok(plan)
    }

    pub fn page_count(&self) -> usize {
        self.contents.len()
    }

    /// The page with this number, from 1, as it would lie on the left.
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
            let head = section.unwrap_or(&self.manuscript.edition.title);
            self.design.write_head(&mut page, number, head);
        }
        if !matches!(content, Content::Bare(_)) {
            self.design.write_number(&mut page, number);
        }
        page
    }

    /// Adds a blank page, if the next would otherwise be a left-hand one.
    fn end_spread(&mut self) {
        if is_recto(self.page_count()) {
            self.contents.push(Content::Bare(Page::default()));
        }
    }

    fn add_bare(&mut self, pages: Vec<Page>) {
        self.contents.extend(pages.into_iter().map(Content::Bare));
    }

    /// Adds the publisher's own sections, each from a right-hand page.
    fn add_matter(&mut self, sections: &'a [TextSection]) {
        for section in sections {
            self.end_spread();
            let pages = matter::section(section, &self.design);
            match section.title.is_empty() {
                true => self.add_bare(pages),
                false => self.add_section(&section.title, 0..0, pages),
            }
        }
    }

    fn add_section(&mut self, title: &'a str, puzzles: Range<usize>, pages: Vec<Page>) {
        self.sections.push(Section { title, puzzles, page: self.page_count() + 1 });
        self.contents.extend(text(pages));
    }

    fn add_page(&mut self, appearance: Appearance, puzzles: Range<usize>, tiling: Tiling) {
        let number = self.page_count() + 1;
        self.places[appearance as usize].extend(std::iter::repeat_n(number, puzzles.len()));
        self.contents.push(Content::Panels(appearance, puzzles, tiling));
    }

    /// Puts `count` puzzles on each page, unless some caption or key would find no room.
    fn add_fixed_panels(&mut self, puzzles: Range<usize>, count: usize) -> Option<()> {
        let panels = Vec::from_iter(puzzles.clone().map(|it| self.panel(Appearance::Puzzle, it)));
        let mut tilings = self.tilings(Appearance::Puzzle);
        tilings.retain(|tiling| tiling.count() >= count);
        let fewest = tilings[0].count();
        let suits = |it: &Tiling| {
            it.count() == fewest && panels.iter().all(|panel| panel.holds_words(it.share(0)))
        };
        let tiling = tilings.into_iter().rfind(suits)?;
        for start in puzzles.clone().step_by(count) {
            self.add_page(Appearance::Puzzle, start..puzzles.end.min(start + count), tiling);
        }
        Some(())
    }

    /// Fills each page with the tiling that takes most of the next puzzles, up to `most`.
    fn add_panels(&mut self, appearance: Appearance, puzzles: Range<usize>, most: Option<usize>) {
        let mut tilings = self.tilings(appearance);
        tilings.retain(|tiling| most.is_none_or(|most| tiling.count() <= most));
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
            self.add_page(appearance, start..start + count, tiling);
            done += count;

            if first.has_key() && !first.fits(tiling.share(0)) {
                let rest = first.draw_puzzle(&mut Page::default(), tiling.share(0));
                let mut overleaf = self.design.flow();
                overleaf.continue_key(
                    &first.caption.title(self.design.lettering),
                    rest,
                    &self.design.typography.puzzle,
                );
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
        let (&GradedPuzzle { ref captioned, level, stars }, per_page) = self.puzzles[index];
        let Design { lettering, typography, .. } = self.design;
        let (number, words) = (Some(index + 1), lettering.words);
        let level =
            if stars.is_some() { String::new() } else { capitalized(words.text(level.name())) };
        match appearance {
            Appearance::Puzzle => {
                // Until the page is known, room is kept for a long number.
                let page = self.places[Appearance::Solution as usize].get(index).unwrap_or(&9999);
                let footnote = words.fill("solution-on-page", &[("page", page)]);
                let caption = Caption {
                    number,
                    name: captioned.name.clone(),
                    remark: level,
                    stars,
                    footnote,
                };
                let mut style = typography.puzzle;
                // The publisher's count comes before the comfort of the cells.
                if per_page.is_some_and(|count| count > 1) {
                    style.least_cell = 0.0;
                    style.least_type =
                        if self.manuscript.edition.has_printer { LEAST_TYPE } else { 0.0 };
                }
                Panel::new(captioned, caption, style, lettering)
            }
            Appearance::Solution => {
                let page = self.places[Appearance::Puzzle as usize][index];
                let key = if stars.is_some() { "page" } else { "level-and-page" };
                let remark = words.fill(key, &[("level", &level), ("page", &page)]);
                let caption = Caption { number, remark, ..Caption::default() };
                Panel::miniature(captioned, caption, typography.solution, lettering)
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
fn text(pages: Vec<Page>) -> impl Iterator<Item = Content> {
    let mut pages = pages.into_iter();
    pages.next().map(Content::Opening).into_iter().chain(pages.map(Content::Text))
}
