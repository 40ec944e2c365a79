//! The screens of chains on one digit, of Y-cycles and of Nishio.

use super::{CellBits, DigitBits, MOST_DIGITS, Screen, each};
use crate::grid::DigitSet;
use crate::logic::finders::open::{Moment, is_pair};

impl Screen<'_> {
    /// Whether a digit that has changed `since` may have an X-chain or an X-cycle.
    pub fn has_x_chain(&self, since: Moment) -> bool {
        self.open.changed_digits(since).any(|digit| self.has_chain_on(digit))
    }

    fn has_chain_on(&self, digit: usize) -> bool {
        let places = self.places[digit];
        let houses = 0..self.atlas.houses.len();
        let pairs = houses.map(|it| u32::from(is_pair(self.open.places_in(it)[digit])) << it);
        // For each end of a strong link, what is false once it is.
        let (mut denies, mut ends) = ([0; MOST_DIGITS * MOST_DIGITS], 0);
        for house in each(pairs.sum::<u32>()) {
            let pair = places & self.atlas.houses[house];
            let (one, other) = (pair.trailing_zeros() as usize, pair.ilog2() as usize);
            denies[one] |= self.peers(other);
            denies[other] |= self.peers(one);
            ends |= pair;
        }
        each(ends).any(|start| {
            let (mut denied, mut followed): (CellBits, CellBits) = (denies[start], 1 << start);
            while let Some(next) = each(denied & ends & !followed).next() {
                denied |= denies[next];
                followed |= 1 << next;
            }
            denied & places & self.peers(start) != 0
        })
    }

    /// Whether there may be a Y-cycle.
    pub fn has_y_cycle(&self) -> bool {
        // Each cell of a cycle sees another on each of its digits, so any other is peeled away.
        let (mut core, mut before) = (self.bivalue, 0);
        while core != before {
            before = core;
            for cell in each(before) {
                let [one, other] = self.both_digits(cell).map(|digit| self.places[digit]);
                let near = core & self.peers(cell);
                core ^= CellBits::from((near & one == 0) | (near & other == 0)) << cell;
            }
        }
        each(core).any(|start| {
            self.both_digits(start).into_iter().any(|digit| {
                let near = self.places[digit] & self.peers(start);
                let later = each(near & core & CellBits::MAX << start);
                let closers = later.map(|far| CellBits::from(near & self.peers(far) != 0) << far);
                let closers: CellBits = closers.sum();
                closers != 0 && self.follow_cells(core, start, digit)[digit] & closers != 0
            })
        })
    }

    /// Where each digit must go among some bivalue `cells`, if `start` is not `denied`.
    fn follow_cells(
        &self,
        cells: CellBits,
        start: usize,
        denied: usize,
    ) -> [CellBits; MOST_DIGITS] {
        let (mut placed, mut barred, mut followed) =
            ([0; MOST_DIGITS], [0; MOST_DIGITS], [0; MOST_DIGITS]);
        barred[denied] = 1 << start;
        let mut digits: DigitBits = 1 << denied;
        while let Some(digit) = each(digits).next() {
            digits &= digits - 1;
            let fresh = barred[digit] & !followed[digit];
            followed[digit] |= fresh;
            for cell in each(fresh) {
                let other = self.other_digit(cell, digit);
                placed[other] |= 1 << cell;
                barred[other] |= cells & self.places[other] & self.peers(cell);
                digits |= DigitBits::from(barred[other] != followed[other]) << other;
            }
        }
        placed
    }

    /// Those of the digits that have changed `since` that Nishio can refute somewhere. If a false
    /// candidate leads to a contradiction, so does the first that it makes true.
    pub fn nishio_digits(&self, since: Moment) -> DigitSet {
        let digits = self.open.changed_digits(since).filter(|&digit| self.has_nishio(digit));
        DigitSet::from_bits(digits.map(|digit| 1 << digit).sum())
    }

    fn has_nishio(&self, digit: usize) -> bool {
        let places = self.places[digit];
        let lacking = each(places).fold(0, |houses, cell| houses | self.atlas.houses_of[cell]);
        let mut untried = places;
        while let Some(assumed) = each(untried).next() {
            let (mut left, mut lacking, mut next) = (places, lacking, Some(assumed));
            while let Some(cell) = next {
                // What follows from an assumption that stands cannot fall itself.
                untried &= !(1 << cell);
                left &= !self.peers(cell);
                lacking &= !self.atlas.houses_of[cell];
                let mut houses = each(lacking).map(|house| left & self.atlas.houses[house]);
                next = match houses.find(|cells| cells & cells.wrapping_sub(1) == 0) {
                    Some(0) => return true,
                    single => single.map(|cells| cells.trailing_zeros() as usize),
                };
            }
        }
        false
    }
}
