//! The pages in display type: the title page, the contents and the openings of chapters.

use std::ops::Range;

use super::design::{Design, hairline};
use super::manuscript::{
    CONTENTS, Chapter, GradedPuzzle, Manuscript, SOLUTIONS, Section, advice, levels,
};
use crate::puzzle::rules::look::Hue;
use crate::write::drawing::{
    Anchor, Cap, Graphic, Label, Paint, Path, Pen, Point, Rectangle, Weight,
};
use crate::write::print::flow::Flow;
use crate::write::print::page::Page;
use crate::write::words::{capitalized, counted};

/// In ems.
const LEADING: f32 = 1.25;
/// In ems. More would not fit above the rule of a chapter's opening, on the smallest page.
const LONGEST_HEADING: f32 = 55.0;
/// A long text shrinks to this size before a word of it is broken.
const LEAST_DISPLAY_TYPE: f32 = 9.0;

/// A page of centred lines, whose places are shares of the block's height.
struct CentredPage {
    page: Page,
    block: Rectangle,
    /// The size of plain text. Display type grows with the page.
    em: f32,
}

impl CentredPage {
    fn new(design: &Design) -> Self {
        let block = design.block;
        let em = (block.width / 29.0).min(block.height / 44.0).max(design.typography.text);
        Self { page: Page::default(), block, em }
    }

    /// Writes `text` within the band `down`, at this `size` or as near to it as will fit. It
    /// stands at the band's top, middle or bottom, as `anchor` says.
    fn write(
        &mut self,
        text: &str,
        weight: Weight,
        mut size: f32,
        down: Range<f32>,
        anchor: Anchor,
    ) {
        let (width, height) =
            (0.94 * self.block.width, (down.end - down.start) * self.block.height);
        let lines = loop {
            let lines = weight.wrap_evenly(text, width / size);
            let is_whole = text.split(' ').all(|word| weight.width(word) * size <= width);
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

    fn rule(&mut self, down: f32) {
        self.page.0.push(hairline(self.block.point(0.35, down), 0.3 * self.block.width));
    }

    /// One box of a sudoku, as an ornament.
    fn draw_box(&mut self, down: f32) {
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
    let (em, (title, subtitle)) = (centred.em, manuscript.title_and_subtitle());
    let count = counted(manuscript.puzzles().count() as u64, "puzzle");
    let summary = format!("{count}, {}", range_of_levels(manuscript.puzzles()));
    centred.write(title, Weight::Bold, 3.2 * em, 0.0..0.3, Anchor::End);
    centred.rule(0.335);
    centred.write(
        subtitle.unwrap_or(&summary),
        Weight::Regular,
        1.25 * em,
        0.365..0.52,
        Anchor::Start,
    );
    centred.draw_box(0.615);
    if let Some(author) = manuscript.author {
        centred.write(author, Weight::Regular, 1.4 * em, 0.75..1.0, Anchor::Middle);
    }
    centred.page
}

/// `puzzles` are the chapter's indices in the book.
pub(super) fn chapter_opening(
    number: usize,
    chapter: &Chapter,
    puzzles: Range<usize>,
    design: &Design,
) -> Page {
    let mut centred = opening(&chapter.title, design);
    let em = centred.em;
    centred.write(&format!("Chapter {number}"), Weight::Regular, 1.1 * em, 0.12..0.24, Anchor::End);
    centred.write(&numbers(puzzles), Weight::Regular, 1.1 * em, 0.43..0.5, Anchor::Start);
    let about = match levels(&chapter.puzzles)[..] {
        [level] if chapter.title.eq_ignore_ascii_case(level.name()) => advice(level).to_owned(),
        _ => capitalized(&range_of_levels(&chapter.puzzles)),
    };
    centred.block.corner.x += 0.1 * centred.block.width;
    centred.block.width *= 0.8;
    centred.write(&about, Weight::Regular, design.typography.text, 0.51..0.9, Anchor::Start);
    centred.page
}

pub(super) fn solutions_opening(design: &Design) -> Page {
    let mut centred = opening(SOLUTIONS, design);
    let words = "The digits that were given are in bold.";
    centred.write(words, Weight::Regular, design.typography.text, 0.43..0.9, Anchor::Start);
    centred.page
}

fn opening(title: &str, design: &Design) -> CentredPage {
    let mut centred = CentredPage::new(design);
    let title = Weight::Bold.fit(title, LONGEST_HEADING);
    centred.write(&title, Weight::Bold, 2.8 * centred.em, 0.25..0.385, Anchor::Middle);
    centred.rule(0.4);
    centred
}

/// A flow that starts with the heading of a section.
pub(super) fn headed(title: &str, design: &Design) -> Flow {
    let (mut flow, size) = (Flow::new(design.block), design.typography.text + 11.0);
    flow.heading(title, size, 1.8 * size);
    flow
}

/// How many pages the contents take, if they list so many sections.
pub(super) fn contents_length(sections: usize, design: &Design) -> usize {
    let blank = |_| Section { title: "", puzzles: 0..0, page: 0 };
    contents(&Vec::from_iter((0..sections).map(blank)), design).len()
}

pub(super) fn contents(sections: &[Section], design: &Design) -> Vec<Page> {
    let mut flow = headed(CONTENTS, design);
    let small = design.typography.text;
    let size = small.max(12.0);
    for section in sections {
        let (page, strip) = flow.take(2.4 * size);
        let at = |across: f32| strip.corner + Point::new(across, 1.4 * size);
        let number = Label::new(section.page, at(strip.width), Anchor::End, size);
        let end = strip.width - number.width() - 0.6 * size;

        let title = Weight::Bold.fit(section.title, end / size - 1.0);
        let title = Label::new(title, at(0.0), Anchor::Start, size).bold();
        let mut start = title.width() + 0.8 * size;
        page.write(title);
        if !section.puzzles.is_empty() {
            let detail =
                Label::new(numbers(section.puzzles.clone()), at(start), Anchor::Start, small);
            if start + detail.width() + size < end {
                start += detail.width() + 0.6 * size;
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

/// `Puzzles 1 to 40`, from their indices.
fn numbers(puzzles: Range<usize>) -> String {
    match puzzles.len() {
        1 => format!("Puzzle {}", puzzles.end),
        _ => format!("Puzzles {} to {}", puzzles.start + 1, puzzles.end),
    }
}

/// `from easy to expert`.
fn range_of_levels<'a>(puzzles: impl IntoIterator<Item = &'a GradedPuzzle>) -> String {
    match levels(puzzles)[..] {
        [easiest, .., hardest] => format!("from {easiest} to {hardest}"),
        [only] => format!("rated {only}"),
        [] => String::new(),
    }
}
