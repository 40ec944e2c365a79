//! Tries every assumption of one tier, and notes what each proves.

use smallvec::SmallVec;

use super::kept::KeptTraces;
use super::trace::Trace;
use super::tracer::Tracer;
use super::{Halt, Lead, Split, Tactics, Tier, spend};
use crate::base::budget::Budget;
use crate::base::sort::ColdSort;
use crate::grid::{Digit, DigitSet};
use crate::logic::finders::graph;
use crate::logic::finders::index::{CandidateIndex, FactIndex, ItemIndex};
use crate::logic::finders::open::{Moment, OpenCandidates, is_pair};
use crate::logic::step::Difficulty;

/// The assumptions that could lead somewhere.
pub(super) struct Assumptions {
    /// The digits whose candidates are worth refuting.
    pub digits: DigitSet,
    /// The items that are worth splitting, in order, if not all are.
    pub items: Option<Vec<ItemIndex>>,
}

impl Assumptions {
    /// Those that are left if `tier` had no conclusion at this `moment`.
    pub fn since(moment: Moment, open: &OpenCandidates, tier: Tier) -> Self {
        // A chain of one digit can be new only if that digit has lost a candidate.
        let since = if tier.tactics == Tactics::OneDigit { moment } else { Moment::default() };
        Self { digits: open.changed_digits(since).map(Digit::from_index).collect(), items: None }
    }
}

/// The conclusions of `tier` with their shortest proofs, shortest last. It leaves out those that
/// are harder than both the shortest and `ceiling`. Only a conclusion that `is_wanted` counts.
pub(super) fn leads(
    open: &OpenCandidates,
    tier: Tier,
    assumptions: &Assumptions,
    ceiling: Difficulty,
    is_wanted: &dyn Fn(FactIndex) -> bool,
    tracer: &mut Tracer,
    budget: &mut Budget,
) -> Result<Vec<Lead>, Halt> {
    let mut search = LeadSearch {
        open,
        tier,
        ceiling,
        tracer,
        budget,
        traces: KeptTraces::new(open, tier.tactics),
        leads: Vec::new(),
        shortest: vec![u32::MAX; 2 * open.incidence.candidate_count()],
        longest: u32::MAX,
    };
    for fact in open.all().flat_map(|candidate| [candidate.is(true), candidate.is(false)]) {
        if !is_wanted(fact) {
            search.shortest[fact.index()] = 0;
        }
    }
    let is_listed =
        |&each: &CandidateIndex| assumptions.digits.contains(open.incidence.candidate(each).digit);
    if !tier.tactics.is_static() {
        for candidate in open.all().filter(is_listed) {
            search.refute(candidate)?;
        }
    }
    for (item, slots) in open.items() {
        let is_listed = || assumptions.items.as_ref().is_none_or(|items| items.contains(&item));
        if tier.splits(&open.incidence, item) && slots.len() > 1 && is_listed() {
            search.split(item)?;
        }
    }
    search.traces.forget(search.tracer);

    let LeadSearch { mut leads, shortest, longest, .. } = search;
    leads.retain(|lead| lead.size <= longest && lead.size == shortest[lead.conclusion.index()]);
    leads.cold_sort_by_key(|lead| lead.size);
    leads.reverse();
    Ok(leads)
}

struct LeadSearch<'a> {
    open: &'a OpenCandidates,
    tier: Tier,
    ceiling: Difficulty,
    tracer: &'a mut Tracer,
    budget: &'a mut Budget,
    traces: KeptTraces<'a>,
    leads: Vec<Lead>,
    /// The size of the best lead to each fact, or 0 if none is wanted.
    shortest: Vec<u32>,
    /// The most nodes that a proof can have, and be no harder than the best one so far or `ceiling`.
    longest: u32,
}

impl LeadSearch<'_> {
    fn is_of_use(&self, conclusion: FactIndex, size: u32) -> bool {
        size <= self.longest && size < self.shortest[conclusion.index()]
    }

    fn note(&mut self, split: Split, conclusion: FactIndex, size: u32) {
        if self.is_of_use(conclusion, size) {
            let base = self.tier.base();
            let ceiling = graph::difficulty(base, size as usize).max(self.ceiling);
            let longest = graph::longest_proof(base, ceiling);
            self.longest = self.longest.min(longest.try_into().unwrap_or(u32::MAX));
            self.shortest[conclusion.index()] = size;
            self.leads.push(Lead { split, conclusion, size });
        }
    }

    /// Assumes `candidate` true, then false.
    fn refute(&mut self, candidate: CandidateIndex) -> Result<(), Halt> {
        let (open, tactics) = (self.open, self.tier.tactics);
        let if_true = self.traces.take(candidate, self.tracer, self.budget)?;
        let mut both = SmallVec::<[_; 2]>::from_iter([if_true]);
        let spots = open.incidence.spots(candidate);
        // Otherwise nothing follows from its being false.
        if tactics.has_patterns() || spots.all().any(|spot| is_pair(open.slots(spot.item))) {
            both.push(self.tracer.follow(open, candidate.is(false), tactics, self.budget)?);
        }
        for trace in &mut both {
            let conclusion = !trace.entry(0).fact;
            if let Some(clash) = trace.clash
                && self
                    .is_of_use(conclusion, clash.iter().map(|&side| trace.entry(side).floor).sum())
            {
                let size = self.tracer.size_of_clash(open, trace, clash, self.budget)?;
                self.note(Split::Opposite, conclusion, size);
            }
        }
        // In a cell of two candidates, this is the same as a split on the cell.
        if both.len() == 2
            && tactics != Tactics::OneDigit
            && !is_pair(open.slots(spots.cell().item))
        {
            self.agree(Split::Candidate(candidate), &mut both)?;
        }
        self.traces.keep(candidate, both.remove(0), self.tracer);
        both.into_iter().for_each(|trace| self.tracer.recycle(trace));
        Ok(())
    }

    /// Assumes each candidate of `item` in turn.
    fn split(&mut self, item: ItemIndex) -> Result<(), Halt> {
        let branches = self
            .open
            .candidates(item)
            .map(|candidate| self.traces.take(candidate, self.tracer, self.budget));
        let mut branches = branches.collect::<Result<SmallVec<[_; 9]>, _>>()?;
        self.agree(Split::Item(item), &mut branches)?;
        for (candidate, trace) in self.open.candidates(item).zip(branches) {
            self.traces.keep(candidate, trace, self.tracer);
        }
        Ok(())
    }

    /// Notes the facts to which every branch leads.
    fn agree(&mut self, split: Split, branches: &mut [Box<Trace>]) -> Result<(), Halt> {
        let briefest = (0..branches.len()).min_by_key(|&at| branches[at].len()).unwrap_or(0);
        spend(self.budget, branches[briefest].entries.len())?;
        'facts: for entry in 0..branches[briefest].len() {
            let fact = branches[briefest].entry(entry).fact;
            let mut size = 0;
            for trace in &*branches {
                let Some(entry) = trace.find(fact) else { continue 'facts };
                size += trace.entry(entry).floor;
            }
            for trace in &mut *branches {
                if !self.is_of_use(fact, size) {
                    continue 'facts;
                }
                let Some(entry) = trace.find(fact) else { continue 'facts };
                size -= trace.entry(entry).floor;
                size += self.tracer.size(self.open, trace, entry, self.budget)?;
            }
            self.note(split, fact, size);
        }
        Ok(())
    }
}
