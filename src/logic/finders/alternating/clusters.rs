//! Almost-locked sets that are joined other than end to end.

use super::conclude;
use super::links::{LinkGraph, NodeIndex, Passage, SetIndex};
use crate::base::budget::{Budget, Effort, Stop};
use crate::grid::Item;
use crate::logic::finders::degenerate::is_degenerate;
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
    let mut met: Vec<Option<(SetIndex, [NodeIndex; 2])>> = vec![None; graph.sets.len()];
    for (one, set) in graph.sets.iter().enumerate() {
        let mut work = 0;
        for (ours, theirs) in set.nodes.iter().flat_map(|&ours| {
            let node = &graph.nodes[ours];
            let same_digit =
                graph.excluded(node).iter().filter(|&&it| graph.nodes[it].digit == node.digit);
            same_digit.map(move |&theirs| (ours, theirs))
        }) {
            for &other in graph.nodes[theirs].sets.iter().take_while(|&&other| other < one) {
                work += 1;
                let earlier = met[other].replace((one, [ours, theirs]));
                let Some((_, [from, to])) = earlier.filter(|&(set, _)| set == one) else {
                    continue;
                };
                let links = [
                    Passage { set: one, from, to: ours },
                    Passage { set: other, from: theirs, to },
                ];
                let premises = set.premises + graph.sets[other].premises;
                let mut is_wanted = false;
                conclude::of_loop(graph, &links, &mut |victim| {
                    is_wanted =
                        is_wanted || finds.wants(Technique::AlsXz, victim.is(false), premises);
                });
                if is_wanted {
                    conclude::offer(graph, links.into(), Technique::AlsXz, finds);
                }
            }
        }
        budget.spend(Effort::steps(work))?;
    }
    Ok(())
}

/// Offers the death blossoms that rule out `victim`. Returns the work that it took. `petals` is
/// memory that serves one victim after another. A small blossom may be only a chain of sets, so
/// `offer_chains` first offers any of those that has no more premises.
pub(super) fn offer_blossoms(
    graph: &LinkGraph,
    victim: CandidateIndex,
    petals: &mut Vec<Option<Passage>>,
    finds: &mut Finds,
    mut offer_chains: impl FnMut(usize, &mut Finds) -> usize,
) -> usize {
    let incidence = &*graph.open.incidence;
    let mut work = find_petals(graph, victim, petals);
    for stem in incidence.cell_items().filter(|&stem| graph.open.slots(stem).len() >= 2) {
        let own = || graph.open.candidates(stem).map(|candidate| petals[candidate.index()]);
        let Some(own) = own().collect::<Option<Vec<Passage>>>() else { continue };
        let cells = own.iter().flat_map(|petal| graph.sets[petal.set].ground.premises());
        let mut premises = Vec::from_iter(cells.chain([incidence.item(stem)]));
        premises.sort_unstable();
        premises.dedup();
        // With one set for all its candidates, the stem is only a further cell of that set.
        if own.iter().all(|petal| petal.set == own[0].set)
            || !finds.wants(Technique::DeathBlossom, victim.is(false), premises.len())
        {
            continue;
        }
        work += offer_chains(premises.len(), finds);
        let Item::Cell(stem) = incidence.item(stem) else { unreachable!("a stem is a cell") };
        let blossom =
            Blossom { stem, petals: own.iter().map(|&petal| graph.link(petal)).collect() };
        let rivals = graph.nodes[own[0].to].rivals.iter().copied();
        let victims = rivals.filter(|&it| own.iter().all(|petal| graph.is_rival(petal.to, it)));
        let mut eliminations = Vec::from_iter(victims.map(|it| incidence.candidate(it)));
        eliminations.sort_unstable();
        let step = Step::new(Technique::DeathBlossom, premises, Reason::Blossom(blossom));
        let step = Step { eliminations, ..step };
        if !is_degenerate(graph.open, &step) {
            finds.offer(step.relying_on(&incidence.ties));
        }
    }
    work + incidence.shape.cell_count()
}

/// Notes for each candidate the smallest set through which it rules out `victim`. Returns the work
/// that this took.
fn find_petals(
    graph: &LinkGraph,
    victim: CandidateIndex,
    petals: &mut Vec<Option<Passage>>,
) -> usize {
    let digit_of = |candidate| graph.open.incidence.candidate(candidate).digit;
    petals.resize(graph.open.incidence.candidate_count(), None);
    graph.open.all().for_each(|candidate| petals[candidate.index()] = None);
    let (digit, mut work) = (digit_of(victim), 0);
    for &to in graph.excluded_by(victim).iter().filter(|&&it| graph.nodes[it].digit == digit) {
        for &set in graph.nodes[to].sets.iter().filter(|&&it| graph.sets[it].is_almost_locked()) {
            for &from in graph.sets[set].nodes.iter().filter(|&&from| from != to) {
                let node = &graph.nodes[from];
                work += node.rivals.len();
                for &rival in node.rivals.iter().filter(|&&rival| digit_of(rival) == node.digit) {
                    // The sets are listed in order of size.
                    if petals[rival.index()].is_none_or(|best| set < best.set) {
                        petals[rival.index()] = Some(Passage { set, from, to });
                    }
                }
            }
        }
    }
    work
}
