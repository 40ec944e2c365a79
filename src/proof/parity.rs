//! The proof by parity, which needs no search.
//!
//! Each fact says that some of the step's cells add up to an even number, or to an odd one. A
//! candidate goes if the facts, added to each other, give its cell the other parity.

use super::conditions::PlainRules;
use super::state::CheckerState;
use super::stated::StatedStep;
use crate::base::limits;
use crate::grid::{Candidate, Cell, Digit, Item};

/// A fact has a bit for each of its cells, and this one if their total is odd.
const ODD: u64 = 1 << limits::PARITY_CELLS;

/// Whether that rules out all that `step` eliminates. Its balances are known to add up.
pub(super) fn proves(step: &StatedStep, state: &CheckerState, rules: &PlainRules) -> bool {
    let cells = Vec::from_iter(step.premises.iter().filter_map(|&premise| match premise {
        Item::Cell(cell) => Some(cell),
        Item::House(..) => None,
    }));
    if cells.len() > limits::PARITY_CELLS {
        return false;
    }
    let mut facts = Facts { state, cells, known: Vec::new() };
    for sum in step.rules.iter().flat_map(|&rule| rules.sums_of(rule)) {
        facts.learn_sum(sum.terms.iter().copied(), sum.total);
    }
    for balance in &step.balances {
        facts.learn_sum(balance.cells.iter().map(|it| (it.0, it.1.into())), balance.total.into());
    }
    facts.learn_from_candidates();
    step.eliminations.iter().all(|victim| {
        facts
            .bit(victim.cell)
            .is_some_and(|bit| facts.reduced(bit | facts.odd(victim.digit)) == ODD)
    })
}

struct Facts<'a> {
    state: &'a CheckerState<'a>,
    cells: Vec<Cell>,
    /// No fact has the first cell of an earlier one.
    known: Vec<u64>,
}

impl Facts<'_> {
    fn bit(&self, cell: Cell) -> Option<u64> {
        self.cells.iter().position(|&own| own == cell).map(|at| 1 << at)
    }

    fn odd(&self, digit: Digit) -> u64 {
        if self.state.filled().shape().value(digit) % 2 == 0 { 0 } else { ODD }
    }

    /// What is left of `fact` once all that is known is taken away. It is false if that is [`ODD`].
    fn reduced(&self, fact: u64) -> u64 {
        let take = |fact: u64, known: &u64| match fact >> known.trailing_zeros() & 1 {
            0 => fact,
            _ => fact ^ known,
        };
        self.known.iter().fold(fact, take)
    }

    fn learn(&mut self, fact: u64) {
        let fact = self.reduced(fact);
        if fact & !ODD != 0 {
            self.known.push(fact);
        }
    }

    /// A sum tells nothing if an empty cell of odd weight is not the step's.
    fn learn_sum(&mut self, terms: impl Iterator<Item = (Cell, i64)>, total: i64) {
        let start = if total % 2 == 0 { 0 } else { ODD };
        let fact = terms.filter(|term| term.1 % 2 != 0).try_fold(start, |fact, (cell, _)| {
            Some(fact ^ self.state.filled()[cell].map(|it| self.odd(it)).or(self.bit(cell))?)
        });
        fact.into_iter().for_each(|fact| self.learn(fact));
    }

    /// Learns from each cell, pair of cells and naked subset whose ways to be filled all agree.
    fn learn_from_candidates(&mut self) {
        let (state, cells, mut facts) = (self.state, &self.cells, Vec::new());
        let options = |cell| state.options(Item::Cell(cell));
        for (at, &cell) in cells.iter().enumerate() {
            facts.extend(agreed(options(cell).map(|it| 1 << at | self.odd(it.digit))));
            for (before, &other) in cells[..at].iter().enumerate() {
                let partners = |one: Candidate| {
                    let fitting = options(other).filter(move |&it| !state.are_rivals(one, it));
                    fitting.map(move |it| [one.digit, it.digit])
                };
                let fact = |[a, b]: [Digit; 2]| 1 << at | 1 << before | (self.odd(a) ^ self.odd(b));
                facts.extend(agreed(options(cell).flat_map(partners).map(fact)));
            }
            let digits = state.open_digits(cell);
            for group in state.groups_of(cell) {
                let within = group.iter().filter(|&&it| state.open_digits(it).is_subset(digits));
                let subset: u64 = within.filter_map(|&it| self.bit(it)).sum();
                if subset.count_ones() as usize == digits.len() {
                    facts.push(digits.into_iter().fold(subset, |fact, it| fact ^ self.odd(it)));
                }
            }
        }
        facts.into_iter().for_each(|fact| self.learn(fact));
    }
}

fn agreed(mut facts: impl Iterator<Item = u64>) -> Option<u64> {
    facts.next().filter(|&first| facts.all(|it| it == first))
}
