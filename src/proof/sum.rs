//! The exhaustive search that shows that the cells of a sum cannot make its total.

use std::collections::HashSet;

use super::state::CheckerState;
use crate::grid::rules::PlainSum;
use crate::grid::{Cell, Digit, DigitSet};
use crate::search::{Budget, Effort, Stop};

/// The most sets of digits in the memo of one search, which keeps it to some tens of megabytes.
const MEMO_SETS: usize = 1 << 20;
/// With fewer cells than this to fill, searching again is quicker than the memo.
const FEWEST_REMEMBERED: usize = 3;
/// The steps of effort for each cell that a node has yet to fill.
const STEPS_PER_CELL: usize = 16;

/// Whether the blanks of `sum` can take open digits that make its total, if those that see each
/// other differ.
pub(super) fn can_add_up(
    sum: &PlainSum,
    state: &CheckerState,
    budget: &mut Budget,
) -> Result<bool, Stop> {
    let (mut blanks, mut left) = (Vec::new(), sum.total);
    for &(cell, weight) in &sum.terms {
        match state.filled()[cell] {
            Some(digit) => left -= times(weight, digit),
            None => blanks.push((cell, weight)),
        }
    }
    let open = blanks.iter().map(|&(cell, _)| state.open_digits(cell)).collect();
    SumSearch { state, failed: HashSet::new(), memo_sets: 0 }.can_fill(&blanks, open, left, budget)
}

struct SumSearch<'a> {
    state: &'a CheckerState<'a>,
    /// The memo: what the last few cells may hold, with a total that they could not make. Every
    /// order of the same digits in a cage leads to the same entry.
    failed: HashSet<(Vec<DigitSet>, i64)>,
    memo_sets: usize,
}

impl SumSearch<'_> {
    /// Whether `blanks`, which may hold the digits in `open`, can make `total`.
    fn can_fill(
        &mut self,
        blanks: &[(Cell, i64)],
        open: Vec<DigitSet>,
        total: i64,
        budget: &mut Budget,
    ) -> Result<bool, Stop> {
        budget.spend(Effort::nodes(1) + Effort::steps((STEPS_PER_CELL * blanks.len()) as u64))?;
        let Some((&(cell, weight), later)) = blanks.split_first() else { return Ok(total == 0) };
        let Some((least, most)) = bounds(later, &open[1..]) else { return Ok(false) };
        let task = (open, total);
        let is_remembered = blanks.len() >= FEWEST_REMEMBERED;
        if is_remembered && self.failed.contains(&task) {
            return Ok(false);
        }
        let seen = Vec::from_iter(later.iter().map(|&(other, _)| self.state.sees(cell, other)));
        for digit in task.0[0] {
            let left = total - times(weight, digit);
            if !(least..=most).contains(&left) {
                continue;
            }
            let narrow =
                |(&open, &is_seen)| if is_seen { open - DigitSet::of(digit) } else { open };
            let open = task.0[1..].iter().zip(&seen).map(narrow).collect();
            if self.can_fill(later, open, left, budget)? {
                return Ok(true);
            }
        }
        if is_remembered && self.memo_sets < MEMO_SETS {
            self.memo_sets += blanks.len();
            self.failed.insert(task);
        }
        Ok(false)
    }
}

/// The least and the most that `blanks` could make if digits might repeat, unless one is empty.
fn bounds(blanks: &[(Cell, i64)], open: &[DigitSet]) -> Option<(i64, i64)> {
    let (mut least, mut most) = (0, 0);
    for (&(_, weight), digits) in blanks.iter().zip(open) {
        let ends = [digits.first()?, digits.into_iter().last()?].map(|it| times(weight, it));
        least += ends[0].min(ends[1]);
        most += ends[0].max(ends[1]);
    }
    Some((least, most))
}

fn times(weight: i64, digit: Digit) -> i64 {
    weight * i64::from(digit.get())
}
