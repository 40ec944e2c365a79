//! Makes a step of a chain, with all its conclusions and the best name that is allowed.

use super::links::{LinkGraph, NodeIndex, Passage};
use crate::grid::Candidate;
use crate::logic::finders::degenerate::is_degenerate;
use crate::logic::finders::finds::Finds;
use crate::logic::finders::index::CandidateIndex;
use crate::logic::step::{AlternatingChain, Reason, Step, Technique};

/// Offers the chain of `links` if it earns the name that is `sought`, and says whether it does.
pub(super) fn offer(
    graph: &LinkGraph,
    mut links: Vec<Passage>,
    sought: Technique,
    finds: &mut Finds,
) -> bool {
    // A chain that leaves a set and comes back to it by another digit is a loop through that set.
    if let [first, _, .., last] = &mut links[..]
        && first.set == last.set
        && first.to != last.from
    {
        first.from = last.from;
        links.pop();
    }
    let (first, last) = (links[0].from, links[links.len() - 1].to);
    let is_loop = graph.excluded(&graph.nodes[last]).contains(&first);
    let chain =
        AlternatingChain { links: links.iter().map(|&it| graph.link(it)).collect(), is_loop };
    if chain.names().all(|name| name != sought) {
        return false;
    }
    let technique =
        chain.names().find(|&name| name.is_alternating() && finds.allows(name)).unwrap_or(sought);
    let (incidence, mut eliminations) = (&graph.open.incidence, Vec::new());
    let mut note = |victim| eliminations.push(incidence.candidate(victim));
    if is_loop {
        of_loop(graph, &links, &mut note);
    } else {
        common_rivals(graph, first, last).for_each(note);
    }
    if technique == Technique::RemotePair {
        eliminations.extend(of_remote_pair(graph, &chain));
    }
    eliminations.sort_unstable();
    eliminations.dedup();
    let premises = chain.links.iter().flat_map(|link| link.ground.premises()).collect();
    let step = Step::new(technique, premises, Reason::Alternating(chain));
    let step = Step { eliminations, ..step };
    if is_degenerate(graph.open, &step) {
        return false;
    }
    finds.offer(step.relying_on(&incidence.ties));
    true
}

/// Hands `visit` each victim of a loop. There each weak link has a true end. Each strong link has a
/// false end, so an almost-locked set holds all its other digits.
pub(super) fn of_loop(graph: &LinkGraph, links: &[Passage], visit: &mut dyn FnMut(CandidateIndex)) {
    for (link, next) in links.iter().zip(links.iter().cycle().skip(1)) {
        common_rivals(graph, link.to, next.from).for_each(&mut *visit);
        for &node in
            graph.sets[link.set].nodes.iter().filter(|&&it| it != link.from && it != link.to)
        {
            graph.nodes[node].plain_rivals().iter().copied().for_each(&mut *visit);
        }
    }
}

fn common_rivals(
    graph: &LinkGraph,
    one: NodeIndex,
    other: NodeIndex,
) -> impl Iterator<Item = CandidateIndex> {
    graph.nodes[one].rivals.iter().copied().filter(move |&rival| graph.is_rival(other, rival))
}

/// The cells of a remote pair hold its two digits in turn. So any two at an odd distance hold both.
fn of_remote_pair(graph: &LinkGraph, chain: &AlternatingChain) -> Vec<Candidate> {
    let cells = Vec::from_iter(chain.links.iter().map(|link| link.from[0].cell));
    let mut victims = Vec::new();
    for &even in cells.iter().step_by(2) {
        for &odd in cells.iter().skip(1).step_by(2) {
            let digits = chain.links[0].digits().into_iter();
            victims.extend(digits.flat_map(|digit| graph.open.seen_by_all(&[even, odd], digit)));
        }
    }
    victims
}
