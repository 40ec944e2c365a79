//! How much searching an explanation may do beside its logic.

use crate::grid::Shape;
use crate::search::Effort;

/// The nodes of one search times the options of the whole matrix, with which the cost of a node
/// grows. It gives a 9×9 257,000 nodes, a 16×16 46,000 and a 25×25 12,000.
const NODES_TIMES_OPTIONS: u64 = 187_500_000;

/// Even a search that never goes back takes a node for each open cell. These are enough to reach
/// two solutions of the largest grid in that way.
const FEWEST_NODES: u64 = 12_000;

/// What one search may spend on a grid of `shape`. Logic can go on without its answer.
pub(super) fn search_limit(shape: Shape) -> Effort {
    let options = (shape.cell_count() * shape.size()) as u64;
    Effort::nodes((NODES_TIMES_OPTIONS / options).max(FEWEST_NODES))
}
