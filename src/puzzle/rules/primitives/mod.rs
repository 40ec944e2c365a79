//! What rules compile to.

mod general;

use std::sync::Arc;

use super::kinds::Fit;
use super::{Constraint, Markings, RuleError, RuleNumber};
use crate::base::limits;
use crate::grid::{Cell, Digit, DigitSet, HouseKind, Shape};
use crate::model::{HouseCells, Model};

/// Each house adds a column for every digit to the tables of the logic, which numbers them in 16
/// bits. Any more are kept as distinct sets, which allow the same solutions.
const MAX_EXTRA_HOUSES: usize = 256;

/// What one rule asks, apart from any houses.
pub(crate) struct Demands {
    pub rule: RuleNumber,
    pub constraints: Vec<Constraint>,
    /// Unlike those of a [`Model`], they include any that lie within a house.
    pub distinct_sets: Vec<Vec<Cell>>,
}

/// The houses, distinct sets and constraints that the rules have asked for so far.
pub(super) struct Primitives<'a> {
    pub shape: Shape,
    pub markings: &'a Markings,
    /// Whether the constraints are for a search, and so may draw on the houses. A step cites a
    /// rule alone, and its filter must see no more than the checker does.
    pub is_for_search: bool,
    /// After so many extra houses, any more are kept as distinct sets.
    pub most_extra_houses: usize,
    pub constraints: Vec<Constraint>,
    houses: Vec<HouseCells>,
    distinct_sets: Vec<Vec<Cell>>,
    /// What the pairs have used of [`limits::RULE_PAIR_ENTRIES`].
    pair_entries: usize,
    /// What the automata have used of [`limits::AUTOMATON_MOVES`].
    automaton_moves: usize,
}

impl<'a> Primitives<'a> {
    pub fn new(shape: Shape, markings: &'a Markings) -> Self {
        let (houses, distinct_sets, constraints) = Default::default();
        Self {
            shape,
            markings,
            is_for_search: false,
            most_extra_houses: MAX_EXTRA_HOUSES,
            houses,
            distinct_sets,
            constraints,
            pair_entries: 0,
            automaton_moves: 0,
        }
    }

    pub fn digit_count(&self) -> i32 {
        self.shape.digit_count() as i32
    }

    /// The rows and columns of the grid, for a rule that speaks of one grid as a whole.
    pub fn one_grid(&self) -> Result<(usize, usize), String> {
        match self.shape.has_one_grid() {
            true => Ok((self.shape.grid_rows(), self.shape.grid_columns())),
            false => {
                Err(format!("this rule is for a single grid, not for {}", self.shape.in_words()))
            }
        }
    }

    /// As [`one_grid`](Self::one_grid), for a rule that needs the digits of each line to differ.
    pub fn grid_with_lines(&self) -> Result<(usize, usize), String> {
        match self.shape.plan().has_lines {
            true => self.one_grid(),
            false => Err(format!("this rule is not for {}", self.shape.in_words())),
        }
    }

    /// The rows of the grid, for a rule that needs each row and column to hold every digit.
    pub fn side_of_grid(&self) -> Result<usize, String> {
        let (side, board) = (self.shape.digit_count(), || self.shape.in_words());
        match self.grid_with_lines()? == (side, side) {
            true => Ok(side),
            false => Err(format!("this rule needs every digit in each line, unlike {}", board())),
        }
    }

    /// The digits with these values, which the board must have.
    pub fn digits(&self, values: &[i32]) -> Result<Vec<Digit>, String> {
        let digit = |&value: &i32| {
            let digit = self.shape.digit_of_value(value);
            digit.ok_or_else(|| format!("{} has no digit {value}", self.shape.in_words()))
        };
        values.iter().map(digit).collect()
    }

    /// Adds a house, unless the same one is there already. Regions take the place of the boxes.
    /// With fewer cells than there are digits, it becomes a distinct set.
    pub fn house(&mut self, kind: HouseKind, cells: impl IntoIterator<Item = Cell>) {
        let house = (kind, cells.into_iter().collect());
        if !self.houses.contains(&house) {
            self.houses.push(house);
        }
    }

    /// Makes `cells` differ. As many cells as there are digits make a house.
    pub fn distinct(&mut self, cells: Vec<Cell>) {
        if cells.len() == self.shape.house_length()
            && self.count(HouseKind::Extra) < self.most_extra_houses
        {
            self.house(HouseKind::Extra, cells);
        } else {
            self.distinct_sets.push(cells);
        }
    }

    /// How many houses of this kind have been added.
    pub fn count(&self, kind: HouseKind) -> usize {
        self.houses.iter().filter(|house| house.0 == kind).count()
    }

    pub fn push(&mut self, constraint: Constraint) {
        self.constraints.push(constraint);
    }

    /// Leaves the puzzle with no solution, which is no fault in a rule.
    pub fn impossible(&mut self) -> Fit {
        // Overlapping grids may leave the top left corner empty.
        self.allow(self.shape.cells().next().as_slice(), |_| false)
    }

    /// Limits each of `cells` to the digits that `allows` accepts.
    pub fn allow(&mut self, cells: &[Cell], allows: impl Fn(i32) -> bool) -> Fit {
        let digits = self.digits_where(allows);
        self.constraints.extend(cells.iter().map(|&cell| Constraint::Allowed { cell, digits }));
        Ok(())
    }

    /// Limits each of `pairs` to the two digits that `allows` accepts.
    pub fn pairs(
        &mut self,
        pairs: impl IntoIterator<Item = [Cell; 2]>,
        allows: impl Fn(i32, i32) -> bool,
    ) -> Fit {
        let (shape, count) = (self.shape, self.shape.digit_count());
        let partners_of = |a| self.digits_where(|b| allows(shape.value(a), b));
        let partners: Arc<[DigitSet]> = shape.digits().into_iter().map(partners_of).collect();
        let entries: usize = partners.iter().map(|allowed| 1 + count - allowed.len()).sum();
        for cells in pairs {
            self.pair_entries += entries;
            if self.pair_entries > limits::RULE_PAIR_ENTRIES {
                return Err("the rules relate too many pairs of cells".to_owned());
            }
            if cells[0] == cells[1] {
                self.allow(&cells[..1], |digit| allows(digit, digit))?;
            } else {
                self.push(Constraint::Pair { cells, partners: Arc::clone(&partners) });
            }
        }
        Ok(())
    }

    /// Limits each of `cells` and the next to the two digits that `allows` accepts.
    pub fn steps(&mut self, cells: &[Cell], allows: impl Fn(i32, i32) -> bool) -> Fit {
        self.pairs(cells.windows(2).map(|step| [step[0], step[1]]), allows)
    }

    /// Makes the digits, each times its weight, add up to `total`. A cell may be in several terms.
    pub fn sum(&mut self, terms: impl Iterator<Item = (Cell, i32)>, total: i32) -> Fit {
        let mut terms: Vec<_> = terms.collect();
        let most = limits::RULE_WEIGHTS;
        if terms.iter().map(|term| u64::from(term.1.unsigned_abs())).sum::<u64>() > most {
            return Err(format!("without their signs, the weights add up to more than {most}"));
        }
        terms.sort_unstable();
        terms.dedup_by(|later, earlier| {
            let is_same_cell = later.0 == earlier.0;
            if is_same_cell {
                earlier.1 += later.1;
            }
            is_same_cell
        });
        terms.retain(|&(_, weight)| weight != 0);
        let (lowest, highest) = (self.shape.lowest_value(), self.shape.highest_value());
        let bound = |pick: fn(i32, i32) -> i32| -> i32 {
            terms.iter().map(|&(_, weight)| pick(weight * lowest, weight * highest)).sum()
        };
        if !(bound(i32::min)..=bound(i32::max)).contains(&total) {
            return self.impossible();
        }
        if !terms.is_empty() {
            self.push(Constraint::Sum { terms, total });
        }
        Ok(())
    }

    fn digits_where(&self, test: impl Fn(i32) -> bool) -> DigitSet {
        self.shape.digits().into_iter().filter(|&digit| test(self.shape.value(digit))).collect()
    }

    pub fn into_demands(self, rule: RuleNumber) -> Demands {
        Demands { rule, constraints: self.constraints, distinct_sets: self.distinct_sets }
    }

    pub fn finish(self) -> Result<Model, RuleError> {
        if self.count(HouseKind::Region) == 0 && self.shape.needs_regions() {
            let size = self.shape.rows();
            let cause = format!("a {size}x{size} grid has no boxes, so it needs regions");
            return Err(RuleError::new(cause));
        }
        Ok(Model::new(self.shape, self.houses, self.distinct_sets, self.constraints))
    }
}
