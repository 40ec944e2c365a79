//! A puzzle as it is put together from the parts of another program's format.

use std::collections::BTreeMap;

use crate::base::limits;
use crate::base::sort::ColdSort;
use crate::grid::{Cell, Digit, DigitSet, Grid, Marks, Shape};
use crate::puzzle::dialect::MAX_SIZE;
use crate::puzzle::record::{Extras, PlayerState, Record, TextForm, Unread};
use crate::puzzle::rules::{self, Side};
use crate::puzzle::{Rule, RuleError};
use crate::read::error::FieldFault;
use crate::read::{Context, Hints};

/// A rule takes about as much memory as so many of its numbers.
const RULE_OVERHEAD: usize = 16;

pub(in crate::read) struct Draft<'a> {
    /// The part of the input that is being read. A fault points at it.
    pub source: &'a str,
    pub extras: Extras,
    /// The extra cells under each of the names that the input gives to a group of them.
    pub groups: BTreeMap<String, Vec<Cell>>,
    /// Whether what is added is part of another rule.
    is_nested: bool,
    marks: Marks,
    /// The digits that a player has filled in.
    entries: Vec<(Cell, Digit)>,
    /// The candidates that a player has noted.
    notes: Vec<(Cell, DigitSet)>,
    rules: Vec<Rule>,
    /// The source of each rule.
    sources: Vec<&'a str>,
    /// What the rules have used of [`limits::FOREIGN_RULE_SIZE`].
    rule_size: usize,
}

impl<'a> Draft<'a> {
    /// An empty grid of `size` rows, with the usual boxes unless the hints have others.
    pub fn new(size: usize, source: &'a str, hints: &Hints) -> Result<Self, FieldFault> {
        let fault = |cause: String| FieldFault::new(source, cause);
        if let Some(hinted) = hints.size().filter(|&hinted| hinted != size) {
            return Err(fault(format!("this grid is {size}x{size}, expected {hinted}x{hinted}")));
        }
        let shape = hints.shape.or_else(|| Shape::of_jigsaw(size)).filter(|_| size <= MAX_SIZE);
        let shape = shape.ok_or_else(|| {
            fault(format!("this grid is {size}x{size}, expected one from 4x4 to 16x16"))
        })?;
        if !shape.is_plain() {
            return Err(fault(format!(
                "this grid is {size}x{size}, expected {}",
                shape.in_words()
            )));
        }
        Self::on(shape, source, hints)
    }

    /// An empty board of `shape`, which any hint must agree with.
    pub fn on(shape: Shape, source: &'a str, hints: &Hints) -> Result<Self, FieldFault> {
        let is_same =
            |hinted: Shape| hinted == shape || hinted.with_digits_from_zero() == Some(shape);
        if let Some(hinted) = hints.shape.filter(|&hinted| !is_same(hinted)) {
            let cause = format!("this is {}, expected {}", shape.in_words(), hinted.in_words());
            return Err(FieldFault::new(source, cause));
        }
        Ok(Self {
            source,
            groups: BTreeMap::new(),
            is_nested: false,
            extras: Extras::default(),
            marks: Marks::full(shape),
            entries: Vec::new(),
            notes: Vec::new(),
            rules: Vec::new(),
            sources: Vec::new(),
            rule_size: 0,
        })
    }

    pub fn shape(&self) -> Shape {
        self.marks.shape()
    }

    pub fn fault(&self, cause: impl Into<String>) -> FieldFault {
        FieldFault::new(self.source, cause)
    }

    /// The fault of finding `text` in the place of `what`.
    pub fn expected(&self, what: &str, text: &str) -> FieldFault {
        let shown: String = text.chars().take(40).collect();
        self.fault(format!("expected {what}, but found {shown:?}"))
    }

    pub fn number(&self, text: &str) -> Result<i32, FieldFault> {
        text.trim().parse().map_err(|_| self.expected("a number", text))
    }

    /// The digits that `numbers` stand for.
    pub fn digits(&self, numbers: &[i32]) -> Result<DigitSet, FieldFault> {
        let shape = self.shape();
        let digit = |&number: &i32| {
            let missing = || self.fault(format!("{} has no digit {number}", shape.in_words()));
            shape.digit_of_value(number).ok_or_else(missing)
        };
        numbers.iter().map(digit).collect()
    }

    /// Leaves `cell` only those of its candidates that are among `digits`.
    pub fn limit(&mut self, cell: Cell, digits: DigitSet) {
        if self.is_nested {
            let values = Vec::from_iter(digits.into_iter().map(|digit| self.shape().value(digit)));
            let rule = match values[..] {
                [] => Rule::any_of(Vec::new()),
                _ => Rule::new("candidates", &values, &[cell]),
            };
            self.rules.push(rule.expect("the digits are the board's"));
            self.sources.push(self.source);
        } else {
            *self.marks.at_mut(cell) = self.marks[cell] & digits;
        }
    }

    /// The rules that `add` states, givens too, for use as parts of another rule.
    pub fn nested(
        &mut self,
        add: impl FnOnce(&mut Self) -> Result<(), FieldFault>,
    ) -> Result<Vec<Rule>, FieldFault> {
        let (outer, was_nested) = (std::mem::take(&mut self.rules), self.is_nested);
        let sources = std::mem::take(&mut self.sources);
        self.is_nested = true;
        add(self)?;
        (self.sources, self.is_nested) = (sources, was_nested);
        Ok(std::mem::replace(&mut self.rules, outer))
    }

    /// One rule that says as much as `rules` do.
    pub fn all_of(&self, rules: Vec<Rule>) -> Result<Rule, FieldFault> {
        match <[Rule; 1]>::try_from(rules) {
            Ok([only]) => Ok(only),
            Err(rules) => Rule::all_of(rules).map_err(|error| self.fault(error.to_string())),
        }
    }

    /// Takes a given for each cell, with 0 for a blank.
    pub fn add_numbers(&mut self, numbers: &[i32]) -> Result<(), FieldFault> {
        for (cell, number) in self.filled(numbers)? {
            self.limit(cell, self.digits(&[number])?);
        }
        Ok(())
    }

    /// The cells whose numbers are not 0. There must be a number for each cell.
    pub fn filled(&self, numbers: &[i32]) -> Result<Vec<(Cell, i32)>, FieldFault> {
        let cells = self.shape().cells();
        if numbers.len() != cells.len() {
            let (count, expected) = (numbers.len(), cells.len());
            return Err(self.fault(format!("this puzzle has {count} cells, expected {expected}")));
        }
        Ok(cells.zip(numbers.iter().copied()).filter(|&(_, number)| number != 0).collect())
    }

    /// Takes what a player has filled in, after the givens.
    pub fn enter(&mut self, cell: Cell, number: i32) -> Result<(), FieldFault> {
        for digit in self.digits(&[number])? {
            if let Some(given) = self.marks[cell].single().filter(|&given| given != digit) {
                let given = self.shape().value(given);
                let cause = format!("{cell} is given as {given}, but the game has {number} there");
                return Err(self.fault(cause));
            }
            self.entries.push((cell, digit));
        }
        Ok(())
    }

    /// Takes the candidates that a player has noted in `cell`, if there are any.
    pub fn note(&mut self, cell: Cell, numbers: &[i32]) {
        let shape = self.shape();
        let digits = DigitSet::from_iter(numbers.iter().filter_map(|&it| shape.digit_of_value(it)));
        if !digits.is_empty() {
            self.notes.push((cell, digits));
        }
    }

    /// Keeps a part that may stand for a rule.
    pub fn leave_unread(&mut self, name: &str, text: String) {
        self.extras.unread.push(Unread { name: name.to_owned(), text });
    }

    pub fn rules(&self) -> &[Rule] {
        &self.rules
    }

    /// Takes a digit or a blank for each cell of a grid up to 9×9.
    pub fn add_givens(&mut self, signs: impl IntoIterator<Item = char>) -> Result<(), FieldFault> {
        let number = |sign: char| if sign == '.' { Ok(0) } else { self.number(&sign.to_string()) };
        self.add_numbers(&signs.into_iter().map(number).collect::<Result<Vec<_>, _>>()?)
    }

    /// Adds the rule `name`, which takes no arguments.
    pub fn switch_on(&mut self, name: &str) -> Result<(), FieldFault> {
        self.add(name, &[], &[])
    }

    /// Adds the clue `name` on the `side` of the row or column at `index`.
    pub fn add_outside(
        &mut self,
        name: &str,
        clue: i32,
        side: Side,
        index: usize,
    ) -> Result<(), FieldFault> {
        self.push(Rule::outside(name, clue, rules::Line { side, index }))
    }

    /// Takes back the clue `name` on the `side` of the row or column at `index`, if there is one.
    pub fn drop_outside(&mut self, name: &str, side: Side, index: usize) {
        let line = Some(rules::Line { side, index });
        let found = self.rules.iter().rposition(|rule| rule.line() == line && rule.name() == name);
        if let Some(at) = found {
            self.rules.remove(at);
            self.sources.remove(at);
        }
    }

    /// The cells that have each of `labels`, in the order of the labels. There is one for each cell.
    pub fn cells_by_label(&self, labels: Vec<i32>) -> Vec<(i32, Vec<Cell>)> {
        let mut cells = Vec::from_iter(labels.into_iter().zip(self.shape().grid_cells()));
        cells.cold_sort();
        let groups = cells.chunk_by(|one, other| one.0 == other.0);
        groups.map(|group| (group[0].0, group.iter().map(|&(_, cell)| cell).collect())).collect()
    }

    pub fn push(&mut self, rule: Result<Rule, RuleError>) -> Result<(), FieldFault> {
        let rule = rule.map_err(|error| self.fault(error.to_string()))?;
        self.rule_size += RULE_OVERHEAD + rule.numbers().len() + rule.cells().len();
        if self.rule_size > limits::FOREIGN_RULE_SIZE {
            return Err(self.fault("this puzzle expands to more rules than xsolve reads"));
        }
        self.rules.push(rule);
        self.sources.push(self.source);
        Ok(())
    }

    /// Adds the rule `name`, unless it is on too few cells to say anything.
    pub fn add(&mut self, name: &str, numbers: &[i32], cells: &[Cell]) -> Result<(), FieldFault> {
        // Elsewhere a cage with the total 0 is one with no total.
        let numbers = if name == "cage" && numbers == [0] { &[] } else { numbers };
        let is_set = name == "different" || name == "cage" && numbers.is_empty();
        if is_set && cells.len() < 2 {
            return Ok(());
        }
        self.push(Rule::new(name, numbers, cells))
    }

    /// Adds a rule on a line. A line of one cell says nothing.
    pub fn add_line(
        &mut self,
        name: &str,
        numbers: &[i32],
        line: &[Cell],
    ) -> Result<(), FieldFault> {
        if line.len() < 2 { Ok(()) } else { self.add(name, numbers, line) }
    }

    /// Adds a sum of cells with weights, in which a cell may stand more than once.
    pub fn add_sum(&mut self, total: i32, terms: &[(Cell, i32)]) -> Result<(), FieldFault> {
        let mut terms = terms.to_vec();
        terms.cold_sort();
        let merged = terms.chunk_by(|one, other| one.0 == other.0).map(|same| {
            (same[0].0, same.iter().fold(0_i32, |sum, term| sum.saturating_add(term.1)))
        });
        let (cells, weights): (Vec<_>, Vec<_>) = merged.filter(|&(_, weight)| weight != 0).unzip();
        if cells.is_empty() {
            if total != 0 {
                self.forbid();
            }
            Ok(())
        } else if total > 0 && weights.iter().all(|&weight| weight == 1) {
            self.add("sum", &[total], &cells)
        } else {
            self.add("weighted-sum", &[&[total], &weights[..]].concat(), &cells)
        }
    }

    /// Leaves the puzzle with no solution.
    pub fn forbid(&mut self) {
        self.limit(Cell::new(0, 0), DigitSet::EMPTY);
    }

    /// Puts the regions that `labels` lay out in the place of the boxes.
    pub fn add_regions(&mut self, labels: &str) -> Result<(), FieldFault> {
        let rule =
            Rule::regions(labels).map_err(|cause| self.fault(format!("regions: {cause}")))?;
        self.push(Ok(rule))
    }

    pub fn has_regions(&self) -> bool {
        self.rules.iter().any(|rule| rule.grid_size().is_some())
    }

    /// Does away with the boxes, by regions that say no more than the rows do.
    pub fn drop_boxes(&mut self) -> Result<(), FieldFault> {
        self.add(
            "regions",
            &Vec::from_iter(self.shape().grid_cells().map(|it| it.row() as i32)),
            &[],
        )
    }

    /// The player's progress from `givens`, if there is any.
    fn player_state(&self, givens: &Grid) -> Option<PlayerState> {
        if self.entries.is_empty() && self.notes.is_empty() {
            return None;
        }
        let (mut placed, mut marks) = (givens.clone(), self.marks.clone());
        self.entries.iter().for_each(|&(cell, digit)| placed.set(cell, Some(digit)));
        self.notes.iter().for_each(|&(cell, digits)| *marks.at_mut(cell) = digits);
        placed.filled().for_each(|it| *marks.at_mut(it.cell) = DigitSet::of(it.digit));
        Some(PlayerState { placed, marks: (!self.notes.is_empty()).then_some(marks) })
    }

    /// The record, as if it stood on the first line.
    pub fn finish(mut self, context: &mut Context) -> Result<Record, FieldFault> {
        let shape = self.shape();
        if shape.needs_regions() && !self.has_regions() && context.hints.regions_size.is_none() {
            self.drop_boxes()?;
        }
        let mut givens = Grid::empty(shape);
        for cell in shape.cells() {
            givens.set(cell, self.marks[cell].single());
        }
        self.extras.player_state = self.player_state(&givens);
        let mut record = Record::new(givens.into(), 1, TextForm::OneLine);
        if self.extras != Extras::default() {
            *record.extras_mut() = self.extras;
        }
        record.box_guessed = false;
        record.symbols = context.hints.symbols.clone().unwrap_or(record.symbols);
        if self.marks.sets().iter().any(|&set| set.len() != 1 && set != shape.digits()) {
            record.set_marks(self.marks);
        }
        if !self.rules.is_empty() {
            context.rulebook.add_stated(&mut record, &self.rules).map_err(|misfit| FieldFault {
                text: misfit.position.map_or("", |position| self.sources[position]).to_owned(),
                cause: misfit.cause,
            })?;
        }
        Ok(record)
    }
}
