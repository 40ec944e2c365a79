//! How far a search has come, for its own threads and for whoever watches.

use std::ops::ControlFlow;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::CountLimit;
use crate::base::count::Count;

#[derive(Clone, Debug, Default)]
pub(crate) struct ProgressSnapshot {
    /// The solutions that have been counted.
    pub found: Count,
    /// An estimate of how much of the search is done, from 0 to 1.
    pub fraction: f64,
}

#[derive(Debug, Default)]
pub(crate) struct SearchProgress(Mutex<ProgressState>);

#[derive(Debug, Default)]
struct ProgressState {
    /// What the threads of the present search report.
    search: ProgressSnapshot,
    factor: Option<Factor>,
}

/// The place of a search that counts one factor of a product.
#[derive(Debug)]
struct Factor {
    /// The product of the factors that are known.
    others: Count,
    /// The fractions of the whole at which it starts and ends.
    fractions: [f64; 2],
    /// What could be read when it started.
    before: Count,
}

impl SearchProgress {
    pub fn read(&self) -> ProgressSnapshot {
        let state = self.lock();
        let ProgressSnapshot { mut found, mut fraction } = state.search.clone();
        if let Some(Factor { others, fractions: [start, end], before }) = &state.factor {
            found.multiply(others);
            found = found.max(before.clone());
            fraction = start + fraction * (end - start);
        }
        ProgressSnapshot { found, fraction }
    }

    /// Adds solutions, and breaks if there are now `limit`, past which it does not count.
    pub(super) fn add(&self, more: &Count, limit: CountLimit) -> ControlFlow<()> {
        let found = &mut self.lock().search.found;
        found.add(more);
        limit.cap(found);
        if limit.is_reached(found) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    /// Takes the count from another search of the same problem.
    pub(super) fn raise_to(&self, other: u128) {
        let found = &mut self.lock().search.found;
        *found = std::mem::take(found).max(other.into());
    }

    pub(super) fn reach(&self, fraction: f64) {
        let search = &mut self.lock().search;
        search.fraction = search.fraction.max(fraction);
    }

    /// Starts a new count, each of whose solutions stands for `others` of the whole problem.
    pub(super) fn start_factor(&self, others: Count, fractions: [f64; 2]) {
        let mut state = self.lock();
        let before = std::mem::take(&mut state.search).found;
        state.factor = Some(Factor { others, fractions, before });
    }

    /// Ends that count, and returns the product so far, up to `limit`.
    pub(super) fn end_factor(&self, limit: CountLimit) -> Count {
        let ProgressState { search, factor } = &mut *self.lock();
        if let Some(Factor { others, fractions: [_, end], .. }) = factor.take() {
            search.found.multiply(&others);
            search.fraction = end;
        }
        limit.cap(&mut search.found);
        search.found.clone()
    }

    fn lock(&self) -> MutexGuard<'_, ProgressState> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
