//! Lays text out for a terminal: wrapped sentences, blocks set apart, and styles.

use std::borrow::Cow;

use anstyle::{AnsiColor, Style};

use crate::write::wrap;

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
        self.run_on(heading, INDENT, text);
    }

    pub fn wrap(&mut self, indent: &str, text: &str) {
        for line in wrapped(text, WIDTH - indent.len()) {
            self.line(indent, &line);
        }
    }

    /// Notation, whose later lines are set in under the end of its `label`.
    pub fn hang(&mut self, indent: &str, label: &str, text: &str) {
        let start = format!("{indent}{label}");
        self.text += &start;
        self.run_on(&start, &" ".repeat(start.len() + 1), text);
    }

    /// Continues a line that holds `start` with `text`, and sets the later lines in by `indent`.
    fn run_on(&mut self, start: &str, indent: &str, text: &str) {
        let mut pieces = phrases(text);
        pieces.insert(0, start);
        let rooms = [WIDTH as f64, (WIDTH - indent.len()) as f64];
        let lines = wrap::lines(&pieces, " ", &rooms, &wrap::columns);
        self.line("", &lines[0][start.len()..]);
        lines[1..].iter().for_each(|line| self.line(indent, line));
    }
}

/// `text` in lines of at most `room` columns.
pub(super) fn wrapped(text: &str, room: usize) -> Vec<String> {
    if text.is_empty() {
        return Vec::new();
    }
    wrap::lines(&phrases(text), " ", &[room as f64], &wrap::columns)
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
