//! The checker's own exact-cover matrix: which options are chosen, and which are still open.
//!
//! A digit in a distinct set is an item that is covered at most once. It can be no premise, so it
//! needs no count: choosing an option only closes the others that cover it.

use crate::grid::{Candidate, Cell, DigitSet, Geometry, Grid, Item, Marks};

/// A position in which every change can be undone.
pub(super) struct CheckerState<'a> {
    geometry: &'a Geometry,
    filled: Grid,
    /// The open options. A filled cell has none.
    open: Marks,
    /// For each item, how many open options cover it.
    counts: Vec<u8>,
    covered: Vec<bool>,
    trail: Vec<TrailEntry>,
}

enum TrailEntry {
    Removed(Candidate),
    Chosen(Candidate),
}

/// A point to which a [`CheckerState`] can return.
#[derive(Clone, Copy)]
pub(super) struct Checkpoint(usize);

impl<'a> CheckerState<'a> {
    /// The state in which nothing is chosen, and `open` are the options.
    pub fn new(geometry: &'a Geometry, open: Marks) -> Self {
        let mut counts = vec![0; geometry.item_count()];
        for candidate in open.candidates() {
            geometry.item_indices(candidate).for_each(|item| counts[item] += 1);
        }
        let (filled, covered) = (Grid::empty(open.shape()), vec![false; counts.len()]);
        Self { geometry, filled, open, counts, covered, trail: Vec::new() }
    }

    pub fn geometry(&self) -> &'a Geometry {
        self.geometry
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
                let places = self.geometry.cells_of(house).iter();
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
            self.geometry.cells_of(house).iter().map(move |&cell| Candidate::new(cell, digit))
        });
        digits.chain(places.filter(|&place| self.is_open(place)))
    }

    pub fn sees(&self, one: Cell, other: Cell) -> bool {
        self.geometry.peers(one).contains(&other)
    }

    /// Whether two options cannot both be chosen.
    pub fn are_rivals(&self, one: Candidate, other: Candidate) -> bool {
        if one.digit == other.digit {
            self.sees(one.cell, other.cell)
        } else {
            one.cell == other.cell
        }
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
            self.geometry.item_indices(option).for_each(|item| self.counts[item] -= 1);
            self.trail.push(TrailEntry::Removed(option));
        }
    }

    /// Chooses an open option, and closes every option that shares an item with it.
    pub fn choose(&mut self, option: Candidate) {
        let Candidate { cell, digit } = option;
        for other in self.open[cell] {
            self.remove(Candidate::new(cell, other));
        }
        for &peer in self.geometry.peers(cell) {
            self.remove(Candidate::new(peer, digit));
        }
        self.filled.set(cell, Some(digit));
        self.geometry.item_indices(option).for_each(|item| self.covered[item] = true);
        self.trail.push(TrailEntry::Chosen(option));
    }

    pub fn checkpoint(&self) -> Checkpoint {
        Checkpoint(self.trail.len())
    }

    pub fn return_to(&mut self, checkpoint: Checkpoint) {
        while self.trail.len() > checkpoint.0 {
            match self.trail.pop() {
                Some(TrailEntry::Removed(option)) => {
                    self.open.at_mut(option.cell).insert(option.digit);
                    self.geometry.item_indices(option).for_each(|item| self.counts[item] += 1);
                }
                Some(TrailEntry::Chosen(option)) => {
                    self.filled.set(option.cell, None);
                    self.geometry.item_indices(option).for_each(|item| self.covered[item] = false);
                }
                None => {}
            }
        }
    }
}
