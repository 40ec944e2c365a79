//! Tries every assumption of one level, and notes what each proves.

use smallvec::SmallVec;

use super::trace::Trace;
use super::tracer::Tracer;
use super::{Effort, Lead, Level, Rules, Split};
use crate::logic::board::{Board, Moment};
use crate::logic::graph;
use crate::logic::table::{CandidateId, FactId, ItemId};
use crate::search::Stop;
use crate::step::Difficulty;

/// The traces kept for the next item may take this much memory. A 9×9 comes nowhere near.
const KEPT_BYTES: usize = 32 << 20;

/// The conclusions of `level` with their shortest proofs, shortest last. It leaves out those that
/// are harder than both the shortest and `ceiling`. The level had none `since`.
pub(super) fn leads(
    board: &Board,
    level: Level,
    since: Moment,
    ceiling: Difficulty,
    tracer: &mut Tracer,
    effort: &mut Effort,
) -> Result<Vec<Lead>, Stop> {
    let mut search = Search {
        board,
        level,
        ceiling,
        tracer,
        effort,
        traces: std::iter::repeat_with(|| None).take(board.table.candidate_count()).collect(),
        kept_bytes: 0,
        leads: Vec::new(),
        shortest: vec![u32::MAX; 2 * board.table.candidate_count()],
        longest: u32::MAX,
    };
    let is_fresh = |&candidate: &CandidateId| {
        let [cell, ..] = board.table.spots(candidate);
        level.rules != Rules::OneDigit || board.has_changed(cell.plane.into(), since)
    };
    for candidate in board.open().filter(|_| level.refutes()).filter(is_fresh) {
        search.refute(candidate)?;
    }
    for (item, slots) in board.items() {
        if slots.len() > 1 && level.splits(board.table, item) {
            search.split(item)?;
        }
    }
    search.forget();

    let Search { mut leads, shortest, longest, .. } = search;
    leads.retain(|lead| lead.size <= longest && lead.size == shortest[lead.conclusion.index()]);
    leads.sort_by_key(|lead| lead.size);
    leads.reverse();
    Ok(leads)
}

struct Search<'a, 'b> {
    board: &'a Board,
    level: Level,
    ceiling: Difficulty,
    tracer: &'a mut Tracer,
    effort: &'a mut Effort<'b>,
    /// What follows from each candidate being true.
    traces: Vec<Option<Box<Trace>>>,
    kept_bytes: usize,
    leads: Vec<Lead>,
    /// The size of the best lead to each fact.
    shortest: Vec<u32>,
    /// No larger proof is of use.
    longest: u32,
}

impl Search<'_, '_> {
    fn take(&mut self, candidate: CandidateId) -> Result<Box<Trace>, Stop> {
        match self.traces[candidate.index()].take() {
            Some(trace) => {
                self.kept_bytes -= trace.bytes();
                Ok(trace)
            }
            None => {
                self.tracer.follow(self.board, candidate.is(true), self.level.rules, self.effort)
            }
        }
    }

    fn keep(&mut self, candidate: CandidateId, trace: Box<Trace>) {
        if self.kept_bytes > KEPT_BYTES {
            self.forget();
        }
        self.kept_bytes += trace.bytes();
        self.traces[candidate.index()] = Some(trace);
    }

    fn forget(&mut self) {
        self.traces
            .iter_mut()
            .filter_map(Option::take)
            .for_each(|trace| self.tracer.recycle(trace));
        self.kept_bytes = 0;
    }

    fn is_of_use(&self, conclusion: FactId, size: u32) -> bool {
        size <= self.longest && size < self.shortest[conclusion.index()]
    }

    fn note(&mut self, split: Split, conclusion: FactId, size: u32) {
        if self.is_of_use(conclusion, size) {
            let base = self.level.base();
            let ceiling = graph::difficulty(base, size as usize).max(self.ceiling);
            let longest = graph::longest_proof(base, ceiling);
            self.longest = self.longest.min(longest.try_into().unwrap_or(u32::MAX));
            self.shortest[conclusion.index()] = size;
            self.leads.push(Lead { split, conclusion, size });
        }
    }

    /// Assumes `candidate` true, then false.
    fn refute(&mut self, candidate: CandidateId) -> Result<(), Stop> {
        let (board, rules) = (self.board, self.level.rules);
        let mut both = SmallVec::<[_; 2]>::from_iter([self.take(candidate)?]);
        let spots = board.table.spots(candidate);
        // Otherwise nothing follows from its being false.
        if rules.has_patterns() || spots.iter().any(|spot| board.pair(spot.item).is_some()) {
            both.push(self.tracer.follow(board, candidate.is(false), rules, self.effort)?);
        }
        for trace in &mut both {
            let conclusion = !trace.entry(0).fact;
            if let Some(clash) = trace.clash
                && self
                    .is_of_use(conclusion, clash.iter().map(|&side| trace.entry(side).floor).sum())
            {
                let size = self.tracer.size_of_clash(board, trace, clash, self.effort)?;
                self.note(Split::Opposite, conclusion, size);
            }
        }
        // In a cell of two candidates, this is the same as a split on the cell.
        if both.len() == 2 && rules != Rules::OneDigit && board.pair(spots[0].item).is_none() {
            self.agree(Split::Candidate(candidate), &mut both)?;
        }
        self.keep(candidate, both.remove(0));
        both.into_iter().for_each(|trace| self.tracer.recycle(trace));
        Ok(())
    }

    /// Assumes each candidate of `item` in turn.
    fn split(&mut self, item: ItemId) -> Result<(), Stop> {
        let branches = self.board.candidates(item).map(|candidate| self.take(candidate));
        let mut branches = branches.collect::<Result<SmallVec<[_; 9]>, _>>()?;
        self.agree(Split::Item(item), &mut branches)?;
        self.board
            .candidates(item)
            .zip(branches)
            .for_each(|(candidate, trace)| self.keep(candidate, trace));
        Ok(())
    }

    /// Notes the facts to which every branch leads.
    fn agree(&mut self, split: Split, branches: &mut [Box<Trace>]) -> Result<(), Stop> {
        branches
            .iter()
            .map(|trace| trace.entries.len())
            .min()
            .map_or(Ok(()), |work| self.effort.spend(work))?;
        let briefest = (0..branches.len()).min_by_key(|&at| branches[at].len()).unwrap_or(0);
        'facts: for entry in 0..branches[briefest].len() {
            let fact = branches[briefest].entry(entry).fact;
            let mut size = 0;
            for trace in &*branches {
                let Some(entry) = trace.find(fact) else { continue 'facts };
                size += trace.entry(entry).floor;
            }
            for trace in &mut *branches {
                let Some(entry) = trace.find(fact).filter(|_| self.is_of_use(fact, size)) else {
                    continue 'facts;
                };
                size += self.tracer.size(self.board, trace, entry, self.effort)?
                    - trace.entry(entry).floor;
            }
            self.note(split, fact, size);
        }
        Ok(())
    }
}
