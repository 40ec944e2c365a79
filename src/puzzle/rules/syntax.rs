//! What follows the name of a rule: any numbers, and then any cells.

use std::fmt::Display;
use std::num::IntErrorKind;

use smallvec::SmallVec;

use super::detail::{Detail, Form};
use super::tokens::excerpt;
use super::{Line, ranges, regions};
use crate::base::language::Language;
use crate::base::limits;
use crate::base::sets::Set;
use crate::base::sort::ColdSort;
use crate::grid::{Cell, Shape};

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
    /// Lists of digits such as `1-2-3`, each with one for every cell. They are kept sorted, and
    /// each once.
    Tuples,
    /// Sets of digits such as `1-2-3`. Each is kept as its size, and then its digits.
    Sets,
    /// Something more than a list, which this form reads.
    General(Form),
}

/// The cells of a rule.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Places {
    None,
    /// At least so many cells in any order, none of them twice.
    Set(usize),
    /// The same, but their order matters.
    Sequence(usize),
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
    /// One or more cells in order, any of which may come again.
    List,
    /// Such a list, which each `-` in it breaks.
    Segments,
    /// The same, but the order within each part does not matter.
    Groups,
    /// Some cells, or none for the whole grid.
    Area,
    /// The cells of the inner rules.
    Inner,
}

#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Arguments {
    pub numbers: SmallVec<[i32; 4]>,
    pub cells: SmallVec<[Cell; 8]>,
    pub line: Option<Line>,
    /// For each break, how many cells come before it.
    pub breaks: Box<[usize]>,
    pub detail: Detail,
}

impl Arguments {
    pub fn number_or(&self, usual: i32) -> i32 {
        self.numbers.first().copied().unwrap_or(usual)
    }

    pub fn pairs(&self) -> &[[i32; 2]] {
        self.numbers.as_chunks().0
    }

    pub fn tuples(&self) -> impl Iterator<Item = &[i32]> {
        self.numbers.chunks(self.cells.len().max(1))
    }

    pub fn sets(&self) -> impl Iterator<Item = &[i32]> {
        let mut rest = &self.numbers[..];
        std::iter::from_fn(move || {
            let size = rest.split_off_first()?;
            rest.split_off(..*size as usize)
        })
    }

    /// The cells, as the breaks cut them up.
    pub fn segments(&self) -> Vec<&[Cell]> {
        let starts = [0].into_iter().chain(self.breaks.iter().copied());
        let ends = self.breaks.iter().copied().chain([self.cells.len()]);
        starts.zip(ends).map(|(start, end)| &self.cells[start..end]).collect()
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
        let parse_cells = |words: &[&str]| ranges::parse_cells(words, places.is_ordered());
        if numbers == Numbers::Tuples {
            let tuples = first.iter().map(|word| parse_tuple(word)).collect::<Result<_, _>>()?;
            return self.accept_tuples(tuples, &parse_cells(rest)?);
        }
        let numbers = numbers.parse(first)?;
        // A missing number is a better cause than the word that stands in its place.
        self.0.check(&numbers)?;
        match (places, rest.first()) {
            (Places::None, Some(word)) => {
                let expected = match self.0 {
                    Numbers::None => "nothing",
                    Numbers::Sets => "only sets of digits",
                    _ => "at most a number",
                };
                Err(format!("expected {expected} after the name, but found {word:?}"))
            }
            (Places::Line, _) => {
                Ok(Arguments { line: Some(Line::parse(rest)?), ..self.accept(&numbers, &[])? })
            }
            (Places::Segments | Places::Groups, _) => {
                let segments = rest.split(|&word| word == "-").map(parse_cells);
                self.accept_segments(&numbers, &segments.collect::<Result<Vec<_>, _>>()?)
            }
            _ => self.accept(&numbers, &parse_cells(rest)?),
        }
    }

    /// The arguments with these numbers and cells, if they have this form. Pairs and labels must
    /// be as [`parse`](Self::parse) leaves them.
    pub fn accept(self, numbers: &[i32], cells: &[Cell]) -> Result<Arguments, String> {
        self.0.check(numbers)?;
        self.1.check_repeats(cells)?;
        self.1.check_count(cells)?;
        if self.0 == Numbers::Weights && numbers.len() != cells.len() + 1 {
            let (expected, found) = (cells.len() + 1, numbers.len());
            return Err(format!(
                "expected {expected} numbers, a total and a weight for each cell, but found {found}"
            ));
        }
        let (numbers, cells) = (SmallVec::from_slice(numbers), SmallVec::from_slice(cells));
        Ok(Arguments { numbers, cells, ..Arguments::default() })
    }

    pub fn accept_segments(
        self,
        numbers: &[i32],
        segments: &[Vec<Cell>],
    ) -> Result<Arguments, String> {
        let ends = segments.iter().scan(0, |end, cells| {
            *end += cells.len();
            Some(*end)
        });
        let breaks = ends.take(segments.len().saturating_sub(1)).collect();
        Ok(Arguments { breaks, ..self.accept(numbers, &segments.concat())? })
    }

    fn accept_tuples(self, mut tuples: Vec<Vec<i32>>, cells: &[Cell]) -> Result<Arguments, String> {
        self.1.check_count(cells)?;
        if let Some(tuple) = tuples.iter().find(|tuple| tuple.len() != cells.len()) {
            let found = excerpt(&texts(tuple).join("-"));
            return Err(format!("expected one digit for each cell, but found {found}"));
        }
        tuples.cold_sort();
        tuples.dedup();
        self.accept(&tuples.concat(), cells)
    }

    /// The words that [`parse`](Self::parse) reads as `arguments`.
    pub fn words(self, arguments: &Arguments) -> impl Iterator<Item = String> {
        let own_cells = if self.1 == Places::Inner { Vec::new() } else { arguments.segments() };
        let cells = Vec::from_iter(own_cells.into_iter().map(texts)).join(&"-".to_owned());
        let (numbers, detail) = (self.0.words(arguments), arguments.detail.words());
        numbers.into_iter().chain(detail).chain(cells).chain(texts(arguments.line))
    }

    /// Puts `arguments` in the place of `{cells}`, `{first}` and `{rest}` of those, their
    /// `{former}` and `{latter}` half, `{number}`, `{list}` of numbers, `{line}`, `{side}` and
    /// `{detail}`. `usual` replaces the table's words for a number that is left out.
    pub fn fill_in(
        self,
        sentence: &str,
        arguments: &Arguments,
        usual: Option<&str>,
        language: &Language,
    ) -> String {
        let (cells, numbers) = (texts(&arguments.cells), self.0.words(arguments));
        let (first, rest) = cells.split_at(cells.len().min(1));
        let (former, latter) = cells.split_at(cells.len() / 2);
        let usual = usual.unwrap_or(if let Numbers::Optional(words) = self.0 { words } else { "" });
        let list = &numbers[usize::from(self.0 == Numbers::Weights)..];
        let segments = arguments.segments().into_iter().map(|cells| texts(cells).join(", "));
        let all = Vec::from_iter(segments).join(&format!(", {}, ", language.text("break")));
        let is_whole_grid = self.1 == Places::Area && cells.is_empty();
        // The detail is last, since a setter's own text may have braces.
        sentence
            .replace("{cells}", if is_whole_grid { language.text("whole-grid") } else { &all })
            .replace("{first}", &first.concat())
            .replace("{rest}", &rest.join(", "))
            .replace("{former}", &former.join(", "))
            .replace("{latter}", &latter.join(", "))
            .replace("{number}", numbers.first().map_or(usual, String::as_str))
            .replace(
                "{list}",
                &if list.is_empty() { language.text("none").to_owned() } else { list.join(", ") },
            )
            .replace(
                "{line}",
                &arguments.line.map(|line| line.in_language(language)).unwrap_or_default(),
            )
            .replace("{side}", arguments.line.map_or("", |line| language.text(line.side.name())))
            .replace("{detail}", &arguments.detail.in_words(&all, language))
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
                pairs.cold_sort();
                pairs.dedup();
                Ok(pairs.into_flattened())
            }
            (Self::Sets, _) => {
                let sets = words.iter().map(|word| parse_tuple(word));
                Ok(numbers_of_sets(&sets.collect::<Result<Vec<_>, _>>()?))
            }
            _ => words.iter().map(|word| self.parse_number(word)).collect(),
        }
    }

    fn parse_number(self, word: &str) -> Result<i32, String> {
        word.parse::<i32>().map_err(|error| match error.kind() {
            IntErrorKind::PosOverflow | IntErrorKind::NegOverflow => self.out_of_range(word),
            _ => format!("expected a whole number, but found {word:?}"),
        })
    }

    fn check(self, numbers: &[i32]) -> Result<(), String> {
        let is_outside = |number: &&i32| !(self.least()..=limits::RULE_NUMBER).contains(number);
        match (self, numbers.len()) {
            (Self::General(form), _) => Err(form.expected()),
            (Self::None, count @ 1..) => Err(format!("expected no number, but found {count}")),
            (Self::Sets, 0) => Err("expected sets of digits, such as 1-2-3 4-5-6".to_owned()),
            (Self::One(what), 0) => Err(format!("expected {what} after the name")),
            (Self::One(_) | Self::Optional(_), count @ 2..) => {
                Err(format!("expected one number, but found {count}"))
            }
            _ => numbers.iter().find(is_outside).map_or(Ok(()), |it| Err(self.out_of_range(it))),
        }
    }

    fn least(self) -> i32 {
        if self == Self::Weights { -limits::RULE_NUMBER } else { 0 }
    }

    fn out_of_range(self, number: impl Display) -> String {
        let (least, most) = (self.least(), limits::RULE_NUMBER);
        format!("expected a number from {least} to {most}, but found {number}")
    }

    fn words(self, arguments: &Arguments) -> Vec<String> {
        match self {
            Self::Labels => vec![regions::labels(&arguments.numbers)],
            Self::Pairs => arguments.pairs().iter().map(|[a, b]| format!("{a}-{b}")).collect(),
            Self::Tuples => arguments.tuples().map(|tuple| texts(tuple).join("-")).collect(),
            Self::Sets => arguments.sets().map(|set| texts(set).join("-")).collect(),
            _ => texts(&arguments.numbers),
        }
    }
}

/// The numbers from which [`Arguments::sets`] gives back `sets`.
pub(super) fn numbers_of_sets(sets: &[Vec<i32>]) -> Vec<i32> {
    sets.iter().flat_map(|set| [&[set.len() as i32], &set[..]].concat()).collect()
}

fn parse_pair(word: &str) -> Result<[i32; 2], String> {
    let pair = parse_tuple(word).ok().and_then(|digits| digits.try_into().ok());
    pair.ok_or_else(|| format!("expected a pair of digits such as 1-2, but found {word:?}"))
}

fn parse_tuple(word: &str) -> Result<Vec<i32>, String> {
    let digit =
        |text: &str| text.parse().ok().filter(|it| (0..=Shape::MAX_SIZE as i32).contains(it));
    let digits: Option<_> = word.split('-').map(digit).collect();
    digits.ok_or_else(|| format!("expected digits such as 1-2-3, but found {}", excerpt(word)))
}

impl Places {
    fn is_ordered(self) -> bool {
        !matches!(self, Self::Set(_) | Self::Each | Self::Groups | Self::Area)
    }

    fn check_repeats(self, cells: &[Cell]) -> Result<(), String> {
        let mut columns_named = [Set::<usize>::EMPTY; Shape::MAX_SIZE];
        for (at, &cell) in cells.iter().enumerate() {
            let is_repeated = match self {
                Self::Halves | Self::List | Self::Segments | Self::Groups => false,
                Self::Path(_) => cells[..at].last() == Some(&cell),
                _ => columns_named[cell.row()].contains(cell.column()),
            };
            if is_repeated {
                return Err(format!("{cell} is named twice"));
            }
            columns_named[cell.row()].insert(cell.column());
        }
        Ok(())
    }

    fn check_count(self, cells: &[Cell]) -> Result<(), String> {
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
            (Self::Each | Self::List | Self::Segments | Self::Groups, []) => {
                "one or more cells, such as r1c1"
            }
            (Self::Set(least) | Self::Sequence(least) | Self::Path(least), _)
                if cells.len() < least =>
            {
                match least {
                    1 => "one or more cells, such as r1c1",
                    2 => "two or more cells, such as r1c1 r1c2",
                    _ => "three or more cells, such as r1c1 r1c2 r1c3",
                }
            }
            _ => return Ok(()),
        };
        Err(format!("expected {expected}"))
    }
}
