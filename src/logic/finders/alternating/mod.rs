//! Alternating inference chains and loops, whose nodes are sets of candidates.
//!
//! A node is one candidate, a group where two houses cross, or the places for a digit in an
//! almost-locked set. `web` lists the nodes of a position and the links between them, with the
//! sets from `almost_locked`.
//!
//! `trail` supposes each candidate in turn, and follows the links until one rules it out. It keeps
//! to the [`Plan`] of one technique, so that a short chain of another kind hides nothing. `harvest`
//! then draws every conclusion from the chain, and gives it the best name that is allowed.
//! `clusters` finds the two patterns that are not one open chain: doubly linked sets, and the death
//! blossom. `reach` spares `trail` the candidates that no chain can rule out.

mod almost_locked;
mod clusters;
mod harvest;
mod reach;
mod trail;
mod web;

use self::trail::Trails;
use self::web::{Bond, Source, Web};
use super::finds::Finds;
use super::index::CandidateIndex;
use super::open::OpenCandidates;
use crate::base::budget::{Budget, Effort, Stop};
use crate::base::limits;
use crate::logic::step::{Finder, Technique, Weave};

/// The chains among which those of one technique are sought.
#[derive(Clone, Copy)]
struct Plan {
    technique: Technique,
    fewest_links: usize,
    most_links: usize,
    /// Whether a bond may give the link at this position of a chain that starts with `first`.
    admits: fn(position: usize, bond: &Bond, first: &Bond) -> bool,
    /// Whether a weak link may join two digits of one cell.
    turns_in_cells: bool,
    /// Whether to follow every way to a node, and not only the shortest. The name of a small
    /// pattern depends on the way.
    is_exhaustive: bool,
}

impl Plan {
    fn of(technique: Technique) -> Option<Self> {
        use Source::*;
        use Technique::*;
        const ANY: usize = usize::MAX;
        let of_sets: fn(usize, &Bond, &Bond) -> bool = |_, bond, _| bond.is_almost_locked();
        let (fewest_links, most_links, admits): (_, _, fn(usize, &Bond, &Bond) -> bool) =
            match technique {
                Skyscraper | TwoStringKite | TurbotFish => (2, 2, |_, it, _| it.source == Pair),
                EmptyRectangle => (2, 2, |_, it, _| matches!(it.source, Pair | Groups)),
                WWing => (3, 3, |at, it, _| it.source == if at == 1 { Pair } else { Cell }),
                RemotePair => {
                    (4, ANY, |_, it, first| it.source == Cell && it.digits == first.digits)
                }
                XyChain => (3, ANY, |_, it, _| it.source == Cell),
                Aic => (2, ANY, |_, it, _| matches!(it.source, Cell | Pair)),
                GroupedAic => (2, ANY, |_, it, _| it.source != Set),
                AlsXz => (2, 2, of_sets),
                AlsXyWing => (3, 3, of_sets),
                AlsChain => (2, ANY, of_sets),
                AlsAic => (2, ANY, |_, _, _| true),
                _ => return None,
            };
        let turns_in_cells = matches!(technique, Aic | GroupedAic | AlsAic);
        let is_exhaustive = matches!(technique.finder(), Finder::Alternating(Weave::OneDigit))
            || technique == WWing;
        Some(Self { technique, fewest_links, most_links, admits, turns_in_cells, is_exhaustive })
    }
}

/// Pays for following this many links.
fn spend(budget: &mut Budget, links: usize) -> Result<(), Stop> {
    budget.spend(Effort::steps(8 * links as u64))
}

/// Offers the shortest chain of each technique of `weave` to each candidate that it rules out.
pub(super) fn offer(
    open: &OpenCandidates,
    weave: Weave,
    finds: &mut Finds,
    budget: &mut Budget,
) -> Result<(), Stop> {
    let own = Technique::ALL.iter().copied().filter(|it| it.finder() == Finder::Alternating(weave));
    let techniques = Vec::from_iter(own.filter(|&technique| finds.allows(technique)));
    if techniques.is_empty() || finds.most_premises() < 2 {
        return Ok(());
    }
    let web = Web::new(open, weave, finds.most_premises(), budget)?;
    let mut trails = Trails::new(&web);
    for technique in techniques {
        // What was offered before the effort ran out still stands.
        budget.within(limits::ALTERNATING_CHAINS, |budget| {
            if technique == Technique::AlsXz {
                clusters::offer_doubly_linked(&web, finds, budget)?;
            }
            let plan = Plan::of(technique);
            let is_wanted = |victim: &CandidateIndex| finds.wants(technique, victim.is(false), 2);
            let mut victims = Vec::from_iter(open.all().filter(is_wanted));
            if let Some(plan) = &plan {
                let most = finds.most_premises().min(limits::ALTERNATING_PREMISES);
                spend(budget, reach::keep_within(&web, plan, most, &mut victims))?;
            }
            for victim in victims {
                let fact = victim.is(false);
                let longest = finds.most_premises_for(fact).min(limits::ALTERNATING_PREMISES);
                let wanted = (2..=longest).rfind(|&count| finds.wants(technique, fact, count));
                let Some(most) = wanted else { continue };
                let work = match &plan {
                    Some(plan) => trails.offer(plan, victim, most, finds),
                    None => clusters::offer_blossoms(&web, victim, finds),
                };
                spend(budget, work)?;
            }
            Ok(())
        })?;
    }
    Ok(())
}
