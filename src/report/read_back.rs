//! What must stand beside a puzzle's text for it to be read as the same puzzle, with its name.

use crate::grid::{Grid, Shape, Symbols};
use crate::puzzle::Puzzle;
use crate::puzzle::record::{Record, TextForm};
use crate::read::{Hints, parse_one};
use crate::write::words::printable;

/// Whether the text of `givens` is read rightly with no word of its boxes or its `symbols`.
#[inline]
pub(super) fn is_plain(givens: &Grid, symbols: &Symbols) -> bool {
    let shape = givens.shape();
    if shape == Shape::classic() {
        return *symbols == Symbols::NUMBERS;
    }
    let has_usual_boxes =
        || Shape::of_size(shape.rows()).is_some_and(|it| it.plan().boxes == shape.plan().boxes);
    // A large grid with only small digits would be taken for overlapping grids.
    let shows_size = || shape.rows() <= 9 || givens.filled().any(|given| given.digit.get() > 9);
    *symbols == Symbols::of_values(shape)
        && (!shape.is_single_grid() || has_usual_boxes() && shows_size())
}

/// The puzzle that the pencil marks of `puzzle` are read as. A lone candidate becomes a given.
pub(super) fn from_pencil_marks(puzzle: &Puzzle) -> Puzzle {
    puzzle.with_marks(puzzle.marks().cloned().unwrap_or_else(|| puzzle.candidates()))
}

/// Whether `name` is a few short words, which after 81 cells can be nothing but a name. Most names
/// are, and a trial reading of each line would make a large collection ten times slower to write.
fn is_tame(name: &str) -> bool {
    name.len() < 40
        && name.starts_with(char::is_alphabetic)
        && name.split(' ').all(|word| word.len() < 16)
        && name.chars().all(|sign| sign.is_alphanumeric() || " -_#".contains(sign))
}

/// A puzzle's text, and what that text should be read as.
pub(super) struct Written<'a> {
    pub text: &'a str,
    pub form: TextForm,
    pub puzzle: &'a Puzzle,
    pub symbols: &'a Symbols,
}

impl Written<'_> {
    /// The [`labelled`](Self::labelled) text, with a line for the `author` if that reads back.
    pub fn signed(&self, name: Option<&str>, author: Option<&str>) -> String {
        let signed = author.and_then(|author| {
            let author = printable(&Vec::from_iter(author.split_whitespace()).join(" "));
            let text = format!("Author: {author}\n{}", self.text);
            let text = Written { text: &text, ..*self }.labelled(name);
            (self.read_back(&text)?.author() == Some(&author)).then_some(text)
        });
        signed.unwrap_or_else(|| self.labelled(name))
    }

    /// The text with `name`, and with its boxes and its symbols where the reader would guess wrong.
    fn labelled(&self, name: Option<&str>) -> String {
        let settings = self.fewest_settings();
        let name = Vec::from_iter(name.unwrap_or_default().split_whitespace()).join(" ");
        if name.is_empty() {
            return self.beside(&settings, None);
        }
        let is_line = self.form == TextForm::OneLine;
        let is_classic =
            self.puzzle.shape() == Shape::classic() && *self.symbols == Symbols::NUMBERS;
        if is_line && is_classic && is_tame(&name) {
            return self.beside(&settings, Some(&name));
        }
        // A name that looks like cells or like a setting must not change the puzzle, and one that
        // looks like a figure must not be lost.
        let name = printable(&name);
        let signs: &[_] = if is_line { &["", "# ", "#"] } else { &["", "Title: "] };
        let mut nearest = None;
        for sign in signs {
            let text = self.beside(&settings, Some(&format!("{sign}{name}")));
            match self.read_back(&text).as_ref().and_then(Record::name) {
                Some(read) if read == name => return text,
                Some(_) => _ = nearest.get_or_insert(text),
                None => {}
            }
        }
        nearest.unwrap_or_else(|| self.beside(&settings, None))
    }

    fn fewest_settings(&self) -> Vec<(&'static str, String)> {
        let shape = self.puzzle.shape();
        if is_plain(self.puzzle.givens(), self.symbols) {
            return Vec::new();
        }
        // A size that has no boxes is read back by its regions, and a layout has its own.
        let has_boxes = shape.has_boxes() && shape.is_single_grid();
        let boxes = Vec::from_iter(has_boxes.then(|| ("box", shape.to_string())));
        let symbols = Vec::from_iter(self.symbols.list().map(|list| ("symbols", list)));
        let both = [&boxes[..], &symbols].concat();
        let is_enough = |settings: &Vec<_>| self.read_back(&self.beside(settings, None)).is_some();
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

    /// The record in `text`, if that has the right puzzle.
    fn read_back(&self, text: &str) -> Option<Record> {
        let is_same = |read: &Record| {
            read.puzzle == *self.puzzle && read.symbols.list() == self.symbols.list()
        };
        parse_one(text, &Hints::default()).ok().filter(is_same)
    }
}
