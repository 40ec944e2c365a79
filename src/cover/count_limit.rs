//! The number of solutions at which a count stops, if there is one.

use crate::base::count::Count;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct CountLimit(pub Option<u128>);

impl CountLimit {
    pub const NONE: Self = Self(None);

    #[inline]
    pub fn is_reached(self, found: &Count) -> bool {
        self.0.is_some_and(|limit| found.saturated() >= limit)
    }

    /// How many more solutions are wanted after `found`. With no limit it is the largest `u128`.
    #[inline]
    pub(super) fn left_after(self, found: u128) -> u128 {
        self.0.map_or(u128::MAX, |limit| limit.saturating_sub(found))
    }

    pub(super) fn cap(self, found: &mut Count) {
        if let Some(limit) = self.0 {
            *found = found.saturated().min(limit).into();
        }
    }

    /// The limit for a count that will be multiplied by `others`, which is not 0.
    pub(super) fn for_factor_of(self, others: &Count) -> Self {
        Self(self.0.map(|limit| limit.div_ceil(others.saturated())))
    }
}

impl From<u128> for CountLimit {
    fn from(limit: u128) -> Self {
        Self(Some(limit))
    }
}

impl From<u64> for CountLimit {
    fn from(limit: u64) -> Self {
        Self(Some(limit.into()))
    }
}
