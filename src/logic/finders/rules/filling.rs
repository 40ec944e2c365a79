//! The search for ways to fill the cells of one relation.

use std::ops::ControlFlow::{self, Break, Continue};

use super::condition::union;
use super::relation::{Digits, Relation};
use crate::base::limits;
use crate::grid::{Digit, DigitSet};

/// A further test of the digits that the cells may hold. It must refuse only what cannot work.
pub(super) type Test<'a> = &'a dyn Fn(&[DigitSet]) -> bool;

/// One search. If it runs out of nodes, it takes whatever it has not refuted as possible.
pub(super) struct Fillings<'a> {
    relation: &'a Relation,
    test: Test<'a>,
    nodes_left: u32,
}

/// Why a search ends early.
enum Halt {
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

    /// Takes out the digits that no way uses. It is `None` if there is no way.
    pub fn narrow(mut self, digits: &mut [DigitSet]) -> Option<()> {
        let mut used = Digits::from_elem(DigitSet::EMPTY, digits.len());
        for at in 0..digits.len() {
            while let Some(digit) = (digits[at] - used[at]).first() {
                let mut trial = Digits::from_slice(digits);
                trial[at] = DigitSet::of(digit);
                match self.first(trial) {
                    Break(Halt::Found(way)) => used.iter_mut().zip(way).for_each(|(a, b)| *a |= b),
                    Break(Halt::GaveUp) => return Some(()),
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
                Break(Halt::Found(way)) => untried &= held(&way),
                Break(Halt::GaveUp) => break,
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
            if ways.len() > most { Break(Halt::GaveUp) } else { Continue(()) }
        });
        ways.sort_unstable();
        end.is_continue().then_some(ways)
    }

    fn first(&mut self, digits: Digits) -> ControlFlow<Halt> {
        self.visit(digits, &mut |way| Break(Halt::Found(way)))
    }

    fn visit(
        &mut self,
        mut digits: Digits,
        found: &mut impl FnMut(Digits) -> ControlFlow<Halt>,
    ) -> ControlFlow<Halt> {
        let Some(nodes_left) = self.nodes_left.checked_sub(1) else { return Break(Halt::GaveUp) };
        self.nodes_left = nodes_left;
        let relation = self.relation;
        relation.nodes.update(|nodes| nodes + 1);
        if !relation.strike_repeats(&mut digits) {
            return Continue(());
        }
        // It is chosen first, so that a digit which the condition leaves alone is still struck.
        let is_open = |at: &usize| digits[*at].single().is_none();
        let narrowest = (0..digits.len()).filter(is_open).min_by_key(|&at| digits[at].len());
        if !relation.condition.admits(&mut digits) || !(self.test)(&digits) {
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
