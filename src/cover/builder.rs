//! Builds a [`Matrix`] from items and options that a user supplied, and so may be wrong.

use std::borrow::Borrow;
use std::collections::HashMap;
use std::hash::Hash;

use super::{Bounds, Entry, ItemId, Matrix};
use crate::base::limits;
use crate::base::sort::ColdSort;

/// Why a change to a [`Problem`](super::Problem) was refused. The problem stays as it was.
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
    /// A multiplicity was given to an item that is not primary.
    #[error("only a primary item can have a multiplicity")]
    NotPrimary,
    /// A multiplicity allows no number.
    #[error("the lower bound is above the upper one")]
    EmptyBounds,
    /// A cost was given before any option.
    #[error("there is no option to have the cost")]
    NoOption,
    /// The costs of all the options would add up to 2^64 - 1 or more.
    #[error("the total cost would overflow: all costs together must be less than 2^64 - 1")]
    CostOverflow,
}

/// Takes each option an entry at a time, so that its caller knows which entry is at fault.
#[derive(Clone, Debug)]
pub(crate) struct MatrixBuilder {
    matrix: Matrix,
    /// The entries so far of the option that is being added.
    pending: Vec<Entry>,
    /// For each item, whether it is among those entries.
    is_pending: Vec<bool>,
    /// The cost of each option up to the last that has one.
    costs: Vec<u64>,
    total_cost: u64,
}

impl MatrixBuilder {
    pub fn new(primary_count: usize, secondary_count: usize) -> Self {
        let matrix = Matrix::new(primary_count, secondary_count);
        let is_pending = vec![false; matrix.item_count()];
        Self { matrix, pending: Vec::new(), is_pending, costs: Vec::new(), total_cost: 0 }
    }

    /// The options that have been ended.
    pub fn matrix(&self) -> &Matrix {
        &self.matrix
    }

    pub fn into_matrix(self) -> Matrix {
        self.matrix
    }

    /// The cost of each option, or none if no option was given a cost.
    pub fn costs(&self) -> Vec<u64> {
        let mut costs = self.costs.clone();
        costs.resize(if costs.is_empty() { 0 } else { self.matrix.option_count() }, 0);
        costs
    }

    pub fn set_bounds(&mut self, item: ItemId, bounds: Bounds) -> Result<(), ProblemError> {
        if !self.matrix.is_primary(item) {
            return Err(ProblemError::NotPrimary);
        }
        if bounds.least > bounds.most {
            return Err(ProblemError::EmptyBounds);
        }
        self.matrix.set_bounds(item, bounds);
        Ok(())
    }

    /// Adds to the cost of the last option that was ended.
    pub fn add_cost(&mut self, cost: u64) -> Result<(), ProblemError> {
        let last = self.matrix.option_count().checked_sub(1).ok_or(ProblemError::NoOption)?;
        let total = self.total_cost.checked_add(cost).filter(|&total| total < u64::MAX);
        self.total_cost = total.ok_or(ProblemError::CostOverflow)?;
        self.costs.resize(last + 1, 0);
        self.costs[last] += cost;
        Ok(())
    }

    pub fn add_secondary(&mut self) {
        self.is_pending.push(false);
        self.matrix.add_secondary();
    }

    /// Adds `entry` to the present option. After an error, that whole option is forgotten.
    #[inline]
    pub fn add_entry(&mut self, entry: Entry) -> Result<(), ProblemError> {
        let error = if entry.colour.is_some() && self.matrix.is_primary(entry.item) {
            ProblemError::ColouredPrimary
        } else if self.is_pending[entry.item.index()] {
            ProblemError::RepeatedItem
        } else if self.matrix.entry_count() + self.pending.len() == limits::MATRIX_ENTRIES {
            ProblemError::TooLarge
        } else {
            self.is_pending[entry.item.index()] = true;
            self.pending.push(entry);
            return Ok(());
        };
        self.clear_pending();
        Err(error)
    }

    /// Puts the present option into the matrix, and begins another.
    #[inline]
    pub fn end_option(&mut self) {
        self.matrix.push(self.pending.iter().copied());
        self.clear_pending();
    }

    fn clear_pending(&mut self) {
        for entry in self.pending.drain(..) {
            self.is_pending[entry.item.index()] = false;
        }
    }
}

/// Numbers the names of items or of colours, from 0 in the order of their first use.
#[derive(Clone, Debug)]
pub(crate) struct Numbering<N>(HashMap<N, u32>);

impl<N: Eq + Hash> Numbering<N> {
    pub fn new() -> Self {
        Self(HashMap::new())
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn find<Q: Eq + Hash + ?Sized>(&self, name: &Q) -> Option<usize>
    where
        N: Borrow<Q>,
    {
        self.0.get(name).map(|&number| number as usize)
    }

    /// The number of `name`, which is the next one if the name is new.
    pub fn add(&mut self, name: N) -> usize {
        let next = self.0.len() as u32;
        *self.0.entry(name).or_insert(next) as usize
    }

    /// The names, each at its number.
    pub fn into_names(self) -> Vec<N> {
        let mut numbered: Vec<_> = self.0.into_iter().collect();
        numbered.cold_sort_by_key(|&(_, number)| number);
        numbered.into_iter().map(|(name, _)| name).collect()
    }
}
