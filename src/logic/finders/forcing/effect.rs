//! How far some conclusions take a puzzle, so that an explanation can choose those that matter.

use super::search::{self, Assumptions};
use super::tracer::Tracer;
use super::{Halt, Tactics, Tier, proof, spend};
use crate::base::budget::{Budget, Stop};
use crate::logic::finders::index::FactIndex;
use crate::logic::finders::open::{Moment, OpenCandidates};
use crate::logic::step::{Difficulty, Step};

/// What it costs a reader to take in a forcing chain at all, counted in nodes.
const CHAIN_OVERHEAD: u64 = 40;

/// How much `facts` narrow `open`, with all that plainly follows from them. A candidate counts for
/// more the fewer rivals it had, since that brings an item nearer to being settled.
pub(super) fn of(
    open: &OpenCandidates,
    facts: &[FactIndex],
    tracer: &mut Tracer,
    budget: &mut Budget,
) -> Result<u64, Stop> {
    const WHOLE: u64 = 1 << 20;
    let trace = tracer.follow_all(open, facts, Tactics::Pairs, budget)?;
    tracer.recycle(trace);
    spend(budget, open.incidence.item_count() / 16)?;
    let items = open.all_slots().iter().zip(tracer.open.all_slots());
    let changed = items.filter(|(before, after)| before != after);
    let widths = changed.flat_map(|(before, after)| after.len() + 1..=before.len());
    Ok(widths.map(|width| WHOLE / (width * width) as u64).sum())
}

/// The forcing chain of any of `tiers` that has the most effect for its size.
pub(super) fn best_chain(
    open: &OpenCandidates,
    tiers: &[Tier],
    tracer: &mut Tracer,
    budget: &mut Budget,
) -> Result<Option<Step>, Halt> {
    let (any_length, mut best) = (Difficulty::BEYOND_SCALE, None);
    let mut effects = vec![None; 2 * open.incidence.candidate_count()];
    for &tier in tiers {
        let all = Assumptions::since(Moment::default(), open, tier);
        for lead in search::leads(open, tier, &all, any_length, &|_| true, tracer, budget)? {
            let effect = match &mut effects[lead.conclusion.index()] {
                Some(known) => *known,
                unknown => *unknown.insert(of(open, &[lead.conclusion], tracer, budget)?),
            };
            let worth = effect / (CHAIN_OVERHEAD + u64::from(lead.size));
            if best.is_none_or(|(most, _, _)| worth > most) {
                best = Some((worth, tier, lead));
            }
        }
    }
    let Some((_, tier, lead)) = best else { return Ok(None) };
    proof::step(open, tier, lead, any_length, tracer, budget)
}
