//! How far a long task has come, for another thread to show.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::count::Count;

/// A handle that shows how far a long task has come, while it runs. Clones share their numbers.
#[derive(Clone, Debug, Default)]
pub struct Progress(Arc<Mutex<Reading>>);

#[derive(Debug, Default)]
struct Reading {
    found: Count,
    fraction: f64,
}

impl Progress {
    /// A handle at zero.
    pub fn new() -> Self {
        Self::default()
    }

    /// The solutions found or the clues tested so far, by all the tasks that hold this handle.
    pub fn count(&self) -> Count {
        self.lock().found.clone()
    }

    /// An estimate of how much of an exact-cover search is done, from 0 to 1.
    pub fn fraction(&self) -> f64 {
        self.lock().fraction
    }

    pub(crate) fn add(&self, more: &Count) {
        self.lock().found.add(more);
    }

    pub(crate) fn reach(&self, fraction: f64) {
        let mut reading = self.lock();
        reading.fraction = reading.fraction.max(fraction);
    }

    fn lock(&self) -> MutexGuard<'_, Reading> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
