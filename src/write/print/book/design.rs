//! A book's type and margins, and what stands in those margins.

use super::manuscript::Manuscript;
use crate::puzzle::rules::look::Hue;
use crate::write::drawing::{Anchor, Cap, Graphic, Label, Paint, Path, Pen, Point, Rectangle};
use crate::write::print::flow::Flow;
use crate::write::print::grid::LARGEST_DIGIT;
use crate::write::print::lettering::Lettering;
use crate::write::print::page::Page;
use crate::write::print::size::{INCH, PageSize};
use crate::write::print::style::PanelStyle;

/// KDP's least inside margin, in inches, for a book of up to so many pages.
pub(super) const GUTTERS: [(usize, f32); 5] =
    [(150, 0.375), (300, 0.5), (500, 0.625), (700, 0.75), (828, 0.875)];
/// KDP's smallest type and finest line.
pub(super) const LEAST_TYPE: f32 = 7.0;
pub(super) const LEAST_LINE: f32 = 0.75;

/// What is added to KDP's inside margin, so that a pencil reaches every cell of a bound book.
const GUTTER_COMFORT: f32 = 0.3 * INCH;
/// The other three margins, which are twice KDP's. Heads and page numbers stay out of them too.
const MARGIN: f32 = 0.5 * INCH;
/// The least type that is sold as large print.
pub(super) const LARGE_TYPE: f32 = 16.0;

/// The sizes of type in a book.
#[derive(Clone, Copy)]
pub(super) struct Typography {
    pub text: f32,
    /// Running heads and page numbers.
    pub head: f32,
    pub puzzle: PanelStyle,
    pub solution: PanelStyle,
}

const REGULAR: Typography = {
    let puzzle = PanelStyle {
        caption: (10.5, 12.0),
        key: (8.5, 9.0),
        narrowest_key: 18.0,
        footnote: 8.0,
        digits: 9.0,
        // About 8 mm, which leaves room for pencil marks.
        least_cell: 22.0,
        largest_cell: 48.0,
        least_type: LEAST_TYPE,
        least_line: LEAST_LINE,
    };
    let solution = PanelStyle {
        caption: (7.5, 7.5),
        footnote: 0.0,
        digits: 8.0,
        least_cell: LEAST_TYPE / LARGEST_DIGIT,
        largest_cell: 13.0,
        ..puzzle
    };
    Typography { text: 10.5, head: 8.5, puzzle, solution }
};

const LARGE_PRINT: Typography = {
    let puzzle = PanelStyle {
        caption: (LARGE_TYPE, LARGE_TYPE),
        key: (LARGE_TYPE, LARGE_TYPE),
        footnote: LARGE_TYPE,
        digits: LARGE_TYPE,
        least_cell: 34.0,
        largest_cell: 64.0,
        // A cage's total is a quarter of its cell, so few pages have room for more.
        least_type: 12.0,
        ..REGULAR.puzzle
    };
    let least_cell = LARGE_TYPE / LARGEST_DIGIT;
    let solution = PanelStyle { footnote: 0.0, least_cell, largest_cell: 28.0, ..puzzle };
    Typography { text: LARGE_TYPE, head: LARGE_TYPE, puzzle, solution }
};

#[derive(Clone, Copy)]
pub(super) struct Design<'a> {
    pub lettering: Lettering<'a>,
    pub typography: Typography,
    /// The part of a page that is written on, as it lies on a left-hand page.
    pub block: Rectangle,
    page_size: PageSize,
}

impl<'a> Design<'a> {
    /// `gutter` is one of [`GUTTERS`].
    pub fn new(&Manuscript { edition, lettering, .. }: &Manuscript<'a>, gutter: f32) -> Self {
        let page_size = edition.page_size;
        let typography = if edition.is_large_print { LARGE_PRINT } else { REGULAR };
        let (top, bottom) = (MARGIN + typography.head + 18.0, MARGIN + typography.head + 12.0);
        let width = page_size.width - MARGIN - gutter * INCH - GUTTER_COMFORT;
        let height = page_size.height - top - bottom;
        let block = Rectangle { corner: Point::new(MARGIN, top), width, height };
        Self { lettering, typography, block, page_size }
    }

    pub fn flow(&self) -> Flow<'a> {
        Flow::new(self.block, self.lettering)
    }

    /// Writes a running head above the block.
    pub fn write_head(&self, page: &mut Page, number: usize, text: &str) {
        let size = self.typography.head;
        let text = self.lettering.regular.fit(text, self.block.width / size);
        self.write_outside(page, number, text, MARGIN + size * 0.8);
        let left = Point::new(MARGIN, MARGIN + size + 4.0);
        page.0.push(hairline(left, self.block.width));
    }

    pub fn write_number(&self, page: &mut Page, number: usize) {
        self.write_outside(page, number, number.to_string(), self.page_size.height - MARGIN);
    }

    /// Moves what is on a right-hand page away from the spine.
    pub fn mirror(&self, page: &mut Page, number: usize) {
        if is_recto(number) {
            let shift = Point::new(self.page_size.width - 2.0 * MARGIN - self.block.width, 0.0);
            page.0.iter_mut().for_each(|graphic| *graphic = graphic.placed(shift, 1.0));
        }
    }

    /// Writes at the edge of the block that is away from the spine.
    fn write_outside(&self, page: &mut Page, number: usize, text: String, baseline: f32) {
        let anchor = if is_recto(number) { Anchor::End } else { Anchor::Start };
        let at = Point::new(MARGIN + anchor.share() * self.block.width, baseline);
        page.write(Label::new(text, at, anchor, self.typography.head));
    }
}

/// Whether the page with this number is a right-hand one.
pub(super) fn is_recto(number: usize) -> bool {
    number % 2 == 1
}

/// A fine grey line that runs to the right.
pub(super) fn hairline(left: Point, length: f32) -> Graphic {
    let pen = Pen::new(Paint::Mixed(Hue::Grey, 45), LEAST_LINE).capped(Cap::Butt);
    pen.stroke(Path::through([left, left + Point::new(length, 0.0)]))
}
