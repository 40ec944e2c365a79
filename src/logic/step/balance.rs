//! What a step can rest on besides cells and houses: a rule, or a sum that follows from several.

use std::sync::Arc;

use crate::grid::{Cell, House};
use crate::puzzle::RuleNumber;

/// Why a condition on some cells holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Basis {
    Rule(RuleNumber),
    Balance(Arc<Balance>),
}

/// The rule of 45. The weighted `houses` and `sums` add up to the equation that the weighted
/// `cells` make `total`. Those are the innies and outies, filled or not. A step of totals
/// may have no house, and lists the cells group by group, so one may be there twice.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Balance {
    pub houses: Vec<(House, i32)>,
    pub sums: Vec<(StatedSum, i32)>,
    pub cells: Vec<(Cell, i32)>,
    pub total: i32,
}

impl Balance {
    /// The houses that are added and those that are taken away, if they are equally many.
    pub fn collections(&self) -> Option<[Vec<House>; 2]> {
        let with = |sign| self.houses.iter().filter(move |it| it.1 == sign).map(|it| it.0);
        let [added, taken] = [1, -1].map(|sign| Vec::from_iter(with(sign)));
        (!added.is_empty() && added.len() == taken.len()).then_some([added, taken])
    }
}

/// One of the sums that a rule states. Most state only one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct StatedSum {
    pub rule: RuleNumber,
    /// The sum's position among the sums of that rule, from 0.
    pub index: usize,
    pub total: i32,
}
