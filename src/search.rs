//! What every search shares: a deadline, cancellation and counts of its work.

use std::ops::AddAssign;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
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
    /// It visited as many nodes as it was allowed.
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

/// What one search may spend, and what it has spent. The default has no limits.
#[derive(Clone, Debug, Default)]
pub(crate) struct Budget {
    deadline: Option<Instant>,
    cancel: Option<Cancel>,
    /// Ends the search once another thread has the answer.
    halt: Option<Cancel>,
    last_node: Option<u64>,
    pub work: Work,
}

impl Budget {
    /// Reading the clock costs about as much as a cheap node, so it is done rarely.
    const NODES_PER_POLL: u64 = 256;

    /// A budget whose clock starts now.
    pub fn new(timeout: Option<Duration>, cancel: Option<Cancel>) -> Self {
        let deadline = timeout.and_then(|timeout| Instant::now().checked_add(timeout));
        Self { deadline, cancel, ..Self::default() }
    }

    /// The same limits for one of several threads, which `halt` cancels too.
    pub fn fork(&self, halt: &Cancel) -> Self {
        Self { halt: Some(halt.clone()), ..self.clone() }
    }

    /// Pays for one node. An engine calls this before each branch that it tries.
    #[inline]
    pub fn spend_node(&mut self) -> Result<(), Stop> {
        if self.last_node.is_some_and(|last| self.work.nodes >= last) {
            return Err(Stop::OutOfNodes);
        }
        self.work.nodes += 1;
        if self.work.nodes.is_multiple_of(Self::NODES_PER_POLL) { self.poll() } else { Ok(()) }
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

    /// Runs `search` with at most `nodes` further nodes, then lifts that limit again.
    pub fn with_nodes<T>(&mut self, nodes: u64, search: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.last_node;
        let inner = self.work.nodes.saturating_add(nodes);
        self.last_node = Some(outer.map_or(inner, |outer| outer.min(inner)));
        let result = search(self);
        self.last_node = outer;
        result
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
        let result = budget.with_nodes(5, |budget| budget.with_nodes(50, spend_all));
        assert_eq!((result, budget.work.nodes), (Err(Stop::OutOfNodes), 5));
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
