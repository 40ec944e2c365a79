//! Which digit each symbol of a puzzle stands for.

use super::line::{self, is_blank};
use crate::grid::{Digit, Shape, Symbols};
use crate::model::Model;
use crate::read::{Hints, Remedy};

const DIGITS_THEN_LETTERS: &str = "123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";
const LETTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
const HEXADECIMAL: &str = "0123456789ABCDEF";

/// Whether a puzzle's cells are written apart, as numbers above 9 must be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Spacing {
    Packed,
    Apart,
}

/// A symbol that is neither a digit of the grid nor a blank.
pub(crate) struct OutOfRange;

/// Why the symbols of a grid can be read in two ways, and how to settle it.
pub(crate) struct Doubt(pub &'static str, pub Remedy);

pub(crate) struct Alphabet {
    pub symbols: Symbols,
    /// The plain form of each character in `symbols`.
    plain: Vec<char>,
    ignores_case: bool,
    shape: Shape,
}

impl Alphabet {
    /// The alphabet that the user named, or else the one that `cells` suggest.
    pub fn choose(
        cells: &[&[char]],
        spacing: Spacing,
        shape: Shape,
        hints: &Hints,
    ) -> Result<Self, Doubt> {
        let values = (shape.lowest_value() == 0).then(|| Symbols::of_values(shape));
        let named = hints.symbols.clone().or(values);
        let symbols = named.map_or_else(|| guess(cells, spacing, shape), Ok)?;
        let characters = symbols.characters();
        let plain: Vec<_> = characters.iter().map(|&c| line::plain(c, characters)).collect();
        let has_both_cases = |&c: &char| upper(c) != c && plain.contains(&upper(c));
        Ok(Self { ignores_case: !plain.iter().any(has_both_cases), symbols, plain, shape })
    }

    /// The digit that `symbol` stands for, or `None` for a blank.
    pub fn digit(&self, symbol: &[char]) -> Result<Option<Digit>, OutOfRange> {
        let number = match *symbol {
            _ if self.plain.is_empty() => number(symbol),
            [character] => self.position(character).map(|index| index + 1),
            _ => None,
        };
        match number.and_then(|number| self.shape.digit(number)) {
            Some(digit) => Ok(Some(digit)),
            None if is_blank_cell(symbol, self.shape.digit_count()) => Ok(None),
            None => Err(OutOfRange),
        }
    }

    fn position(&self, character: char) -> Option<usize> {
        let same =
            |&own: &char| own == character || self.ignores_case && upper(own) == upper(character);
        self.plain.iter().position(same)
    }
}

fn upper(character: char) -> char {
    if character.is_ascii() {
        return character.to_ascii_uppercase();
    }
    character.to_uppercase().next().unwrap_or(character)
}

/// The value of one or two decimal digits.
pub(crate) fn number(symbol: &[char]) -> Option<usize> {
    let value = |digit: &char| digit.to_digit(10).map(|value| value as usize);
    match symbol {
        [units] => value(units),
        [tens, units] => Some(value(tens)? * 10 + value(units)?),
        _ => None,
    }
}

/// Whether `cell` is a blank in a grid of `size`, if it is not a digit.
pub(crate) fn is_blank_cell(cell: &[char], size: usize) -> bool {
    match *cell {
        [] | ['-', '1'] | ['n', 'u', 'l', 'l'] | ['N', 'o', 'n', 'e'] => true,
        ['x' | 'X'] => size <= 9,
        [only] => is_blank(only),
        [first, second] => first == second && is_blank(first),
        _ => false,
    }
}

/// How many of each kind of symbol a puzzle has.
#[derive(Default)]
struct Census {
    zeros: usize,
    other_blanks: usize,
    /// 1 to 9.
    digits: usize,
    /// Numbers of two digits.
    numbers: usize,
    /// For each of A to Z.
    letters: [usize; 26],
    lower_case: usize,
}

impl Census {
    fn of(cells: &[&[char]], size: usize) -> Self {
        let mut census = Self::default();
        for &cell in cells {
            match *cell {
                ['0'] => census.zeros += 1,
                _ if is_blank_cell(cell, size) => census.other_blanks += 1,
                _ if size <= 9 => cell.chunks(1).for_each(|symbol| census.add(symbol)),
                _ => cell.split(|&c| c == ',').for_each(|symbol| census.add(symbol)),
            }
        }
        census
    }

    fn add(&mut self, symbol: &[char]) {
        match *symbol {
            ['0'] => self.zeros += 1,
            ['1'..='9'] => self.digits += 1,
            ['0'..='9', '0'..='9'] => self.numbers += 1,
            [letter] if letter.is_ascii_alphabetic() => {
                self.letters[usize::from(letter.to_ascii_uppercase() as u8 - b'A')] += 1;
                self.lower_case += usize::from(letter.is_ascii_lowercase());
            }
            _ => {}
        }
    }

    /// How many letters there are after the first `skipped` of the alphabet.
    fn letters_after(&self, skipped: usize) -> usize {
        self.letters.iter().skip(skipped).sum()
    }
}

/// The alphabet that most cells suggest. A stray symbol is then an error, and changes nothing.
fn guess(cells: &[&[char]], spacing: Spacing, shape: Shape) -> Result<Symbols, Doubt> {
    let size = shape.digit_count();
    let census = Census::of(cells, size);
    let letters = census.letters_after(0);
    let is_numeric = match size {
        ..=9 => letters <= census.digits,
        _ => spacing == Spacing::Apart && letters <= census.numbers,
    };
    let mixes_blanks = size > 9 && census.zeros > 0 && census.other_blanks > 0;
    // A grid in digits and letters needs only the first letters. So it is in letters alone if
    // later letters far outnumber the digits, which are then slips.
    let is_lettered =
        letters > 0 && census.digits <= census.letters_after(size.saturating_sub(9)) / 4;
    let list = if is_numeric {
        ""
    } else if size == 16 && is_hexadecimal(cells, &census, shape) {
        HEXADECIMAL
    } else if is_lettered {
        LETTERS
    } else {
        DIGITS_THEN_LETTERS
    };
    if mixes_blanks && list != HEXADECIMAL {
        let remedy = if is_numeric {
            "write all blanks alike, and count from 1".into()
        } else {
            Remedy::ListSymbols
        };
        return Err(Doubt("this grid has both 0 and another blank, so 0 could be a digit", remedy));
    }
    let could_be_hexadecimal = size == 16 && census.zeros == 0 && census.letters_after(6) == 0;
    if list == DIGITS_THEN_LETTERS && could_be_hexadecimal && census.digits > 0 {
        let cause = "this 16x16 grid has neither 0 nor G, so its digits could start at 0 or at 1";
        return Err(Doubt(cause, Remedy::ChooseSymbols(HEXADECIMAL, "123456789ABCDEFG")));
    }
    let is_lower = census.lower_case * 2 > letters;
    let in_case = |c: char| if is_lower { c.to_ascii_lowercase() } else { c };
    Ok(list.get(..size).map_or(Symbols::NUMBERS, |list| Symbols::of(list.chars().map(in_case))))
}

fn is_hexadecimal(cells: &[&[char]], census: &Census, shape: Shape) -> bool {
    let is_zero = |&&cell: &&_| cells[shape.cell_index(cell)] == ['0'];
    let has_one_zero =
        |house| Model::plain(shape).cells_of(house).iter().filter(is_zero).count() == 1;
    let has_lists = cells.iter().any(|cell| cell.contains(&','));
    census.zeros > 0
        && census.letters[usize::from(b'G' - b'A')] == 0
        && (census.digits > 0 || census.letters_after(6) == 0)
        && (census.other_blanks > 0
            || has_lists
            || Model::plain(shape).houses().iter().copied().all(has_one_zero))
}

/// Whether some alphabet of `size` symbols has `character`, as a digit or as a blank.
pub(crate) fn could_hold(character: char, size: usize, named: &[char]) -> bool {
    let is_named = |&own: &char| upper(line::plain(own, named)) == upper(character);
    is_blank_cell(&[character], size)
        || match character.to_digit(36) {
            _ if !named.is_empty() => named.iter().any(is_named),
            Some(digit @ ..=9) => digit as usize <= size,
            Some(letter) => letter as usize - 9 <= size,
            None => false,
        }
}
