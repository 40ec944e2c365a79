//! How digits are written.

use std::borrow::Cow;
use std::str::FromStr;
use std::sync::Arc;

use unicode_width::UnicodeWidthChar;

use super::parts::numeral;
use super::{Digit, Grid, Shape};

/// The way that a puzzle writes its digits, so that its answer can do the same.
///
/// The default is plain numbers. Parse any other from one character for each digit, in order.
///
/// ```
/// use xsolve::{Puzzle, Symbols};
///
/// let puzzle: Puzzle = "3.2..........1.4".parse()?;
/// assert_eq!("WORD".parse::<Symbols>()?.line(puzzle.givens()), "R.O..........W.D");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Symbols(Option<Arc<[char]>>);

/// Why a list of symbols cannot be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SymbolsError {
    /// A character is in the list twice.
    #[error("{0:?} is listed twice")]
    Repeated(char),
    /// A character cannot be seen, or has another use in the text of a grid.
    #[error("{0:?} cannot be a digit, since it is invisible, a blank or a separator")]
    Reserved(char),
    /// No grid has as many digits as the list has characters.
    #[error("no grid has {0} digits; list one character for each, such as 0123456789ABCDEF")]
    Count(usize),
}

impl Symbols {
    /// The numbers from 1 up, in decimal.
    pub const NUMBERS: Self = Self(None);

    /// The symbols that write each digit of `shape` as its value.
    #[inline]
    pub fn of_values(shape: Shape) -> Self {
        match shape.lowest_value() {
            0 => Self::of(('0'..='9').chain('A'..='F').take(shape.digit_count())),
            _ => Self::NUMBERS,
        }
    }

    /// The symbols that are `characters`, which the caller knows to be a good list.
    pub(crate) fn of(characters: impl IntoIterator<Item = char>) -> Self {
        Self(Some(characters.into_iter().collect()))
    }

    /// The symbols in `list`, for a jigsaw, whose size need not divide into boxes.
    pub(crate) fn of_any_count(list: &str) -> Result<Self, SymbolsError> {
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
        if !(Shape::MIN_SIZE..=Shape::MAX_SIZE).contains(&characters.len()) {
            return Err(SymbolsError::Count(characters.len()));
        }
        Ok(Self(Some(characters)))
    }

    /// The character for each digit, or none for plain numbers.
    #[inline]
    pub fn characters(&self) -> &[char] {
        self.0.as_deref().unwrap_or_default()
    }

    /// `character`, or the ASCII character of which it is the full-width form.
    pub(crate) fn narrow(character: char) -> char {
        match character {
            '！'..='～' => char::from((u32::from(character) - 0xfee0) as u8),
            _ => character,
        }
    }

    /// The most characters that a digit of `shape` takes.
    pub(crate) fn width(&self, shape: Shape) -> usize {
        if self.0.is_none() && shape.digit_count() > 9 { 2 } else { 1 }
    }

    /// The most columns of a terminal that a digit of `shape` takes.
    pub(crate) fn columns(&self, shape: Shape) -> usize {
        let columns = self.characters().iter().filter_map(|character| character.width());
        columns.fold(self.width(shape), usize::max)
    }

    /// Appends `digit`, or `.` for a blank. A digit that has no symbol is written as a number.
    #[inline]
    pub(crate) fn push(&self, text: &mut String, digit: Option<Digit>) {
        let Some(digit) = digit else { return text.push('.') };
        if let Some(&character) = self.characters().get(digit.index()) {
            return text.push(character);
        }
        if digit.get() > 9 {
            text.push(char::from(b'0' + digit.get() / 10));
        }
        text.push(char::from(b'0' + digit.get() % 10));
    }

    /// The text of `digit`.
    #[inline]
    pub(crate) fn name(&self, digit: Digit) -> Cow<'static, str> {
        match self.characters().get(digit.index()) {
            Some(character) => character.to_string().into(),
            None => numeral(digit.index()).into(),
        }
    }

    /// `grid` on one line, with `.` for a blank. Numbers above 9 get spaces between the cells.
    ///
    /// On a board that is not one square grid, `/` joins the rows and `#` stands where there is no
    /// cell. A grid that has more digits than there are symbols is written in numbers.
    pub fn line(&self, grid: &Grid) -> String {
        if self.0.is_some() && self.characters().len() < grid.shape().digit_count() {
            return Self::of_values(grid.shape()).line(grid);
        }
        let spaced = self.width(grid.shape()) > 1;
        if !grid.shape().is_single_grid() {
            return self.rows_on_one_line(grid, spaced);
        }
        let mut text = String::with_capacity(grid.digits().len());
        for &digit in grid.digits() {
            if spaced && !text.is_empty() {
                text.push(' ');
            }
            self.push(&mut text, digit);
        }
        text
    }

    pub(crate) fn rows_on_one_line(&self, grid: &Grid, is_spaced: bool) -> String {
        let (shape, mut text) = (grid.shape(), String::new());
        for row in 0..shape.rows() {
            if row > 0 {
                text += if is_spaced { " /" } else { "/" };
            }
            for column in 0..shape.columns() {
                if is_spaced && !text.is_empty() {
                    text.push(' ');
                }
                match shape.cell(row, column) {
                    Some(cell) => self.push(&mut text, grid[cell]),
                    None => text.push('#'),
                }
            }
        }
        text
    }

    /// The list that parses as these symbols, or `None` for plain numbers.
    pub(crate) fn list(&self) -> Option<String> {
        self.0.as_ref().map(|characters| characters.iter().collect())
    }
}

impl FromStr for Symbols {
    type Err = SymbolsError;

    fn from_str(list: &str) -> Result<Self, SymbolsError> {
        let symbols = Self::of_any_count(list)?;
        match symbols.characters().len() {
            count if Shape::of_size(count).is_none() => Err(SymbolsError::Count(count)),
            _ => Ok(symbols),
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
