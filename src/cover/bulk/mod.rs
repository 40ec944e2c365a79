//! Counts a whole subtree *in bulk*, 256 nodes at a time.
//!
//! A count needs neither the solutions nor their order. So what is left at a node becomes a small
//! [`Subproblem`], whose nodes are opened a [`Batch`] at a time, in bit-sliced lanes. That is
//! many times as quick as a walk, but only if the subtree can fill the lanes, and it gains nothing
//! from the memo. So the [`Planner`] picks the subtrees, and the memo serves the levels above them.

mod batch;
mod counters;
mod planner;
mod subproblem;
#[cfg(test)]
mod tests;

use fearless_simd::{Level, Simd, dispatch};

use self::batch::Batch;
use self::planner::Planner;
use self::subproblem::Subproblem;
use super::columns::Columns;
use super::tree::{Remainder, Tree};
use super::workload::Workload;
use crate::base::bits::lanes::LANES;
use crate::base::budget::{Budget, Effort, Stop};

/// A larger subproblem is no quicker in bulk.
const MOST_ENTRIES: usize = 16_000;
/// A subtree is left to the walk after all, once it is this many times the size of its forecast.
const SURPRISE: u64 = 32;

/// One thread's counts in bulk.
pub(super) struct Bulk<'a> {
    columns: &'a Columns<'a>,
    level: Level,
    planner: Planner,
}

impl<'a> Bulk<'a> {
    pub fn new(columns: &'a Columns<'a>) -> Self {
        let planner = Planner::new(columns.matrix.primary_count());
        Self { columns, level: Level::new(), planner }
    }

    #[inline]
    pub fn note_walked(&mut self, depth: usize, subtree: Workload) {
        self.planner.note_walked(depth, subtree);
    }

    /// Counts the solutions below the open node of `tree`, if that looks cheaper than a walk, and
    /// adds to the `work` of the search. It may stop once it has as many as are `wanted`.
    #[inline]
    pub fn count(
        &mut self,
        tree: &impl Tree,
        depth: usize,
        wanted: u128,
        work: &mut Workload,
        budget: &mut Budget,
    ) -> Result<Option<u64>, Stop> {
        let Some(walk) = self.planner.forecast(depth, *work) else { return Ok(None) };
        if walk.cost <= Price::LEAST.of(walk.size) {
            return Ok(None);
        }
        let Some(Remainder { items, options }) = tree.remainder() else { return Ok(None) };
        let entries = options.iter().map(|&option| self.columns.of(option).len()).sum();
        let price = Price { entries, levels: items.len() * options.len() / entries };
        if entries > MOST_ENTRIES || walk.cost <= price.of(walk.size) {
            return Ok(None);
        }
        let problem = Subproblem::new(self.columns, &items, &options);
        let most_nodes = SURPRISE * walk.size;
        let (solutions, nodes) =
            dispatch!(self.level, simd => count(simd, &problem, most_nodes, wanted, budget))?;
        self.planner.note_bulk(depth, solutions.is_some());
        let size = if solutions.is_some() { nodes } else { 0 };
        work.add(Workload { size, cost: price.of(nodes) });
        Ok(solutions)
    }
}

/// What the cost of a count in bulk depends on, beside the size of the subtree.
#[derive(Clone, Copy)]
struct Price {
    entries: usize,
    /// About how many options a solution has.
    levels: usize,
}

impl Price {
    const LEAST: Self = Self { entries: 0, levels: 0 };
    /// A lane goes through this many entries in the time that a walk takes for a node.
    const ENTRIES_PER_NODE: u64 = 25_000;
    /// To transpose a node and to make it takes as long as this many entries.
    const OVERHEAD: u64 = 1000;

    /// The cost of a subtree, in nodes of a walk.
    #[inline]
    fn of(self, size: u64) -> u64 {
        // Each level has a batch that is half empty, and the subproblem takes as long as eight.
        let idle_lanes = (self.levels as u64 + 8) * (LANES as u64 / 2);
        (size + idle_lanes) * (self.entries as u64 + Self::OVERHEAD) / Self::ENTRIES_PER_NODE
    }
}

/// The solutions of `problem`, unless it has too many nodes, and the nodes that were opened.
#[inline(always)]
fn count<S: Simd>(
    simd: S,
    problem: &Subproblem,
    most_nodes: u64,
    wanted: u128,
    budget: &mut Budget,
) -> Result<(Option<u64>, u64), Stop> {
    let mut batch = Batch::new(simd, problem);
    let (mut solutions, mut nodes) = (0, 0);
    while !batch.is_done() && u128::from(solutions) < wanted {
        if nodes > most_nodes || batch.has_overflowed() {
            return Ok((None, nodes));
        }
        let opened = batch.open();
        let opened_nodes = opened.solutions + opened.branches;
        solutions += opened.solutions;
        nodes += opened_nodes;
        budget.spend(Effort::nodes(opened_nodes))?;
        budget.work.nodes += opened_nodes;
    }
    Ok((Some(solutions), nodes))
}
