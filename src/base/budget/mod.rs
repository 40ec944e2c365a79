//! What every search shares: a deadline, cancellation and counts of its work.

mod effort;
mod stop;

use std::time::Duration;

pub(crate) use effort::{Effort, Work};
pub use stop::{Cancel, Stop};
use web_time::Instant;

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
            work: Work::default(),
        }
    }

    /// A copy of this budget for one of several threads, which `halt` cancels too.
    pub fn fork(&self, halt: &Cancel) -> Self {
        Self { halt: Some(halt.clone()), ..self.clone() }
    }

    #[inline]
    pub fn spent(&self) -> Effort {
        self.spent
    }

    /// What the tightest limit still allows.
    #[inline]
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
        self.poll_if_due()
    }

    /// Keeps watch on the deadline during `steps` of setting up. No limit counts them, so they
    /// change no answer.
    #[inline]
    pub fn watch(&mut self, steps: usize) -> Result<(), Stop> {
        self.next_poll = self.next_poll - Effort::steps(steps as u64);
        self.poll_if_due()
    }

    #[inline]
    fn poll_if_due(&mut self) -> Result<(), Stop> {
        if self.spent >= self.next_poll {
            self.next_poll = self.spent + Self::POLL_INTERVAL;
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

    /// Runs `search` with at most `effort` more. Returns `None` if that was not enough.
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
    fn setting_up_costs_no_effort_but_meets_the_deadline() {
        let set_up = |budget: &mut Budget| (0..10_000).try_for_each(|_| budget.watch(10));
        assert_eq!(Budget::default().within(Effort::nodes(1), set_up), Ok(Some(())));
        assert_eq!(set_up(&mut Budget::new(Some(Duration::ZERO), None)), Err(Stop::Timeout));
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
