//! What the records of a collection add up to.

use std::ops::AddAssign;

use smallvec::SmallVec;

use super::{Costs, Status};
use crate::base::engine::Engine;
use crate::read::Warning;

/// How many records ended in each way, what the reader warned of, and how much was searched.
#[derive(Clone, Debug, Default)]
pub struct Summary {
    counts: SmallVec<[(Status, u64); 2]>,
    pub(crate) costs: Costs,
    pub(super) warnings: Vec<Warning>,
}

impl Summary {
    #[inline]
    pub(crate) fn add(&mut self, status: Status, records: u64) {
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

    /// What the reader guessed, or passed over.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// The engines that searched.
    pub fn engines(&self) -> &[Engine] {
        &self.costs.0.engines
    }

    /// How many branches they tried.
    pub fn nodes(&self) -> u64 {
        self.costs.0.work.nodes
    }
}

impl AddAssign for Summary {
    fn add_assign(&mut self, other: Self) {
        for (status, records) in other.counts {
            self.add(status, records);
        }
        self.costs.0 += other.costs.0;
        self.warnings.extend(other.warnings);
    }
}
