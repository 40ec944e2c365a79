//! The implication graph on single candidates, for colouring, chains and forcing chains. The graph is
//! not stored: its links are read from the open candidates. `alternating`, whose nodes are sets of
//! candidates, builds a graph of its own.
//!
//! A true candidate makes every other candidate of its items false: those are weak links. So are
//! the *ties* of a variant, which are in no item: to the same digit in a distinct set, and to the
//! digits that a rule on a pair of cells forbids. A false
//! candidate makes the other candidate of an item of two true: that is a strong link.

mod sweep;
mod walk;

pub(super) use sweep::{LANES, LaneSet, Sweep, in_lanes};
pub(super) use walk::{Via, Walk};

use super::index::CandidateIndex;
use super::open::{OpenCandidates, are_few, is_pair};
use crate::logic::step::{Chain, Difficulty};

/// The pairs of candidates that are alone in an item. A pair that is alone in its first house too,
/// as in a line and a box, is listed only for that house.
pub(super) fn strong_links(open: &OpenCandidates) -> Vec<[CandidateIndex; 2]> {
    let incidence = &*open.incidence;
    let mut links = Vec::with_capacity(128);
    for (item, _) in open.items().filter(|&(_, slots)| is_pair(slots)) {
        if let Some(pair) = open.pair(item) {
            let [one, other] = pair.map(|candidate| incidence.spots(candidate).first_items()[1]);
            if (one != other) | (one == item) | !are_few(open.slots(one), 2) {
                links.push(pair);
            }
        }
    }
    links
}

/// Whether some fact between the ends of `chain` leads to its own opposite. That shorter chain is
/// the real step, and the rest only draws a consequence from it.
pub(super) fn holds_shorter(chain: &Chain) -> bool {
    let inner = &chain.facts[1..chain.facts.len() - 1];
    inner.iter().any(|&fact| inner.contains(&!fact))
}

/// The most nodes that a proof can have at each tenth above the base of its technique. They are
/// two more than 4, 6, 8, 12, 16, 24 and so on.
fn longest_proofs() -> impl Iterator<Item = usize> {
    (0..40).map(|tenths| 2 + ((4 + tenths % 2 * 2) << (tenths / 2)))
}

/// The difficulty of a proof of this many nodes.
pub(super) fn difficulty(base: Difficulty, nodes: usize) -> Difficulty {
    let tenths = longest_proofs().take_while(|&longest| nodes > longest).count();
    Difficulty::from_tenths(base.tenths() + tenths as u16)
}

/// The most nodes that a proof can have without going above `ceiling`.
pub(super) fn longest_proof(base: Difficulty, ceiling: Difficulty) -> usize {
    let tenths = ceiling.tenths().checked_sub(base.tenths());
    tenths.map_or(0, |tenths| longest_proofs().nth(tenths.into()).unwrap_or(usize::MAX))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn length_adds_a_tenth_at_each_threshold() {
        let base = Difficulty::from_tenths(70);
        let tenths = |nodes| difficulty(base, nodes).tenths();
        assert_eq!(
            [6, 7, 8, 10, 11, 14, 18, 26, 27].map(tenths),
            [70, 71, 71, 72, 73, 73, 74, 75, 76]
        );
        let longest = |tenths| longest_proof(base, Difficulty::from_tenths(tenths));
        assert_eq!([69, 70, 73, 80].map(longest), [0, 6, 14, 130]);
    }
}
