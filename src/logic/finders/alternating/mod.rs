//! Alternating inference chains and loops, whose nodes are sets of candidates.
//!
//! A node is one candidate, a group where two houses cross, or the places for a digit in an
//! almost-locked set. `links` lists the nodes of a position and the links between them, with the
//! sets from `almost_locked`.
//!
//! `trail` supposes each candidate in turn, and follows the links until one rules it out. It keeps
//! to the [`Plan`] of one technique, so that a short chain of another kind hides nothing. `conclude`
//! then draws every conclusion from the chain, and gives it the best name that is allowed.
//! `clusters` finds the two patterns that are not one open chain: doubly linked sets, and the death
//! blossom. `reach` spares `trail` the candidates that no chain can rule out.

mod almost_locked;
mod clusters;
mod conclude;
mod links;
mod reach;
mod trail;

use self::links::{LinkGraph, NodeIndex, SetKind, StrongSet};
use self::trail::Trails;
use super::finds::Finds;
use super::index::CandidateIndex;
use super::open::OpenCandidates;
use crate::base::budget::{Budget, Effort, Stop};
use crate::base::limits;
use crate::logic::step::{Finder, LinkKinds, Technique};

/// The chains that a death blossom can be: with two petals, or with its stem in one of them.
const BLOSSOM_LOOKALIKES: [Technique; 2] = [Technique::AlsXz, Technique::AlsXyWing];

/// The chains among which those of one technique are sought.
#[derive(Clone, Copy)]
struct Plan {
    technique: Technique,
    fewest_links: usize,
    most_links: usize,
    /// Whether a strong set may give the link at this position of a chain that starts with `first`.
    admits: fn(position: usize, set: &StrongSet, first: &StrongSet) -> bool,
    /// Whether a weak link may join two digits of one cell.
    turns_in_cells: bool,
    /// Whether to follow every way to a node, and not only the shortest. The name of a small
    /// pattern depends on the way.
    is_exhaustive: bool,
}

impl Plan {
    fn of(technique: Technique) -> Option<Self> {
        use SetKind::*;
        use Technique::*;
        const ANY: usize = usize::MAX;
        let of_sets: fn(usize, &StrongSet, &StrongSet) -> bool = |_, set, _| set.is_almost_locked();
        let (fewest_links, most_links, admits): (_, _, fn(usize, &StrongSet, &StrongSet) -> bool) =
            match technique {
                Skyscraper | TwoStringKite | TurbotFish => (2, 2, |_, it, _| it.kind == Pair),
                EmptyRectangle => (2, 2, |_, it, _| matches!(it.kind, Pair | Groups)),
                WWing => (3, 3, |at, it, _| it.kind == if at == 1 { Pair } else { Cell }),
                RemotePair => (4, ANY, |_, it, first| it.kind == Cell && it.digits == first.digits),
                XyChain => (3, ANY, |_, it, _| it.kind == Cell),
                Aic => (2, ANY, |_, it, _| matches!(it.kind, Cell | Pair)),
                GroupedAic => (2, ANY, |_, it, _| it.kind != Set),
                AlsXz => (2, 2, of_sets),
                AlsXyWing => (3, 3, of_sets),
                AlsChain => (2, ANY, of_sets),
                AlsAic => (2, ANY, |_, _, _| true),
                _ => return None,
            };
        let turns_in_cells = matches!(technique, Aic | GroupedAic | AlsAic);
        let is_exhaustive = matches!(technique.finder(), Finder::Alternating(LinkKinds::OneDigit))
            || technique == WWing;
        Some(Self { technique, fewest_links, most_links, admits, turns_in_cells, is_exhaustive })
    }

    /// The nodes at which a chain against `victim` may start or end.
    fn ends(
        self,
        graph: &LinkGraph,
        victim: CandidateIndex,
    ) -> impl Iterator<Item = NodeIndex> + Clone {
        let digit = graph.open.incidence.candidate(victim).digit;
        let ends = graph.excluded_by(victim).iter().copied();
        ends.filter(move |&end| self.turns_in_cells || graph.nodes[end].digit == digit)
    }
}

/// Pays for following this many links.
fn spend(budget: &mut Budget, links: usize) -> Result<(), Stop> {
    budget.spend(Effort::steps(8 * links as u64))
}

/// Offers the shortest chain of each technique that uses the `allowed` links, for each candidate
/// that such a chain rules out.
pub(super) fn search(
    open: &OpenCandidates,
    allowed: LinkKinds,
    finds: &mut Finds,
    budget: &mut Budget,
) -> Result<(), Stop> {
    let own =
        Technique::ALL.iter().copied().filter(|it| it.finder() == Finder::Alternating(allowed));
    let techniques = Vec::from_iter(own.filter(|&technique| finds.allows(technique)));
    if techniques.is_empty() || finds.most_premises() < 2 {
        return Ok(());
    }
    let graph = LinkGraph::new(open, allowed, finds.most_premises(), budget)?;
    let (mut trails, mut petals) = (Trails::new(&graph), Vec::new());
    for technique in techniques {
        // What was offered before the effort ran out still stands.
        budget.within(limits::ALTERNATING_CHAINS, |budget| {
            if technique == Technique::AlsXz {
                clusters::offer_doubly_linked(&graph, finds, budget)?;
            }
            let plan = Plan::of(technique);
            let is_wanted = |victim: &CandidateIndex| finds.wants(technique, victim.is(false), 2);
            let mut victims = Vec::from_iter(open.all().filter(is_wanted));
            if let Some(plan) = &plan {
                let most = finds.most_premises().min(limits::ALTERNATING_PREMISES);
                spend(budget, reach::keep_within(&graph, plan, most, &mut victims))?;
            }
            for victim in victims {
                let fact = victim.is(false);
                let longest = finds.most_premises_for(fact).min(limits::ALTERNATING_PREMISES);
                let wanted = (2..=longest).rfind(|&count| finds.wants(technique, fact, count));
                let Some(most) = wanted else { continue };
                let work = match &plan {
                    Some(plan) => trails.offer(plan, victim, most, finds),
                    None => {
                        let offer_chains = |most, finds: &mut Finds| {
                            let mut work = 0;
                            for plan in BLOSSOM_LOOKALIKES.into_iter().filter_map(Plan::of) {
                                if finds.wants(plan.technique, fact, most) {
                                    work += trails.offer(&plan, victim, most, finds);
                                }
                            }
                            work
                        };
                        clusters::offer_blossoms(&graph, victim, &mut petals, finds, offer_chains)
                    }
                };
                spend(budget, work)?;
            }
            Ok(())
        })?;
    }
    Ok(())
}
