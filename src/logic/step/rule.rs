//! The arguments that rest on the rules of a variant.

use super::Basis;
use crate::grid::{Cell, Digit, DigitSet, Grid, House, Item};

/// The cells of a condition, and why it holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Scope {
    pub basis: Basis,
    pub cells: Vec<Cell>,
    /// The condition itself, if it is a sum. The terms are in the order of `cells`.
    pub sum: Option<WeightedSum>,
}

/// The digits of some cells, each times its weight, add up to `total`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct WeightedSum {
    pub terms: Vec<(Cell, i32)>,
    pub total: i32,
}

impl WeightedSum {
    /// What the sum asks of the cells that `placed` leaves blank, as a [`positive`](Self::positive) sum.
    pub fn rest(&self, placed: &Grid) -> Self {
        let mut rest = Self { terms: Vec::new(), total: self.total };
        for &(cell, weight) in &self.terms {
            match placed[cell] {
                Some(digit) => rest.total -= weight * placed.shape().value(digit),
                None => rest.terms.push((cell, weight)),
            }
        }
        rest.positive()
    }

    /// This sum, with every sign turned if no weight is positive.
    pub fn positive(mut self) -> Self {
        if self.terms.iter().all(|term| term.1 < 0) {
            self.terms.iter_mut().for_each(|term| term.1 = -term.1);
            self.total = -self.total;
        }
        self
    }

    /// Whether each cell simply counts once.
    pub fn is_plain(&self) -> bool {
        self.terms.iter().all(|term| term.1 == 1)
    }
}

/// What one condition leaves for its open cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct RuleArgument {
    pub scope: Scope,
    pub finding: Finding,
}

/// A *combination* is a set of digits for open cells that all differ, in no order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Finding {
    /// There is no way to fill the cells.
    Broken,
    /// The last open cell of a sum makes up its total.
    Remainder,
    /// The least and the most that the terms with positive weights can add up to, then those of
    /// the other terms, and what that leaves for some cells.
    Bounds { sides: [[i32; 2]; 2], limits: Vec<Limit> },
    /// Only these combinations fit, and other digits go.
    Combinations(Vec<DigitSet>),
    /// These are all the ways to fill them, in order.
    Ways(Vec<Vec<Digit>>),
    /// No way to fill them has what goes. That is so because of what these cells hold.
    Unused { causes: Vec<Cell>, combinations: Vec<DigitSet> },
    /// Every way to fill them has these digits. Any combinations are all that fit.
    Required { digits: DigitSet, combinations: Vec<DigitSet> },
    /// Some ways to fill them would ruin something else. If they are whole combinations, those are
    /// `lost`, and the others are `left`.
    Blocked { blocker: Blocker, lost: Vec<DigitSet>, left: Vec<DigitSet> },
}

/// How far a sum lets one of its cells go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Limit {
    AtLeast(Cell, i32),
    AtMost(Cell, i32),
}

/// What must still be possible once the cells of a condition are filled.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Blocker {
    Item(Item),
    Condition(Scope),
}

/// Set equivalence, of which the law of leftovers is a case. Two collections of equally many houses
/// hold the same digits, so the cells that each has outside the other do too.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Matching {
    pub houses: [Vec<House>; 2],
    /// The cells that only the first houses have, and those that only the second have.
    pub sides: [Vec<Cell>; 2],
    /// The digits that the first side cannot take, and so the second cannot.
    pub absent: DigitSet,
    /// The digits that the second side has, and so the first must take.
    pub wanted: DigitSet,
    /// Whether the wanted digits use up every cell of the first side that can take one.
    pub is_full: bool,
}
