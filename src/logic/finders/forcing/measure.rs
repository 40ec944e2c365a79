//! Counts the nodes in the proof of a traced fact.

use smallvec::{SmallVec, smallvec};

use super::trace::{Cause, EntryId, Lemma, Round, Trace};
use super::tracer::Tracer;
use super::{Halt, spend};
use crate::base::budget::Budget;
use crate::logic::finders::index::ItemIndex;
use crate::logic::finders::open::OpenCandidates;

/// A trace within a nested proof, and where it ends: in a clash, or in the fact that is proved.
type TracedCase = (Box<Trace>, SmallVec<[EntryId; 2]>);

impl Tracer {
    /// The nodes on which `entry` depends, with itself and with those of nested proofs.
    pub fn size(
        &mut self,
        base: &OpenCandidates,
        trace: &mut Trace,
        entry: EntryId,
        budget: &mut Budget,
    ) -> Result<u32, Halt> {
        if trace.entry(entry).size == 0 {
            let size = match (trace.entry(entry).cause, trace.parents_of(entry)) {
                (Cause::Excluded(_) | Cause::Tied, &[parent]) => {
                    self.size(base, trace, parent, budget)? + 1
                }
                _ => {
                    let ancestors = self.ancestors(base, trace, &[entry], 0, budget)?;
                    ancestors.len() as u32 + nested_size(trace, &ancestors)
                }
            };
            trace.entries[usize::from(entry)].size = size;
        }
        Ok(trace.entry(entry).size)
    }

    /// The nodes in the proof of a contradiction. The two sides count apart, but a nested proof that
    /// they share counts once.
    pub fn size_of_clash(
        &mut self,
        base: &OpenCandidates,
        trace: &mut Trace,
        clash: [EntryId; 2],
        budget: &mut Budget,
    ) -> Result<u32, Halt> {
        let mut size = 0;
        for side in clash {
            size += self.ancestors(base, trace, &[side], 0, budget)?.len() as u32;
        }
        if !trace.lemmas.is_empty() {
            let ancestors = self.ancestors(base, trace, &clash, 0, budget)?;
            size += nested_size(trace, &ancestors);
        }
        Ok(size)
    }

    /// `targets` and every entry on which they depend, from the last back.
    /// The parents of the entries before `start` are not followed.
    pub fn ancestors(
        &mut self,
        base: &OpenCandidates,
        trace: &mut Trace,
        targets: &[EntryId],
        start: EntryId,
        budget: &mut Budget,
    ) -> Result<Vec<EntryId>, Halt> {
        let mut pending = Pending::new(trace.len());
        targets.iter().for_each(|&target| pending.insert(target));
        let mut ancestors = Vec::with_capacity(64);
        while let Some(entry) = pending.pop() {
            ancestors.push(entry);
            match (trace.entry(entry).cause, &mut self.narrower) {
                _ if entry < start => continue,
                (Cause::Nested(round), _) if trace.lemma(entry).is_none() => {
                    self.prove_lemma(base, trace, entry, trace.rounds[usize::from(round)], budget)?
                }
                (Cause::Relation { at, is_thinned: false }, Some(narrower)) => {
                    narrower.thin(trace, base, entry, at, budget)?
                }
                _ => {}
            }
            trace.parents_of(entry).iter().for_each(|&parent| pending.insert(parent));
        }
        spend(budget, ancestors.len())?;
        Ok(ancestors)
    }

    /// Puts the candidates back as they were in `round`, and follows each branch of the nested proof
    /// of `entry` again.
    pub fn prove_again(
        &mut self,
        base: &OpenCandidates,
        trace: &Trace,
        entry: EntryId,
        round: Round,
        budget: &mut Budget,
    ) -> Result<SmallVec<[TracedCase; 2]>, Halt> {
        self.open.copy_from(base);
        for earlier in trace.entries[..round.start.into()].iter().filter(|each| !each.fact.holds())
        {
            self.open.remove(earlier.fact.candidate());
        }
        let ((open, inner), fact) = (self.nest(), trace.entry(entry).fact);
        // Only a trace that has filled up can fail to get there.
        let Some(item) = round.split else {
            let nested = inner.follow(open, !fact, round.tactics, budget)?;
            let clash = nested.clash.ok_or(Halt::TraceFull)?;
            return Ok(smallvec![(nested, clash.into())]);
        };
        let branches = open.candidates(item).map(|candidate| {
            let nested = inner.follow(open, candidate.is(true), round.tactics, budget)?;
            let end = nested.find(fact).ok_or(Halt::TraceFull)?;
            Ok((nested, smallvec![end]))
        });
        branches.collect()
    }

    /// Works out the size and the parents of a nested proof.
    fn prove_lemma(
        &mut self,
        base: &OpenCandidates,
        trace: &mut Trace,
        entry: EntryId,
        round: Round,
        budget: &mut Budget,
    ) -> Result<(), Halt> {
        let branches = self.prove_again(base, trace, entry, round, budget)?;
        let (open, inner) = self.nest();
        let (mut size, mut premises) = (0, Vec::from_iter(round.split));
        for (mut nested, ends) in branches {
            size += match ends[..] {
                [one, other] => inner.size_of_clash(open, &mut nested, [one, other], budget)? - 1,
                _ => inner.size(open, &mut nested, ends[0], budget)?,
            };
            let used = inner.ancestors(open, &mut nested, &ends, 0, budget)?;
            add_premises(&nested, &used, &mut premises);
            inner.recycle(nested);
        }

        let gone = premises
            .iter()
            .flat_map(|&item| base.candidates(item))
            .filter(|&each| !self.open.has(each));
        let parents: Vec<_> = gone.filter_map(|each| trace.find(each.is(false))).collect();
        trace.set_parents(entry, parents);
        trace.lemmas.push(Lemma { entry, size, premises });
        Ok(())
    }
}

fn nested_size(trace: &Trace, entries: &[EntryId]) -> u32 {
    let nested =
        entries.iter().filter(|&&entry| matches!(trace.entry(entry).cause, Cause::Nested(_)));
    nested.filter_map(|&entry| trace.lemma(entry)).map(|lemma| lemma.size).sum()
}

/// Adds the items that these entries need to be covered.
fn add_premises(trace: &Trace, entries: &[EntryId], premises: &mut Vec<ItemIndex>) {
    for &entry in entries {
        match trace.entry(entry).cause {
            Cause::Assumed | Cause::Excluded(_) | Cause::Tied => {}
            Cause::Relation { .. } | Cause::Case => unreachable!("a lemma has neither"),
            Cause::Last(item) => premises.push(item),
            Cause::Pattern(at) => premises.extend(&trace.patterns[usize::from(at)].base),
            Cause::Nested(_) => {
                premises.extend(trace.lemma(entry).iter().flat_map(|lemma| &lemma.premises))
            }
        }
    }
    premises.sort_unstable();
    premises.dedup();
}

/// A set of entries, from which the latest is taken first.
struct Pending(SmallVec<[u64; 8]>);

impl Pending {
    fn new(entries: EntryId) -> Self {
        Self(smallvec![0; usize::from(entries).div_ceil(64)])
    }

    /// `entry` must come before any that has been popped.
    fn insert(&mut self, entry: EntryId) {
        self.0[usize::from(entry / 64)] |= 1 << (entry % 64);
    }

    fn pop(&mut self) -> Option<EntryId> {
        let at = self.0.iter().rposition(|&word| word != 0)?;
        let bit = self.0[at].ilog2();
        self.0[at] ^= 1 << bit;
        Some((at * 64) as EntryId + bit as EntryId)
    }
}
