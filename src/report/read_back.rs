//! What must stand beside a puzzle's text for it to be read as the same puzzle, with its name.

use crate::grid::{Shape, Symbols};
use crate::puzzle::Puzzle;
use crate::puzzle::record::{Record, TextForm};
use crate::read::{Hints, parse_one};
use crate::write::words::printable;

/// Whether every text of this shape and these symbols is read rightly with nothing beside it.
#[inline]
pub(super) fn is_plain(shape: Shape, symbols: &Symbols) -> bool {
    *symbols == Symbols::NUMBERS
        && (shape == Shape::classic() || Shape::of_size(shape.rows()) == Some(shape))
        || !shape.is_plain()
}

/// The puzzle that the pencil marks of `puzzle` are read as. A lone candidate becomes a given.
pub(super) fn from_pencil_marks(puzzle: &Puzzle) -> Puzzle {
    puzzle.with_marks(puzzle.marks().cloned().unwrap_or_else(|| puzzle.candidates()))
}

/// A puzzle's text, and what that text should be read as.
pub(super) struct Written<'a> {
    pub text: &'a str,
    pub form: TextForm,
    pub puzzle: &'a Puzzle,
    pub symbols: &'a Symbols,
}

impl Written<'_> {
    /// The text with `name`, and with its boxes and its symbols where the reader would guess wrong.
    pub fn labelled(&self, name: Option<&str>) -> String {
        let settings = self.fewest_settings();
        let name = Vec::from_iter(name.unwrap_or_default().split_whitespace()).join(" ");
        if name.is_empty() {
            return self.beside(&settings, None);
        }
        // A name that looks like cells or like a setting must not change the puzzle.
        let name = printable(&name);
        let named = [name.clone(), format!("# {name}")].into_iter();
        named
            .map(|name| self.beside(&settings, Some(&name)))
            .find(|text| self.reads_back(text))
            .unwrap_or_else(|| self.beside(&settings, None))
    }

    fn fewest_settings(&self) -> Vec<(&'static str, String)> {
        let shape = self.puzzle.shape();
        if is_plain(shape, self.symbols) {
            return Vec::new();
        }
        // A size that has no boxes is read back by its regions.
        let boxes = Vec::from_iter(shape.has_boxes().then(|| ("box", shape.to_string())));
        let symbols = Vec::from_iter(self.symbols.list().map(|list| ("symbols", list)));
        let both = [&boxes[..], &symbols].concat();
        let is_enough = |settings: &Vec<_>| self.reads_back(&self.beside(settings, None));
        [Vec::new(), boxes, symbols].into_iter().find(is_enough).unwrap_or(both)
    }

    fn beside(&self, settings: &[(&str, String)], name: Option<&str>) -> String {
        let name = name.map(str::to_owned);
        let parts: Vec<_> = match self.form {
            TextForm::OneLine => {
                let settings = settings.iter().map(|(key, value)| format!("{key}={value}"));
                [self.text.trim_end().to_owned()].into_iter().chain(settings).chain(name).collect()
            }
            TextForm::Drawn => {
                let settings = settings.iter().map(|(key, value)| format!("{key} {value}"));
                name.into_iter().chain(settings).chain([self.text.trim_end().to_owned()]).collect()
            }
        };
        parts.join(if self.form == TextForm::OneLine { " " } else { "\n" }) + "\n"
    }

    fn reads_back(&self, text: &str) -> bool {
        let is_same = |read: Record| {
            read.puzzle == *self.puzzle
                && (read.symbols.list() == self.symbols.list() || !self.puzzle.shape().is_plain())
        };
        parse_one(text, &Hints::default()).is_ok_and(is_same)
    }
}
