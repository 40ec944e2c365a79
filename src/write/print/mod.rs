//! Pages of puzzles. Lengths are in points, from the top left corner.
//!
//! [`layout`] plans the sheets of `convert`, and [`book`] plans a book. Both give each puzzle a
//! rectangle of a [`tiling`]. There its [`panel`] draws a caption, a [`grid`] and a [`key`], in some
//! [`style`]. Longer text goes in a [`flow`]. That makes pages of graphics, which [`pdf`], [`svg`]
//! and [`png`] write.

pub(crate) mod book;
mod flow;
mod font;
mod grid;
mod key;
mod layout;
mod panel;
mod pdf;
mod png;
mod size;
mod style;
mod svg;
mod tiling;

pub use size::{PageSize, PageSizeError};

use super::drawing::{Graphic, Label, Weight};
use crate::grid::{Grid, Symbols};
use crate::puzzle::Puzzle;

/// What is drawn on a page, from the bottom up.
#[derive(Clone, Default)]
struct Page(Vec<Graphic>);

impl Page {
    fn write(&mut self, label: Label) {
        if !label.text.is_empty() {
            self.0.push(label.into());
        }
    }
}

/// A puzzle with what is printed about it.
pub(crate) struct CaptionedPuzzle {
    pub puzzle: Puzzle,
    pub symbols: Symbols,
    pub name: Option<String>,
    pub rating: Option<f64>,
    /// For the back of the book: the solution, or the words that stand in its place.
    pub solution: Option<Result<Grid, &'static str>>,
}

/// Puzzles on loose pages, with any solutions after them.
pub(crate) struct Sheets {
    pub entries: Vec<CaptionedPuzzle>,
    pub page_size: PageSize,
    /// From 1 to 6. Without it, the grids and their rules decide.
    pub per_page: Option<usize>,
}

impl Sheets {
    pub fn pdf(&self) -> Vec<u8> {
        pdf::document(self.page_size, layout::pages(self), None)
    }

    /// One picture, with the pages one below another.
    pub fn svg(&self) -> String {
        svg::document(self.page_size, &layout::pages(self).collect::<Vec<_>>())
    }

    /// The same in pixels, unless there would be too many.
    pub fn png(&self) -> Option<Vec<u8>> {
        let pixels_per_point = if self.largest_size() > 25 { 4.0 } else { 2.0 };
        png::picture(layout::pages(self), pixels_per_point)
    }

    fn largest_size(&self) -> usize {
        self.entries.iter().map(|entry| entry.puzzle.shape().size()).max().unwrap_or(0)
    }
}

/// Whether a PDF or a PNG can show every character of `text`.
pub(crate) fn pdf_can_show(text: &str) -> bool {
    text.chars().all(|character| Weight::Regular.glyph(character) != 0)
}
