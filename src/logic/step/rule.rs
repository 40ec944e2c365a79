//! The arguments that rest on the rules of a variant.

use super::Basis;
use crate::grid::{Cell, Digit, DigitSet, Grid, House, Item};
use crate::model::Model;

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
    /// What the digits of `house` add up to.
    pub fn of_house(model: &Model, house: House) -> Self {
        let (shape, terms) = (model.shape(), model.cells_of(house).iter().map(|&cell| (cell, 1)));
        Self { terms: terms.collect(), total: (shape.lowest_value()..=shape.highest_value()).sum() }
    }

    /// The [`open_part`](Self::open_part), as a [`positive`](Self::positive) sum.
    pub fn rest(&self, placed: &Grid) -> Self {
        self.open_part(placed).positive()
    }

    /// What the sum asks of the cells that `placed` leaves blank.
    pub fn open_part(&self, placed: &Grid) -> Self {
        let mut rest = Self { terms: Vec::new(), total: self.total };
        for &(cell, weight) in &self.terms {
            match placed[cell] {
                Some(digit) => rest.total -= weight * placed.shape().value(digit),
                None => rest.terms.push((cell, weight)),
            }
        }
        rest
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
    /// These groups are the rest of a sum, but for terms of even weight, so `cell` is odd or even.
    Parity { groups: Vec<ParityGroup>, cell: Cell, is_odd: bool },
    /// With each group at its bound, a sum has only so much to spare.
    Totals { groups: Vec<BoundedGroup>, spare: i32 },
}

/// Cells whose total is known to be odd or even.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ParityGroup {
    pub cells: Vec<Cell>,
    pub is_odd: bool,
    /// What says so, unless the candidates do.
    pub basis: Option<Basis>,
}

/// Cells of a sum that differ, and the least that they make or, with a `sign` below 0, the most.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct BoundedGroup {
    pub cells: Vec<Cell>,
    /// The house that makes them differ, if it is a house that does.
    pub house: Option<House>,
    pub sign: i32,
    pub bound: i32,
    /// The digits without which they would be too far from the bound.
    pub needed: DigitSet,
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
