//! How digits are written.

use std::str::FromStr;
use std::sync::Arc;

use super::{Digit, Grid, Shape};

/// The way that a puzzle writes its digits, so that its answer can do the same.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) enum Symbols {
    /// 1 to N, in decimal.
    #[default]
    Numbers,
    /// One character for each digit, in order. There are exactly as many as the grid has digits.
    Characters(Arc<[char]>),
}

/// Why a list of symbols cannot be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum SymbolsError {
    #[error("{0:?} is listed twice")]
    Repeated(char),
    #[error("{0:?} cannot be a digit, since it is invisible, a blank or a separator")]
    Reserved(char),
    #[error("no grid has {0} digits; list one character for each, such as 0123456789ABCDEF")]
    Count(usize),
}

impl Symbols {
    /// The character for each digit, or none for plain numbers.
    pub fn characters(&self) -> &[char] {
        match self {
            Self::Numbers => &[],
            Self::Characters(characters) => characters,
        }
    }

    /// `character`, or the ASCII character of which it is the full-width form.
    pub fn narrow(character: char) -> char {
        match character {
            '！'..='～' => char::from((u32::from(character) - 0xfee0) as u8),
            _ => character,
        }
    }

    /// The most characters that a digit of `shape` takes.
    pub fn width(&self, shape: Shape) -> usize {
        if *self == Self::Numbers && shape.size() > 9 { 2 } else { 1 }
    }

    /// Appends `digit`, or `.` for a blank.
    pub fn push(&self, text: &mut String, digit: Option<Digit>) {
        match (self, digit) {
            (_, None) => text.push('.'),
            (Self::Characters(characters), Some(digit)) => text.push(characters[digit.index()]),
            (Self::Numbers, Some(digit)) => {
                if digit.get() > 9 {
                    text.push(char::from(b'0' + digit.get() / 10));
                }
                text.push(char::from(b'0' + digit.get() % 10));
            }
        }
    }

    /// The text of `digit`.
    pub fn name(&self, digit: Digit) -> String {
        let mut text = String::new();
        self.push(&mut text, Some(digit));
        text
    }

    /// `grid` on one line. Numbers above 9 need spaces between the cells.
    pub fn line(&self, grid: &Grid) -> String {
        let spaced = self.width(grid.shape()) > 1;
        let mut text = String::with_capacity(grid.digits().len());
        for &digit in grid.digits() {
            if spaced && !text.is_empty() {
                text.push(' ');
            }
            self.push(&mut text, digit);
        }
        text
    }

    /// The list that `--symbols` and the JSON field take, or `None` for plain numbers.
    pub fn list(&self) -> Option<String> {
        match self {
            Self::Numbers => None,
            Self::Characters(characters) => Some(characters.iter().collect()),
        }
    }
}

impl FromStr for Symbols {
    type Err = SymbolsError;

    fn from_str(list: &str) -> Result<Self, SymbolsError> {
        let characters: Arc<[char]> = list.chars().collect();
        let mut seen = Vec::new();
        for &character in characters.iter().take(Shape::MAX_SIZE) {
            let narrow = Self::narrow(character);
            let is_invisible = narrow.is_control()
                || narrow.is_whitespace()
                || matches!(narrow, '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{206f}' | '\u{feff}');
            if is_invisible || ".-|,\"[]{}".contains(narrow) {
                return Err(SymbolsError::Reserved(character));
            }
            if seen.contains(&narrow) {
                return Err(SymbolsError::Repeated(character));
            }
            seen.push(narrow);
        }
        match Shape::of_size(characters.len()) {
            Some(_) => Ok(Self::Characters(characters)),
            None => Err(SymbolsError::Count(characters.len())),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bad_lists_are_refused_by_cause() {
        assert_eq!("ABCA".parse::<Symbols>(), Err(SymbolsError::Repeated('A')));
        assert_eq!("123１".parse::<Symbols>(), Err(SymbolsError::Repeated('１')));
        assert_eq!("AB.D".parse::<Symbols>(), Err(SymbolsError::Reserved('.')));
        assert_eq!("AB\x1bD".parse::<Symbols>(), Err(SymbolsError::Reserved('\x1b')));
        assert_eq!("ABCDE".parse::<Symbols>(), Err(SymbolsError::Count(5)));
        assert_eq!("WORD".parse::<Symbols>().unwrap().list().as_deref(), Some("WORD"));
    }
}
