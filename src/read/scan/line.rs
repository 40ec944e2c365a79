//! A line of text, with its look-alike characters made plain.

use std::ops::Range;

use crate::grid::Symbols;
use crate::read::{Hints, ParseError};

/// Some characters of a line, by column from 0.
pub(crate) type Span = Range<usize>;

/// What every double or thick upright becomes.
pub(crate) const HEAVY_BAR: char = '‖';

/// The first character of a plane to which Unicode gives no meaning.
const PRIVATE_USE: u32 = 0xf_0000;

#[derive(Clone, Debug)]
pub(crate) struct TextLine {
    pub number: u64,
    /// As the user wrote it.
    pub text: String,
    /// One for each character of `text`: see [`plain`].
    pub chars: Vec<char>,
}

impl TextLine {
    pub fn new(number: u64, text: &str, hints: &Hints) -> Self {
        let chars = match hints.characters() {
            [] if text.is_ascii() => text.bytes().map(char::from).collect(),
            symbols => text.chars().map(|character| plain(character, symbols)).collect(),
        };
        Self { number, text: text.to_owned(), chars }
    }

    /// The characters of `span` as the user wrote them.
    pub fn written(&self, span: Span) -> String {
        self.text.chars().take(span.end).skip(span.start).collect()
    }

    /// The longest stretches of `within` that have no gap.
    pub fn words(&self, within: Span, is_gap: impl Fn(char) -> bool) -> Vec<Span> {
        self.cut(within, &is_gap, false)
    }

    /// The stretches of `within` between delimiters, empty ones too.
    pub fn fields(&self, within: Span, is_delimiter: impl Fn(char) -> bool) -> Vec<Span> {
        self.cut(within, &is_delimiter, true)
    }

    /// One copy serves the many tests for a delimiter, which keeps the build short.
    fn cut(
        &self,
        within: Span,
        is_delimiter: &dyn Fn(char) -> bool,
        keeps_empty: bool,
    ) -> Vec<Span> {
        let mut start = within.start;
        let locate = |field: &[char]| {
            let span = start..start + field.len();
            start = span.end + 1;
            span
        };
        let fields = self.chars[within].split(|&character| is_delimiter(character)).map(locate);
        fields.filter(|field| keeps_empty || !field.is_empty()).collect()
    }

    pub fn trim(&self, Span { mut start, mut end }: Span, is_gap: impl Fn(char) -> bool) -> Span {
        while start < end && is_gap(self.chars[start]) {
            start += 1;
        }
        while start < end && is_gap(self.chars[end - 1]) {
            end -= 1;
        }
        start..end
    }

    pub fn whole(&self) -> Span {
        0..self.chars.len()
    }

    /// The error for a row or a puzzle whose `cells` are too many or too few.
    pub fn miscount(&self, what: &str, cells: &[Span], expected: usize) -> Box<ParseError> {
        let end = cells.last().map_or(0, |last| last.end);
        let at = cells.get(expected).map_or(end, |extra| extra.start);
        let noun = if cells.len() == 1 { "cell" } else { "cells" };
        self.error(at, format!("this {what} has {} {noun}, expected {expected}", cells.len()))
    }

    /// An error that points at the character `at`, from 0.
    pub fn error(&self, at: usize, cause: impl Into<String>) -> Box<ParseError> {
        ParseError::new(self.number, at + 1, cause, &self.text)
    }
}

impl std::ops::Index<&Span> for TextLine {
    type Output = [char];

    fn index(&self, span: &Span) -> &[char] {
        &self.chars[span.clone()]
    }
}

/// The one character that stands for `character` and all that look like it.
///
/// Punctuation that is among the user's `symbols` is a digit and nothing else. It gets a character
/// that Unicode keeps for private use, which no test for a blank, a gap or markup can match.
pub(crate) fn plain(character: char, symbols: &[char]) -> char {
    if !character.is_alphanumeric()
        && let Some(index) = symbols.iter().position(|&symbol| symbol == character)
    {
        return char::from_u32(PRIVATE_USE + index as u32).unwrap_or(character);
    }
    match character {
        '\t' | ' '..='~' => character,
        '·' | '•' | '∙' | '⋅' | '・' | '･' | '。' | '□' => '.',
        '‐'..='―' | '−' | '─' | '┄' | '┈' | '╌' => '-',
        '━' | '═' => '=',
        '│' | '¦' | '┆' | '┊' | '╎' => '|',
        '┃' | '║' => HEAVY_BAR,
        '\u{2500}'..='\u{257f}' => '+',
        '×' => 'x',
        '“' | '”' => '"',
        '\u{200b}'..='\u{200f}' | '\u{feff}' => ' ',
        _ if character.is_whitespace() => ' ',
        _ => Symbols::narrow(character),
    }
}

pub(crate) fn is_space(character: char) -> bool {
    matches!(character, ' ' | '\t')
}

pub(crate) fn is_bar(character: char) -> bool {
    matches!(character, '|' | '!' | HEAVY_BAR)
}

/// Whether `character` is a blank in a grid of any size, if it is not a digit.
pub(crate) fn is_blank(character: char) -> bool {
    matches!(character, '.' | '0' | '-' | '_' | '*' | '?')
}

/// Whether `character` wraps cells in program text.
pub(crate) fn is_wrapping(character: char) -> bool {
    matches!(character, '[' | ']' | '{' | '}' | '(' | ')' | '"' | '\'' | '`')
}

/// Whether `character` can stand between cells.
pub(crate) fn is_gap(character: char) -> bool {
    is_space(character)
        || is_bar(character)
        || is_wrapping(character)
        || matches!(character, ',' | ';' | ':' | '/')
}

/// Whether `field` is what a spreadsheet shows for a failed formula, such as `#DIV/0!` or `Err:502`.
pub(crate) fn is_failed_formula(field: &[char]) -> bool {
    matches!(
        field,
        ['#', 'A'..='Z', 'A'..='Z' | '/', _, ..] | ['#', '#', '#', ..] | ['E', 'r', 'r', ':', ..]
    ) && !field.contains(&' ')
}

/// Whether forums put `character` on a candidate to draw the eye.
pub(crate) fn is_markup(character: char) -> bool {
    matches!(character, '*' | '#' | '^' | '@' | '+' | '-')
}
