//! A book while its chapters are gathered.

use super::repeats::Seen;
use super::{BookEntry, BoundBook};
use crate::write::print::book::{Chapter, Edition, Manuscript};
use crate::write::print::{Font, Lettering};

pub(super) struct Binding<'a> {
    manuscript: Manuscript<'a>,
    pub seen: Seen,
    pub warnings: Vec<String>,
    pub repeats: Vec<String>,
}

impl<'a> Binding<'a> {
    pub fn new(edition: &'a Edition, fonts: &'a [Font<'a>]) -> Self {
        let lettering = Lettering::new(fonts, &edition.language);
        let manuscript = Manuscript { edition, lettering, chapters: Vec::new() };
        Self { manuscript, seen: Seen::default(), warnings: Vec::new(), repeats: Vec::new() }
    }

    /// Leaves out each of `entries` that repeats an earlier puzzle, and says so.
    pub fn sift(&mut self, entries: &mut Vec<BookEntry>) {
        entries.retain(|BookEntry { puzzle, place, .. }| {
            let Err(cause) = self.seen.admit(&puzzle.captioned, place) else { return true };
            self.repeats.push(format!("{place}: left out of the book: {cause}"));
            false
        });
    }

    /// Adds `chapter` with the puzzles of `entries`. A name that cannot be printed is left out.
    pub fn add_chapter(&mut self, mut chapter: Chapter, entries: Vec<BookEntry>) {
        let (lettering, number) = (self.manuscript.lettering, self.manuscript.chapters.len() + 1);
        if let Err(lack) = lettering.check(&chapter.title) {
            let title = std::mem::take(&mut chapter.title);
            self.warnings.push(format!("{lack}, so chapter {number} is not named {title}"));
        }
        if chapter.title.is_empty() {
            chapter.title = lettering.words.text("puzzles").to_owned();
        }
        for BookEntry { mut puzzle, place, .. } in entries {
            if let Err(lack) = lettering.check(puzzle.captioned.name.as_deref().unwrap_or_default())
            {
                self.warnings.push(format!("{place}: {lack}, so the name is left out"));
                puzzle.captioned.name = None;
            }
            chapter.puzzles.push(puzzle);
        }
        self.manuscript.chapters.push(chapter);
    }

    pub fn finish(self) -> Result<BoundBook, String> {
        let Self { manuscript, mut warnings, repeats, .. } = self;
        let book = manuscript.typeset()?;
        warnings.extend(book.warnings);
        Ok(BoundBook {
            pdf: book.pdf,
            page_count: book.page_count,
            warnings,
            repeats,
            cover: book.cover,
        })
    }
}
