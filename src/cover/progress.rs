//! How far a search has come, for its own threads and for whoever watches.

use std::ops::ControlFlow;
use std::sync::{Mutex, MutexGuard, PoisonError};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ProgressSnapshot {
    /// The solutions that have been counted.
    pub found: u128,
    /// An estimate of how much of the search is done, from 0 to 1.
    pub fraction: f64,
}

#[derive(Debug, Default)]
pub(crate) struct SearchProgress(Mutex<ProgressSnapshot>);

impl SearchProgress {
    pub fn read(&self) -> ProgressSnapshot {
        *self.lock()
    }

    /// Adds solutions, and breaks if there are now `limit`, past which it does not count.
    pub(super) fn add(&self, found: u128, limit: u128) -> ControlFlow<()> {
        let mut reading = self.lock();
        reading.found = reading.found.saturating_add(found).min(limit);
        if reading.found < limit { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }

    /// Takes the count from another search of the same problem.
    pub(super) fn raise_to(&self, found: u128) {
        let mut reading = self.lock();
        reading.found = reading.found.max(found);
    }

    pub(super) fn reach(&self, fraction: f64) {
        let mut reading = self.lock();
        reading.fraction = reading.fraction.max(fraction);
    }

    fn lock(&self) -> MutexGuard<'_, ProgressSnapshot> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
