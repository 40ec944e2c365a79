//! What goes into a book: its puzzles, its sections and its words on the levels.

use std::ops::Range;

use crate::logic::rate::Level;
use crate::write::print::page::CaptionedPuzzle;
use crate::write::print::size::PageSize;
use crate::write::words::in_order;

pub(super) const CONTENTS: &str = "Contents";
pub(super) const RULES: &str = "How to play";
pub(super) const SOLUTIONS: &str = "Solutions";

/// A part of the book that has a heading of its own.
pub(super) struct Section<'a> {
    pub title: &'a str,
    /// The indices of the puzzles, if it is a chapter.
    pub puzzles: Range<usize>,
    pub page: usize,
}

/// A puzzle that has its solution.
pub(crate) struct GradedPuzzle {
    pub captioned: CaptionedPuzzle,
    pub level: Level,
}

pub(crate) struct Chapter {
    pub title: String,
    /// There is at least one.
    pub puzzles: Vec<GradedPuzzle>,
}

/// All that goes into a book.
pub(crate) struct Manuscript<'a> {
    pub title: &'a str,
    pub author: Option<&'a str>,
    pub page_size: PageSize,
    pub is_large_print: bool,
    /// There is at least one.
    pub chapters: Vec<Chapter>,
}

impl Manuscript<'_> {
    /// In the order of their numbers.
    pub(super) fn puzzles(&self) -> impl Iterator<Item = &GradedPuzzle> + Clone {
        self.chapters.iter().flat_map(|chapter| &chapter.puzzles)
    }

    /// The title as far as its first colon, and any subtitle after that.
    pub(super) fn title_and_subtitle(&self) -> (&str, Option<&str>) {
        match self.title.split_once(": ") {
            Some((title, subtitle)) if !title.is_empty() => (title, Some(subtitle)),
            _ => (self.title, None),
        }
    }
}

/// The levels of `puzzles`, from the easiest.
pub(super) fn levels<'a>(puzzles: impl IntoIterator<Item = &'a GradedPuzzle>) -> Vec<Level> {
    in_order(puzzles.into_iter().map(|puzzle| puzzle.level))
}

/// What a level asks of the player.
pub(super) fn advice(level: Level) -> &'static str {
    match level {
        Level::Easy => "Look for a digit that has only one place left in a row, a column or a box.",
        Level::Medium => {
            "Look also for a cell in which only one digit still fits, and for digits that are tied \
             to two or three cells, which rules out other places."
        }
        Level::Hard => "Pencil in the candidates, and look for pairs, triples and other patterns.",
        Level::Expert => {
            "Look also for larger patterns, and for chains of reasoning from cell to cell."
        }
        Level::Extreme => {
            "You may have to follow a choice a long way before you can tell that it is wrong."
        }
    }
}
