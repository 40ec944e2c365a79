//! Where one digit can go, house by house.

use crate::base::bits::{BitSet, Occurrences};
use crate::base::budget::{Budget, Effort, Stop};
use crate::base::limits;
use crate::grid::{Candidate, Digit, HouseKind, Item};
use crate::model::Model;

/// The places of one digit. A place goes by its position in `places`, and a house by its position
/// among the houses. One word of places is nearly always enough for a 9×9.
pub(super) struct DigitMap<'a, const WORDS: usize> {
    model: &'a Model,
    digit: Digit,
    places: &'a [Candidate],
    /// The places in each house.
    pub within: Vec<BitSet<WORDS>>,
    /// The houses that have any.
    pub open_houses: Vec<usize>,
}

impl<'a, const WORDS: usize> DigitMap<'a, WORDS> {
    pub fn new(model: &'a Model, digit: Digit, places: &'a [Candidate]) -> Self {
        let mut within = vec![BitSet::EMPTY; model.houses().len()];
        for (place, candidate) in places.iter().enumerate() {
            for &house in model.house_indices(candidate.cell) {
                within[usize::from(house)].insert(place);
            }
        }
        let open_houses = (0..within.len()).filter(|&house| !within[house].is_empty()).collect();
        Self { model, digit, places, within, open_houses }
    }

    pub fn all(&self) -> BitSet<WORDS> {
        (0..self.places.len()).collect()
    }

    pub fn houses_of(&self, place: usize) -> impl Iterator<Item = usize> + use<'a, WORDS> {
        self.model.house_indices(self.places[place].cell).iter().map(|&house| house.into())
    }

    pub fn kind(&self, house: usize) -> HouseKind {
        self.model.houses()[house].kind()
    }

    /// The places that share a house or a distinct set with `place`, itself among them.
    pub fn around(&self, place: usize) -> BitSet<WORDS> {
        let mut all = self.houses_of(place).fold(BitSet::EMPTY, |all, it| all | self.within[it]);
        for &set in self.model.distinct_sets_of(self.places[place].cell) {
            for cell in &self.model.distinct_sets()[set as usize] {
                if let Ok(other) = self.places.binary_search_by_key(cell, |it| it.cell) {
                    all.insert(other);
                }
            }
        }
        all
    }

    /// The places in any of `houses`, and those in two or more.
    pub fn occurrences(&self, houses: &[usize]) -> Occurrences<BitSet<WORDS>> {
        let mut occurrences = Occurrences::default();
        houses.iter().for_each(|&house| occurrences.add(self.within[house]));
        occurrences
    }

    pub fn items(&self, houses: &[usize]) -> Vec<Item> {
        let item = |&house: &usize| Item::House(self.model.houses()[house], self.digit);
        let mut items = Vec::from_iter(houses.iter().map(item));
        items.sort_unstable();
        items
    }

    pub fn candidates(&self, places: BitSet<WORDS>) -> Vec<Candidate> {
        places.iter().map(|place| self.places[place]).collect()
    }

    /// Those of `places` that are not found in a *template*: a way to put the digit once into each
    /// house. No argument about this digit alone can rule out a place that is in one.
    pub fn in_no_template(
        &self,
        places: BitSet<WORDS>,
        budget: &mut Budget,
    ) -> Result<BitSet<WORDS>, Stop> {
        let (all, mut doubtful) = (self.all(), places);
        budget.within(limits::FISH_TEMPLATES, |budget| {
            for place in places.iter() {
                if doubtful.contains(place)
                    && let Some(template) = self.template(BitSet::EMPTY, all, place, budget)?
                {
                    doubtful -= template;
                }
            }
            Ok(())
        })?;
        Ok(doubtful)
    }

    /// A template that has `chosen` and `next`, and takes its other places from `left`.
    fn template(
        &self,
        chosen: BitSet<WORDS>,
        left: BitSet<WORDS>,
        next: usize,
        budget: &mut Budget,
    ) -> Result<Option<BitSet<WORDS>>, Stop> {
        budget.spend(Effort::steps((WORDS * self.open_houses.len()) as u64))?;
        let (chosen, left) = (chosen | BitSet::of(next), left - self.around(next));
        let houses = self.open_houses.iter().map(|&house| self.within[house]);
        let choices = houses.filter(|house| !house.meets(chosen)).map(|house| house & left);
        let Some(fewest) = choices.min_by_key(|choices| choices.len()) else {
            return Ok(Some(chosen));
        };
        for place in fewest.iter() {
            if let Some(template) = self.template(chosen, left, place, budget)? {
                return Ok(Some(template));
            }
        }
        Ok(None)
    }
}
