//! The core: Knuth's Algorithm X, on a dictionary from each item to the options that cover it.
//!
//! Choose the item with the fewest options, and try each in turn. [`Dictionary::select`] takes out
//! what conflicts with an option, and [`Dictionary::deselect`] puts it back. Every other engine is
//! tested against this one.

use super::{Colour, ItemId, Matrix, OptionId, Visitor};
use crate::base::budget::{Budget, Stop};

/// Hands each solution of `matrix` to `visit`, until that breaks.
pub(crate) fn search(
    matrix: &Matrix,
    budget: &mut Budget,
    visit: &mut Visitor,
) -> Result<(), Stop> {
    let mut dictionary = Dictionary::new(matrix, budget)?;
    // The path is kept on the heap, so no problem is too deep.
    let mut branches: Vec<Branch> = Vec::new();
    let mut chosen: Vec<OptionId> = Vec::new();
    loop {
        match dictionary.smallest_item() {
            Some(item) => branches.push(Branch { item, tried: 0, mark: dictionary.removed.len() }),
            None if visit(&chosen).is_break() => return Ok(()),
            None => {}
        }
        let option = loop {
            let depth = branches.len();
            let Some(branch) = branches.last_mut() else { return Ok(()) };
            if let Some(last) = chosen.drain(depth - 1..).next() {
                dictionary.deselect(last, branch.mark);
            }
            match dictionary.next_option(branch) {
                Some(option) => break option,
                None => branches.pop(),
            };
        };
        budget.spend_node()?;
        dictionary.select(option);
        chosen.push(option);
    }
}

/// An item whose options are being tried in turn.
struct Branch {
    item: ItemId,
    /// How far along the item's list the search has come.
    tried: usize,
    /// How many options had been removed when the item was chosen.
    mark: usize,
}

/// The options that still cover one item: those in `listed` that have not been removed.
struct OptionSet {
    listed: Vec<(OptionId, Option<Colour>)>,
    len: usize,
}

struct Dictionary<'a> {
    matrix: &'a Matrix,
    sets: Vec<OptionSet>,
    is_removed: Vec<bool>,
    /// The removed options, oldest first.
    removed: Vec<OptionId>,
    /// The primary items that are yet to be covered, and where each stands in that list.
    uncovered: Vec<ItemId>,
    places: Vec<usize>,
    /// An uncovered item that the last selection left with no option.
    starved: Option<ItemId>,
}

impl<'a> Dictionary<'a> {
    fn new(matrix: &'a Matrix, budget: &mut Budget) -> Result<Self, Stop> {
        let with_room = |len| OptionSet { listed: Vec::with_capacity(len), len };
        let sizes = matrix.item_sizes().into_iter();
        let mut sets: Vec<_> = sizes.map(|size| with_room(size as usize)).collect();
        for option in matrix.options() {
            budget.watch(matrix.entries(option).len())?;
            for entry in matrix.entries(option) {
                sets[entry.item.index()].listed.push((option, entry.colour));
            }
        }
        let uncovered: Vec<_> = (0..matrix.primary_count()).map(ItemId::new).collect();
        Ok(Self {
            starved: uncovered.iter().copied().find(|item| sets[item.index()].len == 0),
            matrix,
            sets,
            is_removed: vec![false; matrix.option_count()],
            removed: Vec::new(),
            places: (0..uncovered.len()).collect(),
            uncovered,
        })
    }

    /// The uncovered item with the fewest options, or `None` once all are covered.
    fn smallest_item(&self) -> Option<ItemId> {
        let len = |item: &ItemId| self.sets[item.index()].len;
        let items = self.uncovered.iter().copied();
        // Unless one is starved, nothing beats a single option, so the scan can end there.
        self.starved
            .or_else(|| items.clone().find(|item| len(item) == 1))
            .or_else(|| items.min_by_key(len))
    }

    fn next_option(&self, branch: &mut Branch) -> Option<OptionId> {
        let untried = self.sets[branch.item.index()].listed[branch.tried..].iter();
        untried
            .inspect(|_| branch.tried += 1)
            .map(|&(option, _)| option)
            .find(|option| !self.is_removed[option.index()])
    }

    /// Covers the items of `option`, and removes it and every option that conflicts with it.
    fn select(&mut self, option: OptionId) {
        let entries = self.matrix.entries(option);
        for entry in entries.iter().filter(|entry| self.matrix.is_primary(entry.item)) {
            let place = self.places[entry.item.index()];
            self.uncovered.swap_remove(place);
            if let Some(moved) = self.uncovered.get(place) {
                self.places[moved.index()] = place;
            }
        }
        for entry in entries {
            for at in 0..self.sets[entry.item.index()].listed.len() {
                let (other, colour) = self.sets[entry.item.index()].listed[at];
                let agree = colour.is_some() && colour == entry.colour;
                if !agree && !self.is_removed[other.index()] {
                    self.remove(other);
                }
            }
        }
    }

    /// Undoes the selection of `option`, before which `mark` options had been removed.
    fn deselect(&mut self, option: OptionId, mark: usize) {
        for other in self.removed.drain(mark..) {
            self.is_removed[other.index()] = false;
            for entry in self.matrix.entries(other) {
                self.sets[entry.item.index()].len += 1;
            }
        }
        for entry in self.matrix.entries(option) {
            if self.matrix.is_primary(entry.item) {
                self.places[entry.item.index()] = self.uncovered.len();
                self.uncovered.push(entry.item);
            }
        }
        self.starved = None;
    }

    fn remove(&mut self, option: OptionId) {
        self.is_removed[option.index()] = true;
        self.removed.push(option);
        for entry in self.matrix.entries(option) {
            let set = &mut self.sets[entry.item.index()];
            set.len -= 1;
            if set.len == 0 && self.is_uncovered(entry.item) {
                self.starved = Some(entry.item);
            }
        }
    }

    fn is_uncovered(&self, item: ItemId) -> bool {
        self.places.get(item.index()).and_then(|&place| self.uncovered.get(place)) == Some(&item)
    }
}
