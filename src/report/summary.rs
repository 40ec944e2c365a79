//! What the records of a collection add up to.

use std::ops::AddAssign;

use smallvec::SmallVec;

use super::status::Status;
use crate::base::engine::Engine;
use crate::solve::Stats;

/// How many records ended in each way, and how much was searched.
#[derive(Clone, Debug, Default)]
pub struct Summary {
    pub(super) counts: SmallVec<[(Status, u64); 2]>,
    pub(super) stats: Stats,
}

impl Summary {
    /// Counts a record as ended with `status`.
    #[inline]
    pub(super) fn add(&mut self, status: Status) {
        self.add_many(status, 1);
    }

    #[inline]
    pub(super) fn add_many(&mut self, status: Status, records: u64) {
        match self.counts.iter_mut().find(|(known, _)| *known == status) {
            Some((_, count)) => *count += records,
            None => self.counts.push((status, records)),
        }
    }

    /// How many records there were, good or bad.
    pub fn total(&self) -> u64 {
        self.counts().map(|(_, count)| count).sum()
    }

    /// How many records ended with `status`.
    pub fn count(&self, status: Status) -> u64 {
        self.counts().find(|&(known, _)| known == status).map_or(0, |(_, count)| count)
    }

    /// Each status that occurred, with how often it did.
    pub fn counts(&self) -> impl Iterator<Item = (Status, u64)> {
        self.counts.iter().copied()
    }

    /// The engines that searched.
    pub fn engines(&self) -> &[Engine] {
        &self.stats.engines
    }

    /// How many branches the engines tried.
    pub fn nodes(&self) -> u64 {
        self.stats.work.nodes
    }
}

impl AddAssign for Summary {
    fn add_assign(&mut self, other: Self) {
        for (status, records) in other.counts {
            self.add_many(status, records);
        }
        self.stats += other.stats;
    }
}
