//! Follows an assumption.

use std::ops::ControlFlow;

use super::trace::{Cause, EntryId, Round, Trace};
use super::{Effort, Rules};
use crate::logic::board::{Board, Moment, is_single};
use crate::logic::graph::{self, LANES, Lanes, Sweep};
use crate::logic::table::{CandidateId, FactId, Slots, Spot};
use crate::search::Stop;
use crate::step::Family;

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
pub(super) struct Tracer {
    /// The board, less what the current trace has ruled out.
    pub board: Board,
    sweep: Option<Sweep>,
    inner: Option<Box<Tracer>>,
    #[expect(clippy::vec_box, reason = "traces change hands often, and are large to move")]
    spare: Vec<Box<Trace>>,
}

impl Tracer {
    pub fn new(board: &Board) -> Self {
        Self { board: board.clone(), sweep: None, inner: None, spare: Vec::new() }
    }

    /// Takes back a trace, to use its memory again.
    pub fn recycle(&mut self, mut trace: Box<Trace>) {
        trace.clear();
        self.spare.push(trace);
    }

    /// This tracer's board, and a tracer for the assumptions that are nested on it.
    pub fn nest(&mut self) -> (&Board, &mut Self) {
        (&self.board, self.inner.get_or_insert_with(|| Box::new(Self::new(&self.board))))
    }

    pub fn follow(
        &mut self,
        base: &Board,
        assumed: FactId,
        rules: Rules,
        effort: &mut Effort,
    ) -> Result<Box<Trace>, Stop> {
        let mut trace = self.spare.pop().unwrap_or_else(|| Box::new(Trace::new(base.table)));
        self.board.copy_from(base);
        let mut searched = [self.board.tick(); PATTERNS.len()];
        let assumption = trace.derive(Cause::Assumed, std::iter::empty());
        let mut flow = trace.add(assumed, &assumption);
        if assumed.holds() {
            flow = self.exclude(&mut trace, assumed.candidate(), rules);
        }

        let mut done = 0;
        while flow.is_continue() && done < trace.len() {
            let fact = trace.entry(done).fact;
            done += 1;
            if !fact.holds() {
                flow = self.rule_out(&mut trace, base, fact.candidate(), rules);
            }
            if flow.is_continue() && done == trace.len() && rules.has_patterns() {
                effort.spend(base.table.shape.cell_count())?;
                flow = self.add_patterns(&mut trace, base, &mut searched);
                if done == trace.len() {
                    flow = self.add_nested(&mut trace, rules, effort)?;
                }
            }
        }
        effort.spend(trace.entries.len() + base.table.shape.cell_count() / 4)?;
        Ok(trace)
    }

    #[inline]
    fn spots(&self, candidate: CandidateId, rules: Rules) -> &'static [Spot] {
        &self.board.table.spots(candidate)[usize::from(rules == Rules::OneDigit)..]
    }

    /// Makes the rivals of a true candidate false.
    #[inline]
    fn exclude(&self, trace: &mut Trace, candidate: CandidateId, rules: Rules) -> ControlFlow<()> {
        for spot in self.spots(candidate, rules) {
            let mut rivals = self.board.slots(spot.item);
            rivals.remove(spot.slot.into());
            if !rivals.is_empty() {
                let derivation =
                    trace.derive(Cause::Excluded(spot.item), [candidate.is(true)].into_iter());
                for slot in rivals {
                    trace.add(self.board.table.member(spot.item, slot).is(false), &derivation)?;
                }
            }
        }
        ControlFlow::Continue(())
    }

    /// Takes a false candidate off the board, and follows what that makes true.
    #[inline]
    fn rule_out(
        &mut self,
        trace: &mut Trace,
        base: &Board,
        candidate: CandidateId,
        rules: Rules,
    ) -> ControlFlow<()> {
        self.board.remove(candidate);
        let first = trace.len();
        for spot in self.spots(candidate, rules) {
            let mut left = self.board.slots(spot.item);
            if rules.is_static() {
                let is_emptied = rules == Rules::StaticCases && left.is_empty();
                left = base.slots(spot.item);
                left.remove(spot.slot.into());
                if is_emptied {
                    // With all the others false, this one would have to be true.
                    left = Slots::of(spot.slot.into());
                }
            }
            let Some(slot) = left.single() else { continue };
            let last = base.table.member(spot.item, slot);
            if trace.find(last.is(true)).is_none() {
                let others = base.candidates(spot.item).filter(|&other| other != last);
                let derivation =
                    trace.derive(Cause::Last(spot.item), others.map(|other| other.is(false)));
                trace.add(last.is(true), &derivation)?;
            }
        }
        (first..trace.len())
            .try_for_each(|entry| self.exclude(trace, trace.entry(entry).fact.candidate(), rules))
    }

    /// Adds the victims of every pattern of the simplest kind that has any.
    fn add_patterns(
        &mut self,
        trace: &mut Trace,
        base: &Board,
        searched: &mut [Moment],
    ) -> ControlFlow<()> {
        let known = trace.len();
        for (families, searched) in PATTERNS.iter().zip(searched) {
            let since = std::mem::replace(searched, self.board.tick());
            for family in *families {
                let stopped = family.find(&self.board, since, &mut |pattern| {
                    let strays = pattern.base.iter().flat_map(|&item| base.candidates(item));
                    let strays = strays.filter(|&each| !base.table.covers(each, &pattern.cover));
                    let cause = Cause::Pattern(trace.patterns.len() as u16);
                    let (before, derivation) =
                        (trace.len(), trace.derive(cause, strays.map(|each| each.is(false))));
                    let flow = pattern
                        .victims(&self.board)
                        .try_for_each(|each| trace.add(each.is(false), &derivation));
                    if trace.len() > before {
                        trace.patterns.push(pattern);
                    }
                    flow.break_value()
                });
                stopped.map_or(ControlFlow::Continue(()), ControlFlow::Break)?;
            }
            if trace.len() > known {
                break;
            }
        }
        ControlFlow::Continue(())
    }

    /// Adds every candidate that the simplest of the nested rules refutes, if any does.
    fn add_nested(
        &mut self,
        trace: &mut Trace,
        rules: Rules,
        effort: &mut Effort,
    ) -> Result<ControlFlow<()>, Stop> {
        let Some(inner) = rules.inner() else { return Ok(ControlFlow::Continue(())) };
        let (rules, refuted) = if inner.is_static() {
            self.sweep(inner, effort)?
        } else {
            (inner, self.try_each(inner, effort)?)
        };
        let cause = Cause::Nested(trace.rounds.len() as u16);
        trace.rounds.push(Round { start: trace.len(), rules });
        let derivation = trace.derive(cause, std::iter::empty()).plus(SHORTEST_LEMMA);
        Ok(refuted.into_iter().try_for_each(|each| trace.add(each.is(false), &derivation)))
    }

    /// The candidates of the cells that are still undecided.
    fn undecided(&self) -> Vec<CandidateId> {
        let cells =
            self.board.table.cell_items().filter(|&cell| !is_single(self.board.slots(cell)));
        let mut undecided = Vec::with_capacity(256);
        cells.for_each(|cell| undecided.extend(self.board.candidates(cell)));
        undecided
    }

    /// The candidates that chains refute, shortest first, or else those that static cases do.
    fn sweep(
        &mut self,
        rules: Rules,
        effort: &mut Effort,
    ) -> Result<(Rules, Vec<CandidateId>), Stop> {
        let open = self.undecided();
        let links = graph::strong_links(&self.board);
        let sweep = self.sweep.get_or_insert_with(|| Sweep::new(self.board.table));
        let (mut by_chains, mut by_cases) = (Vec::new(), Vec::new());
        for batch in open.chunks(LANES) {
            let members = |lanes: Lanes| {
                (0..batch.len()).filter(move |lane| lanes >> lane & 1 == 1).map(|lane| batch[lane])
            };
            effort.spend(batch.len() + self.board.table.shape.item_count() / 16)?;
            sweep.start(true, batch.iter().enumerate().map(|(lane, &each)| (each, 1 << lane)));
            for length in 0.. {
                effort.spend(links.len())?;
                let live = !sweep.refuted;
                if !sweep.advance(&links, live) {
                    break;
                }
                if sweep.refuted & live != 0 {
                    by_chains.extend(members(sweep.refuted & live).map(|each| (length, each)));
                }
            }
            if rules == Rules::StaticCases && by_chains.is_empty() {
                by_cases.extend(members(sweep.emptied(&self.board)));
            }
        }
        by_chains.sort_unstable();
        let by_chains: Vec<_> = by_chains.into_iter().map(|(_, each)| each).collect();
        Ok(if by_chains.is_empty() { (rules, by_cases) } else { (Rules::Static, by_chains) })
    }

    /// The candidates that lead to a contradiction, quickest first.
    fn try_each(&mut self, rules: Rules, effort: &mut Effort) -> Result<Vec<CandidateId>, Stop> {
        let open = self.undecided();
        let (board, inner) = self.nest();
        let mut refuted: Vec<(EntryId, _)> = Vec::new();
        for candidate in open {
            let trace = inner.follow(board, candidate.is(true), rules, effort)?;
            refuted.extend(trace.clash.map(|_| (trace.len(), candidate)));
            inner.recycle(trace);
        }
        refuted.sort_unstable();
        Ok(refuted.into_iter().map(|(_, candidate)| candidate).collect())
    }
}
