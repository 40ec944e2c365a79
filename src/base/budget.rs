//! What every search shares: a deadline, cancellation and counts of its work.

use std::ops::{Add, AddAssign, Sub};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// Why a search ended before it had its answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Stop {
    /// Its time ran out.
    #[error("the search timed out")]
    Timeout,
    /// Its [`Cancel`] was used.
    #[error("the search was cancelled")]
    Cancelled,
    /// It did as much work as it was allowed. Such limits are xsolve's own, and it goes on in some
    /// other way when one is reached, so no public function returns this.
    #[error("the search used up its budget of nodes")]
    OutOfNodes,
}

/// A handle that stops searches from another thread. Its clones share one flag.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// A handle that has not been used.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops every search that holds this handle, now or later.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) was called.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// A running total, which another thread can show while a search goes on. Its clones share it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tally {
    total: Arc<Mutex<u128>>,
    /// What each thing that is added counts for, if not 1.
    unit: Option<u64>,
}

impl Tally {
    pub fn add(&self, count: u64) {
        self.add_many(self.worth(count));
    }

    /// The same total, to which each solution adds `unit`.
    pub fn in_units_of(&self, unit: u64) -> Self {
        Self { unit: Some(unit), ..self.clone() }
    }

    fn worth(&self, count: u64) -> u128 {
        u128::from(count) * u128::from(self.unit.unwrap_or(1))
    }

    /// A total that passes 2^128 stays there, and so is still a lower bound.
    pub fn add_many(&self, count: u128) {
        let mut total = self.total();
        *total = total.saturating_add(count);
    }

    #[cfg(any(test, feature = "cli"))]
    pub fn read(&self) -> u128 {
        *self.total()
    }

    fn total(&self) -> MutexGuard<'_, u128> {
        self.total.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// How much a search did. Unlike its time, this is the same on every run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Work {
    /// Branches tried.
    pub nodes: u64,
}

impl AddAssign for Work {
    fn add_assign(&mut self, other: Self) {
        self.nodes += other.nodes;
    }
}

/// An amount of work, in the one unit that every [`Budget`] counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Effort(u64);

impl Effort {
    pub const UNLIMITED: Self = Self(u64::MAX);
    const STEPS_PER_NODE: u64 = 64;

    /// The work of this many steps, each of a few memory accesses.
    #[inline]
    pub const fn steps(steps: u64) -> Self {
        Self(steps)
    }

    /// The work of this many nodes of a search tree.
    #[inline]
    pub const fn nodes(nodes: u64) -> Self {
        Self(nodes.saturating_mul(Self::STEPS_PER_NODE))
    }

    #[inline]
    pub const fn in_steps(self) -> u64 {
        self.0
    }
}

impl Add for Effort {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl Sub for Effort {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

/// What one search may spend, and what it has spent. The default has no limits.
#[derive(Clone, Debug)]
pub(crate) struct Budget {
    deadline: Option<Instant>,
    cancel: Option<Cancel>,
    /// Ends the search once another thread has the answer.
    halt: Option<Cancel>,
    spent: Effort,
    /// The tightest limit of any [`within`](Self::within) that is under way.
    limit: Effort,
    next_poll: Effort,
    /// Where a count shows how many solutions it has. They are added whenever the clock is read.
    pub tally: Option<Tally>,
    untallied: u64,
    pub work: Work,
}

impl Default for Budget {
    fn default() -> Self {
        Self::new(None, None)
    }
}

impl Budget {
    /// Reading the clock costs about as much as a cheap node, so it is done rarely.
    const POLL_INTERVAL: Effort = Effort::nodes(256);

    /// A budget whose clock starts now.
    pub fn new(timeout: Option<Duration>, cancel: Option<Cancel>) -> Self {
        let deadline = timeout.and_then(|timeout| Instant::now().checked_add(timeout));
        Self {
            deadline,
            cancel,
            halt: None,
            spent: Effort::default(),
            limit: Effort::UNLIMITED,
            next_poll: Self::POLL_INTERVAL,
            tally: None,
            untallied: 0,
            work: Work::default(),
        }
    }

    /// The same limits for one of several threads, which `halt` cancels too.
    pub fn fork(&self, halt: &Cancel) -> Self {
        Self { halt: Some(halt.clone()), ..self.clone() }
    }

    pub fn spent(&self) -> Effort {
        self.spent
    }

    /// What the tightest limit still allows.
    pub fn left(&self) -> Effort {
        self.limit - self.spent
    }

    /// Pays for some work. Pass its error on with `?`, up to [`within`](Self::within).
    #[inline]
    pub fn spend(&mut self, effort: Effort) -> Result<(), Stop> {
        self.spent = self.spent + effort;
        if self.spent > self.limit {
            self.spent = self.limit;
            return Err(Stop::OutOfNodes);
        }
        if self.spent >= self.next_poll {
            self.next_poll = self.spent + Self::POLL_INTERVAL;
            self.update_tally();
            return self.poll();
        }
        Ok(())
    }

    /// Pays for one node. An engine calls this before each branch that it tries.
    #[inline]
    pub fn spend_node(&mut self) -> Result<(), Stop> {
        self.spend(Effort::nodes(1))?;
        self.work.nodes += 1;
        Ok(())
    }

    /// Notes a solution for the tally.
    #[inline]
    pub fn note_solution(&mut self) {
        self.untallied += 1;
    }

    /// Takes `solutions` that this budget has noted off the tally, since they will be found again.
    pub fn forget_solutions(&mut self, solutions: u64) {
        self.update_tally();
        if let Some(tally) = &self.tally {
            let mut total = tally.total();
            *total = total.saturating_sub(tally.worth(solutions));
        }
    }

    #[cold]
    fn update_tally(&mut self) {
        let solutions = std::mem::take(&mut self.untallied);
        if let Some(tally) = &self.tally {
            tally.add(solutions);
        }
    }

    /// Runs `search` with at most `effort` more. It is `None` if that was not enough.
    pub fn within<T>(
        &mut self,
        effort: Effort,
        search: impl FnOnce(&mut Self) -> Result<T, Stop>,
    ) -> Result<Option<T>, Stop> {
        let (outer, inner) = (self.limit, self.spent + effort);
        self.limit = outer.min(inner);
        let result = search(self);
        self.limit = outer;
        match result {
            Err(Stop::OutOfNodes) if inner <= outer => Ok(None),
            result => result.map(Some),
        }
    }

    /// Checks the deadline and the cancellation flag, for long work that has no nodes.
    #[cold]
    pub fn poll(&self) -> Result<(), Stop> {
        if self.cancel.iter().chain(&self.halt).any(Cancel::is_cancelled) {
            Err(Stop::Cancelled)
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(Stop::Timeout)
        } else {
            Ok(())
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spend_all(budget: &mut Budget) -> Result<(), Stop> {
        (0..10_000).try_for_each(|_| budget.spend_node())
    }

    #[test]
    fn an_inner_limit_cannot_exceed_the_outer_one() {
        let mut budget = Budget::default();
        let inner = |budget: &mut Budget| budget.within(Effort::nodes(50), spend_all);
        let result = budget.within(Effort::nodes(5), inner);
        assert_eq!((result, budget.work.nodes), (Ok(None), 5));
        let result = budget.within(Effort::nodes(60), inner);
        assert_eq!((result, budget.work.nodes), (Ok(Some(None)), 55));
        assert_eq!(spend_all(&mut budget), Ok(()));
    }

    #[test]
    fn the_deadline_and_the_flag_stop_a_search() {
        assert_eq!(spend_all(&mut Budget::new(Some(Duration::ZERO), None)), Err(Stop::Timeout));
        let cancel = Cancel::new();
        let mut budget = Budget::new(Some(Duration::MAX), Some(cancel.clone()));
        assert_eq!(spend_all(&mut budget), Ok(()));
        cancel.cancel();
        assert_eq!(spend_all(&mut budget), Err(Stop::Cancelled));
    }
}
