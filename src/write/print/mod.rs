//! Pages of puzzles. [`layout`] turns a book into lines and labels, which [`pdf`] and [`svg`] draw.

mod font;
mod layout;
mod pdf;
mod svg;

use crate::grid::{Grid, Puzzle, Symbols};

/// The width and height of a page, in points.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct PageSize(f32, f32);

impl PageSize {
    pub const A4: Self = Self(595.28, 841.89);
    pub const LETTER: Self = Self(612.0, 792.0);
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

pub(crate) struct Book {
    pub entries: Vec<CaptionedPuzzle>,
    pub page_size: PageSize,
    /// From 1 to 6. Without it, the size of the grids decides.
    pub per_page: Option<usize>,
}

impl Book {
    pub fn pdf(&self) -> Vec<u8> {
        pdf::document(self.page_size, layout::pages(self))
    }

    /// One picture, with the pages one below another.
    pub fn svg(&self) -> String {
        svg::document(self.page_size, &layout::pages(self).collect::<Vec<_>>())
    }
}

/// Whether a PDF can show every character of `text`.
pub(crate) fn pdf_can_show(text: &str) -> bool {
    text.chars().all(|character| font::Weight::Regular.glyph(character) != 0)
}
