//! The screens of aligned pair and triple exclusion.

use super::{CellBits, DigitBits, MOST_DIGITS, Screen, each, tally};

#[inline]
fn is_at_most_one(digits: DigitBits) -> bool {
    digits & digits.wrapping_sub(1) == 0
}

/// The places of each digit at some time. In the default, every open cell differs from now.
#[derive(Default)]
pub(in crate::logic::finders) struct Snapshot([CellBits; MOST_DIGITS]);

/// What the third cell of a triple cannot hold.
#[derive(Default)]
struct Bans {
    /// The digits that it cannot hold, however the first two are filled.
    always: DigitBits,
    /// The digits that it cannot hold, for each candidate of the first two that bans two or more.
    given: [DigitBits; 3 + MOST_DIGITS],
    count: usize,
}

impl Bans {
    /// Whether one of the three cells loses a candidate, if the third has these `digits`.
    fn exclude(&self, digits: DigitBits) -> bool {
        let given = &self.given[..self.count];
        self.always & digits != 0 || given.iter().any(|banned| digits & !banned == 0)
    }

    #[inline]
    fn note(&mut self, banned: DigitBits) {
        self.given[self.count] = banned;
        self.count += usize::from(!is_at_most_one(banned));
    }
}

impl Screen<'_> {
    /// Whether there may be an exclusion among two cells.
    pub fn has_pair_exclusion(&self) -> bool {
        (0..MOST_DIGITS).any(|digit| self.pair_excludes(digit))
    }

    /// Whether there may be an exclusion among three cells. It looks only at what differs from the
    /// last candidates that were `without` one, and keeps those up to date.
    pub fn has_triple_exclusion(&self, without: &mut Snapshot) -> bool {
        let changed =
            (0..MOST_DIGITS).fold(0, |cells, digit| cells | self.places[digit] ^ without.0[digit]);
        let has_any = each(self.small()).any(|tail| self.triple_excludes(tail, changed));
        if !has_any {
            without.0 = self.places;
        }
        has_any
    }

    /// Whether `digit`, in some cell, would leave another cell nothing that the witnesses allow.
    fn pair_excludes(&self, digit: usize) -> bool {
        let witnesses = self.bivalue & self.places[digit];
        // With one witness, it would be a naked pair.
        let [_, sees_two] = tally(each(witnesses).map(|witness| self.peers(witness)));
        each(sees_two & self.places[digit]).any(|cell| {
            let mut left = self.places;
            left[digit] &= !self.peers(cell);
            for witness in each(witnesses & self.peers(cell)) {
                left[self.other_digit(witness, digit)] &= !self.peers(witness);
            }
            left.iter().fold(self.blank, |emptied, places| emptied & !places) != 0
        })
    }

    /// Whether a triple excludes something, where `tail` is small and sees the second cell.
    fn triple_excludes(&self, tail: usize, changed: CellBits) -> bool {
        let earlier_tails = self.small() & ((1 << tail) - 1);
        let seconds = self.peers(tail) & self.blank & !earlier_tails;
        each(seconds).any(|second| self.pair_has_third([tail, second], changed))
    }

    fn small(&self) -> CellBits {
        self.bivalue | self.trivalue
    }

    fn pair_has_third(&self, pair: [usize; 2], changed: CellBits) -> bool {
        let [first, second] = pair;
        let near = self.small() & self.peers(first) & self.peers(second);
        let [_, sees_two] = tally(each(near).map(|witness| self.peers(witness)));
        // A third cell in just one house of the pair has all its witnesses there too. Only a subset
        // could then exclude anything.
        let shared = each(self.atlas.houses_of[first] & self.atlas.houses_of[second]);
        let in_one_house = shared.fold(0, |cells, house| cells ^ self.atlas.houses[house]);
        let both = 1 << first | 1 << second;
        let fresh = if (both | near) & changed == 0 { changed } else { CellBits::MAX };
        let thirds = sees_two & self.blank & fresh & !in_one_house & !both;
        if thirds == 0 {
            return false;
        }

        // The third cell can take only one digit from a witness.
        let taken = self.digits(first) | self.digits(second);
        let is_useful = |&witness: &usize| is_at_most_one(self.digits(witness) & !taken);
        let (mut useful, mut sees_useful) = (0, 0);
        for witness in each(near).filter(is_useful) {
            useful |= 1 << witness;
            sees_useful |= self.peers(witness);
        }
        // Neighbours mostly see the same cells, and so have the same bans.
        let (mut last_seen, mut bans) = (0, Bans::default());
        each(thirds & sees_useful).any(|third| {
            let seen = self.peers(third) & (useful | both);
            if seen != last_seen {
                let sees = pair.map(|cell| seen >> cell & 1 == 1);
                (last_seen, bans) = (seen, self.bans(pair, sees, seen & useful));
            }
            bans.exclude(self.digits(third))
        })
    }

    /// The bans on a cell that sees these `witnesses`, and that `sees` each of `pair` or not.
    #[inline]
    fn bans(&self, pair: [usize; 2], sees: [bool; 2], witnesses: CellBits) -> Bans {
        let [firsts, seconds] = pair.map(|cell| self.digits(cell));
        let mut bans = Bans { always: DigitBits::MAX, ..Bans::default() };
        let mut by_second = [DigitBits::MAX; MOST_DIGITS];
        for first in each(firsts) {
            let mut by_first = DigitBits::MAX;
            for second in each(seconds & !(1 << first)) {
                let mut banned =
                    DigitBits::from(sees[0]) << first | DigitBits::from(sees[1]) << second;
                // A witness bans its last digit, or every digit if it has none left.
                for witness in each(witnesses) {
                    let left = self.digits(witness) & !(1 << first | 1 << second);
                    let last = if is_at_most_one(left) { left } else { 0 };
                    banned |= if left == 0 { DigitBits::MAX } else { last };
                }
                by_first &= banned;
                by_second[second] &= banned;
            }
            bans.always &= by_first;
            bans.note(by_first);
        }
        each(seconds).for_each(|second| bans.note(by_second[second]));
        bans
    }
}
