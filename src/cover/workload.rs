//! Two measures of the work of a search.

#[derive(Clone, Copy, Default)]
pub(super) struct Workload {
    /// The nodes that a walk would have with no memo. It wraps around, and is only for forecasts.
    pub size: u64,
    /// The time that was taken, in nodes of a walk. One that is counted in bulk is a fraction.
    pub cost: u64,
}

impl Workload {
    pub const NODE: Self = Self { size: 1, cost: 1 };

    #[inline]
    pub fn add(&mut self, more: Self) {
        *self = Self { size: self.size.wrapping_add(more.size), cost: self.cost + more.cost };
    }

    #[inline]
    pub fn since(self, start: Self) -> Self {
        Self { size: self.size.wrapping_sub(start.size), cost: self.cost - start.cost }
    }
}
