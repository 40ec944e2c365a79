//! Follows an assumption.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use super::narrowing::Narrower;
use super::trace::{Cause, EntryId, Round, Trace};
use super::{Tactics, spend};
use crate::base::budget::{Budget, Stop};
use crate::base::sort::ColdSort;
use crate::logic::finders::Position;
use crate::logic::finders::graph::{self, LANES, Sweep, in_lanes};
use crate::logic::finders::index::{CandidateIndex, FactIndex, ItemIndex, Slots};
use crate::logic::finders::open::{Moment, OpenCandidates, is_single};
use crate::logic::step::Family;

/// The patterns that a forcing chain may use, in the order in which it looks for them.
const PATTERNS: [&[Family]; 4] = [
    &[Family::Pointing, Family::Claiming],
    &[Family::Hidden(2)],
    &[Family::Naked(2)],
    &[Family::Fish(2)],
];

/// No nested proof has fewer nodes.
const SHORTEST_LEMMA: u32 = 4;

/// The space for one trace after another, at one depth of nesting.
pub(in crate::logic::finders) struct Tracer {
    /// The open candidates, less what the current trace has ruled out.
    pub open: OpenCandidates,
    /// Only the outermost tracer follows the relations of a variant.
    pub narrower: Option<Narrower>,
    sweep: Option<Sweep>,
    inner: Option<Box<Tracer>>,
    #[expect(clippy::vec_box, reason = "traces change hands often, and are large to move")]
    spare: Vec<Box<Trace>>,
}

impl Tracer {
    pub fn new(open: &OpenCandidates) -> Self {
        Self { open: open.clone(), narrower: None, sweep: None, inner: None, spare: Vec::new() }
    }

    /// Lets the tracer follow the relations of `position`, until that changes.
    pub fn attend_to(&mut self, position: &Position) {
        match &mut self.narrower {
            Some(narrower) => narrower.placed.clone_from(position.placed()),
            None => self.narrower = Narrower::new(&self.open, position),
        }
    }

    /// Takes back a trace, to use its memory again.
    pub fn recycle(&mut self, mut trace: Box<Trace>) {
        trace.clear();
        self.spare.push(trace);
    }

    /// This tracer's candidates, and a tracer for the assumptions that are nested on them.
    pub fn nest(&mut self) -> (&OpenCandidates, &mut Self) {
        (&self.open, self.inner.get_or_insert_with(|| Box::new(Self::new(&self.open))))
    }

    /// The tracer's memory for following many assumptions at once.
    pub fn sweeper(&mut self) -> &mut Sweep {
        self.sweep.get_or_insert_with(|| Sweep::new(&self.open.incidence))
    }

    #[inline]
    pub fn follow(
        &mut self,
        base: &OpenCandidates,
        assumed: FactIndex,
        tactics: Tactics,
        budget: &mut Budget,
    ) -> Result<Box<Trace>, Stop> {
        self.follow_all(base, &[assumed], tactics, budget)
    }

    /// Follows several assumptions at once.
    pub fn follow_all(
        &mut self,
        base: &OpenCandidates,
        assumed: &[FactIndex],
        tactics: Tactics,
        budget: &mut Budget,
    ) -> Result<Box<Trace>, Stop> {
        let mut trace = self.spare.pop().unwrap_or_else(|| Box::new(Trace::new(&base.incidence)));
        self.open.copy_from(base);
        let assumption = trace.derive(Cause::Assumed, std::iter::empty());
        if assumed.iter().try_for_each(|&fact| trace.add(fact, &assumption)).is_continue() {
            self.go_on(&mut trace, base, 0, tactics, budget)?;
        }
        Ok(trace)
    }

    /// Adds all that follows from the last entry of `trace`, which is at `first`.
    #[inline]
    pub fn go_on(
        &mut self,
        trace: &mut Trace,
        base: &OpenCandidates,
        first: EntryId,
        tactics: Tactics,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let mut searched = [self.open.tick(); PATTERNS.len()];
        self.narrower.iter_mut().for_each(|narrower| narrower.start(first));
        let mut flow = self.exclude_from(trace, first, tactics);

        let mut done = first;
        while flow.is_continue() && done < trace.len() {
            let fact = trace.entry(done).fact;
            done += 1;
            if !fact.holds() {
                flow = self.rule_out(trace, base, fact.candidate(), tactics);
            }
            if done == trace.len()
                && flow.is_continue()
                && let Some(narrower) = &mut self.narrower
                && tactics.has_relations()
            {
                flow = narrower.add_next(trace, [base, &self.open], tactics, budget)?;
                if flow.is_continue() {
                    flow = self.exclude_from(trace, done, tactics);
                }
            }
            if flow.is_continue() && done == trace.len() && tactics.has_patterns() {
                spend(budget, base.incidence.shape.cell_count())?;
                let kinds = PATTERNS.len() - usize::from(tactics == Tactics::Pairs);
                flow = self.add_patterns(trace, base, &mut searched[..kinds]);
                if done == trace.len() {
                    flow = self.add_nested(trace, tactics, budget)?;
                }
            }
        }
        spend(budget, usize::from(trace.len() - first) + base.incidence.shape.cell_count() / 4)
    }

    /// For each true candidate from the entry `first` on, makes its rivals false.
    #[inline]
    fn exclude_from(&self, trace: &mut Trace, first: EntryId, tactics: Tactics) -> ControlFlow<()> {
        for entry in first..trace.len() {
            let fact = trace.entry(entry).fact;
            if fact.holds() {
                self.exclude(trace, fact.candidate(), tactics)?;
                if !self.open.incidence.ties.is_empty() {
                    self.exclude_tied(trace, fact.candidate(), tactics)?;
                }
            }
        }
        ControlFlow::Continue(())
    }

    fn exclude_tied(
        &self,
        trace: &mut Trace,
        candidate: CandidateIndex,
        tactics: Tactics,
    ) -> ControlFlow<()> {
        let derivation = trace.derive(Cause::Tied, [candidate.is(true)].into_iter());
        let mut rivals = self.open.tied(candidate, tactics.links_within_cells());
        rivals.try_for_each(|rival| trace.add(rival.is(false), &derivation))
    }

    /// Makes the other candidates in the items of a true one false.
    #[inline]
    fn exclude(
        &self,
        trace: &mut Trace,
        candidate: CandidateIndex,
        tactics: Tactics,
    ) -> ControlFlow<()> {
        let incidence = &*self.open.incidence;
        incidence.spots(candidate).houses_and_cell_if(tactics.links_within_cells()).try_for_each(
            #[inline(always)]
            |spot| {
                let rivals = self.open.rivals(spot);
                if !rivals.is_empty() {
                    let derivation =
                        trace.derive(Cause::Excluded(spot.item), [candidate.is(true)].into_iter());
                    for slot in rivals {
                        trace.add(incidence.member(spot.item, slot).is(false), &derivation)?;
                    }
                }
                ControlFlow::Continue(())
            },
        )
    }

    /// Takes away a false candidate, and follows what that makes true.
    #[inline]
    fn rule_out(
        &mut self,
        trace: &mut Trace,
        base: &OpenCandidates,
        candidate: CandidateIndex,
        tactics: Tactics,
    ) -> ControlFlow<()> {
        self.open.remove(candidate);
        let first = trace.len();
        let mut spots =
            base.incidence.spots(candidate).houses_and_cell_if(tactics.links_within_cells());
        spots.try_for_each(
            #[inline(always)]
            |spot| {
                let mut left = self.open.slots(spot.item);
                if tactics.is_static() {
                    let is_emptied = tactics == Tactics::StaticCases && left.is_empty();
                    left = base.rivals(spot);
                    if is_emptied {
                        // With all the others false, this one would have to be true.
                        left = Slots::of(spot.slot.into());
                    }
                }
                let Some(slot) = left.single() else { return ControlFlow::Continue(()) };
                let last = base.incidence.member(spot.item, slot);
                if trace.find(last.is(true)).is_none() {
                    let others = base.candidates(spot.item).filter(|&other| other != last);
                    let derivation =
                        trace.derive(Cause::Last(spot.item), others.map(|other| other.is(false)));
                    trace.add(last.is(true), &derivation)?;
                }
                ControlFlow::Continue(())
            },
        )?;
        self.exclude_from(trace, first, tactics)
    }

    /// Adds the victims of every pattern of the simplest kind that has any.
    fn add_patterns(
        &mut self,
        trace: &mut Trace,
        base: &OpenCandidates,
        searched: &mut [Moment],
    ) -> ControlFlow<()> {
        let known = trace.len();
        for (families, searched) in PATTERNS.iter().zip(searched) {
            let since = std::mem::replace(searched, self.open.tick());
            for family in *families {
                family.each_pattern(&self.open, since, &mut |pattern| {
                    let strays = pattern.base.iter().flat_map(|&item| base.candidates(item));
                    let strays =
                        strays.filter(|&each| !base.incidence.covers(each, &pattern.cover));
                    let cause = Cause::Pattern(trace.patterns.len() as u16);
                    let (before, derivation) =
                        (trace.len(), trace.derive(cause, strays.map(|each| each.is(false))));
                    let flow = pattern
                        .victims(&self.open)
                        .try_for_each(|each| trace.add(each.is(false), &derivation));
                    if trace.len() > before {
                        trace.patterns.push(pattern);
                    }
                    flow
                })?;
            }
            if trace.len() > known {
                break;
            }
        }
        ControlFlow::Continue(())
    }

    /// Adds every candidate that the simplest of the nested tactics refutes, if any does.
    fn add_nested(
        &mut self,
        trace: &mut Trace,
        tactics: Tactics,
        budget: &mut Budget,
    ) -> Result<ControlFlow<()>, Stop> {
        let Some(inner) = tactics.inner() else { return Ok(ControlFlow::Continue(())) };
        let may_split = tactics.splits_inside();
        let (tactics, refuted) = if inner.is_static() {
            self.sweep(inner, budget)?
        } else {
            (inner, self.try_each(inner, budget)?)
        };
        let start = trace.len();
        let mut add_round = |split, victims: &[CandidateIndex]| {
            let cause = Cause::Nested(trace.rounds.len() as u16);
            trace.rounds.push(Round { start, tactics, split });
            let mut derivation = trace.derive(cause, std::iter::empty());
            derivation.floor += SHORTEST_LEMMA;
            victims.iter().try_for_each(|each| trace.add(each.is(false), &derivation))
        };
        if refuted.is_empty() && may_split {
            let mut agreed = self.split_each(tactics, budget)?.into_iter();
            return Ok(agreed.try_for_each(|(victim, item)| add_round(Some(item), &[victim])));
        }
        Ok(add_round(None, &refuted))
    }

    /// Each candidate that all the candidates of some item rule out, with the item that does so
    /// soonest. The quickest come first.
    fn split_each(
        &mut self,
        tactics: Tactics,
        budget: &mut Budget,
    ) -> Result<Vec<(CandidateIndex, ItemIndex)>, Stop> {
        let (open, inner) = self.nest();
        let mut best = BTreeMap::<CandidateIndex, (u32, ItemIndex)>::new();
        for (item, _) in open.items().filter(|(_, slots)| slots.len() > 1) {
            let mut victims = Vec::from_iter(open.all().map(|each| (each, 0)));
            for branch in open.candidates(item) {
                let trace = inner.follow(open, branch.is(true), tactics, budget)?;
                victims.retain_mut(|(victim, floor)| {
                    let entry = trace.find(victim.is(false));
                    entry.inspect(|&entry| *floor += trace.entry(entry).floor).is_some()
                });
                inner.recycle(trace);
            }
            for (victim, floor) in victims {
                if best.get(&victim).is_none_or(|old| floor < old.0) {
                    best.insert(victim, (floor, item));
                }
            }
        }
        let mut best = Vec::from_iter(best);
        best.cold_sort_by_key(|&(_, (floor, _))| floor);
        Ok(best.into_iter().map(|(victim, (_, item))| (victim, item)).collect())
    }

    /// The candidates of the cells that are still undecided.
    fn undecided(&self) -> Vec<CandidateIndex> {
        let cells =
            self.open.incidence.cell_items().filter(|&cell| !is_single(self.open.slots(cell)));
        let mut undecided = Vec::with_capacity(256);
        cells.for_each(|cell| undecided.extend(self.open.candidates(cell)));
        undecided
    }

    /// The candidates that chains refute, shortest first, or else those that static cases do.
    fn sweep(
        &mut self,
        tactics: Tactics,
        budget: &mut Budget,
    ) -> Result<(Tactics, Vec<CandidateIndex>), Stop> {
        let undecided = self.undecided();
        let links = graph::strong_links(&self.open);
        let sweep = self.sweep.get_or_insert_with(|| Sweep::new(&self.open.incidence));
        sweep.watch(&self.open);
        let (mut by_chains, mut by_cases) = (Vec::new(), Vec::new());
        for batch in undecided.chunks(LANES) {
            spend(budget, batch.len() + self.open.incidence.item_count() / 16)?;
            sweep.start(true, batch.iter().enumerate().map(|(lane, &each)| (each, 1 << lane)));
            for length in 0_u32.. {
                spend(budget, links.len())?;
                let live = !sweep.refuted;
                if !sweep.advance(&links, live) {
                    break;
                }
                if sweep.refuted & live != 0 {
                    by_chains
                        .extend(in_lanes(batch, sweep.refuted & live).map(|each| (length, each)));
                }
            }
            if tactics == Tactics::StaticCases && by_chains.is_empty() {
                by_cases.extend(in_lanes(batch, sweep.emptied(&self.open)));
            }
        }
        by_chains.sort_unstable();
        let by_chains: Vec<_> = by_chains.into_iter().map(|(_, each)| each).collect();
        Ok(if by_chains.is_empty() { (tactics, by_cases) } else { (Tactics::Static, by_chains) })
    }

    /// The candidates that lead to a contradiction, quickest first.
    fn try_each(
        &mut self,
        tactics: Tactics,
        budget: &mut Budget,
    ) -> Result<Vec<CandidateIndex>, Stop> {
        let undecided = self.undecided();
        let (open, inner) = self.nest();
        let mut refuted: Vec<(u32, _)> = Vec::new();
        for candidate in undecided {
            let trace = inner.follow(open, candidate.is(true), tactics, budget)?;
            refuted.extend(trace.clash.map(|_| (trace.len().into(), candidate)));
            inner.recycle(trace);
        }
        refuted.sort_unstable();
        Ok(refuted.into_iter().map(|(_, candidate)| candidate).collect())
    }
}
