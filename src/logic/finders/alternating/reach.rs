//! A quick test of which candidates any chain could rule out.
//!
//! Most have no such chain, and a search for the shortest takes longest to fail. So all are first
//! supposed at once, each in a lane of its own. This counts no premises and heeds no order of
//! links, so it lets through some candidates that the search will not rule out.

use super::Plan;
use super::web::Web;
use crate::logic::finders::graph::{LANES, Lanes};
use crate::logic::finders::index::CandidateIndex;

/// Keeps those of `victims` against which there may be a chain of `plan`, with at `most` so many
/// premises. Returns the work that it took.
pub(super) fn keep_within(
    web: &Web,
    plan: &Plan,
    most: usize,
    victims: &mut Vec<CandidateIndex>,
) -> usize {
    let (mut kept, mut work) = (Vec::new(), 0);
    for batch in victims.chunks(LANES) {
        let refuted = refuted_lanes(web, plan, most, batch, &mut work);
        kept.extend((0..batch.len()).filter(|lane| refuted >> lane & 1 == 1).map(|at| batch[at]));
    }
    *victims = kept;
    work
}

fn refuted_lanes(
    web: &Web,
    plan: &Plan,
    most: usize,
    victims: &[CandidateIndex],
    work: &mut usize,
) -> Lanes {
    let mut rival_in: Vec<Lanes> = vec![0; web.nodes.len()];
    for (lane, &victim) in victims.iter().enumerate() {
        let digit = web.open.incidence.candidate(victim).digit;
        for &end in web.excluded_by(victim) {
            if plan.turns_in_cells || web.nodes[end].digit == digit {
                rival_in[end] |= 1 << lane;
            }
        }
    }
    let (mut false_in, mut true_in) = (rival_in.clone(), vec![0; web.nodes.len()]);
    let (mut refuted, mut newly_true) = (0, Vec::new());
    for position in 0..plan.most_links.min(most) {
        for bond in web.bonds.iter().filter(|&bond| (plan.admits)(position, bond, bond)) {
            let (mut any, mut several): (Lanes, Lanes) = (0, 0);
            for &node in &bond.nodes {
                several |= any & false_in[node];
                any |= false_in[node];
            }
            for &node in &bond.nodes {
                let fresh = (several | any & !false_in[node]) & !true_in[node] & !refuted;
                if fresh != 0 {
                    true_in[node] |= fresh;
                    refuted |= fresh & rival_in[node];
                    newly_true.push((node, fresh));
                }
            }
        }
        *work += web.bonds.len();
        // Until then, a later position may admit other bonds.
        if newly_true.is_empty() && position >= plan.fewest_links {
            break;
        }
        for (node, lanes) in newly_true.drain(..).filter(|&(_, lanes)| lanes & !refuted != 0) {
            let node = &web.nodes[node];
            *work += node.excluded.len();
            for &next in &node.excluded {
                if plan.turns_in_cells || web.nodes[next].digit == node.digit {
                    false_in[next] |= lanes;
                }
            }
        }
    }
    refuted
}
