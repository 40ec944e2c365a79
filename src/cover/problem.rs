//! A cover problem in the caller's own types.

use std::collections::HashMap;
use std::hash::Hash;
use std::ops::ControlFlow;

use super::{Entry, ItemId, Matrix, dict};
use crate::search::Budget;

/// Items of type `I`, and options that each cover some of them and have a label of type `O`.
#[derive(Clone, Debug)]
pub struct Problem<I, O> {
    items: HashMap<I, ItemId>,
    labels: Vec<O>,
    matrix: Matrix,
}

/// Why an option was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ProblemError {
    /// It has an item that the problem does not.
    #[error("the option has an unknown item")]
    UnknownItem,
    /// It has an item twice.
    #[error("the option has an item twice")]
    RepeatedItem,
    /// The problem would have over 100 million entries.
    #[error("a problem has at most 100 million entries")]
    TooLarge,
}

impl<I: Eq + Hash, O> Problem<I, O> {
    /// A problem with these items and no options yet.
    pub fn new(items: impl IntoIterator<Item = I>) -> Self {
        let mut ids = HashMap::new();
        for item in items {
            let next = ItemId::new(ids.len());
            ids.entry(item).or_insert(next);
        }
        Self { matrix: Matrix::new(ids.len(), 0), items: ids, labels: Vec::new() }
    }

    /// Adds an option that covers `items`. On an error the problem stays as it was.
    pub fn add_option(
        &mut self,
        label: O,
        items: impl IntoIterator<Item = I>,
    ) -> Result<(), ProblemError> {
        let ids = items.into_iter().map(|item| self.items.get(&item).copied());
        let mut ids = ids.collect::<Option<Vec<_>>>().ok_or(ProblemError::UnknownItem)?;
        ids.sort_unstable();
        if ids.windows(2).any(|pair| pair[0] == pair[1]) {
            return Err(ProblemError::RepeatedItem);
        }
        if self.matrix.entry_count() + ids.len() > Matrix::MAX_ENTRIES {
            return Err(ProblemError::TooLarge);
        }
        self.matrix.push(ids.into_iter().map(Entry::from));
        self.labels.push(label);
        Ok(())
    }

    /// Every solution, each as its labels in the order of adding.
    pub fn solutions(&self) -> Vec<Vec<&O>> {
        let mut solutions = Vec::new();
        let searched = dict::search(&self.matrix, &mut Budget::default(), &mut |options| {
            let mut options = options.to_vec();
            options.sort_unstable();
            solutions.push(options.iter().map(|option| &self.labels[option.index()]).collect());
            ControlFlow::Continue(())
        });
        searched.expect("the budget has no limit");
        solutions
    }
}
