//! The proof by least and greatest totals, which needs no search.
//!
//! The cells of the step's balance come in runs. A run has one weight and lies in one house or
//! distinct set, so its digits differ. A candidate goes if, with it, the runs make too much.

use super::state::CheckerState;
use super::stated::StatedStep;
use crate::base::limits;
use crate::grid::{Candidate, Cell, DigitSet, Item};

/// Whether that rules out all that `step` eliminates. Its balance is known to add up.
pub(super) fn proves(step: &StatedStep, state: &CheckerState) -> bool {
    let [balance] = &step.balances[..] else { return false };
    let shape = state.filled().shape();
    let (mut total, mut open) = (i64::from(balance.total), Vec::new());
    for &(cell, weight) in &balance.cells {
        match state.filled()[cell] {
            Some(digit) => total -= i64::from(weight) * i64::from(shape.value(digit)),
            None => open.push((cell, weight)),
        }
    }
    if open.len() > limits::TOTALS_CELLS
        || !open.iter().all(|&(cell, _)| step.premises.contains(&Item::Cell(cell)))
    {
        return false;
    }
    let runs = runs(&open, state);
    step.eliminations.iter().all(|&victim| {
        let each = runs.iter().map(|(cells, weight)| least(cells, *weight, victim, state));
        each.sum::<Option<i64>>().is_none_or(|least| least > total)
    })
}

fn runs(terms: &[(Cell, i32)], state: &CheckerState) -> Vec<(Vec<Cell>, i32)> {
    let mut runs: Vec<(Vec<Cell>, i32)> = Vec::new();
    for &(cell, weight) in terms {
        let differs_from = |cells: &[Cell]| {
            !cells.contains(&cell)
                && state.groups_of(cell).any(|group| cells.iter().all(|it| group.contains(it)))
        };
        match runs.last_mut() {
            Some((cells, theirs)) if *theirs == weight && differs_from(cells) => cells.push(cell),
            _ => runs.push((vec![cell], weight)),
        }
    }
    runs
}

/// The least that a run makes if `victim` is true, or `None` if it then has too few digits.
fn least(cells: &[Cell], weight: i32, victim: Candidate, state: &CheckerState) -> Option<i64> {
    let digits = |cell: Cell| match cell == victim.cell {
        true => DigitSet::of(victim.digit),
        false if state.sees(cell, victim.cell) => {
            state.open_digits(cell) - DigitSet::of(victim.digit)
        }
        false => state.open_digits(cell),
    };
    let worth = |digit| i64::from(weight) * i64::from(state.filled().shape().value(digit));
    let mut spare = cells.iter().fold(DigitSet::EMPTY, |all, &cell| all | digits(cell));
    let mut total = 0;
    // No way to give the cells different digits beats each taking the best that it can reach.
    for &cell in cells {
        let best = digits(cell).into_iter().map(worth).min()?;
        let digit =
            spare.into_iter().filter(|&it| worth(it) >= best).min_by_key(|&it| worth(it))?;
        spare.remove(digit);
        total += worth(digit);
    }
    Some(total)
}
