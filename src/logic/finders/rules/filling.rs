//! The search for ways to fill the cells of one relation.

use std::ops::ControlFlow::{self, Break, Continue};

use super::relation::{Digits, Relation, union};
use crate::base::limits;
use crate::base::sort::ColdSort;
use crate::grid::{Digit, DigitSet};
use crate::model::filters::Filter;

/// The quick filter tries every way to fill a sum if there are no more than this.
const FEW_WAYS: usize = 48;

impl Relation {
    /// Quickly takes out of `digits` some that no way to fill the cells uses, and returns some that
    /// every way uses. Returns `None` on finding that there is no way.
    pub fn narrow(&self, digits: &mut [DigitSet]) -> Option<DigitSet> {
        self.strike_repeats(digits).then_some(())?;
        self.nodes.update(|nodes| nodes + u64::from(self.weight - 1));
        let required = self.filter.narrow(digits).ok()?;
        let is_searched = match self.filter {
            Filter::Sum(_) => {
                digits.iter().fold(1, |ways, own| own.len().saturating_mul(ways)) <= FEW_WAYS
            }
            Filter::Cage(_) | Filter::Pairs(_) | Filter::Outside(_) => false,
            Filter::Automaton(_) | Filter::AnyOf(_) | Filter::Connected(_) => false,
            Filter::Run(_) | Filter::Contains(_) | Filter::Span(_) => true,
        };
        if !is_searched {
            return Some(DigitSet::from_bits(required));
        }
        Fillings::of(self).narrow(digits)?;
        Some(Fillings::of(self).required(digits, 0..digits.len()))
    }
}

/// A further test of the digits that the cells may hold. The test must refuse only what cannot work.
pub(super) type Test<'a> = &'a dyn Fn(&[DigitSet]) -> bool;

/// One search. If it runs out of nodes, it takes whatever it has not refuted as possible.
pub(super) struct Fillings<'a> {
    relation: &'a Relation,
    test: Test<'a>,
    nodes_left: u32,
}

/// Why a search ends early.
enum EarlyEnd {
    Found(Digits),
    GaveUp,
}

impl<'a> Fillings<'a> {
    pub fn of(relation: &'a Relation) -> Self {
        // A relation with too many cells to know which differ is not searched.
        let nodes_left = if relation.peers.is_empty() { 0 } else { limits::FILLING_NODES };
        Self { relation, test: &|_| true, nodes_left }
    }

    /// Only the ways that pass `test`.
    pub fn passing(self, test: Test<'a>) -> Self {
        Self { test, ..self }
    }

    /// Whether there may be a way within `digits`.
    pub fn exist(mut self, digits: &[DigitSet]) -> bool {
        self.first(digits.into()).is_break()
    }

    /// Takes out the digits that no way uses. Returns `None` if there is no way.
    pub fn narrow(mut self, digits: &mut [DigitSet]) -> Option<()> {
        let mut used = Digits::from_elem(DigitSet::EMPTY, digits.len());
        for at in 0..digits.len() {
            while let Some(digit) = (digits[at] - used[at]).first() {
                let mut trial = Digits::from_slice(digits);
                trial[at] = DigitSet::of(digit);
                match self.first(trial) {
                    Break(EarlyEnd::Found(way)) => {
                        used.iter_mut().zip(way).for_each(|(a, b)| *a |= b)
                    }
                    Break(EarlyEnd::GaveUp) => return Some(()),
                    Continue(()) => digits[at].remove(digit),
                }
            }
            digits[at].first()?;
        }
        Some(())
    }

    /// The digits that every way has at one of `places`. There must be a way.
    pub fn required(
        mut self,
        digits: &[DigitSet],
        places: impl Iterator<Item = usize> + Clone,
    ) -> DigitSet {
        let held = |digits: &[DigitSet]| union(places.clone().map(|at| digits[at]));
        let (mut untried, mut required) = (held(digits), DigitSet::EMPTY);
        while let Some(digit) = untried.first() {
            untried.remove(digit);
            let mut trial = Digits::from_slice(digits);
            places.clone().for_each(|at| trial[at].remove(digit));
            match self.first(trial) {
                Break(EarlyEnd::Found(way)) => untried &= held(&way),
                Break(EarlyEnd::GaveUp) => break,
                Continue(()) => required.insert(digit),
            }
        }
        required
    }

    /// Every way, in order, unless there are more than `most`.
    pub fn list(mut self, digits: &[DigitSet], most: usize) -> Option<Vec<Vec<Digit>>> {
        let mut ways: Vec<Vec<_>> = Vec::new();
        let end = self.visit(digits.into(), &mut |way| {
            ways.push(way.iter().filter_map(|own| own.first()).collect());
            if ways.len() > most { Break(EarlyEnd::GaveUp) } else { Continue(()) }
        });
        ways.cold_sort();
        end.is_continue().then_some(ways)
    }

    fn first(&mut self, digits: Digits) -> ControlFlow<EarlyEnd> {
        self.visit(digits, &mut |way| Break(EarlyEnd::Found(way)))
    }

    fn visit(
        &mut self,
        mut digits: Digits,
        found: &mut dyn FnMut(Digits) -> ControlFlow<EarlyEnd>,
    ) -> ControlFlow<EarlyEnd> {
        let Some(nodes_left) = self.nodes_left.checked_sub(self.relation.weight) else {
            return Break(EarlyEnd::GaveUp);
        };
        self.nodes_left = nodes_left;
        let relation = self.relation;
        relation.nodes.update(|nodes| nodes + u64::from(relation.weight));
        if !relation.strike_repeats(&mut digits) {
            return Continue(());
        }
        // The cell is chosen before filtering, so that any single that the filter makes is still struck.
        let is_open = |at: &usize| digits[*at].single().is_none();
        let narrowest = (0..digits.len()).filter(is_open).min_by_key(|&at| digits[at].len());
        if relation.filter.narrow(&mut digits[..]).is_err() || !(self.test)(&digits) {
            return Continue(());
        }
        let Some(at) = narrowest else { return found(digits) };
        for digit in digits[at] {
            let mut next = digits.clone();
            next[at] = DigitSet::of(digit);
            self.visit(next, found)?;
        }
        Continue(())
    }
}
