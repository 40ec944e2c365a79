//! How much searching an explanation may do beside its logic.

use crate::base::budget::Effort;
use crate::base::limits;
use crate::grid::Shape;

/// What one search may spend on a grid of `shape`. Logic can go on without its answer.
pub(super) fn search_limit(shape: Shape) -> Effort {
    let options = (shape.cell_count() * shape.size()) as u64;
    Effort::nodes((limits::EXPLAIN_NODES_TIMES_OPTIONS / options).max(limits::EXPLAIN_FEWEST_NODES))
}
