//! A quick test of which candidates any chain could rule out.
//!
//! Most have no such chain, and a search for the shortest takes longest to fail. So all are first
//! supposed at once, each in a lane of its own. This counts no premises and heeds no order of
//! links, so it lets through some candidates that the search will not rule out.

use super::Plan;
use super::links::LinkGraph;
use crate::base::bits::Occurrences;
use crate::logic::finders::graph::{LANES, LaneSet, in_lanes};
use crate::logic::finders::index::CandidateIndex;

/// Keeps those of `victims` against which there may be a chain of `plan`, with at `most` so many
/// premises. Returns the work that it took.
pub(super) fn keep_within(
    graph: &LinkGraph,
    plan: &Plan,
    most: usize,
    victims: &mut Vec<CandidateIndex>,
) -> usize {
    let (mut kept, mut work) = (Vec::new(), 0);
    for batch in victims.chunks(LANES) {
        let refuted = refuted_lanes(graph, plan, most, batch, &mut work);
        kept.extend(in_lanes(batch, refuted));
    }
    *victims = kept;
    work
}

fn refuted_lanes(
    graph: &LinkGraph,
    plan: &Plan,
    most: usize,
    victims: &[CandidateIndex],
    work: &mut usize,
) -> LaneSet {
    let mut rival_in: Vec<LaneSet> = vec![0; graph.nodes.len()];
    for (lane, &victim) in victims.iter().enumerate() {
        plan.ends(graph, victim).for_each(|end| rival_in[end] |= 1 << lane);
    }
    let (mut false_in, mut true_in) = (rival_in.clone(), vec![0; graph.nodes.len()]);
    // The nodes themselves are too large to look through in the innermost loop.
    let digits = Vec::from_iter(graph.nodes.iter().map(|node| node.digit));
    let (mut refuted, mut newly_true) = (0, Vec::new());
    let most_links = plan.most_links.min(most);
    for position in 0..most_links {
        for set in graph.sets.iter().filter(|&set| (plan.admits)(position, set, set)) {
            let mut denied = Occurrences::<LaneSet>::default();
            set.nodes.iter().for_each(|&node| denied.add(false_in[node]));
            for &node in &set.nodes {
                // A node is true wherever some other node of its set is false.
                let fresh =
                    (denied.twice | denied.once & !false_in[node]) & !true_in[node] & !refuted;
                if fresh != 0 {
                    true_in[node] |= fresh;
                    refuted |= fresh & rival_in[node];
                    newly_true.push((node, fresh));
                }
            }
        }
        *work += graph.sets.len();
        // Below the fewest links, a later position may admit other strong sets.
        if newly_true.is_empty() && position >= plan.fewest_links {
            break;
        }
        for (node, lanes) in newly_true.drain(..).filter(|&(_, lanes)| lanes & !refuted != 0) {
            let node = &graph.nodes[node];
            *work += graph.excluded(node).len();
            // No link follows the last.
            if position + 1 == most_links {
                continue;
            }
            for &next in graph.excluded(node) {
                if plan.turns_in_cells || digits[next] == node.digit {
                    false_in[next] |= lanes;
                }
            }
        }
    }
    refuted
}
