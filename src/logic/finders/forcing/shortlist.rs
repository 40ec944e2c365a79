//! Finds the items that are worth splitting in the static tier, without a trace.
//!
//! A chain can be read backwards. So each candidate of an item leads to a fact just when the
//! opposite of that fact makes them all false, and by chains of the same lengths. A [`Sweep`]
//! follows the opposites of many facts at once, and so measures every proof.

use super::Tier;
use crate::logic::finders::graph::{self, LANES, LaneSet, Sweep};
use crate::logic::finders::index::{CandidateIndex, FactIndex, ItemIndex};
use crate::logic::finders::open::OpenCandidates;
use crate::logic::step::Difficulty;

/// The items, in order, that are the first to give the shortest proof of some fact. It leaves out
/// proofs that are harder than both the shortest of all and `ceiling`. There is no such list if a
/// chain refutes some fact, since a trace stops at its contradiction.
pub(super) fn items(
    open: &OpenCandidates,
    tier: Tier,
    ceiling: Difficulty,
    sweep: &mut Sweep,
) -> Option<Vec<ItemIndex>> {
    sweep.watch(open);
    let (links, candidates) = (graph::strong_links(open), Vec::from_iter(sweep.watched()));
    let mut ends = links.as_flattened().to_vec();
    ends.sort_unstable();
    ends.dedup();
    let assumed = candidates.iter().map(|it| it.is(true)).chain(ends.iter().map(|it| it.is(false)));
    let mut proofs = Vec::new();
    for batch in Vec::from_iter(assumed).chunks(LANES) {
        let denials = Denials::of(open, batch, &candidates, &links, sweep)?;
        proofs.extend(denials.shortest_proofs(open, tier, batch));
    }

    let shortest = proofs.iter().map(|&(size, _)| size).min().unwrap_or(0);
    let ceiling = graph::difficulty(tier.base(), shortest).max(ceiling);
    let longest = graph::longest_proof(tier.base(), ceiling);
    let mut items = Vec::from_iter(proofs.iter().filter(|it| it.0 <= longest).map(|it| it.1));
    items.sort_unstable();
    items.dedup();
    Some(items)
}

/// Where each candidate is false, after each number of strong links.
struct Denials {
    /// The position of each open candidate in a level.
    positions: Vec<usize>,
    levels: Vec<Vec<LaneSet>>,
}

impl Denials {
    fn of(
        open: &OpenCandidates,
        assumed: &[FactIndex],
        candidates: &[CandidateIndex],
        links: &[[CandidateIndex; 2]],
        sweep: &mut Sweep,
    ) -> Option<Self> {
        let mut seeds = Vec::with_capacity(2 * LANES);
        for (lane, fact) in assumed.iter().enumerate() {
            let own = fact.candidate();
            if fact.holds() {
                seeds.push((own, 1 << lane));
                continue;
            }
            let pairs = open.incidence.spots(own).all().filter_map(|spot| open.pair(spot.item));
            seeds.extend(
                pairs.map(|[one, other]| (if one == own { other } else { one }, 1 << lane)),
            );
        }
        sweep.start(true, seeds.into_iter());
        let mut levels = Vec::new();
        loop {
            levels.push(candidates.iter().map(|&each| sweep.false_in(each)).collect());
            if !sweep.advance(links, LaneSet::MAX) {
                break;
            }
        }
        let mut positions = vec![0; open.incidence.candidate_count()];
        candidates.iter().enumerate().for_each(|(at, each)| positions[each.index()] = at);
        (sweep.refuted == 0).then_some(Self { positions, levels })
    }

    /// For each assumption that empties an item, the fewest nodes in which it does, and that item.
    fn shortest_proofs(
        &self,
        open: &OpenCandidates,
        tier: Tier,
        assumed: &[FactIndex],
    ) -> impl Iterator<Item = (usize, ItemIndex)> + use<> {
        let last = &self.levels[self.levels.len() - 1];
        let mut best = vec![None; assumed.len()];
        for (item, slots) in open.items() {
            if slots.is_empty() || !tier.splits(&open.incidence, item) {
                continue;
            }
            let false_in = open.candidates(item).map(|each| last[self.positions[each.index()]]);
            let mut emptied = false_in.fold(LaneSet::MAX, |all, lanes| all & lanes);
            while emptied != 0 {
                let lane = emptied.trailing_zeros() as usize;
                emptied &= emptied - 1;
                let size =
                    open.candidates(item).map(|it| self.nodes(assumed[lane], lane, it)).sum();
                if best[lane].is_none_or(|(fewest, _)| size < fewest) {
                    best[lane] = Some((size, item));
                }
            }
        }
        best.into_iter().flatten()
    }

    /// The nodes of the shortest chain from what is `assumed` in `lane` to `denied` being false.
    fn nodes(&self, assumed: FactIndex, lane: usize, denied: CandidateIndex) -> usize {
        if assumed == denied.is(false) {
            return 1;
        }
        let (at, bit) = (self.positions[denied.index()], 1 << lane);
        let links = self.levels.iter().filter(|level| level[at] & bit == 0).count();
        2 * links + if assumed.holds() { 2 } else { 3 }
    }
}
