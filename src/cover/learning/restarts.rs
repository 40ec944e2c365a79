//! When to start again from the top.

/// The conflicts in the shortest run.
const UNIT: u64 = 50;

/// Runs whose lengths follow Luby's sequence: 1, 1, 2, 1, 1, 2, 4, 1, ...
pub(super) struct Restarts {
    /// Runs come in rounds, each doubling from 1 up to the lowest set bit of its number.
    round: u64,
    length: u64,
    conflicts: u64,
}

impl Restarts {
    pub fn new() -> Self {
        Self { round: 1, length: 1, conflicts: 0 }
    }

    #[inline]
    pub fn note_conflict(&mut self) {
        self.conflicts += 1;
    }

    /// A run that finds solutions is doing well, so it gets its whole length again.
    #[inline]
    pub fn note_solution(&mut self) {
        self.conflicts = 0;
    }

    #[inline]
    pub fn is_due(&self) -> bool {
        self.conflicts >= UNIT * self.length
    }

    pub fn start_next_run(&mut self) {
        self.conflicts = 0;
        if self.length == 1 << self.round.trailing_zeros() {
            (self.round, self.length) = (self.round + 1, 1);
        } else {
            self.length *= 2;
        }
    }
}
