//! What a relation asks, as a test of the digits that its cells may hold.

use std::sync::Arc;

use super::sum::Terms;
use crate::grid::{Digit, DigitSet};
use crate::solve::propagate::OutsideClue;

/// A [`Constraint`](crate::model::Constraint) on the positions of a list of cells.
pub(super) enum Condition {
    Sum(Terms),
    Couples(Vec<Couple>),
    Contains(Vec<Digit>),
    /// The first two cells are the ends, as in the next.
    Between,
    Lockout {
        gap: usize,
    },
    Run,
    Outside(OutsideClue, usize),
}

/// Two cells, with what the second may hold for each digit of the first.
pub(super) struct Couple {
    pub places: [usize; 2],
    pub partners: Arc<[DigitSet]>,
    pub differ: bool,
}

impl Couple {
    /// Keeps the digits that have a partner. Says whether any went.
    fn trim(&self, digits: &mut [DigitSet]) -> bool {
        let before = self.places.map(|at| digits[at]);
        let mut kept = [DigitSet::EMPTY; 2];
        for digit in before[0] {
            let mut partners = self.partners[digit.index()] & before[1];
            if self.differ {
                partners.remove(digit);
            }
            if !partners.is_empty() {
                kept = [kept[0] | DigitSet::of(digit), kept[1] | partners];
            }
        }
        [digits[self.places[0]], digits[self.places[1]]] = kept;
        kept != before
    }

    /// Whether it only puts the two digits in order, as a thermometer does.
    pub fn is_order(&self) -> bool {
        let neighbours = || self.partners.windows(2);
        neighbours().all(|two| two[0].is_subset(two[1]))
            || neighbours().all(|two| two[1].is_subset(two[0]))
    }
}

impl Condition {
    /// Whether it may yet hold, which is exact once each cell has one digit. It may take out digits
    /// that cannot be used. No cell is empty.
    pub fn admits(&self, digits: &mut [DigitSet]) -> bool {
        match self {
            Self::Sum(terms) => terms.is_in_reach(digits),
            Self::Couples(couples) => {
                while couples.iter().filter(|couple| couple.trim(digits)).count() > 0 {}
                !digits.contains(&DigitSet::EMPTY)
            }
            Self::Contains(wanted) => has_room_for(wanted, digits),
            Self::Between => some_ends_fit(digits, |low, high| Some(below(high) - up_to(low))),
            Self::Lockout { gap } => some_ends_fit(digits, |low, high| {
                let outside = below(low) | DigitSet::from_bits(!up_to(high).bits());
                (high.index() - low.index() >= *gap).then_some(outside)
            }),
            Self::Run => {
                let usable = union(runs(digits));
                digits.iter_mut().for_each(|own| *own &= usable);
                !usable.is_empty()
            }
            Self::Outside(clue, number) => clue.narrow(digits, *number),
        }
    }

    /// The same, but it also holds each cell of a sum to its bounds.
    pub fn trim(&self, digits: &mut [DigitSet]) -> bool {
        match self {
            Self::Sum(terms) => terms.trim(digits),
            _ => self.admits(digits),
        }
    }
}

pub(super) fn union(sets: impl IntoIterator<Item = DigitSet>) -> DigitSet {
    sets.into_iter().fold(DigitSet::EMPTY, |all, set| all | set)
}

/// The runs in which each digit has a cell, and each cell has a digit.
pub(super) fn runs(digits: &[DigitSet]) -> impl Iterator<Item = DigitSet> {
    let (all, lowest) = (union(digits.iter().copied()), DigitSet::lowest(digits.len()));
    let runs =
        all.into_iter().map(move |start| DigitSet::from_bits(lowest.bits() << start.index()));
    runs.filter(move |&run| {
        run.len() == digits.len()
            && run.is_subset(all)
            && digits.iter().all(|&own| !(own & run).is_empty())
    })
}

fn up_to(digit: Digit) -> DigitSet {
    DigitSet::lowest(digit.index() + 1)
}

fn below(digit: Digit) -> DigitSet {
    up_to(digit) - DigitSet::of(digit)
}

/// Whether each wanted digit has enough cells, and all of them together do.
fn has_room_for(wanted: &[Digit], digits: &[DigitSet]) -> bool {
    let listed = DigitSet::from_iter(wanted.iter().copied());
    let mut missing = 0;
    for digit in listed {
        let times = wanted.iter().filter(|&&it| it == digit).count();
        if digits.iter().filter(|own| own.contains(digit)).count() < times {
            return false;
        }
        missing +=
            times.saturating_sub(digits.iter().filter(|it| it.single() == Some(digit)).count());
    }
    missing
        <= digits.iter().filter(|&&it| it.single().is_none() && !(it & listed).is_empty()).count()
}

/// Whether some digits for the first two cells leave a digit for each of the others. `inside` says
/// what a lower and a higher end leave, unless they break the rule.
fn some_ends_fit(digits: &[DigitSet], inside: impl Fn(Digit, Digit) -> Option<DigitSet>) -> bool {
    let fits = |first: Digit, second: Digit| {
        inside(first.min(second), first.max(second))
            .is_some_and(|inside| digits[2..].iter().all(|&own| !(own & inside).is_empty()))
    };
    digits[0].into_iter().any(|first| digits[1].into_iter().any(|second| fits(first, second)))
}
