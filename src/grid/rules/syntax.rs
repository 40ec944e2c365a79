//! What follows the name of a rule: any numbers, and then any cells.

use std::num::IntErrorKind;

use super::{Line, regions};
use crate::grid::{Cell, Digit, Shape};
use crate::limits;
use crate::sets::Set;

/// The form of a rule's arguments.
#[derive(Clone, Copy)]
pub(super) struct Syntax(pub Numbers, pub Places);

/// The numbers of a rule. Only a weighted sum has any below 0.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Numbers {
    None,
    /// One or none. A player is told these words if there is none.
    Optional(&'static str),
    /// One, which an error calls by these words.
    One(&'static str),
    /// A total, and then a weight for each cell.
    Weights,
    /// Any number of digits.
    Digits,
    /// Pairs of digits such as `1-2`. They are kept sorted, and each once.
    Pairs,
    /// A label for each cell of the grid. They become the numbers, from 0.
    Labels,
}

/// The cells of a rule.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Places {
    None,
    /// At least so many cells, none of them twice.
    Set(usize),
    /// At least so many cells, on a line that may come back to one.
    Path(usize),
    /// Cells that each have a mark of their own.
    Each,
    /// Two cells that share a side.
    Edge,
    /// Two lists of equal length, which may overlap.
    Halves,
    /// A row or a column, and perhaps a side.
    Line,
}

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Arguments {
    pub numbers: Vec<i32>,
    pub cells: Vec<Cell>,
    pub line: Option<Line>,
}

impl Arguments {
    pub fn number_or(&self, usual: i32) -> i32 {
        self.numbers.first().copied().unwrap_or(usual)
    }

    pub fn pairs(&self) -> &[[i32; 2]] {
        self.numbers.as_chunks().0
    }

    /// The first and the last of two or more cells, and those between.
    pub fn ends_and_inner(&self) -> ([Cell; 2], &[Cell]) {
        let last = self.cells.len() - 1;
        ([self.cells[0], self.cells[last]], &self.cells[1..last])
    }

    pub fn cells_of_line(&self, shape: Shape) -> Vec<Cell> {
        self.line.map_or_else(Vec::new, |line| line.cells(shape))
    }
}

impl Syntax {
    pub const NOTHING: Self = Self(Numbers::None, Places::None);

    pub fn parse(self, words: &[&str]) -> Result<Arguments, String> {
        let Self(numbers, places) = self;
        let is_number = |word: &&&str| !word.starts_with(char::is_alphabetic);
        let (first, rest) = words.split_at(match numbers {
            Numbers::None => 0,
            Numbers::Labels => words.len(),
            _ => words.iter().take_while(is_number).count(),
        });
        let mut arguments = Arguments { numbers: numbers.parse(first)?, ..Arguments::default() };
        match (places, rest.first()) {
            (Places::None, None) => {}
            (Places::None, Some(word)) => {
                let expected =
                    if numbers == Numbers::None { "nothing" } else { "at most a number" };
                return Err(format!("expected {expected} after the name, but found {word:?}"));
            }
            (Places::Line, _) => arguments.line = Some(Line::parse(rest)?),
            _ => arguments.cells = places.parse(rest)?,
        }
        if numbers == Numbers::Weights && first.len() != rest.len() + 1 {
            let (expected, found) = (rest.len() + 1, first.len());
            return Err(format!(
                "expected {expected} numbers, a total and a weight for each cell, but found {found}"
            ));
        }
        Ok(arguments)
    }

    /// The words that [`parse`](Self::parse) reads as `arguments`.
    pub fn words(self, arguments: &Arguments) -> impl Iterator<Item = String> {
        let (cells, line) = (texts(&arguments.cells), texts(arguments.line));
        self.0.words(arguments).into_iter().chain(cells).chain(line)
    }

    /// Puts `arguments` in the place of `{cells}`, `{first}` and `{rest}` of those, `{number}`,
    /// `{list}` of numbers, `{line}` and `{side}`.
    pub fn fill_in(self, sentence: &str, arguments: &Arguments) -> String {
        let (cells, numbers) = (texts(&arguments.cells), self.0.words(arguments));
        let (first, rest) = cells.split_at(cells.len().min(1));
        let usual = if let Numbers::Optional(words) = self.0 { words } else { "" };
        let list = &numbers[usize::from(self.0 == Numbers::Weights)..];
        sentence
            .replace("{cells}", &cells.join(", "))
            .replace("{first}", &first.concat())
            .replace("{rest}", &rest.join(", "))
            .replace("{number}", numbers.first().map_or(usual, String::as_str))
            .replace("{list}", &if list.is_empty() { "none".to_owned() } else { list.join(", ") })
            .replace("{line}", &arguments.line.map(Line::in_words).unwrap_or_default())
            .replace("{side}", arguments.line.map_or("", |line| line.side.name()))
    }
}

fn texts(things: impl IntoIterator<Item: ToString>) -> Vec<String> {
    things.into_iter().map(|thing| thing.to_string()).collect()
}

impl Numbers {
    fn parse(self, words: &[&str]) -> Result<Vec<i32>, String> {
        match (self, words.len()) {
            (Self::Labels, _) => regions::parse_labels(words),
            (Self::Pairs, 0) => Err("expected pairs of digits, such as 1-2 2-1".to_owned()),
            (Self::Pairs, _) => {
                let mut pairs: Vec<_> =
                    words.iter().map(|word| parse_pair(word)).collect::<Result<_, _>>()?;
                pairs.sort_unstable();
                pairs.dedup();
                Ok(pairs.into_flattened())
            }
            (Self::One(what), 0) => Err(format!("expected {what} after the name")),
            (Self::One(_) | Self::Optional(_), count @ 2..) => {
                Err(format!("expected one number, but found {count}"))
            }
            _ => words.iter().map(|word| parse_number(word, self == Self::Weights)).collect(),
        }
    }

    fn words(self, arguments: &Arguments) -> Vec<String> {
        match self {
            Self::Labels => vec![regions::labels(&arguments.numbers)],
            Self::Pairs => arguments.pairs().iter().map(|[a, b]| format!("{a}-{b}")).collect(),
            _ => texts(&arguments.numbers),
        }
    }
}

fn parse_number(word: &str, may_be_negative: bool) -> Result<i32, String> {
    let most = limits::RULE_NUMBER;
    let least = if may_be_negative { -most } else { 0 };
    match word.parse::<i32>().map_err(|error| *error.kind()) {
        Ok(number) if (least..=most).contains(&number) => Ok(number),
        Ok(_) | Err(IntErrorKind::PosOverflow | IntErrorKind::NegOverflow) => {
            Err(format!("expected a number from {least} to {most}, but found {word}"))
        }
        Err(_) => Err(format!("expected a whole number, but found {word:?}")),
    }
}

fn parse_pair(word: &str) -> Result<[i32; 2], String> {
    let digit = |text: &str| Some(i32::from(Digit::new(text.parse().ok()?)?.get()));
    word.split_once('-')
        .and_then(|(a, b)| Some([digit(a)?, digit(b)?]))
        .ok_or_else(|| format!("expected a pair of digits such as 1-2, but found {word:?}"))
}

impl Places {
    fn parse(self, words: &[&str]) -> Result<Vec<Cell>, String> {
        let mut cells = Vec::with_capacity(words.len());
        let mut columns_named = [Set::<usize>::EMPTY; Shape::MAX_SIZE];
        for word in words {
            let cell = Cell::parse(word)
                .ok_or_else(|| format!("expected a cell such as r4c8, but found {word:?}"))?;
            let is_repeated = match self {
                Self::Halves => false,
                Self::Path(_) => cells.last() == Some(&cell),
                _ => columns_named[cell.row()].contains(cell.column()),
            };
            if is_repeated {
                return Err(format!("{cell} is named twice"));
            }
            columns_named[cell.row()].insert(cell.column());
            cells.push(cell);
        }
        self.check(&cells)?;
        Ok(cells)
    }

    fn check(self, cells: &[Cell]) -> Result<(), String> {
        let expected = match (self, cells) {
            (Self::Edge, &[a, b]) => {
                let distance = a.row().abs_diff(b.row()) + a.column().abs_diff(b.column());
                return match distance {
                    1 => Ok(()),
                    _ => Err(format!("{a} and {b} do not share a side")),
                };
            }
            (Self::Edge, _) => "two cells that share a side, such as r1c1 r1c2",
            (Self::Halves, _) if cells.is_empty() || cells.len() % 2 == 1 => {
                "some cells, and then as many again"
            }
            (Self::Each, []) => "one or more cells, such as r1c1",
            (Self::Set(least) | Self::Path(least), _) if cells.len() < least => match least {
                1 => "one or more cells, such as r1c1",
                2 => "two or more cells, such as r1c1 r1c2",
                _ => "three or more cells, such as r1c1 r1c2 r1c3",
            },
            _ => return Ok(()),
        };
        Err(format!("expected {expected}"))
    }
}
