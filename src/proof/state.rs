//! The checker's own exact-cover matrix: which options are chosen, and which are still open.
//!
//! A digit in a distinct set is an item that is covered at most once. Such an item is never a
//! premise, so it needs no count: choosing an option only closes the others that cover it. Two
//! candidates that a rule does not allow together are treated alike, while a step takes that rule.

use super::pairs::RuleLinks;
use crate::base::sort::ColdSort;
use crate::grid::{Candidate, Cell, DigitSet, Grid, Item, Marks};
use crate::logic::step::Fact;
use crate::model::Model;
use crate::puzzle::{Puzzle, RuleNumber};

/// A position in which every change can be undone.
pub(super) struct CheckerState<'a> {
    model: &'a Model,
    filled: Grid,
    /// The open options. A filled cell has none.
    open: Marks,
    /// For each item, how many open options cover it.
    counts: Vec<u8>,
    covered: Vec<bool>,
    trail: Vec<TrailEntry>,
    /// Where the rules ask more than that digits differ.
    links: Option<RuleLinks<'a>>,
    /// The rules whose links count, in order.
    linking_rules: Vec<RuleNumber>,
}

enum TrailEntry {
    Removed(Candidate),
    Chosen(Candidate),
}

/// A point to which a [`CheckerState`] can return.
#[derive(Clone, Copy)]
pub(super) struct Checkpoint(usize);

impl<'a> CheckerState<'a> {
    /// The state in which nothing is chosen, and the starting marks of `start` are the options.
    pub fn new(start: &'a Puzzle) -> Self {
        let (model, rules, open) = (start.model(), start.rules(), start.starting_marks());
        let links = (!rules.constraints().is_empty()).then(|| RuleLinks::new(rules, start.shape()));
        let mut counts = vec![0; model.item_count()];
        for candidate in open.candidates() {
            model.item_indices(candidate).for_each(|item| counts[item] += 1);
        }
        let (filled, covered) = (Grid::empty(open.shape()), vec![false; counts.len()]);
        let (trail, linking_rules) = Default::default();
        Self { model, filled, open, counts, covered, trail, links, linking_rules }
    }

    /// From now on, the links of these rules count, and those of no others.
    pub fn link_by(&mut self, rules: &[RuleNumber]) {
        rules.clone_into(&mut self.linking_rules);
        self.linking_rules.cold_sort();
    }

    /// Whether `rule` makes rivals of any candidates.
    pub fn has_links_by(&self, rule: RuleNumber) -> bool {
        self.links.as_ref().is_some_and(|links| links.has_pairs(rule))
    }

    pub fn model(&self) -> &'a Model {
        self.model
    }

    pub fn filled(&self) -> &Grid {
        &self.filled
    }

    /// The open options, and the digit of each filled cell.
    pub fn marks(&self) -> Marks {
        Marks::from_fn(self.filled.shape(), |cell| {
            self.filled[cell].map_or(self.open[cell], DigitSet::of)
        })
    }

    #[inline]
    pub fn is_open(&self, option: Candidate) -> bool {
        self.open[option.cell].contains(option.digit)
    }

    /// The open options of `cell`.
    pub fn open_digits(&self, cell: Cell) -> DigitSet {
        self.open[cell]
    }

    /// How many open options cover the item with this index, or `None` if it is covered.
    #[inline]
    pub fn count(&self, item: usize) -> Option<u8> {
        (!self.covered[item]).then(|| self.counts[item])
    }

    /// The first open option that covers `item`.
    #[inline]
    pub fn first_option(&self, item: Item) -> Option<Candidate> {
        match item {
            Item::Cell(cell) => Some(Candidate::new(cell, self.open[cell].first()?)),
            Item::House(house, digit) => {
                let places = self.model.cells_of(house).iter();
                places.map(|&cell| Candidate::new(cell, digit)).find(|&place| self.is_open(place))
            }
        }
    }

    /// The open options that cover `item`.
    pub fn options(&self, item: Item) -> impl Iterator<Item = Candidate> {
        let (digits, places) = match item {
            Item::Cell(cell) => (Some(cell), None),
            Item::House(house, digit) => (None, Some((house, digit))),
        };
        let digits = digits.into_iter().flat_map(move |cell| {
            self.open[cell].into_iter().map(move |digit| Candidate::new(cell, digit))
        });
        let places = places.into_iter().flat_map(move |(house, digit)| {
            self.model.cells_of(house).iter().map(move |&cell| Candidate::new(cell, digit))
        });
        digits.chain(places.filter(|&place| self.is_open(place)))
    }

    pub fn sees(&self, one: Cell, other: Cell) -> bool {
        self.model.peers(one).binary_search(&other).is_ok()
    }

    /// The cells of each house and each distinct set that holds `cell`.
    pub fn groups_of(&self, cell: Cell) -> impl Iterator<Item = &[Cell]> {
        let model = self.model;
        let houses = model.houses_of(cell).iter().map(|&house| model.cells_of(house));
        let sets = model.distinct_sets_of(cell).iter();
        houses.chain(sets.map(|&set| &model.distinct_sets()[set as usize][..]))
    }

    /// Whether two options cannot both be chosen.
    pub fn are_rivals(&self, one: Candidate, other: Candidate) -> bool {
        self.share_an_item(one, other) || self.linked_to(one).any(|rival| rival == other)
    }

    /// Whether two options cannot both be chosen, if every rule of the puzzle counts.
    pub fn are_rivals_by_any_rule(&self, one: Candidate, other: Candidate) -> bool {
        let mut rivals = self.links.iter().flat_map(|links| links.rivals(one));
        self.share_an_item(one, other) || rivals.any(|&(rival, _)| rival == other)
    }

    /// Whether two options are in one cell, or are the same digit in cells that see each other.
    pub fn share_an_item(&self, one: Candidate, other: Candidate) -> bool {
        if one.digit == other.digit {
            self.sees(one.cell, other.cell)
        } else {
            one.cell == other.cell
        }
    }

    /// The rivals of `option` by the rules that count.
    fn linked_to(&self, option: Candidate) -> impl Iterator<Item = Candidate> {
        let links = self.links.iter().filter(|_| !self.linking_rules.is_empty());
        let rivals = links.flat_map(move |links| links.rivals(option));
        rivals.filter(|(_, rule)| self.linking_rules.binary_search(rule).is_ok()).map(|it| it.0)
    }

    /// The options that have been closed since `checkpoint`.
    pub fn closed_since(&self, checkpoint: Checkpoint) -> impl Iterator<Item = Candidate> {
        self.trail[checkpoint.0..].iter().filter_map(|entry| match *entry {
            TrailEntry::Removed(option) => Some(option),
            TrailEntry::Chosen(_) => None,
        })
    }

    /// Closes `option`, if it is open.
    #[inline]
    pub fn remove(&mut self, option: Candidate) {
        if self.is_open(option) {
            self.open.at_mut(option.cell).remove(option.digit);
            self.model.item_indices(option).for_each(|item| self.counts[item] -= 1);
            self.trail.push(TrailEntry::Removed(option));
        }
    }

    /// Chooses an open option, and closes every option that shares an item with it.
    pub fn choose(&mut self, option: Candidate) {
        let Candidate { cell, digit } = option;
        for other in self.open[cell] {
            self.remove(Candidate::new(cell, other));
        }
        for &peer in self.model.peers(cell) {
            self.remove(Candidate::new(peer, digit));
        }
        self.filled.set(cell, Some(digit));
        self.model.item_indices(option).for_each(|item| self.covered[item] = true);
        self.trail.push(TrailEntry::Chosen(option));
    }

    /// Chooses an open option, and closes all its rivals.
    #[inline]
    pub fn suppose(&mut self, option: Candidate) {
        self.choose(option);
        if !self.linking_rules.is_empty() {
            for rival in Vec::from_iter(self.linked_to(option)) {
                self.remove(rival);
            }
        }
    }

    /// Makes `fact` so, and says whether it could be.
    pub fn assume(&mut self, Fact { candidate, holds }: Fact) -> bool {
        if !holds {
            self.remove(candidate);
        } else if self.is_open(candidate) {
            self.suppose(candidate);
        }
        (self.filled[candidate.cell] == Some(candidate.digit)) == holds
    }

    pub fn checkpoint(&self) -> Checkpoint {
        Checkpoint(self.trail.len())
    }

    pub fn return_to(&mut self, checkpoint: Checkpoint) {
        while self.trail.len() > checkpoint.0 {
            match self.trail.pop() {
                Some(TrailEntry::Removed(option)) => {
                    self.open.at_mut(option.cell).insert(option.digit);
                    self.model.item_indices(option).for_each(|item| self.counts[item] += 1);
                }
                Some(TrailEntry::Chosen(option)) => {
                    self.filled.set(option.cell, None);
                    self.model.item_indices(option).for_each(|item| self.covered[item] = false);
                }
                None => {}
            }
        }
    }
}
