//! How digits are written.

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

impl Symbols {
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
