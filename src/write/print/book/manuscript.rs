//! What goes into a book: its puzzles and its sections.

use std::ops::Range;

use super::edition::Edition;
use crate::base::language::Language;
use crate::logic::rate::Level;
use crate::write::print::lettering::Lettering;
use crate::write::print::page::CaptionedPuzzle;
use crate::write::words::in_order;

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
    /// These are printed in the place of the level.
    pub stars: Option<u8>,
}

#[derive(Default)]
pub(crate) struct Chapter {
    pub title: String,
    /// The paragraphs of its opening.
    pub text: Vec<String>,
    /// From 1 to 6. Without it, the grids and their rules decide.
    pub per_page: Option<usize>,
    /// A solved puzzle of the chapter's kind.
    pub example: Option<CaptionedPuzzle>,
    /// There is at least one.
    pub puzzles: Vec<GradedPuzzle>,
}

/// All that goes into a book.
pub(crate) struct Manuscript<'a> {
    pub edition: &'a Edition,
    pub lettering: Lettering<'a>,
    /// There is at least one.
    pub chapters: Vec<Chapter>,
}

impl Manuscript<'_> {
    /// In the order of their numbers.
    pub(super) fn puzzles(&self) -> impl Iterator<Item = &GradedPuzzle> + Clone {
        self.chapters.iter().flat_map(|chapter| &chapter.puzzles)
    }

    /// The subtitle, or else such words as `200 puzzles, from easy to expert`.
    pub(super) fn subtitle(&self) -> String {
        if !self.edition.subtitle.is_empty() {
            return self.edition.subtitle.clone();
        }
        let (words, count) = (self.lettering.words, self.puzzles().count());
        let puzzles = words
            .fill(if count == 1 { "one-puzzle" } else { "puzzle-count" }, &[("count", &count)]);
        match range_of_levels(&levels(self.puzzles()), words) {
            Some(levels) => words.fill("summary", &[("puzzles", &puzzles), ("levels", &levels)]),
            None => puzzles,
        }
    }
}

/// The levels that are printed with `puzzles`, from the easiest.
pub(super) fn levels<'a>(puzzles: impl IntoIterator<Item = &'a GradedPuzzle>) -> Vec<Level> {
    in_order(puzzles.into_iter().filter(|it| it.stars.is_none()).map(|puzzle| puzzle.level))
}

/// `from easy to expert`.
pub(super) fn range_of_levels(levels: &[Level], words: &Language) -> Option<String> {
    let (easiest, hardest) =
        (words.text(levels.first()?.name()), words.text(levels.last()?.name()));
    Some(match levels.len() {
        1 => words.fill("one-level", &[("level", &easiest)]),
        _ => words.fill("level-range", &[("easiest", &easiest), ("hardest", &hardest)]),
    })
}

/// What a level asks of the player.
pub(super) fn advice(level: Level, words: &Language) -> &str {
    words.text(&format!("advice-{level}"))
}

/// `Puzzles 1 to 40`, from their indices.
pub(super) fn numbers(puzzles: Range<usize>, words: &Language) -> String {
    match puzzles.len() {
        1 => words.fill("puzzle", &[("number", &puzzles.end)]),
        _ => words.fill("puzzle-range", &[("first", &(puzzles.start + 1)), ("last", &puzzles.end)]),
    }
}
