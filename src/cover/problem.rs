//! A cover problem in the caller's own types.

use std::hash::Hash;
use std::ops::RangeInclusive;

use super::{
    Bounds, Colour, Entry, ItemId, Matrix, MatrixBuilder, Numbering, OptionId, ProblemError,
};

/// Items of type `I`, and options that each cover some of them and have a label of type `O`.
///
/// A solution is a set of options that covers each *primary* item exactly once, unless that has
/// a [multiplicity](Self::set_multiplicity). It covers a
/// *secondary* item at most once, unless all that cover it give it the same *colour*, of type `C`.
/// An option with no primary item is never chosen, so a problem with no primary item has one
/// solution, the empty one.
///
/// ```
/// use xsolve::cover::Problem;
///
/// let mut problem = Problem::with_colours(["read", "sleep"]);
/// problem.add_secondary(["lamp"])?;
/// problem.add_coloured_option("a book", ["read"], [("lamp", true)])?;
/// problem.add_coloured_option("braille", ["read"], [("lamp", false)])?;
/// problem.add_coloured_option("a nap", ["sleep"], [("lamp", false)])?;
/// assert_eq!(problem.solutions(), [[&"braille", &"a nap"]]);
/// # Ok::<(), xsolve::cover::ProblemError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Problem<I, O, C = ()> {
    items: Numbering<I>,
    colours: Numbering<C>,
    labels: Vec<O>,
    builder: MatrixBuilder,
}

impl<I: Eq + Hash, O> Problem<I, O> {
    /// A problem with these primary items and no options yet. Equal items are one item.
    pub fn new(primary: impl IntoIterator<Item = I>) -> Self {
        Self::with_colours(primary)
    }
}

impl<I: Eq + Hash, O, C: Eq + Hash> Problem<I, O, C> {
    /// A problem with these primary items, whose options may have colours.
    pub fn with_colours(primary: impl IntoIterator<Item = I>) -> Self {
        let mut items = Numbering::new();
        for item in primary {
            items.add(item);
        }
        let builder = MatrixBuilder::new(items.len(), 0);
        Self { items, colours: Numbering::new(), labels: Vec::new(), builder }
    }

    /// Adds secondary items. Equal items are one item.
    pub fn add_secondary(
        &mut self,
        items: impl IntoIterator<Item = I>,
    ) -> Result<(), ProblemError> {
        let items: Vec<_> = items.into_iter().collect();
        let mut known = items.iter().filter_map(|item| self.items.find(item));
        if known.any(|number| self.matrix().is_primary(ItemId::new(number))) {
            return Err(ProblemError::AlreadyPrimary);
        }
        for item in items {
            if self.items.add(item) == self.matrix().item_count() {
                self.builder.add_secondary();
            }
        }
        Ok(())
    }

    /// Has each solution cover a primary `item` so many `times`. It takes an option at most once.
    pub fn set_multiplicity(
        &mut self,
        item: &I,
        times: RangeInclusive<u32>,
    ) -> Result<(), ProblemError> {
        let item = self.items.find(item).ok_or(ProblemError::NotPrimary)?;
        let (least, most) = times.into_inner();
        self.builder.set_bounds(ItemId::new(item), Bounds { least, most })
    }

    /// Adds to the cost of the last option, which is 0 at first.
    pub fn add_cost(&mut self, cost: u64) -> Result<(), ProblemError> {
        self.builder.add_cost(cost)
    }

    /// Adds an option that covers `items`, primary or secondary.
    pub fn add_option(
        &mut self,
        label: O,
        items: impl IntoIterator<Item = I>,
    ) -> Result<(), ProblemError> {
        self.add_coloured_option(label, items, [])
    }

    /// Adds an option that covers `items`, and gives a colour to each secondary item in `coloured`.
    pub fn add_coloured_option(
        &mut self,
        label: O,
        items: impl IntoIterator<Item = I>,
        coloured: impl IntoIterator<Item = (I, C)>,
    ) -> Result<(), ProblemError> {
        let plain = items.into_iter().map(|item| (item, None));
        let coloured = coloured.into_iter().map(|(item, colour)| (item, Some(colour)));
        let mut entries = Vec::new();
        for (item, colour) in plain.chain(coloured) {
            let item = ItemId::new(self.items.find(&item).ok_or(ProblemError::UnknownItem)?);
            let colour = colour.map(|colour| Colour::new(self.colours.add(colour)));
            entries.push(Entry { item, colour });
        }
        // The search then does not depend on the order in which the caller lists the items.
        entries.sort_unstable_by_key(|entry| entry.item);
        for entry in entries {
            self.builder.add_entry(entry)?;
        }
        self.builder.end_option();
        self.labels.push(label);
        Ok(())
    }
}

impl<I, O, C> Problem<I, O, C> {
    pub(super) fn matrix(&self) -> &Matrix {
        self.builder.matrix()
    }

    pub(super) fn costs(&self) -> Vec<u64> {
        self.builder.costs()
    }

    pub(super) fn label(&self, option: OptionId) -> &O {
        &self.labels[option.index()]
    }
}
