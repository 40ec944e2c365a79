//! Lays text out for a terminal: wrapped sentences, blocks set apart, and styles.

use anstyle::{AnsiColor, Style};

use crate::write::words::append;
use crate::write::wrap::columns;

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

    /// Appends `text` in `style`.
    #[inline]
    pub fn paint(self, out: &mut String, style: Style, text: &str) {
        if self.is_on { append!(out, "{style}{text}{style:#}") } else { *out += text }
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
        Self { styles, text: String::with_capacity(4096) }
    }

    pub fn finish(mut self) -> String {
        self.text.truncate(self.text.trim_end().len() + 1);
        self.text
    }

    pub fn line(&mut self, indent: &str, line: &str) {
        self.text.extend([if line.is_empty() { "" } else { indent }, line, "\n"]);
    }

    pub fn line_count(&self) -> usize {
        memchr::memchr_iter(b'\n', self.text.as_bytes()).count()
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

    /// Sets apart the whole lines that `draw` appends.
    pub fn drawing(&mut self, draw: impl FnOnce(&mut String, Styles)) {
        self.gap();
        draw(&mut self.text, self.styles);
        self.gap();
    }

    pub fn title(&mut self, title: &str) {
        self.drawing(|out, styles| {
            for line in wrapped(title, WIDTH) {
                styles.paint(out, Styles::STRONG, line);
                out.push('\n');
            }
        });
    }

    /// A heading, with `text` running on from it.
    pub fn entry(&mut self, heading: &str, text: &str) {
        self.styles.paint(&mut self.text, Styles::STRONG, heading);
        self.run_on(columns(heading), INDENT, text);
    }

    pub fn wrap(&mut self, indent: &str, text: &str) {
        for line in wrapped(text, WIDTH - indent.len()) {
            self.line(indent, line);
        }
    }

    /// Notation, whose later lines are set in under the end of its `label`.
    pub fn hang(&mut self, indent: &str, label: &str, text: &str) {
        self.text.extend([indent, label]);
        let taken = indent.len() + label.len();
        self.run_on(taken, &" ".repeat(taken + 1), text);
    }

    /// Continues a line of which some columns are `taken` with `text`, and sets the later lines in
    /// by `indent`.
    fn run_on(&mut self, taken: usize, indent: &str, mut text: &str) {
        let room = WIDTH.saturating_sub(taken + 1);
        let (line, rest) = first_line(text, room);
        if columns(line) <= room {
            self.text.extend([" ", line]);
            text = rest.unwrap_or_default();
        }
        self.text.push('\n');
        self.wrap(indent, text);
    }
}

/// `text` in lines of at most `room` columns.
pub(super) fn wrapped(text: &str, room: usize) -> impl Iterator<Item = &str> {
    let mut rest = Some(text).filter(|text| !text.is_empty());
    std::iter::from_fn(move || {
        let line;
        (line, rest) = first_line(rest?, room);
        Some(line)
    })
}

/// As many phrases of `text` as fit in `room` columns, but at least one, and what follows them.
fn first_line(text: &str, room: usize) -> (&str, Option<&str>) {
    let bytes = text.as_bytes();
    let reach = if bytes[..text.len().min(room + 1)].is_ascii() {
        text.len().min(room)
    } else {
        let word_ends = text.match_indices(' ').map(|(at, _)| at).chain([text.len()]);
        word_ends.take_while(|&end| columns(&text[..end]) <= room).last().unwrap_or(0)
    };
    if reach == text.len() {
        return (text, None);
    }
    let is_break = |&at: &usize| bytes[at] == b' ' && !is_one_phrase(&text[..at], &text[at + 1..]);
    match (0..=reach).rfind(is_break).or_else(|| (reach + 1..text.len()).find(is_break)) {
        Some(at) => (&text[..at], Some(&text[at + 1..])),
        None => (text, None),
    }
}

/// Whether no line should part the words on the two sides of a space: `row 4`, `not r4c8 (#2)`.
fn is_one_phrase(before: &str, after: &str) -> bool {
    let word = before.rsplit(' ').next().unwrap_or_default();
    let next = after.split(' ').next().unwrap_or_default();
    let is_digit = |word: &str| {
        let word = word.trim_end_matches(['.', ',', ';', ':']);
        word.chars().count() == 1 || word.parse::<u8>().is_ok()
    };
    (is_digit(next) && !is_digit(word))
        || next.starts_with("(#")
        || (word == "not" && next.contains(|it: char| it.is_ascii_digit()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_break_between_phrases() {
        let lines = |text, room| Vec::from_iter(wrapped(text, room));
        assert_eq!(lines("it is in row 4", 14), ["it is in row 4"]);
        assert_eq!(lines("it is in row 4", 13), ["it is in", "row 4"]);
        assert_eq!(lines("so not r4c8 (#2) again", 5), ["so", "not r4c8 (#2)", "again"]);
        assert_eq!(lines("九九 éé 九九", 7), ["九九 éé", "九九"]);
        assert!(lines("", 5).is_empty());
    }
}
