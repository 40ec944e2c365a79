//! One grid with nothing round it, for a layout program to place.

use std::str::FromStr;

use super::grid::PlacedGrid;
use super::lettering::Lettering;
use super::page::{CaptionedPuzzle, Page};
use super::size::{INCH, MILLIMETRE, PageSize};
use super::style::PanelStyle;
use super::{pdf, png, sheets, svg};
use crate::grid::Grid;
use crate::puzzle::Rule;
use crate::write::drawing::{Illustration, Point};

const STYLE: PanelStyle = PanelStyle { least_line: 0.4, ..sheets::STYLE };
/// The room on each side for the outer half of the grid's border.
const EDGE: f32 = 2.0;
const USUAL_CELL: f32 = 10.0 * MILLIMETRE;
/// Above this cell, the lines grow in proportion to the grid.
const LARGEST_CELL: f32 = 36.0;
/// The pixels in an inch: on a screen, and in print.
const SCREEN: f32 = 96.0;
const PRESS: f32 = 300.0;

/// A width such as `90mm`, `3.5in`, `250pt` or `1200px`.
#[derive(Clone, Copy)]
pub(crate) struct ClippingWidth {
    points: f32,
    pixels_per_inch: f32,
}

impl FromStr for ClippingWidth {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const FORM: &str = "expected a number and a unit, such as 90mm, 3.5in, 250pt or 1200px";
        let text = text.trim().to_ascii_lowercase();
        let number = text.trim_end_matches(char::is_alphabetic);
        let (unit, pixels_per_inch) = match &text[number.len()..] {
            "mm" => (MILLIMETRE, PRESS),
            "cm" => (10.0 * MILLIMETRE, PRESS),
            "in" => (INCH, PRESS),
            "pt" => (1.0, PRESS),
            "px" => (INCH / SCREEN, SCREEN),
            _ => return Err(FORM),
        };
        let points = unit * number.trim().parse::<f32>().map_err(|_| FORM)?;
        if !(15.0 * MILLIMETRE..=1200.0 * MILLIMETRE).contains(&points) {
            return Err("expected a width from 15mm to 1200mm, or from 57px to 4535px");
        }
        Ok(Self { points, pixels_per_inch })
    }
}

/// A puzzle's grid with its signs. Its solution has the same size, and is drawn in the same way.
pub(crate) struct Clipping {
    page: Page,
    size: PageSize,
    pixels_per_inch: f32,
    /// The words of a rule that the signs alone do not state.
    pub unshown_rule: Option<String>,
}

impl Clipping {
    /// The puzzle of `entry`, or else its `solution`.
    pub fn new(
        entry: &CaptionedPuzzle,
        solution: Option<&Grid>,
        width: Option<ClippingWidth>,
    ) -> Self {
        let illustration = &Illustration::of(&entry.puzzle, &entry.symbols);
        let bounds = illustration.bounds;
        let usual = ClippingWidth {
            points: USUAL_CELL * bounds.width + 2.0 * EDGE,
            pixels_per_inch: PRESS,
        };
        let ClippingWidth { points: width, pixels_per_inch } = width.unwrap_or(usual);
        let cell = ((width - 2.0 * EDGE) / bounds.width).min(LARGEST_CELL);
        let origin = Point::new(EDGE, EDGE) - bounds.corner * cell;
        let grid = PlacedGrid { entry, illustration, origin, cell, style: &STYLE };
        let mut page = Page::default();
        grid.draw(&mut page, solution.unwrap_or(entry.puzzle.givens()));
        if solution.is_none() {
            grid.draw_candidates(&mut page);
        }
        let scale = width / (cell * bounds.width + 2.0 * EDGE);
        page.0.iter_mut().for_each(|graphic| *graphic = graphic.placed(Point::default(), scale));
        let size = PageSize { width, height: scale * (cell * bounds.height + 2.0 * EDGE) };
        let unshown_rule = illustration.unclear.first().map(Rule::in_words);
        Self { page, size, pixels_per_inch, unshown_rule }
    }

    pub fn pdf(&self) -> Vec<u8> {
        let pages = &mut std::iter::once(self.page.clone());
        pdf::document(self.size, Lettering::standard(), pages).expect("the font is valid")
    }

    pub fn svg(&self) -> String {
        svg::document(self.size, std::slice::from_ref(&self.page))
    }

    /// A picture, unless it would have too many pixels.
    pub fn png(&self) -> Option<Vec<u8>> {
        let pixels = (self.size.width / INCH * self.pixels_per_inch).round() as u32;
        png::whole(&self.page, self.size, pixels, self.pixels_per_inch)
    }
}
