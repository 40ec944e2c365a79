//! Which two candidates a rule keeps from both being true, and which rule that is.

use std::collections::HashMap;
use std::sync::Arc;

use fixedbitset::FixedBitSet;

use super::{Constraint, Demands, RuleNumber, Rules};
use crate::base::sort::ColdSort;
use crate::grid::{Candidate, Cell, Digit, DigitSet};
use crate::model::Model;

/// What the digit of one cell rules out in `other`, by a distinct set or a rule on the pair.
#[derive(Debug)]
pub(crate) struct Tie {
    pub other: Cell,
    /// There is none for a line or a box that is too short to be a house.
    pub rule: Option<RuleNumber>,
    /// What each digit rules out. In a distinct set there is no table, as that is the digit itself.
    table: Option<Arc<[DigitSet]>>,
}

impl Tie {
    /// Whether the tie only makes the two digits differ. A step needs no premise for such a tie.
    #[inline]
    pub fn is_distinct(&self) -> bool {
        self.table.is_none()
    }

    /// The digits that the other cell cannot hold if this one holds `digit`.
    #[inline]
    pub fn forbids(&self, digit: Digit) -> DigitSet {
        self.table.as_ref().map_or_else(|| DigitSet::of(digit), |table| table[digit.index()])
    }
}

/// The ties of each cell, those of distinct sets first. Plain sudoku has none.
#[derive(Debug, Default)]
pub(crate) struct Ties {
    model: Option<Arc<Model>>,
    by_cell: Vec<Vec<Tie>>,
}

impl Ties {
    pub(super) fn of(rules: &Rules, model: &Arc<Model>) -> Self {
        let shape = model.shape();
        let by_cell = shape.cells().map(|_| Vec::new()).collect();
        let mut ties = Self { model: Some(Arc::clone(model)), by_cell };
        let (cell_count, mut tables) = (shape.cell_count(), HashMap::new());
        let mut seen = FixedBitSet::with_capacity(cell_count * cell_count);
        let mut add_set = |ties: &mut Self, cells: &[Cell], rule| {
            for (one, other) in cells.iter().flat_map(|&a| cells.iter().map(move |&b| (a, b))) {
                let pair = shape.cell_index(one) * cell_count + shape.cell_index(other);
                if one != other && !seen.put(pair) && !ties.share_house(one, other) {
                    ties.by_cell[shape.cell_index(one)].push(Tie { other, rule, table: None });
                }
            }
        };
        model.short_groups().iter().for_each(|(_, cells)| add_set(&mut ties, cells, None));
        for Demands { rule, constraints, distinct_sets } in rules.demands() {
            let rule = Some(rule);
            distinct_sets.iter().for_each(|cells| add_set(&mut ties, cells, rule));
            for constraint in constraints {
                let Constraint::Pair { cells: [one, other], partners } = constraint else {
                    continue;
                };
                let [forth, back] = tables
                    .entry(partners)
                    .or_insert_with_key(|partners| forbidden(partners, shape.digits()))
                    .clone();
                for (cell, other, table) in [(one, other, Some(forth)), (other, one, Some(back))] {
                    ties.by_cell[shape.cell_index(cell)].push(Tie { other, rule, table });
                }
            }
        }
        ties.by_cell.iter_mut().for_each(|own| own.cold_sort_by_key(|tie| !tie.is_distinct()));
        if ties.by_cell.iter().all(Vec::is_empty) { Self::default() } else { ties }
    }

    fn share_house(&self, one: Cell, other: Cell) -> bool {
        self.model.as_ref().is_some_and(|model| {
            model.houses_of(one).iter().any(|house| model.houses_of(other).contains(house))
        })
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.by_cell.is_empty()
    }

    #[inline]
    pub fn of_cell(&self, cell: Cell) -> &[Tie] {
        self.model.as_ref().map_or(&[], |model| &self.by_cell[model.shape().cell_index(cell)])
    }

    /// Whether two candidates cannot both be true, for any reason. There must be some ties.
    pub fn clash(&self, one: Candidate, other: Candidate) -> bool {
        if one.cell == other.cell {
            return one.digit != other.digit;
        }
        (one.digit == other.digit && self.share_house(one.cell, other.cell))
            || self.between(one, other).is_some()
    }

    /// The tie by which two candidates clash, unless they do not or a house says so too.
    pub fn between(&self, one: Candidate, other: Candidate) -> Option<&Tie> {
        let forbids =
            |tie: &&Tie| tie.other == other.cell && tie.forbids(one.digit).contains(other.digit);
        let tie = self.of_cell(one.cell).iter().find(forbids)?;
        (one.digit != other.digit || !self.share_house(one.cell, other.cell)).then_some(tie)
    }
}

/// What each digit of the first cell of a pair rules out in the second, and the other way round.
fn forbidden(partners: &[DigitSet], digits: DigitSet) -> [Arc<[DigitSet]>; 2] {
    let refusing = |second| {
        digits.into_iter().filter(|first| !partners[first.index()].contains(second)).collect()
    };
    [partners.iter().map(|&it| digits - it).collect(), digits.into_iter().map(refusing).collect()]
}
