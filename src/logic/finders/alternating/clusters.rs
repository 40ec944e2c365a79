//! Almost-locked sets that are joined other than end to end.

use std::collections::BTreeMap;

use super::conclude;
use super::links::{LinkGraph, NodeIndex, Passage, StrongSetIndex};
use crate::base::budget::{Budget, Effort, Stop};
use crate::grid::Item;
use crate::logic::finders::finds::Finds;
use crate::logic::finders::index::CandidateIndex;
use crate::logic::step::{Blossom, Reason, Step, Technique};

/// Offers each two sets that have weak links on two digits, and so make a loop.
pub(super) fn offer_doubly_linked(
    graph: &LinkGraph,
    finds: &mut Finds,
    budget: &mut Budget,
) -> Result<(), Stop> {
    // For each set, the last other set found to have a weak link to it, and the ends of that link.
    let mut met: Vec<Option<(StrongSetIndex, [NodeIndex; 2])>> =
        vec![None; graph.strong_sets.len()];
    for (one, strong_set) in graph.strong_sets.iter().enumerate() {
        let mut work = 0;
        for (ours, theirs) in strong_set.nodes.iter().flat_map(|&ours| {
            let node = &graph.nodes[ours];
            let same_digit =
                node.excluded.iter().filter(|&&it| graph.nodes[it].digit == node.digit);
            same_digit.map(move |&theirs| (ours, theirs))
        }) {
            for &other in graph.nodes[theirs].strong_sets.iter().take_while(|&&other| other < one) {
                work += 1;
                let earlier = met[other].replace((one, [ours, theirs]));
                let Some((_, [from, to])) = earlier.filter(|&(set, _)| set == one) else {
                    continue;
                };
                let links = [
                    Passage { strong_set: one, from, to: ours },
                    Passage { strong_set: other, from: theirs, to },
                ];
                let premises = strong_set.premises + graph.strong_sets[other].premises;
                let mut victims = conclude::of_loop(graph, &links);
                if victims.any(|it| finds.wants(Technique::AlsXz, it.is(false), premises)) {
                    conclude::offer(graph, links.into(), Technique::AlsXz, finds);
                }
            }
        }
        budget.spend(Effort::steps(work))?;
    }
    Ok(())
}

/// Offers the death blossoms that rule out `victim`. Returns the work that it took.
pub(super) fn offer_blossoms(
    graph: &LinkGraph,
    victim: CandidateIndex,
    finds: &mut Finds,
) -> usize {
    let incidence = &*graph.open.incidence;
    let (petals, work) = petals(graph, victim);
    for stem in incidence.cell_items().filter(|&stem| graph.open.slots(stem).len() >= 2) {
        let own = || graph.open.candidates(stem).map(|candidate| petals.get(&candidate).copied());
        let Some(own) = own().collect::<Option<Vec<Passage>>>() else { continue };
        let cells =
            own.iter().flat_map(|petal| graph.strong_sets[petal.strong_set].ground.premises());
        let mut premises = Vec::from_iter(cells.chain([incidence.item(stem)]));
        premises.sort_unstable();
        premises.dedup();
        // With one set for all its candidates, the stem is only a further cell of that set.
        if own.iter().all(|petal| petal.strong_set == own[0].strong_set)
            || !finds.wants(Technique::DeathBlossom, victim.is(false), premises.len())
        {
            continue;
        }
        let Item::Cell(stem) = incidence.item(stem) else { unreachable!("a stem is a cell") };
        let blossom =
            Blossom { stem, petals: own.iter().map(|&petal| graph.link(petal)).collect() };
        let rivals = graph.nodes[own[0].to].rivals.iter().copied();
        let victims = rivals.filter(|&it| own.iter().all(|petal| graph.is_rival(petal.to, it)));
        let mut eliminations = Vec::from_iter(victims.map(|it| incidence.candidate(it)));
        eliminations.sort_unstable();
        let step = Step::new(Technique::DeathBlossom, premises, Reason::Blossom(blossom));
        finds.offer(Step { eliminations, ..step }.relying_on(&incidence.ties));
    }
    work + incidence.shape.cell_count()
}

/// For each candidate, the smallest set through which it rules out `victim`; and the work taken.
fn petals(graph: &LinkGraph, victim: CandidateIndex) -> (BTreeMap<CandidateIndex, Passage>, usize) {
    let digit_of = |candidate| graph.open.incidence.candidate(candidate).digit;
    let (mut petals, mut work) = (BTreeMap::<_, Passage>::new(), 0);
    for &to in
        graph.excluded_by(victim).iter().filter(|&&it| graph.nodes[it].digit == digit_of(victim))
    {
        for &strong_set in graph.nodes[to]
            .strong_sets
            .iter()
            .filter(|&&it| graph.strong_sets[it].is_almost_locked())
        {
            for &from in graph.strong_sets[strong_set].nodes.iter().filter(|&&from| from != to) {
                let (node, petal) = (&graph.nodes[from], Passage { strong_set, from, to });
                work += node.rivals.len();
                for &rival in node.rivals.iter().filter(|&&rival| digit_of(rival) == node.digit) {
                    // Strong sets come in order of size.
                    let best = petals.entry(rival).or_insert(petal);
                    if strong_set < best.strong_set {
                        *best = petal;
                    }
                }
            }
        }
    }
    (petals, work)
}
