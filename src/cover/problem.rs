//! A cover problem in the caller's own types.

use std::collections::HashMap;
use std::hash::Hash;
use std::ops::ControlFlow;

use super::{Colour, Entry, ItemId, Matrix, OptionId, Solver};

/// Items of type `I`, and options that each cover some of them and have a label of type `O`.
///
/// A solution is a set of options that covers each *primary* item exactly once. It covers a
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
    items: HashMap<I, ItemId>,
    colours: HashMap<C, Colour>,
    labels: Vec<O>,
    matrix: Matrix,
}

/// Why a change to a [`Problem`] was refused. The problem stays as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ProblemError {
    /// The option has an item that the problem does not.
    #[error("the option has an unknown item")]
    UnknownItem,
    /// The option has an item twice.
    #[error("the option has an item twice")]
    RepeatedItem,
    /// The option gives a colour to a primary item.
    #[error("a primary item cannot have a colour")]
    ColouredPrimary,
    /// An item that was to be secondary is primary.
    #[error("an item cannot be both primary and secondary")]
    AlreadyPrimary,
    /// The problem would have over 100 million entries.
    #[error("a problem has at most 100 million entries")]
    TooLarge,
}

impl<I: Eq + Hash, O> Problem<I, O> {
    /// A problem with these primary items and no options yet. Equal items are one item.
    pub fn new(primary: impl IntoIterator<Item = I>) -> Self {
        Self::with_colours(primary)
    }
}

impl<I: Eq + Hash, O, C: Eq + Hash> Problem<I, O, C> {
    /// The same as [`new`](Problem::new), for a problem whose options will have colours.
    pub fn with_colours(primary: impl IntoIterator<Item = I>) -> Self {
        let mut items = HashMap::new();
        for item in primary {
            let next = ItemId::new(items.len());
            items.entry(item).or_insert(next);
        }
        let matrix = Matrix::new(items.len(), 0);
        Self { items, colours: HashMap::new(), labels: Vec::new(), matrix }
    }

    /// Adds secondary items. Equal items are one item.
    pub fn add_secondary(
        &mut self,
        items: impl IntoIterator<Item = I>,
    ) -> Result<(), ProblemError> {
        let items: Vec<_> = items.into_iter().collect();
        if items
            .iter()
            .filter_map(|item| self.items.get(item))
            .any(|&id| self.matrix.is_primary(id))
        {
            return Err(ProblemError::AlreadyPrimary);
        }
        for item in items {
            self.items.entry(item).or_insert_with(|| self.matrix.add_secondary());
        }
        Ok(())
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
            let item = *self.items.get(&item).ok_or(ProblemError::UnknownItem)?;
            if colour.is_some() && self.matrix.is_primary(item) {
                return Err(ProblemError::ColouredPrimary);
            }
            if self.matrix.entry_count() + entries.len() == Matrix::MAX_ENTRIES {
                return Err(ProblemError::TooLarge);
            }
            entries.push((item, colour));
        }
        entries.sort_unstable_by_key(|&(item, _)| item);
        if entries.windows(2).any(|pair| pair[0].0 == pair[1].0) {
            return Err(ProblemError::RepeatedItem);
        }
        self.matrix.push(entries.into_iter().map(|(item, colour)| {
            let next = Colour::new(self.colours.len());
            Entry { item, colour: colour.map(|colour| *self.colours.entry(colour).or_insert(next)) }
        }));
        self.labels.push(label);
        Ok(())
    }
}

impl<I, O, C> Problem<I, O, C> {
    /// Every solution, each as its labels in the order of adding. A [`Solver`] can do more.
    pub fn solutions(&self) -> Vec<Vec<&O>> {
        let mut solutions = Vec::new();
        let searched = Solver::new().for_each_solution(self, |solution| {
            solutions.push(solution.to_vec());
            ControlFlow::Continue(())
        });
        searched.expect("the solver has no limit");
        solutions
    }

    pub(super) fn matrix(&self) -> &Matrix {
        &self.matrix
    }

    pub(super) fn label(&self, option: OptionId) -> &O {
        &self.labels[option.index()]
    }
}
