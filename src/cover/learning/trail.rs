//! What holds in the current branch, in the order of its finding, and why.
//!
//! An item is one native constraint. Choosing an option at once removes those that conflict with
//! it, so no item is ever covered twice, and an item can fail only by running out of options.

use super::antecedent::Antecedent;
use super::lists::Lists;
use super::literal::Literal;
use crate::cover::{ItemId, Matrix, OptionId};

/// Added to the size of an item that needs no option: a covered or a secondary one.
pub(super) const SETTLED: u32 = 1 << 30;

#[derive(Clone, Copy)]
pub(super) struct Origin {
    /// How many decisions had been made.
    pub level: u32,
    pub antecedent: Antecedent,
}

pub(super) struct Trail<'a> {
    pub matrix: &'a Matrix,
    pub lists: &'a Lists,
    pub literals: Vec<Literal>,
    /// The chosen options among the literals.
    pub chosen: Vec<OptionId>,
    /// For each primary item, its saved phase: the option that covered it last, in any branch.
    pub saved_phases: Vec<Option<OptionId>>,
    /// For each option, whether it is chosen and whether it is removed.
    holds: Vec<[bool; 2]>,
    origins: Vec<Origin>,
    /// Where each level begins among the literals.
    level_starts: Vec<usize>,
    /// For each item, its options that are not removed, plus [`SETTLED`] if it needs none.
    sizes: Vec<u32>,
    /// Items whose size has fallen below 2, of which the first `served` have been dealt with.
    urgent: Vec<ItemId>,
    served: usize,
    /// Room for the options of any one item.
    rivals: Vec<OptionId>,
    /// How many literals have been undone: a measure of the work so far.
    pub undone: u64,
}

impl<'a> Trail<'a> {
    pub fn new(matrix: &'a Matrix, lists: &'a Lists) -> Self {
        let size = |item| {
            lists.options(item).len() as u32 + if matrix.is_primary(item) { 0 } else { SETTLED }
        };
        let items: Vec<_> = (0..matrix.primary_count()).map(ItemId::new).collect();
        let mut trail = Self {
            matrix,
            lists,
            literals: Vec::with_capacity(matrix.option_count()),
            chosen: Vec::new(),
            saved_phases: vec![None; items.len()],
            holds: vec![[false; 2]; matrix.option_count()],
            origins: vec![Origin { level: 0, antecedent: Antecedent::None }; matrix.option_count()],
            level_starts: Vec::new(),
            sizes: (0..matrix.item_count()).map(ItemId::new).map(size).collect(),
            urgent: items.iter().copied().filter(|&item| size(item) < 2).collect(),
            served: 0,
            rivals: vec![OptionId::new(0); matrix.option_count()],
            undone: 0,
        };
        for option in matrix.options() {
            if !matrix.has_primary(option) {
                trail.assign(Literal::removed(option), Antecedent::None);
            }
        }
        trail
    }

    #[inline]
    pub fn holds(&self, literal: Literal) -> bool {
        self.holds.as_flattened()[literal.index()]
    }

    /// Whether `option` is neither chosen nor removed.
    #[inline]
    pub fn is_open(&self, option: OptionId) -> bool {
        self.holds[option.index()] == [false; 2]
    }

    /// How `option` was chosen or removed. The option must not be open.
    #[inline]
    pub fn origin(&self, option: OptionId) -> Origin {
        self.origins[option.index()]
    }

    #[inline]
    pub fn level(&self) -> usize {
        self.level_starts.len()
    }

    /// The decision that opened each level above `level`.
    #[inline]
    pub fn decisions_above(&self, level: usize) -> impl DoubleEndedIterator<Item = Literal> {
        self.level_starts[level..].iter().map(|&start| self.literals[start])
    }

    pub fn uncovered(&self) -> impl Iterator<Item = ItemId> {
        (0..self.matrix.primary_count()).map(ItemId::new).filter(|&item| self.size(item) < SETTLED)
    }

    /// The size of each primary item, which is at least [`SETTLED`] if it is covered.
    #[inline]
    pub fn primary_sizes(&self) -> &[u32] {
        &self.sizes[..self.matrix.primary_count()]
    }

    /// How many options an uncovered item has left.
    #[inline]
    pub fn size(&self, item: ItemId) -> u32 {
        self.sizes[item.index()]
    }

    #[inline]
    pub fn open_options(&self, item: ItemId) -> impl Iterator<Item = OptionId> {
        self.lists.options(item).iter().copied().filter(|&option| self.is_open(option))
    }

    /// Opens a level with `literal`, which must not be false. If it holds, the level is empty.
    #[inline]
    pub fn decide(&mut self, literal: Literal) {
        self.level_starts.push(self.literals.len());
        if !self.holds(literal) {
            self.assign(literal, Antecedent::None);
        }
    }

    /// Makes `literal` hold. Its option must be open.
    #[inline]
    pub fn assign(&mut self, literal: Literal, antecedent: Antecedent) {
        let origin = Origin { level: self.level() as u32, antecedent };
        if literal.is_chosen() {
            self.choose(literal.option(), origin);
        } else {
            self.remove(literal.option(), origin);
        }
    }

    /// Chooses the last option of each item that has one left. The error is an item with none.
    pub fn cover_urgent_items(&mut self) -> Result<(), Antecedent> {
        while let Some(&item) = self.urgent.get(self.served) {
            self.served += 1;
            if self.size(item) < SETTLED {
                let last = self.open_options(item).next().ok_or(Antecedent::Item(item))?;
                self.assign(Literal::chosen(last), Antecedent::Item(item));
            }
        }
        Ok(())
    }

    /// Undoes the levels above `level`.
    pub fn undo(&mut self, level: usize) {
        let Some(&start) = self.level_starts.get(level) else { return };
        self.level_starts.truncate(level);
        self.undone += (self.literals.len() - start) as u64;
        for literal in self.literals.drain(start..) {
            self.holds[literal.option().index()] = [false; 2];
            if literal.is_chosen() {
                self.chosen.pop();
                for entry in self.matrix.entries(literal.option()) {
                    if self.matrix.is_primary(entry.item) {
                        self.sizes[entry.item.index()] -= SETTLED;
                    }
                }
            } else {
                for entry in self.matrix.entries(literal.option()) {
                    self.sizes[entry.item.index()] += 1;
                }
            }
        }
        self.urgent.clear();
        self.served = 0;
    }

    fn choose(&mut self, option: OptionId, origin: Origin) {
        let (matrix, lists) = (self.matrix, self.lists);
        self.record(Literal::chosen(option), origin);
        self.chosen.push(option);
        for entry in matrix.entries(option).iter().filter(|entry| matrix.is_primary(entry.item)) {
            self.saved_phases[entry.item.index()] = Some(option);
            self.sizes[entry.item.index()] += SETTLED;
        }
        let origin = Origin { antecedent: Antecedent::Chosen(option), ..origin };
        for entry in matrix.entries(option) {
            // Which options are open cannot be foreseen, so they are gathered with no branch.
            let mut count = 0;
            for (at, &other) in lists.options(entry.item).iter().enumerate() {
                let clashes =
                    entry.colour.is_none() || entry.colour != lists.colours(entry.item)[at];
                self.rivals[count] = other;
                count += usize::from(clashes & self.is_open(other));
            }
            for at in 0..count {
                self.remove(self.rivals[at], origin);
            }
        }
    }

    #[inline(always)]
    fn remove(&mut self, option: OptionId, origin: Origin) {
        self.record(Literal::removed(option), origin);
        for entry in self.matrix.entries(option) {
            let size = &mut self.sizes[entry.item.index()];
            *size -= 1;
            if *size < 2 {
                self.urgent.push(entry.item);
            }
        }
    }

    #[inline(always)]
    fn record(&mut self, literal: Literal, origin: Origin) {
        self.holds.as_flattened_mut()[literal.index()] = true;
        self.origins[literal.option().index()] = origin;
        self.literals.push(literal);
    }
}
