//! The exhaustive search that shows that the cells of a sum cannot make its total.

use std::collections::HashSet;

use super::state::CheckerState;
use crate::base::budget::{Budget, Effort, Stop};
use crate::grid::{Cell, Digit, DigitSet, Shape};
use crate::puzzle::rules::PlainSum;

/// The most sets of digits in the memo of one search, which keeps it to some tens of megabytes.
const MEMO_SETS: usize = 1 << 20;
/// With fewer cells than this to fill, searching again is quicker than the memo.
const FEWEST_REMEMBERED: usize = 3;
/// The steps of effort for each cell that a node has yet to fill.
const STEPS_PER_CELL: usize = 32;

/// Whether the blanks of `sum` can take open digits that make its total, if those that see each
/// other differ.
pub(super) fn can_add_up(
    sum: &PlainSum,
    state: &CheckerState,
    budget: &mut Budget,
) -> Result<bool, Stop> {
    budget.spend(Effort::steps(sum.terms.len().pow(2) as u64))?;
    let (mut blanks, mut left) = (Vec::new(), sum.total);
    let mut groups: Vec<(i64, Vec<Cell>)> = Vec::new();
    for &(cell, weight) in &sum.terms {
        let is_like = |(theirs, cells): &(i64, Vec<Cell>)| {
            *theirs == weight && cells.iter().all(|&other| state.sees(cell, other))
        };
        let group = groups.iter().position(is_like).unwrap_or(groups.len());
        match groups.get_mut(group) {
            Some((_, cells)) => cells.push(cell),
            None => groups.push((weight, vec![cell])),
        }
        match state.filled()[cell] {
            Some(digit) => left -= times(weight, digit, state.filled().shape()),
            None => blanks.push(BlankTerm { cell, weight, group }),
        }
    }
    let open = blanks.iter().map(|blank| state.open_digits(blank.cell)).collect();
    let spare = vec![DigitSet::EMPTY; groups.len()];
    let mut search = SumSearch { state, spare, failed: HashSet::new(), memo_sets: 0 };
    search.can_fill(&blanks, open, left, budget)
}

/// A term whose cell is empty.
struct BlankTerm {
    cell: Cell,
    weight: i64,
    /// The terms of one group have one weight, and their cells all see each other.
    group: usize,
}

struct SumSearch<'a> {
    state: &'a CheckerState<'a>,
    /// Room for the digits that each group has yet to give out, while a bound is worked out.
    spare: Vec<DigitSet>,
    /// The memo: what the last few cells may hold, with a total that they could not make. Every
    /// order of the same digits in a cage leads to the same entry.
    failed: HashSet<(Vec<DigitSet>, i64)>,
    memo_sets: usize,
}

impl SumSearch<'_> {
    /// Whether `blanks`, which may hold the digits in `open`, can make `total`.
    fn can_fill(
        &mut self,
        blanks: &[BlankTerm],
        open: Vec<DigitSet>,
        total: i64,
        budget: &mut Budget,
    ) -> Result<bool, Stop> {
        budget.spend(Effort::nodes(1) + Effort::steps((STEPS_PER_CELL * blanks.len()) as u64))?;
        let Some((first, later)) = blanks.split_first() else { return Ok(total == 0) };
        let [least, most] = [-1, 1].map(|sign| self.bound(blanks, &open, sign));
        if !least.zip(most).is_some_and(|(least, most)| (least..=most).contains(&total)) {
            return Ok(false);
        }
        let task = (open, total);
        let is_remembered = blanks.len() >= FEWEST_REMEMBERED;
        if is_remembered && self.failed.contains(&task) {
            return Ok(false);
        }
        let seen = Vec::from_iter(later.iter().map(|it| self.state.sees(first.cell, it.cell)));
        let shape = self.state.filled().shape();
        for digit in task.0[0] {
            let narrow =
                |(&open, &is_seen)| if is_seen { open - DigitSet::of(digit) } else { open };
            let open = task.0[1..].iter().zip(&seen).map(narrow).collect();
            if self.can_fill(later, open, total - times(first.weight, digit, shape), budget)? {
                return Ok(true);
            }
        }
        if is_remembered && self.memo_sets < MEMO_SETS {
            self.memo_sets += blanks.len();
            self.failed.insert(task);
        }
        Ok(false)
    }

    /// The most that `blanks` could make or, with a `sign` below 0, the least, or `None` if some
    /// group has too few digits.
    ///
    /// Each cell takes its own best digit or, if that is taken, the next that its group has. No way
    /// to give the cells different digits does better.
    fn bound(&mut self, blanks: &[BlankTerm], open: &[DigitSet], sign: i64) -> Option<i64> {
        self.spare.fill(DigitSet::EMPTY);
        for (blank, &digits) in blanks.iter().zip(open) {
            self.spare[blank.group] |= digits;
        }
        let mut bound = 0;
        for (blank, digits) in blanks.iter().zip(open) {
            let mut spare = self.spare[blank.group].into_iter();
            let digit = if blank.weight.signum() == sign {
                let highest = digits.into_iter().last()?;
                spare.take_while(|&digit| digit <= highest).last()?
            } else {
                let lowest = digits.first()?;
                spare.find(|&digit| digit >= lowest)?
            };
            self.spare[blank.group].remove(digit);
            bound += times(blank.weight, digit, self.state.filled().shape());
        }
        Some(bound)
    }
}

fn times(weight: i64, digit: Digit, shape: Shape) -> i64 {
    weight * i64::from(shape.value(digit))
}
