//! Takes out options and items that make no difference to the solutions (TAOCP 7.2.2.1).
//!
//! - *Forcing*: if every option of a primary item p holds the item q without a colour, no other
//!   option can hold q. Those go, and then q says nothing that p does not.
//! - *Blocking*: an option without p that conflicts with every option of p would leave p bare.
//!
//! Both rules look at one primary item, so an item is looked at again only once it loses an option.

use std::collections::VecDeque;

use super::{Colour, Entry, ItemId, Matrix, OptionId};
use crate::base::budget::{Budget, Effort, Stop};

/// A problem with the same solutions as another.
pub(super) struct Simplified {
    pub matrix: Matrix,
    /// The original of each item and option.
    pub items: Vec<ItemId>,
    pub options: Vec<OptionId>,
}

impl Simplified {
    pub fn unchanged(matrix: &Matrix) -> Self {
        let items = (0..matrix.item_count()).map(ItemId::new).collect();
        Self { matrix: matrix.clone(), items, options: matrix.options().collect() }
    }
}

/// Applies the rules until nothing changes, or until `effort` is spent. Each look at an option is
/// one step.
pub(super) fn simplify(
    matrix: &Matrix,
    effort: Effort,
    budget: &mut Budget,
) -> Result<Simplified, Stop> {
    let mut simplifier = Simplifier::new(matrix, budget)?;
    budget.within(effort, |budget| simplifier.run(budget))?;
    simplifier.finish(budget)
}

struct Simplifier<'a> {
    matrix: &'a Matrix,
    /// The options of each item, in order. Some may have been removed since.
    lists: Vec<Vec<OptionId>>,
    is_removed: Vec<bool>,
    is_dropped: Vec<bool>,
    waiting: VecDeque<ItemId>,
    is_waiting: Vec<bool>,
    /// For each item, the last option that was [laid out](Self::lay_out) with it, and its colour.
    laid_out: Vec<Option<(OptionId, Option<Colour>)>>,
    /// For each option, the last round in which it was listed.
    rounds: Vec<u64>,
    round: u64,
}

impl<'a> Simplifier<'a> {
    fn new(matrix: &'a Matrix, budget: &mut Budget) -> Result<Self, Stop> {
        let items = matrix.item_count();
        let sizes = matrix.item_sizes().into_iter();
        let mut lists: Vec<_> = sizes.map(|size| Vec::with_capacity(size as usize)).collect();
        for option in matrix.options() {
            budget.watch(matrix.entries(option).len())?;
            matrix.entries(option).iter().for_each(|entry| lists[entry.item.index()].push(option));
        }
        Ok(Self {
            matrix,
            lists,
            is_removed: matrix.options().map(|option| !matrix.has_primary(option)).collect(),
            is_dropped: vec![false; items],
            waiting: (0..matrix.primary_count()).map(ItemId::new).collect(),
            is_waiting: vec![true; items],
            laid_out: vec![None; items],
            rounds: vec![0; matrix.option_count()],
            round: 0,
        })
    }

    fn run(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        while let Some(item) = self.waiting.pop_front() {
            self.is_waiting[item.index()] = false;
            if self.is_dropped[item.index()] {
                continue;
            }
            let options = self.options_of(item, budget)?;
            if options.is_empty() {
                // There is no solution, and this item is enough to show it.
                self.is_removed.fill(true);
                self.is_dropped.fill(true);
                self.is_dropped[item.index()] = false;
                break;
            }
            self.round += 1;
            options.iter().for_each(|option| self.rounds[option.index()] = self.round);
            self.force(item, &options, budget)?;
            self.block(item, &options, budget)?;
        }
        Ok(())
    }

    fn force(
        &mut self,
        item: ItemId,
        options: &[OptionId],
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let mut common: Vec<_> =
            self.matrix.entries(options[0]).iter().map(|entry| entry.item).collect();
        common.retain(|&other| other != item && !self.is_dropped[other.index()]);
        for &option in options {
            if common.is_empty() {
                break;
            }
            self.lay_out(option);
            common.retain(|other| self.laid_out[other.index()] == Some((option, None)));
        }
        for other in common {
            for option in self.options_of(other, budget)? {
                if self.rounds[option.index()] != self.round {
                    self.remove(option);
                }
            }
            self.is_dropped[other.index()] = true;
        }
        Ok(())
    }

    fn block(
        &mut self,
        item: ItemId,
        options: &[OptionId],
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        // A blocked option shares an item with any one option of `item`: take the least connected.
        let others = |option| {
            let items = self.matrix.entries(option).iter().map(|entry| entry.item);
            items.filter(move |&other| other != item)
        };
        let reach = |&&option: &&OptionId| -> usize {
            others(option).map(|other| self.lists[other.index()].len()).sum()
        };
        let Some(&pivot) = options.iter().min_by_key(reach) else { return Ok(()) };
        let mut suspects = Vec::new();
        for other in others(pivot).collect::<Vec<_>>() {
            for option in self.options_of(other, budget)? {
                if std::mem::replace(&mut self.rounds[option.index()], self.round) != self.round {
                    suspects.push(option);
                }
            }
        }
        // Neighbours in the list tend to be alike, so its two ends clear suspects soonest.
        let ends = options.iter().zip(options.iter().rev()).flat_map(|(&a, &b)| [a, b]);
        for option in ends.take(options.len()) {
            if suspects.is_empty() {
                break;
            }
            budget.spend(Effort::steps(suspects.len() as u64))?;
            self.lay_out(option);
            let conflicts = |entry: &Entry| {
                self.laid_out[entry.item.index()].is_some_and(|(holder, colour)| {
                    holder == option && (colour.is_none() || colour != entry.colour)
                })
            };
            suspects.retain(|&suspect| self.matrix.entries(suspect).iter().any(conflicts));
        }
        suspects.into_iter().for_each(|option| self.remove(option));
        Ok(())
    }

    /// Makes the entries of `option` quick to find by their items.
    fn lay_out(&mut self, option: OptionId) {
        for entry in self.matrix.entries(option) {
            self.laid_out[entry.item.index()] = Some((option, entry.colour));
        }
    }

    fn options_of(&mut self, item: ItemId, budget: &mut Budget) -> Result<Vec<OptionId>, Stop> {
        budget.spend(Effort::steps(self.lists[item.index()].len() as u64))?;
        let list = &mut self.lists[item.index()];
        list.retain(|option| !self.is_removed[option.index()]);
        Ok(list.clone())
    }

    fn remove(&mut self, option: OptionId) {
        self.is_removed[option.index()] = true;
        for &Entry { item, .. } in self.matrix.entries(option) {
            if !std::mem::replace(&mut self.is_waiting[item.index()], true) {
                self.waiting.push_back(item);
            }
        }
    }

    fn finish(self, budget: &mut Budget) -> Result<Simplified, Stop> {
        let is_live = |option: &OptionId| !self.is_removed[option.index()];
        let is_kept = |item: &ItemId| {
            !self.is_dropped[item.index()]
                && (self.matrix.is_primary(*item) || self.lists[item.index()].iter().any(is_live))
        };
        let items: Vec<_> = (0..self.lists.len()).map(ItemId::new).filter(is_kept).collect();
        let mut renamed = vec![None; self.lists.len()];
        for (index, item) in items.iter().enumerate() {
            renamed[item.index()] = Some(ItemId::new(index));
        }
        let primary_count = items.partition_point(|&item| self.matrix.is_primary(item));
        let mut matrix = Matrix::new(primary_count, items.len() - primary_count);
        let options: Vec<_> = self.matrix.options().filter(is_live).collect();
        for &option in &options {
            let entries = self.matrix.entries(option).iter();
            budget.watch(entries.len())?;
            matrix.push(
                entries.filter_map(|&entry| {
                    Some(Entry { item: renamed[entry.item.index()]?, ..entry })
                }),
            );
        }
        Ok(Simplified { matrix, items, options })
    }
}
