//! The checker's own exact-cover matrix: which options are chosen, and which are still open.

use crate::grid::{Candidate, DigitSet, Grid, Item, Marks, Shape};

/// A position in which every change can be undone.
pub(super) struct CheckerState {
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

impl CheckerState {
    /// The state in which nothing is chosen, and `open` are the options.
    pub fn new(open: Marks) -> Self {
        let shape = open.shape();
        let mut counts = vec![0; shape.item_count()];
        for item in open.candidates().flat_map(|candidate| shape.items_of(candidate)) {
            counts[shape.item_index(item)] += 1;
        }
        let covered = vec![false; shape.item_count()];
        Self { filled: Grid::empty(shape), open, counts, covered, trail: Vec::new() }
    }

    pub fn shape(&self) -> Shape {
        self.filled.shape()
    }

    pub fn filled(&self) -> &Grid {
        &self.filled
    }

    /// The open options, and the digit of each filled cell.
    pub fn marks(&self) -> Marks {
        Marks::from_fn(self.shape(), |cell| self.filled[cell].map_or(self.open[cell], DigitSet::of))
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
                let places = self.shape().cells_of(house).iter();
                places.map(|&cell| Candidate::new(cell, digit)).find(|&place| self.is_open(place))
            }
        }
    }

    /// Closes `option`, if it is open.
    #[inline]
    pub fn remove(&mut self, option: Candidate) {
        if self.is_open(option) {
            self.open.at_mut(option.cell).remove(option.digit);
            self.indices_of(option).into_iter().for_each(|item| self.counts[item] -= 1);
            self.trail.push(TrailEntry::Removed(option));
        }
    }

    /// Chooses an open option, and closes every option that shares an item with it.
    pub fn choose(&mut self, option: Candidate) {
        let (shape, Candidate { cell, digit }) = (self.shape(), option);
        for rival in self.open[cell] {
            self.remove(Candidate::new(cell, rival));
        }
        for house in shape.houses_of(cell) {
            for &peer in shape.cells_of(house) {
                self.remove(Candidate::new(peer, digit));
            }
        }
        self.filled.set(cell, Some(digit));
        self.indices_of(option).into_iter().for_each(|item| self.covered[item] = true);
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
                    self.indices_of(option).into_iter().for_each(|item| self.counts[item] += 1);
                }
                Some(TrailEntry::Chosen(option)) => {
                    self.filled.set(option.cell, None);
                    self.indices_of(option).into_iter().for_each(|item| self.covered[item] = false);
                }
                None => {}
            }
        }
    }

    #[inline]
    fn indices_of(&self, option: Candidate) -> [usize; 4] {
        let shape = self.shape();
        shape.items_of(option).map(|item| shape.item_index(item))
    }
}
