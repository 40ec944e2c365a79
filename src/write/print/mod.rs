//! Pages of puzzles. Lengths are in points, from the top left corner.
//!
//! [`sheets`] plans the pages of `convert`, and [`book`] plans a book. Both give each puzzle a
//! rectangle of a [`tiling`]. There its [`panel`] draws a caption, a [`grid`] and a [`key`], in some
//! [`style`] and [`lettering`]. Longer text goes in a [`flow`]. A `clipping` is a page with one grid
//! alone. That makes pages of graphics, which [`pdf`], [`svg`] and [`png`] write.

pub(crate) mod book;
#[cfg(feature = "cli")]
mod clipping;
mod flow;
mod font;
mod grid;
mod key;
mod lettering;
mod page;
mod panel;
mod pdf;
mod png;
mod sheets;
mod size;
mod style;
mod svg;
mod tiling;

#[cfg(feature = "cli")]
pub(crate) use clipping::{Clipping, ClippingWidth};
pub(crate) use font::Font;
pub(crate) use lettering::{Lettering, one_line};
pub(crate) use page::CaptionedPuzzle;
pub(crate) use sheets::Sheets;
pub use size::{PageSize, PageSizeError};

use crate::puzzle::{Puzzle, Rule};

/// Whether a PDF or a PNG can show every character of `text`.
pub(crate) fn pdf_can_show(text: &str) -> bool {
    text.chars().all(|character| Lettering::standard().regular.glyph(character) != 0)
}

/// Whether a PDF or a PNG can show every name and wording that a setter gave to a rule.
pub(crate) fn pdf_can_show_rules(puzzle: &Puzzle) -> bool {
    fn can_show(rule: &Rule) -> bool {
        rule.label().is_none_or(|it| pdf_can_show(&it.name) && pdf_can_show(&it.wording))
            && rule.inner().iter().all(can_show)
    }
    puzzle.rules().iter().all(can_show)
}
