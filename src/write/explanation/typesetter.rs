//! Lays text out for a terminal: wrapped sentences, blocks set apart, and styles.

use std::borrow::Cow;

use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

/// The columns that text must fit. Only the pictures of grids larger than 9×9 are wider.
pub(super) const WIDTH: usize = 80;
pub(super) const INDENT: &str = "    ";

/// Terminal styles. None carries a meaning that the text lacks.
#[derive(Clone, Copy)]
pub(super) struct Styles {
    pub is_on: bool,
}

impl Styles {
    pub const STRONG: Style = Style::new().bold();
    pub const FAINT: Style = Style::new().dimmed();
    pub const FOUND: Style = AnsiColor::Cyan.on_default();
    pub const FALSE: Style = AnsiColor::Red.on_default().bold();

    pub fn paint(self, style: Style, text: &str) -> Cow<'_, str> {
        if self.is_on { format!("{style}{text}{style:#}").into() } else { text.into() }
    }

    /// The style of the colour at `position` in a list that has opposites side by side.
    pub fn of_colour(position: usize) -> Style {
        use AnsiColor::{Blue, Green, Magenta, Yellow};
        let style = [Yellow, Blue, Magenta, Green][position / 2 % 4].on_default();
        if position.is_multiple_of(2) { style.bold() } else { style.invert() }
    }
}

pub(super) struct Typesetter {
    pub styles: Styles,
    text: String,
}

impl Typesetter {
    pub fn new(styles: Styles) -> Self {
        Self { styles, text: String::new() }
    }

    pub fn finish(mut self) -> String {
        self.text.truncate(self.text.trim_end().len() + 1);
        self.text
    }

    pub fn line(&mut self, indent: &str, line: &str) {
        self.text.extend([if line.is_empty() { "" } else { indent }, line, "\n"]);
    }

    pub fn line_count(&self) -> usize {
        self.text.lines().count()
    }

    /// Leaves one empty line, except at the top.
    pub fn gap(&mut self) {
        if !self.text.is_empty() && !self.text.ends_with("\n\n") {
            self.text.push('\n');
        }
    }

    /// Sets `lines` apart from what is around them.
    pub fn block(&mut self, indent: &str, lines: impl IntoIterator<Item: AsRef<str>>) {
        self.gap();
        lines.into_iter().for_each(|line| self.line(indent, line.as_ref()));
        self.gap();
    }

    pub fn title(&mut self, title: &str) {
        let styles = self.styles;
        self.block("", wrapped(title, WIDTH).iter().map(|line| styles.paint(Styles::STRONG, line)));
    }

    /// A heading, with `text` running on from it.
    pub fn entry(&mut self, heading: &str, text: &str) {
        self.text += &self.styles.paint(Styles::STRONG, heading);
        self.flow(heading.len(), INDENT, text);
    }

    pub fn wrap(&mut self, indent: &str, text: &str) {
        self.flow(0, indent, text);
    }

    /// Notation, whose later lines are set in under the end of its `label`.
    pub fn hang(&mut self, indent: &str, label: &str, text: &str) {
        self.text.extend([indent, label]);
        let column = indent.len() + label.len();
        self.flow(column, &" ".repeat(column + 1), text);
    }

    fn flow(&mut self, mut column: usize, indent: &str, text: &str) {
        for phrase in phrases(text) {
            let length = phrase.width();
            if column > 0 && column + 1 + length > WIDTH {
                self.text.push('\n');
                column = 0;
            }
            let space = if column == 0 { indent } else { " " };
            self.text.extend([space, phrase]);
            column += space.len() + length;
        }
        self.text.push('\n');
    }
}

/// `text` in lines of at most `room` columns.
pub(super) fn wrapped(text: &str, room: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for phrase in phrases(text).into_iter().filter(|_| !text.is_empty()) {
        match lines.last_mut() {
            Some(line) if line.width() + 1 + phrase.width() <= room => line.extend([" ", phrase]),
            _ => lines.push(phrase.to_owned()),
        }
    }
    lines
}

/// The words of `text`, with those together that no line should part: `row 4`, `not r4c8 (#2)`.
fn phrases(text: &str) -> Vec<&str> {
    let is_digit = |word: &str| {
        let word = word.trim_end_matches(['.', ',', ';', ':']);
        word.chars().count() == 1 || word.parse::<u8>().is_ok()
    };
    let is_joined = |word: &&str, next: &&str| {
        (is_digit(next) && !is_digit(word))
            || next.starts_with("(#")
            || (*word == "not" && next.contains(|it: char| it.is_ascii_digit()))
    };
    let words: Vec<_> = text.split(' ').collect();
    let mut start = 0;
    let in_text = |phrase: &[&str]| {
        let spaced: usize = phrase.iter().map(|word| word.len() + 1).sum();
        start += spaced;
        &text[start - spaced..start - 1]
    };
    words.chunk_by(is_joined).map(in_text).collect()
}
