//! Shares a search tree among machines and threads.
//!
//! The *width* of a node is the product of the numbers of options at the branches above it. The
//! nodes below a certain width are the *top* of the tree, which everyone walks in the same order.
//! Each subtree that hangs from the top is a *part*, and so is each solution within it. Parts are
//! dealt to the machines in rotation, and a machine's threads take its parts as they fall idle.

use std::sync::atomic::{AtomicU64, Ordering};

use crate::base::shard::Shard;

/// Each shard has about this many parts at least, which evens out their sizes.
const PARTS_PER_SHARD: u64 = 256;
/// Every thread of every machine walks the top, so it must stay small.
const MAX_WIDTH: u64 = 1 << 26;

/// The parts of one shard, for its threads to take.
pub(super) struct Parts {
    shard: Shard,
    width: u64,
    taken: AtomicU64,
}

impl Parts {
    /// The `width` of a shard that is not the whole must not depend on the threads.
    pub fn new(shard: Shard, width: u64) -> Self {
        let width = width.max(PARTS_PER_SHARD.saturating_mul(shard.count - 1)).min(MAX_WIDTH);
        Self { shard, width, taken: AtomicU64::new(0) }
    }

    pub fn claims(&self) -> Claims<'_> {
        Claims { parts: self, passed: 0, ticket: None }
    }
}

/// One thread's way past the parts.
pub(super) struct Claims<'a> {
    parts: &'a Parts,
    passed: u64,
    /// The rank, among the parts of the shard, of the next one that is this thread's.
    ticket: Option<u64>,
}

impl Claims<'_> {
    /// Nodes of less than this width are the top.
    #[inline]
    pub fn width(&self) -> u64 {
        self.parts.width
    }

    /// Whether the next part of the tree falls to this thread.
    #[inline]
    pub fn claim(&mut self) -> bool {
        let Parts { shard, taken, .. } = self.parts;
        let rank = self.passed / shard.count;
        self.passed += 1;
        if !shard.holds(self.passed) {
            return false;
        }
        self.ticket.get_or_insert_with(|| taken.fetch_add(1, Ordering::Relaxed));
        self.ticket.take_if(|ticket| *ticket == rank).is_some()
    }
}
