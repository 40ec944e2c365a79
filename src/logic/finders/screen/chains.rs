//! The screens of chains on one digit, of Y-cycles and of Nishio.

use super::{Cells, Digits, SIZE, Screen, each};
use crate::grid::DigitSet;
use crate::logic::finders::open::{Moment, is_pair};

impl Screen<'_> {
    fn changed_digits(&self, since: Moment) -> impl Iterator<Item = usize> {
        let planes = self.open.incidence.digit_planes().enumerate();
        planes.filter(move |&(_, plane)| self.open.has_changed(plane, since)).map(|(at, _)| at)
    }

    /// Whether a digit that has changed `since` may have an X-chain or an X-cycle.
    pub fn has_x_chain(&self, since: Moment) -> bool {
        self.changed_digits(since).any(|digit| self.has_chain_on(digit))
    }

    fn has_chain_on(&self, digit: usize) -> bool {
        let places = self.places[digit];
        let houses = 0..self.atlas.houses.len();
        let pairs = houses.map(|it| u32::from(is_pair(self.open.places_in(it)[digit])) << it);
        // For each end of a strong link, what is false once it is.
        let (mut denies, mut ends) = ([0; SIZE * SIZE], 0);
        for house in each(pairs.sum::<u32>()) {
            let pair = places & self.atlas.houses[house];
            let (one, other) = (pair.trailing_zeros() as usize, pair.ilog2() as usize);
            denies[one] |= self.peers(other);
            denies[other] |= self.peers(one);
            ends |= pair;
        }
        each(ends).any(|start| {
            let (mut denied, mut followed): (Cells, Cells) = (denies[start], 1 << start);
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
                core ^= Cells::from((near & one == 0) | (near & other == 0)) << cell;
            }
        }
        each(core).any(|start| {
            self.both_digits(start).into_iter().any(|digit| {
                let near = self.places[digit] & self.peers(start);
                let later = each(near & core & Cells::MAX << start);
                let closers = later.map(|far| Cells::from(near & self.peers(far) != 0) << far);
                let closers: Cells = closers.sum();
                closers != 0 && self.follow_cells(core, start, digit)[digit] & closers != 0
            })
        })
    }

    /// Where each digit must go among some bivalue `cells`, if `start` is not `denied`.
    fn follow_cells(&self, cells: Cells, start: usize, denied: usize) -> [Cells; SIZE] {
        let (mut placed, mut barred, mut followed) = ([0; SIZE], [0; SIZE], [0; SIZE]);
        barred[denied] = 1 << start;
        let mut digits: Digits = 1 << denied;
        while let Some(digit) = each(digits).next() {
            digits &= digits - 1;
            let fresh = barred[digit] & !followed[digit];
            followed[digit] |= fresh;
            for cell in each(fresh) {
                let other = self.other_digit(cell, digit);
                placed[other] |= 1 << cell;
                barred[other] |= cells & self.places[other] & self.peers(cell);
                digits |= Digits::from(barred[other] != followed[other]) << other;
            }
        }
        placed
    }

    /// Those of the digits that have changed `since` that Nishio can refute somewhere. If a false
    /// candidate leads to a contradiction, so does the first that it makes true.
    pub fn nishio_digits(&self, since: Moment) -> DigitSet {
        let digits = self.changed_digits(since).filter(|&digit| self.has_nishio(digit));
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
