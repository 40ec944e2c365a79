//! What digits, facts and colours are called, in the puzzle's own symbols.

use std::borrow::Cow;
use std::fmt::Display;

use super::parts::colouring_of;
use crate::base::sort::ColdSort;
use crate::grid::{
    Candidate, Cell, Digit, DigitSet, House, HouseKind, Item, Shape, Symbols, numeral,
};
use crate::logic::finders::Position;
use crate::logic::step::{Basis, Colour, Colouring, Fact, Step, Technique};
use crate::model::Model;
use crate::puzzle::{Puzzle, RuleNumber, Rules};
use crate::write::words::{and_list, in_order, joined, list};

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

    #[inline]
    pub fn digit(self, digit: Digit) -> Cow<'static, str> {
        self.symbols.name(digit)
    }

    pub fn each(self, digits: DigitSet) -> impl Iterator<Item = Cow<'static, str>> {
        digits.into_iter().map(move |digit| self.digit(digit))
    }

    /// Pencil marks: `348`, or `3,10,12` where a digit can take two characters.
    pub fn marks(self, digits: DigitSet) -> String {
        if digits.is_empty() {
            return ".".to_owned();
        }
        let (mut text, has_commas) =
            (String::with_capacity(16), self.symbols.width(self.shape) > 1);
        for digit in digits {
            if has_commas && !text.is_empty() {
                text.push(',');
            }
            self.symbols.push(&mut text, Some(digit));
        }
        text
    }

    /// `r4c8=3`.
    pub fn candidate(self, candidate: Candidate) -> String {
        let mut text = String::new();
        self.push_candidate(&mut text, candidate);
        text
    }

    /// Appends the name of a [`candidate`](Self::candidate).
    #[inline]
    pub fn push_candidate(self, text: &mut String, Candidate { cell, digit }: Candidate) {
        cell.push_name(text);
        text.push('=');
        self.symbols.push(text, Some(digit));
    }

    /// `r4c8 is 3`, or `r4c8 is not 3`.
    pub fn fact(self, Fact { candidate, holds }: Fact) -> String {
        let mut text = String::with_capacity(24);
        candidate.cell.push_name(&mut text);
        text += if holds { " is " } else { " is not " };
        self.symbols.push(&mut text, Some(candidate.digit));
        text
    }

    /// `r1c23`, `r12c3` or `r1c2,r2c3`. Above 9×9 a number can have two figures, so each cell is named.
    pub fn cells(self, cells: &[Cell]) -> String {
        if self.shape.rows().max(self.shape.columns()) > 9 || cells.len() == 1 {
            return joined(cells, ",");
        }
        let figures = |all: Vec<usize>| String::from_iter(all.into_iter().map(numeral));
        let rows = grouped(cells.iter().map(|cell| (cell.row(), cell.column())));
        let blocks = grouped(rows.into_iter().map(|(row, columns)| (columns, row)));
        let block = |(columns, rows)| format!("r{}c{}", figures(rows), figures(columns));
        joined(blocks.into_iter().map(block), ",")
    }

    /// The [`cells`](Self::cells) of some candidates.
    pub fn places(self, node: &[Candidate]) -> String {
        self.cells(&Vec::from_iter(node.iter().map(|candidate| candidate.cell)))
    }

    /// `r4c8 is not 3`, `3 is in r4c78`, or `3 is not in r4c78`.
    pub fn statement(self, node: &[Candidate], holds: bool) -> String {
        if let &[candidate] = node {
            return self.fact(Fact { candidate, holds });
        }
        let not = if holds { "" } else { "not " };
        format!("{} is {not}in {}", self.digit(node[0].digit), self.places(node))
    }

    /// What the digits of a house add up to.
    pub fn house_total(self) -> i32 {
        (self.shape.lowest_value()..=self.shape.highest_value()).sum()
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

    /// One rule or several, or `the rule of 45 on rows 1 and 2`.
    pub fn basis(self, basis: &Basis) -> String {
        match basis {
            Basis::Rule(number) => self.rule(*number),
            Basis::Balance(balance) if balance.houses.is_empty() => {
                let mut rules = Vec::from_iter(balance.sums.iter().map(|it| it.0.rule));
                rules.dedup();
                and_list(rules.into_iter().map(|rule| self.rule(rule)))
            }
            Basis::Balance(balance) => {
                if let Some([one, other]) = balance.collections() {
                    return format!("{} against {}", collection(&one), collection(&other));
                }
                let houses = house_list(&Vec::from_iter(balance.houses.iter().map(|it| it.0)));
                format!("the rule of {} on {houses}", self.house_total())
            }
        }
    }

    /// `3b`, or `D` if it is lettered.
    pub fn colour(self, colour: Colour) -> String {
        let mut name = self.colour_letters(colour);
        if !self.has_lettered_colours() {
            name.insert_str(0, &self.digit(colour.digit));
        }
        name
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
        let mut letters = Colour { index, ..colour }.letters();
        // Where digits are capitals, a capital would read as one.
        if !self
            .symbols
            .characters()
            .iter()
            .take(self.shape.digit_count())
            .any(char::is_ascii_uppercase)
        {
            letters.make_ascii_uppercase();
        }
        letters
    }

    /// `3 in r4c4 and r5c8; 5 in r4c8`.
    pub fn by_digit(self, candidates: &[Candidate]) -> String {
        let mut groups = grouped(candidates.iter().map(|it| (it.digit, it.cell)));
        groups.cold_sort();
        let mut text = String::with_capacity(64);
        for (digit, cells) in groups {
            let separator = if text.is_empty() { "" } else { "; " };
            text.extend([separator, &self.digit(digit), " in ", &and_list(cells)]);
        }
        text
    }

    /// Each cell that `step` names in its conclusions, row by row, with its marks before and after.
    pub fn changes(self, step: &Step, position: &Position) -> Vec<[String; 3]> {
        let cells = in_order(step.placements.iter().chain(&step.eliminations).map(|it| it.cell));
        let mut next = position.clone();
        next.apply(step);
        let marks = |position: &Position, cell| self.marks(position.marks()[cell]);
        cells.iter().map(|&it| [it.to_string(), marks(position, it), marks(&next, it)]).collect()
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
        joined(by_cells(candidates).map(clause), ", or ")
    }
}

/// The cells of `candidates` in order, with those together that have the same digits.
fn by_cells(candidates: &[Candidate]) -> impl Iterator<Item = (Vec<Cell>, DigitSet)> {
    let mut cells = grouped(candidates.iter().map(|it| (it.cell, it.digit)));
    cells.cold_sort();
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
    list(things, ", ", " or ")
}

/// Clauses that may have an `and` of their own: `a, and b`, or `a; b; and c`.
pub(super) fn clause_list(clauses: Vec<String>) -> String {
    list(&clauses, "; ", if clauses.len() == 2 { ", and " } else { "; and " })
}

/// `row 4`, `rows 4 and 7`, `rows 4 and 7 of grid 2`, or `row 4 and the diagonal`.
pub(super) fn house_list(houses: &[House]) -> String {
    let [first, _, ..] = houses else { return and_list(houses) };
    if houses.iter().any(|house| (house.kind(), house.grid()) != (first.kind(), first.grid())) {
        return and_list(houses);
    }
    let ending = if first.kind() == HouseKind::Box { "es" } else { "s" };
    let numbers = and_list(houses.iter().map(|house| house.index() + 1));
    let grid = first.grid().map(|grid| format!(" of grid {grid}")).unwrap_or_default();
    format!("{}{ending} {numbers}{grid}", first.kind())
}

/// `columns 3 and 7 with boxes 2 and 8`.
fn collection(houses: &[House]) -> String {
    joined(houses.chunk_by(|a, b| a.kind() == b.kind()).map(house_list), " with ")
}

/// `Rows 1 and 2 hold the same digits as columns 4 and 7`.
pub(super) fn equivalence([one, other]: &[Vec<House>; 2]) -> String {
    let verb = if one.len() == 1 { "holds" } else { "hold" };
    let subject = crate::write::words::capitalized(&collection(one));
    format!("{subject} {verb} the same digits as {}", collection(other))
}
