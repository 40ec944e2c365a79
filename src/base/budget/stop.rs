//! The ways in which a search can be ended early.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::base::engine::Engine;

/// Why a search ended before it had its answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Stop {
    /// The time ran out.
    #[error("the search timed out")]
    Timeout,
    /// A [`Cancel`] was used.
    #[error("the search was cancelled")]
    Cancelled,
    /// Private to xsolve: a search reached a limit on its work, and its caller goes on another way.
    #[doc(hidden)]
    #[error("the search used up its budget of nodes")]
    OutOfNodes,
    /// The search did not start, since this engine cannot take the exact-cover problem.
    #[error(
        "the engine {0} takes no multiplicities, and finds no cheapest cover; use auto or bits"
    )]
    Engine(Engine),
    /// The search did not start, since the exact-cover problem cannot be simplified.
    #[error("a problem with multiplicities cannot be simplified")]
    Simplification,
}

/// A handle that stops searches from another thread. Clones share one flag.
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
