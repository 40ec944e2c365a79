//! The pages in display type: the title page and the contents.

use std::ops::Range;

use super::design::{Design, hairline};
use super::manuscript::{Manuscript, Section, numbers};
use crate::puzzle::rules::look::Hue;
use crate::write::drawing::{
    Anchor, Cap, Graphic, Label, Paint, Path, Pen, Point, Rectangle, Weight,
};
use crate::write::print::flow::Flow;
use crate::write::print::lettering::Lettering;
use crate::write::print::page::Page;

/// In ems.
const LEADING: f32 = 1.25;
/// A long text shrinks to this size before a word of it is broken.
const LEAST_DISPLAY_TYPE: f32 = 9.0;

/// A page of centred lines, whose places are shares of the block's height.
pub(super) struct CentredPage<'a> {
    pub page: Page,
    lettering: Lettering<'a>,
    pub block: Rectangle,
    /// The size of plain text. Display type grows with the page.
    pub em: f32,
}

impl<'a> CentredPage<'a> {
    pub fn new(design: &Design<'a>) -> Self {
        let block = design.block;
        let em = (block.width / 29.0).min(block.height / 44.0).max(design.typography.text);
        Self { page: Page::default(), lettering: design.lettering, block, em }
    }

    /// Writes `text` within the band `down`, at this `size` or as near to it as will fit. It
    /// stands at the band's top, middle or bottom, as `anchor` says.
    pub fn write(
        &mut self,
        text: &str,
        weight: Weight,
        mut size: f32,
        down: Range<f32>,
        anchor: Anchor,
    ) {
        let (width, height) =
            (0.94 * self.block.width, (down.end - down.start) * self.block.height);
        let font = self.lettering.font(weight);
        let lines = loop {
            let lines = font.wrap_evenly(text, width / size);
            let is_whole = text.split(' ').all(|word| font.width(word) * size <= width);
            if size <= LEAST_DISPLAY_TYPE
                || is_whole && lines.len() as f32 * LEADING * size <= height
            {
                break lines;
            }
            size *= 0.95;
        };
        let spare = height - lines.len() as f32 * LEADING * size;
        let mut at =
            self.block.point(0.5, down.start) + Point::new(0.0, anchor.share() * spare + size);
        for line in lines {
            self.page.write(Label { weight, ..Label::new(line, at, Anchor::Middle, size) });
            at.y += LEADING * size;
        }
    }

    pub fn rule(&mut self, down: f32) {
        self.page.0.push(hairline(self.block.point(0.35, down), 0.3 * self.block.width));
    }

    /// One box of a sudoku, as an ornament.
    pub fn draw_box(&mut self, down: f32) {
        let cell = 0.055 * self.block.height;
        let whole = Rectangle::around(self.block.point(0.5, down), 1.5 * cell);
        for (place, digit) in "1 8 5 3 9".chars().enumerate() {
            let corner = whole.corner + Point::new((place % 3) as f32, (place / 3) as f32) * cell;
            let square = Rectangle::square(corner, cell);
            if digit == ' ' {
                let shade = Paint::Mixed(Hue::Grey, 15);
                self.page.0.insert(0, Graphic::Fill(Path::rectangle(square), shade));
            } else {
                self.page.write(Label::centred(digit, square.centre(), 0.62 * cell).bold());
            }
            self.page.0.push(Pen::new(Paint::INK, 0.0).stroke(Path::rectangle(square)));
        }
        self.page.0.push(Pen::new(Paint::INK, 2.0).stroke(Path::rectangle(whole)));
    }
}

pub(super) fn title_page(manuscript: &Manuscript, design: &Design) -> Page {
    let mut centred = CentredPage::new(design);
    let (em, edition) = (centred.em, manuscript.edition);
    centred.write(&edition.title, Weight::Bold, 3.2 * em, 0.0..0.3, Anchor::End);
    centred.rule(0.335);
    centred.write(&manuscript.subtitle(), Weight::Regular, 1.25 * em, 0.365..0.52, Anchor::Start);
    centred.draw_box(0.615);
    centred.write(&edition.author, Weight::Regular, 1.4 * em, 0.75..1.0, Anchor::Middle);
    centred.page
}

/// A flow that starts with the heading of a section.
pub(super) fn headed<'a>(title: &str, design: &Design<'a>) -> Flow<'a> {
    let (mut flow, size) = (design.flow(), design.typography.text + 11.0);
    let (font, room) = (design.lettering.bold, design.block.width / size);
    for line in font.break_words(font.wrap(title, room), room) {
        flow.heading(&line, size, LEADING * size);
    }
    flow.skip(0.55 * size);
    flow
}

/// How many pages the contents take, if they list so many sections.
pub(super) fn contents_length(sections: usize, design: &Design) -> usize {
    let blank = |_| Section { title: "", puzzles: 0..0, page: 0 };
    contents(&Vec::from_iter((0..sections).map(blank)), design).len()
}

pub(super) fn contents(sections: &[Section], design: &Design) -> Vec<Page> {
    let lettering = design.lettering;
    let mut flow = headed(lettering.words.text("contents"), design);
    let small = design.typography.text;
    let size = small.max(12.0);
    for section in sections {
        let (page, strip) = flow.take(2.4 * size);
        let at = |across: f32| strip.corner + Point::new(across, 1.4 * size);
        let number = Label::new(section.page, at(strip.width), Anchor::End, size);
        let end = strip.width - lettering.width(&number) - 0.6 * size;

        let title = lettering.bold.fit(section.title, end / size - 1.0);
        let title = Label::new(title, at(0.0), Anchor::Start, size).bold();
        let mut start = lettering.width(&title) + 0.8 * size;
        page.write(title);
        if !section.puzzles.is_empty() {
            let detail = Label::new(
                numbers(section.puzzles.clone(), lettering.words),
                at(start),
                Anchor::Start,
                small,
            );
            if start + lettering.width(&detail) + size < end {
                start += lettering.width(&detail) + 0.6 * size;
                page.write(detail);
            }
        }
        // The leader is drawn from the right, so that the dots of all lines stand in columns.
        let spacing = 0.4 * size;
        let end = (end / spacing).floor() * spacing;
        if start < end {
            let pen = Pen::new(Paint::INK, 0.085 * size).capped(Cap::Round).dotted(spacing);
            page.0.push(pen.stroke(Path::through([at(end), at(start)])));
        }
        page.write(number);
    }
    flow.into_pages()
}
