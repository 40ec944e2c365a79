//! The count that proves a step of set equivalence.
//!
//! Each house has each digit once. So if a balance takes no sums, and its houses cancel in number,
//! then the weights of the cells that hold a digit cancel too.

use super::state::CheckerState;
use super::stated::{StatedBalance, StatedStep};
use crate::grid::{Cell, DigitSet, Item};

/// Whether `balance` takes away as many houses as it adds.
pub(super) fn is_even(balance: &StatedBalance) -> bool {
    let weights = balance.houses.iter().map(|it| i64::from(it.1));
    !balance.houses.is_empty() && weights.sum::<i64>() == 0
}

/// Two sets of cells with the same digits, and the sets of digits that are worth counting in them.
pub(super) struct MatchedCells<'a> {
    cells: &'a [(Cell, i32)],
    counted: Vec<DigitSet>,
}

impl<'a> MatchedCells<'a> {
    /// The balance of `step` must be known to add up.
    pub fn of(step: &'a StatedStep, state: &CheckerState) -> Option<Self> {
        let [balance] = &step.balances[..] else { return None };
        let (cells, filled) = (&balance.cells[..], state.filled());
        let is_known = |&(cell, _): &(Cell, i32)| {
            filled[cell].is_some() || step.premises.contains(&Item::Cell(cell))
        };
        (balance.sums.is_empty() && is_even(balance) && cells.iter().all(is_known)).then_some(())?;
        let lead = |digit| -> i64 {
            cells.iter().filter(|it| filled[it.0] == Some(digit)).map(|it| i64::from(it.1)).sum()
        };
        let digits = filled.shape().digits().into_iter();
        let ahead =
            |sign| digits.clone().filter(|&it| lead(it).signum() == sign).collect::<DigitSet>();
        Some(Self {
            cells,
            counted: digits.clone().map(DigitSet::of).chain([1, -1].map(ahead)).collect(),
        })
    }

    /// Whether one side must have more of some digits than the other can.
    pub fn cannot_match(&self, state: &CheckerState) -> bool {
        self.counted.iter().any(|&digits| {
            let (mut least, mut most) = (0, 0);
            for &(cell, weight) in self.cells {
                let own = state.filled()[cell].map_or(state.open_digits(cell), DigitSet::of);
                let weight = if (own & digits).is_empty() { 0 } else { i64::from(weight) };
                let otherwise = if own.is_subset(digits) { weight } else { 0 };
                least += weight.min(otherwise);
                most += weight.max(otherwise);
            }
            least > 0 || most < 0
        })
    }
}
