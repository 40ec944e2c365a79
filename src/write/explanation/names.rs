//! What digits, facts and colours are called, in the puzzle's own symbols.

use std::fmt::Display;

use super::parts::colouring_of;
use crate::grid::{Candidate, Cell, Digit, DigitSet, House, HouseKind, Item, Shape, Symbols};
use crate::logic::step::{Basis, Colour, Colouring, Fact, Step, Technique};
use crate::model::Model;
use crate::puzzle::{Puzzle, RuleNumber, Rules};
use crate::write::words::and_list;

#[derive(Clone, Copy)]
pub(super) struct Names<'a> {
    pub symbols: &'a Symbols,
    pub shape: Shape,
    pub model: &'a Model,
    pub rules: &'a Rules,
    /// The step whose colours are named by letters alone.
    lettered: Option<&'a Colouring>,
}

impl<'a> Names<'a> {
    pub fn new(puzzle: &'a Puzzle, symbols: &'a Symbols) -> Self {
        Self {
            symbols,
            shape: puzzle.shape(),
            model: puzzle.model(),
            rules: puzzle.rules(),
            lettered: None,
        }
    }

    /// The names in which `step` is told. A colour of extended colouring can hold several digits,
    /// so a digit in its name would mislead: the step's colours are lettered A, B, C and so on.
    pub fn for_step(self, step: &'a Step) -> Self {
        let lettered =
            colouring_of(step).filter(|_| step.technique == Technique::ExtendedColouring);
        Self { lettered, ..self }
    }

    pub fn has_lettered_colours(self) -> bool {
        self.lettered.is_some()
    }

    pub fn digit(self, digit: Digit) -> String {
        self.symbols.name(digit)
    }

    pub fn each(self, digits: DigitSet) -> impl Iterator<Item = String> {
        digits.into_iter().map(move |digit| self.digit(digit))
    }

    /// Pencil marks: `348`, or `3,10,12` where a digit can take two characters.
    pub fn marks(self, digits: DigitSet) -> String {
        let separator = if self.symbols.width(self.shape) > 1 { "," } else { "" };
        match self.each(digits).collect::<Vec<_>>() {
            names if names.is_empty() => ".".to_owned(),
            names => names.join(separator),
        }
    }

    /// `r4c8=3`.
    pub fn candidate(self, Candidate { cell, digit }: Candidate) -> String {
        format!("{cell}={}", self.digit(digit))
    }

    /// `r4c8 is 3`, or `r4c8 is not 3`.
    pub fn fact(self, Fact { candidate, holds }: Fact) -> String {
        let not = if holds { "" } else { "not " };
        format!("{} is {not}{}", candidate.cell, self.digit(candidate.digit))
    }

    /// `r4c8`, or `3 in row 4`.
    pub fn item(self, item: Item) -> String {
        match item {
            Item::Cell(cell) => cell.to_string(),
            Item::House(house, digit) => format!("{} in {house}", self.digit(digit)),
        }
    }

    /// `the 17 cage in r1c1 and r1c2`.
    pub fn rule(self, number: RuleNumber) -> String {
        self.rules.get(number).short_name()
    }

    /// A rule, or `the rule of 45 on rows 1 and 2`.
    pub fn basis(self, basis: &Basis) -> String {
        match basis {
            Basis::Rule(number) => self.rule(*number),
            Basis::Balance(balance) => {
                let (size, houses) = (self.shape.size(), balance.houses.iter().map(|it| it.0));
                let houses = house_list(&Vec::from_iter(houses));
                format!("the rule of {} on {houses}", size * (size + 1) / 2)
            }
        }
    }

    /// `3b`, or `D` if it is lettered.
    pub fn colour(self, colour: Colour) -> String {
        let digit =
            if self.has_lettered_colours() { String::new() } else { self.digit(colour.digit) };
        digit + &self.colour_letters(colour)
    }

    /// The place of a lettered colour in the alphabet. The step's own colours come before the rest
    /// of the map, so that they have the same names with and without a matrix.
    pub fn colour_rank(self, colour: Colour) -> Option<usize> {
        let Colouring { colours: own, matrix, .. } = self.lettered?;
        let place_in =
            |list: &[(Colour, Vec<Candidate>)]| list.binary_search_by_key(&colour, |it| it.0);
        match place_in(own) {
            Ok(place) => Some(place),
            Err(before) => Some(own.len() - before + place_in(&matrix.as_ref()?.colours).ok()?),
        }
    }

    /// The name of `colour` without any digit.
    pub fn colour_letters(self, colour: Colour) -> String {
        let Some(index) = self.colour_rank(colour) else { return colour.letters() };
        let letters = Colour { index, ..colour }.letters();
        // Where digits are capitals, a capital would read as one.
        let is_capital = |name: String| name.starts_with(|it: char| it.is_ascii_uppercase());
        if self.each(self.shape.digits()).any(is_capital) {
            letters
        } else {
            letters.to_uppercase()
        }
    }

    /// `3 in r4c4 and r5c8; 5 in r4c8`.
    pub fn by_digit(self, candidates: &[Candidate]) -> String {
        let mut groups = grouped(candidates.iter().map(|it| (it.digit, it.cell)));
        groups.sort_unstable();
        let group = |(digit, cells)| format!("{} in {}", self.digit(digit), and_list(cells));
        groups.into_iter().map(group).collect::<Vec<_>>().join("; ")
    }

    /// `r4c4 and r5c8 are 3`.
    pub fn placed(self, candidates: &[Candidate]) -> Vec<String> {
        let clause = |(cells, digits): (Vec<_>, _)| {
            let verb = if cells.len() == 1 { "is" } else { "are" };
            format!("{} {verb} {}", and_list(cells), and_list(self.each(digits)))
        };
        by_cells(candidates).map(clause).collect()
    }

    /// `r4c8 and r5c4 cannot be 3 or 5`.
    pub fn ruled_out(self, candidates: &[Candidate]) -> Vec<String> {
        let clause = |(cells, digits)| {
            format!("{} cannot be {}", and_list(cells), or_list(self.each(digits)))
        };
        by_cells(candidates).map(clause).collect()
    }

    /// `r4c8 or r5c4 is 3`.
    pub fn one_of(self, candidates: &[Candidate]) -> String {
        let clause =
            |(cells, digits)| format!("{} is {}", or_list(cells), or_list(self.each(digits)));
        by_cells(candidates).map(clause).collect::<Vec<_>>().join(", or ")
    }
}

/// The cells of `candidates` in order, with those together that have the same digits.
fn by_cells(candidates: &[Candidate]) -> impl Iterator<Item = (Vec<Cell>, DigitSet)> {
    let mut cells = grouped(candidates.iter().map(|it| (it.cell, it.digit)));
    cells.sort_unstable();
    let sets = cells.into_iter().map(|(cell, digits)| (DigitSet::from_iter(digits), cell));
    grouped(sets).into_iter().map(|(digits, cells)| (cells, digits))
}

/// The values of each key, in the order in which the keys first come.
pub(super) fn grouped<K: PartialEq, V>(
    pairs: impl IntoIterator<Item = (K, V)>,
) -> Vec<(K, Vec<V>)> {
    let mut groups: Vec<(K, Vec<V>)> = Vec::new();
    for (key, value) in pairs {
        match groups.iter_mut().find(|(known, _)| *known == key) {
            Some((_, values)) => values.push(value),
            None => groups.push((key, vec![value])),
        }
    }
    groups
}

/// `a`, `a or b`, or `a, b or c`.
pub(super) fn or_list(things: impl IntoIterator<Item: Display>) -> String {
    let mut things: Vec<_> = things.into_iter().map(|thing| thing.to_string()).collect();
    let last = things.pop().unwrap_or_default();
    if things.is_empty() { last } else { format!("{} or {last}", things.join(", ")) }
}

/// Clauses that may have an `and` of their own: `a, and b`, or `a; b; and c`.
pub(super) fn clause_list(mut clauses: Vec<String>) -> String {
    let last = clauses.pop().unwrap_or_default();
    match clauses.len() {
        0 => last,
        1 => format!("{}, and {last}", clauses[0]),
        _ => format!("{}; and {last}", clauses.join("; ")),
    }
}

/// `row 4`, `rows 4 and 7`, or `row 4 and the diagonal`.
pub(super) fn house_list(houses: &[House]) -> String {
    let [first, _, ..] = houses else { return and_list(houses) };
    if houses.iter().any(|house| house.kind() != first.kind()) {
        return and_list(houses);
    }
    let ending = if first.kind() == HouseKind::Box { "es" } else { "s" };
    format!("{}{ending} {}", first.kind(), and_list(houses.iter().map(|house| house.index() + 1)))
}
