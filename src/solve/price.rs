//! What a search costs, for tasks that mix searches with other work under one budget.

use super::fast9;
use super::propagation::is_small;
use crate::base::budget::Effort;
use crate::puzzle::Puzzle;

/// What one search of a puzzle costs, in steps of about a nanosecond.
#[derive(Clone, Copy)]
pub(crate) struct Price {
    /// Before the first node.
    pub start: u64,
    node: u64,
}

impl Price {
    pub fn of(puzzle: &Puzzle) -> Self {
        let shape = puzzle.shape();
        if fast9::accepts(puzzle) {
            Self { start: 3000, node: 300 }
        } else {
            let (cells, constraints) = (shape.cell_count(), puzzle.model().constraints().len());
            let start = 400 * cells as u64 + 2000 * constraints as u64;
            // These are searched by propagation, which pays the true cost of its nodes as it goes.
            let pays_itself = !puzzle.rules().is_empty()
                && (is_small(puzzle) || !puzzle.rules().is_exact_cover());
            let node = if pays_itself {
                Effort::nodes(1).in_steps()
            } else {
                100 * shape.digit_count() as u64
            };
            Self { start, node }
        }
    }

    /// The steps of a whole search with this many `nodes`.
    pub fn with_nodes(self, nodes: u64) -> u64 {
        self.start + nodes * self.node
    }

    /// The nodes that `effort` pays for.
    pub fn nodes_for(self, effort: Effort) -> Effort {
        Effort::nodes(effort.in_steps() / self.node)
    }
}
