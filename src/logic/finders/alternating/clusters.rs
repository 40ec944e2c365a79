//! Almost-locked sets that are joined other than end to end.

use std::collections::BTreeMap;

use super::harvest;
use super::web::{BondIndex, NodeIndex, Passage, Web};
use crate::base::budget::{Budget, Effort, Stop};
use crate::grid::Item;
use crate::logic::finders::finds::Finds;
use crate::logic::finders::index::CandidateIndex;
use crate::logic::step::{Blossom, Reason, Step, Technique};

/// Offers each two sets that have weak links on two digits, and so make a loop.
pub(super) fn offer_doubly_linked(
    web: &Web,
    finds: &mut Finds,
    budget: &mut Budget,
) -> Result<(), Stop> {
    // For each set, the last other set found to have a weak link to it, and the ends of that link.
    let mut met: Vec<Option<(BondIndex, [NodeIndex; 2])>> = vec![None; web.bonds.len()];
    for (one, bond) in web.bonds.iter().enumerate() {
        let mut work = 0;
        for (ours, theirs) in bond.nodes.iter().flat_map(|&ours| {
            let node = &web.nodes[ours];
            let same_digit = node.excluded.iter().filter(|&&it| web.nodes[it].digit == node.digit);
            same_digit.map(move |&theirs| (ours, theirs))
        }) {
            for &other in web.nodes[theirs].bonds.iter().take_while(|&&other| other < one) {
                work += 1;
                let earlier = met[other].replace((one, [ours, theirs]));
                let Some((_, [from, to])) = earlier.filter(|&(set, _)| set == one) else {
                    continue;
                };
                let links = [
                    Passage { bond: one, from, to: ours },
                    Passage { bond: other, from: theirs, to },
                ];
                let premises = bond.premises + web.bonds[other].premises;
                let mut victims = harvest::of_loop(web, &links);
                if victims.any(|it| finds.wants(Technique::AlsXz, it.is(false), premises)) {
                    harvest::offer(web, links.into(), Technique::AlsXz, finds);
                }
            }
        }
        budget.spend(Effort::steps(work))?;
    }
    Ok(())
}

/// Offers the death blossoms that rule out `victim`. Returns the work that it took.
pub(super) fn offer_blossoms(web: &Web, victim: CandidateIndex, finds: &mut Finds) -> usize {
    let incidence = &*web.open.incidence;
    let (petals, work) = petals(web, victim);
    for stem in incidence.cell_items().filter(|&stem| web.open.slots(stem).len() >= 2) {
        let own = || web.open.candidates(stem).map(|candidate| petals.get(&candidate).copied());
        let Some(own) = own().collect::<Option<Vec<Passage>>>() else { continue };
        let cells = own.iter().flat_map(|petal| web.bonds[petal.bond].ground.premises());
        let mut premises = Vec::from_iter(cells.chain([incidence.item(stem)]));
        premises.sort_unstable();
        premises.dedup();
        // With one set for all its candidates, the stem is only a further cell of that set.
        if own.iter().all(|petal| petal.bond == own[0].bond)
            || !finds.wants(Technique::DeathBlossom, victim.is(false), premises.len())
        {
            continue;
        }
        let Item::Cell(stem) = incidence.item(stem) else { unreachable!("a stem is a cell") };
        let blossom = Blossom { stem, petals: own.iter().map(|&petal| web.link(petal)).collect() };
        let rivals = web.nodes[own[0].to].rivals.iter().copied();
        let victims = rivals.filter(|&it| own.iter().all(|petal| web.is_rival(petal.to, it)));
        let mut eliminations = Vec::from_iter(victims.map(|it| incidence.candidate(it)));
        eliminations.sort_unstable();
        let step = Step::new(Technique::DeathBlossom, premises, Reason::Blossom(blossom));
        finds.offer(Step { eliminations, ..step }.relying_on(&incidence.ties));
    }
    work + incidence.shape.cell_count()
}

/// For each candidate, the smallest set through which it rules out `victim`; and the work taken.
fn petals(web: &Web, victim: CandidateIndex) -> (BTreeMap<CandidateIndex, Passage>, usize) {
    let digit_of = |candidate| web.open.incidence.candidate(candidate).digit;
    let (mut petals, mut work) = (BTreeMap::<_, Passage>::new(), 0);
    for &to in web.excluded_by(victim).iter().filter(|&&it| web.nodes[it].digit == digit_of(victim))
    {
        for &bond in web.nodes[to].bonds.iter().filter(|&&it| web.bonds[it].is_almost_locked()) {
            for &from in web.bonds[bond].nodes.iter().filter(|&&from| from != to) {
                let (node, petal) = (&web.nodes[from], Passage { bond, from, to });
                work += node.rivals.len();
                for &rival in node.rivals.iter().filter(|&&rival| digit_of(rival) == node.digit) {
                    // Bonds come in order of size.
                    let best = petals.entry(rival).or_insert(petal);
                    if bond < best.bond {
                        *best = petal;
                    }
                }
            }
        }
    }
    (petals, work)
}
