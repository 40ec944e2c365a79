//! Lays text out for a terminal: wrapped sentences, blocks set apart, and styles.

use anstyle::{AnsiColor, Style};

/// Sentences are wrapped at this column. Pictures and notation are not.
const WIDTH: usize = 80;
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

    pub fn paint(self, style: Style, text: &str) -> String {
        if self.is_on { format!("{style}{text}{style:#}") } else { text.to_owned() }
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
        self.text.extend([indent, line, "\n"]);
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
        self.block("", [self.styles.paint(Styles::STRONG, title)]);
    }

    /// A heading, with `text` running on from it.
    pub fn entry(&mut self, heading: &str, text: &str) {
        self.text += &self.styles.paint(Styles::STRONG, heading);
        self.flow(heading.len(), INDENT, text);
    }

    pub fn wrap(&mut self, indent: &str, text: &str) {
        self.flow(0, indent, text);
    }

    fn flow(&mut self, mut column: usize, indent: &str, text: &str) {
        for phrase in phrases(text) {
            let length = phrase.chars().count();
            if column > 0 && column + 1 + length > WIDTH {
                self.text.push('\n');
                column = 0;
            }
            let space = if column == 0 { indent } else { " " };
            self.text.extend([space, &phrase]);
            column += space.len() + length;
        }
        self.text.push('\n');
    }
}

/// The words of `text`. A digit stays with the word before it, so that `row 4` is never split.
fn phrases(text: &str) -> Vec<String> {
    let is_digit = |word: &str| {
        let word = word.trim_end_matches(['.', ',', ';', ':']);
        word.chars().count() == 1 || word.parse::<u8>().is_ok()
    };
    let words: Vec<_> = text.split(' ').collect();
    words.chunk_by(|&a, &b| is_digit(b) && !is_digit(a)).map(|phrase| phrase.join(" ")).collect()
}
