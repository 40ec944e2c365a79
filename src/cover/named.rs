//! A cover problem whose items and colours have names, as in a file.

use std::collections::BTreeMap;

use super::simplify::{Simplified, simplify};
use super::{Colour, ItemId, Matrix, OptionId};
use crate::base::budget::{Budget, Effort, Stop};

/// A problem whose items and colours have names. Its options are numbered from 1, and may have names
/// and costs too.
///
/// A problem is read from text in Knuth's DLX format, and prints in that format.
#[derive(Clone, Debug)]
pub struct NamedProblem {
    matrix: Matrix,
    items: Vec<Box<str>>,
    colours: Vec<Box<str>>,
    idle_lines: Vec<u64>,
    /// The cost of each option, or none if the problem has no costs.
    pub(crate) costs: Vec<u64>,
    pub(crate) option_names: BTreeMap<OptionId, Box<str>>,
}

impl NamedProblem {
    /// A problem whose options have no names and no costs.
    pub(crate) fn new(
        matrix: Matrix,
        items: Vec<Box<str>>,
        colours: Vec<Box<str>>,
        idle_lines: Vec<u64>,
    ) -> Self {
        Self {
            matrix,
            items,
            colours,
            idle_lines,
            costs: Vec::new(),
            option_names: BTreeMap::new(),
        }
    }

    /// The lines of its text on which an option has no primary item. Such an option is never
    /// chosen, so it is likely to be a mistake.
    pub fn idle_lines(&self) -> &[u64] {
        &self.idle_lines
    }

    pub(crate) fn matrix(&self) -> &Matrix {
        &self.matrix
    }

    pub(crate) fn item_name(&self, item: ItemId) -> &str {
        &self.items[item.index()]
    }

    pub(crate) fn colour_name(&self, colour: Colour) -> &str {
        &self.colours[colour.index()]
    }

    /// The problem without the options and items that make no difference to its solutions. It must
    /// have no multiplicities.
    pub(crate) fn simplified(&self, budget: &mut Budget) -> Result<Self, Stop> {
        let Simplified { matrix, items, options } =
            simplify(&self.matrix, Effort::UNLIMITED, budget)?;
        let items = items.into_iter().map(|item| self.item_name(item).into()).collect();
        let mut simpler = Self::new(matrix, items, self.colours.clone(), Vec::new());
        for (own, original) in simpler.matrix.options().zip(options) {
            simpler.costs.extend(self.costs.get(original.index()));
            simpler
                .option_names
                .extend(self.option_names.get(&original).map(|it| (own, it.clone())));
        }
        Ok(simpler)
    }
}
