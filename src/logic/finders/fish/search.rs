//! The search for the houses of a fish that rules out one place.

use std::cmp::Reverse;

use smallvec::SmallVec;

use super::Species;
use super::digit_map::DigitMap;
use crate::base::bits::{BitSet, Occurrences};
use crate::base::budget::{Budget, Effort, Stop};
use crate::grid::HouseKind::{self, Column, Row};
use crate::logic::step::{BaseAndCover, Fish, Reason, Step, Technique};

type Houses = SmallVec<[usize; 4]>;

/// The steps of effort, for each word of a set, to try one more base house.
const STEPS_PER_BASE: usize = 16;

pub(super) struct FishSearch<'a, const WORDS: usize> {
    map: &'a DigitMap<'a, WORDS>,
    size: usize,
    is_franken: bool,
    victim: usize,
    /// The places that the victim would leave, were it true.
    left: BitSet<WORDS>,
    cover_lines: HouseKind,
    base: Houses,
    cover: Houses,
    best: Option<Catch<WORDS>>,
}

/// A fish that has been found.
struct Catch<const WORDS: usize> {
    base: Houses,
    cover: Houses,
    fins: BitSet<WORDS>,
    victims: BitSet<WORDS>,
}

impl<const WORDS: usize> Catch<WORDS> {
    /// The more that it rules out the better, and then the fewer fins.
    fn merit(&self) -> (usize, Reverse<usize>) {
        (self.victims.len(), Reverse(self.fins.len()))
    }
}

impl<'a, const WORDS: usize> FishSearch<'a, WORDS> {
    /// The best fish of this species that rules out `victim`.
    pub fn best(
        map: &'a DigitMap<'a, WORDS>,
        (technique, size): Species,
        victim: usize,
        budget: &mut Budget,
    ) -> Result<Option<Step>, Stop> {
        let mut search = Self {
            map,
            size,
            is_franken: technique == Technique::FrankenFish,
            victim,
            left: map.all() - map.around(victim),
            cover_lines: Column,
            base: Houses::new(),
            cover: Houses::new(),
            best: None,
        };
        for (base_lines, cover_lines) in [(Row, Column), (Column, Row)] {
            search.cover_lines = cover_lines;
            let bases = map.open_houses.iter().copied().filter(|&house| {
                search.goes_with(house, base_lines) && map.within[house].meets(search.left)
            });
            let bases: SmallVec<[usize; 32]> = bases.collect();
            search.add_base(&bases, BitSet::EMPTY, budget)?;
        }
        Ok(search.best.map(|Catch { base, cover, fins, victims }| {
            let sets = BaseAndCover { base: map.items(&base), cover: map.items(&cover) };
            let premises = sets.base.clone();
            let reason = Reason::Fish(Fish { sets, fins: map.candidates(fins) });
            let eliminations = map.candidates(victims);
            Step { eliminations, ..Step::new(technique, premises, reason) }
        }))
    }

    /// Whether `house` may be on the side of the fish that has `lines`.
    fn goes_with(&self, house: usize, lines: HouseKind) -> bool {
        self.map.kind(house) == lines || (self.is_franken && !self.is_line(house))
    }

    fn is_line(&self, house: usize) -> bool {
        matches!(self.map.kind(house), Row | Column)
    }

    fn covers_of(&self, place: usize) -> impl Iterator<Item = usize> {
        let houses = self.map.houses_of(place);
        houses
            .filter(|house| self.goes_with(*house, self.cover_lines) && !self.base.contains(house))
    }

    /// Adds each of `houses` in turn. `body` is what the victim would leave of the base so far.
    fn add_base(
        &mut self,
        houses: &[usize],
        body: BitSet<WORDS>,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let Some(later) = (self.size - self.base.len()).checked_sub(1) else {
            self.add_cover(body);
            return Ok(());
        };
        for at in 0..houses.len().saturating_sub(later) {
            budget.spend(Effort::steps((WORDS * STEPS_PER_BASE) as u64))?;
            let more = self.map.within[houses[at]] & self.left;
            self.base.push(houses[at]);
            // A place in two bases is a fin, which the victim must see.
            if !more.meets(body) && self.can_cover(body | more, self.size - 1) {
                self.add_base(&houses[at + 1..], body | more, budget)?;
            }
            self.base.pop();
        }
        Ok(())
    }

    fn can_cover(&self, places: BitSet<WORDS>, houses: usize) -> bool {
        let Some(first) = places.first() else { return true };
        let leaves_few = |house: usize| self.can_cover(places - self.map.within[house], houses - 1);
        houses > 0 && self.covers_of(first).any(leaves_few)
    }

    /// Covers `places` in each way that takes all the covers but one. That one has the victim.
    fn add_cover(&mut self, places: BitSet<WORDS>) {
        let is_last = self.cover.len() + 1 == self.size;
        let place = match (places.first(), is_last) {
            (Some(first), false) => first,
            (None, true) => self.victim,
            _ => return,
        };
        for house in Houses::from_iter(self.covers_of(place)) {
            self.cover.push(house);
            if is_last {
                self.weigh();
            } else {
                self.add_cover(places - self.map.within[house]);
            }
            self.cover.pop();
        }
    }

    /// Keeps the fish that is now whole, if it is of the right kind and the best so far.
    fn weigh(&mut self) {
        let map = self.map;
        let Occurrences { once: in_base, twice: in_two_bases } = map.occurrences(&self.base);
        let Occurrences { once: in_cover, twice: in_two_covers } = map.occurrences(&self.cover);
        let fins = (in_base - in_cover) | in_two_bases;
        let is_of_kind = if self.is_franken {
            !self.base.iter().chain(&self.cover).all(|&house| self.is_line(house))
        } else {
            !fins.is_empty()
        };
        let is_idle = |&house: &usize| !map.within[house].meets(in_base - fins);
        if !is_of_kind || self.cover.iter().any(is_idle) {
            return;
        }
        // A place of the base that is in two covers would leave too few for the other bases.
        let victims = ((in_cover - in_base) | in_two_covers) - fins;
        let victims = fins.iter().fold(victims, |victims, fin| victims & map.around(fin));
        let catch = Catch { base: self.base.clone(), cover: self.cover.clone(), fins, victims };
        if self.best.as_ref().is_none_or(|best| catch.merit() > best.merit()) {
            self.best = Some(catch);
        }
    }
}
