//! A page, and a puzzle as it is printed.

use crate::grid::{Grid, Symbols};
use crate::puzzle::Puzzle;
use crate::write::drawing::{Graphic, Label};

/// What is drawn on a page, from the bottom up.
#[derive(Clone, Default)]
pub(super) struct Page(pub Vec<Graphic>);

impl Page {
    pub fn write(&mut self, label: Label) {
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
