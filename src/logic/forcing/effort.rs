//! A limit on the work of forcing chains, where they could otherwise run for hours.

use crate::search::{Budget, Stop};

/// The work that is left, in units of about one traced fact. It is the same on every run.
pub(super) struct Effort<'a> {
    budget: &'a Budget,
    left: &'a mut u64,
}

impl<'a> Effort<'a> {
    /// The clock is read once in this many units.
    const POLL_BITS: u32 = 14;

    pub fn new(budget: &'a Budget, left: &'a mut u64) -> Self {
        Self { budget, left }
    }

    /// Fails with [`Stop::OutOfNodes`] once nothing is left.
    #[inline]
    pub fn spend(&mut self, work: usize) -> Result<(), Stop> {
        let before = *self.left;
        *self.left = before.saturating_sub(work as u64);
        if *self.left == 0 {
            Err(Stop::OutOfNodes)
        } else if (before ^ *self.left) >> Self::POLL_BITS != 0 {
            self.budget.poll()
        } else {
            Ok(())
        }
    }
}
