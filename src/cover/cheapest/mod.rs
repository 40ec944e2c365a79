//! The cheapest solutions, by branch and bound.
//!
//! A [`Dive`] is a depth-first search for solutions that cost less than a ceiling, which a
//! [`relaxation`] prunes. Two take turns. One has no ceiling but the best solutions so far, so that a
//! timeout has something to show. The other starts just above the lower bound, and starts again with
//! a higher ceiling each time that it ends. That raises the bound, and keeps the search out of the
//! dear parts of the tree. Turns are counted in work, so the answer is the same on every run.

mod dive;
mod relaxation;

use std::collections::BTreeSet;

use self::dive::Dive;
use self::relaxation::Relaxation;
use super::columns::Columns;
use super::slack::{Masks, Residue};
use super::{Matrix, OptionId};
use crate::base::budget::{Budget, Stop};

/// The entries that the dive with no ceiling looks at in a turn, and how many times as many the
/// other does.
const TURN: u64 = 1 << 16;
const PROVING_SHARE: u64 = 4;

/// The first ceiling is above the bound by this share of it.
const FIRST_RISE: u64 = 512;

/// The cheapest solutions that were found.
pub(crate) struct Ranking {
    wanted: usize,
    /// Each with its cost, and its options in order.
    pub solutions: BTreeSet<(u64, Vec<OptionId>)>,
    /// No other solution costs less.
    pub bound: u64,
}

impl Ranking {
    pub fn new(wanted: usize) -> Self {
        Self { wanted, solutions: BTreeSet::new(), bound: 0 }
    }

    /// What a solution must cost less than to get in. Costs that are allowed add up to less than
    /// the largest number.
    fn cutoff(&self) -> u64 {
        match self.solutions.len() < self.wanted {
            true => u64::MAX,
            false => self.solutions.last().map_or(0, |&(cost, _)| cost),
        }
    }

    fn offer(&mut self, cost: u64, options: &[OptionId]) {
        let mut options = options.to_vec();
        options.sort_unstable();
        self.solutions.insert((cost, options));
        if self.solutions.len() > self.wanted {
            self.solutions.pop_last();
        }
    }
}

/// Fills `ranking`. After a [`Stop`] it holds the best so far. Each option has one of the `costs`.
pub(super) fn search(
    matrix: &Matrix,
    costs: &[u64],
    ranking: &mut Ranking,
    budget: &mut Budget,
) -> Result<(), Stop> {
    // Bounds are rounded up to whole units, so the largest unit prunes the most.
    let unit = costs.iter().copied().fold(0, greatest_common_divisor).max(1);
    let in_units = Vec::from_iter(costs.iter().map(|cost| cost / unit));
    let searched = take_turns(matrix, &in_units, ranking, budget);
    let bound = if searched.is_ok() { u64::MAX } else { ranking.bound }.min(ranking.cutoff());
    ranking.bound = bound.saturating_mul(unit);
    let solutions = std::mem::take(&mut ranking.solutions).into_iter();
    ranking.solutions.extend(solutions.map(|(units, options)| (units * unit, options)));
    searched
}

fn greatest_common_divisor(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { greatest_common_divisor(b, a % b) }
}

fn take_turns(
    matrix: &Matrix,
    costs: &[u64],
    ranking: &mut Ranking,
    budget: &mut Budget,
) -> Result<(), Stop> {
    let columns = Columns::new(matrix);
    let masks = Masks::new(&columns, budget)?;
    let whole = || Residue::new(&columns, &masks);
    let mut relaxation = Relaxation::new(matrix, costs);
    relaxation.prepare(&whole(), &mut ranking.bound, budget)?;
    let dive = |ceiling| Dive::new(whole(), relaxation.clone(), costs, ceiling);

    let mut rise = (ranking.bound / FIRST_RISE).max(1);
    let (mut finding, mut proving) = (dive(u64::MAX), dive(ranking.bound.saturating_add(rise)));
    let mut last_work = 0;
    while ranking.bound < ranking.cutoff() && !finding.advance(TURN, ranking, budget)? {
        if !proving.advance(PROVING_SHARE * TURN, ranking, budget)? {
            continue;
        }
        // Each search should take some times the work of the last, so that little is repeated.
        if proving.work < 2 * last_work.max(TURN) {
            rise = rise.saturating_mul(2);
        }
        (ranking.bound, last_work) = (proving.ceiling, proving.work);
        proving = dive(ranking.bound.saturating_add(rise));
    }
    Ok(())
}
