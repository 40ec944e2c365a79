//! The last resort under rules: a plain tree of cases.
//!
//! A round of nested proofs tries every candidate, which rules make too costly. So where a trace
//! runs dry, this makes one further assumption, and refutes that in the same way. All the depths
//! share one trace, which is cut back as each case is closed. A contradiction that does not need
//! the latest assumption closes the case before it too, as in backjumping.
//!
//! The search assumes digits in the cells that recent refutations have used most, and keeps the smallest
//! of a few trees. An assumption may run to a full grid. Then it cannot be refuted, nor can any
//! other digit of that grid, and nothing more is drawn from that.

use std::ops::ControlFlow;

use super::proof::{self, RefutedCase};
use super::trace::{Cause, EntryId, Trace};
use super::tracer::Tracer;
use super::{Halt, Tactics, spend};
use crate::base::budget::{Budget, Effort};
use crate::logic::finders::index::{CandidateIndex, FactIndex, ItemIndex};
use crate::logic::finders::open::OpenCandidates;

/// How many trees are compared for one step, at most.
const MOST_TRIES: usize = 12;
/// Once a step has a tree, it may spend this much on finding a smaller one.
const SECOND_THOUGHTS: Effort = Effort::steps(300_000);
/// What is left of a cell's activity after each refutation.
const DECAY: f32 = 0.97;

/// Finds trees of cases, one step after another.
pub(super) struct CaseSearch {
    /// How much the latest refutations have used each cell.
    activity: Vec<f32>,
    /// The candidates of each full grid that an assumption has led to.
    is_irrefutable: Vec<bool>,
}

impl CaseSearch {
    pub fn new(open: &OpenCandidates) -> Self {
        Self {
            activity: vec![0.0; open.incidence.shape.cell_count()],
            is_irrefutable: vec![false; open.incidence.candidate_count()],
        }
    }

    /// The refutation of some candidate, unless none can be refuted.
    pub fn find(
        &mut self,
        base: &OpenCandidates,
        tracer: &mut Tracer,
        budget: &mut Budget,
    ) -> Result<Option<RefutedCase>, Halt> {
        let mut tried = Vec::new();
        let mut best = loop {
            let Some(candidate) = self.next_to_try(base, &mut tried) else { return Ok(None) };
            if let Some(case) = self.refute(base, candidate, tracer, budget)? {
                break case;
            }
        };
        budget.within(SECOND_THOUGHTS, |budget| {
            while tried.len() < MOST_TRIES
                && let Some(candidate) = self.next_to_try(base, &mut tried)
            {
                match self.refute(base, candidate, tracer, budget) {
                    Ok(Some(case)) if case.size < best.size => best = case,
                    Err(Halt::Stopped(stop)) => return Err(stop),
                    _ => {}
                }
            }
            Ok(())
        })?;
        Ok(Some(best))
    }

    fn next_to_try(
        &self,
        base: &OpenCandidates,
        tried: &mut Vec<CandidateIndex>,
    ) -> Option<CandidateIndex> {
        let is_fresh =
            |each: CandidateIndex| !self.is_irrefutable[each.index()] && !tried.contains(&each);
        let next = self.choose(base, is_fresh)?;
        tried.push(next);
        Some(next)
    }

    /// A candidate that `is_allowed`, in the item with the most activity for its number of ways.
    fn choose(
        &self,
        open: &OpenCandidates,
        is_allowed: impl Fn(CandidateIndex) -> bool,
    ) -> Option<CandidateIndex> {
        let activity = |cell: ItemIndex| 1.0 + self.activity[cell.index()];
        let mut best = (0.0, None);
        for (item, slots) in open.items() {
            let score = if open.incidence.is_cell(item) && slots.len() > 1 {
                activity(item) / (slots.len() * slots.len()) as f32
            } else if let Some(pair) = open.pair(item) {
                let [one, other] = pair.map(|it| activity(open.incidence.spots(it).cell().item));
                (one + other) / 10.0
            } else {
                continue;
            };
            if score > best.0
                && let Some(candidate) = open.candidates(item).find(|&each| is_allowed(each))
            {
                best = (score, Some(candidate));
            }
        }
        best.1
    }

    fn refute(
        &mut self,
        base: &OpenCandidates,
        candidate: CandidateIndex,
        tracer: &mut Tracer,
        budget: &mut Budget,
    ) -> Result<Option<RefutedCase>, Halt> {
        let mut trace = tracer.follow(base, candidate.is(true), Tactics::Patterns, budget)?;
        // Each further assumption in force, with the candidates that were open before it.
        let mut assumptions: Vec<(EntryId, OpenCandidates)> = Vec::new();
        let mut closed: Vec<Option<RefutedCase>> = Vec::new();
        let case = loop {
            spend(budget, base.incidence.item_count() / 8)?;
            let Some(clash) = trace.clash else {
                if trace.len() == EntryId::MAX {
                    return Err(Halt::TraceFull);
                }
                let Some(next) = self.choose(&tracer.open, |_| true) else {
                    tracer.open.all().for_each(|each| self.is_irrefutable[each.index()] = true);
                    break None;
                };
                assumptions.push((trace.len(), tracer.open.clone()));
                extend(tracer, &mut trace, base, (next.is(true), Cause::Assumed, &[]), budget)?;
                continue;
            };

            let start = assumptions.last().map_or(0, |&(start, _)| start);
            let mut used = tracer.ancestors(base, &mut trace, &clash, start, budget)?;
            let outside = used.split_off(used.partition_point(|&entry| entry >= start));
            let before = assumptions.pop().map(|(_, open)| open);
            if used.last() != Some(&start) {
                if before.is_some() {
                    continue;
                }
                // The puzzle has no solution, but a branch opens with its assumption.
                used.push(start);
            }
            self.note_use(base, &trace, &used);
            let case = proof::case(tracer, base, &trace, &used, clash, &mut closed);
            let Some(before) = before else { break Some(case) };

            let refuted = trace.entry(start).fact;
            let parents = Vec::from_iter(outside.iter().map(|&entry| trace.entry(entry).fact));
            trace.truncate(start);
            tracer.open = before;
            // The trace holds each case under the position of its own entry.
            closed.resize_with(start.into(), || None);
            closed.push(Some(case));
            extend(tracer, &mut trace, base, (!refuted, Cause::Case, &parents), budget)?;
        };
        tracer.recycle(trace);
        Ok(case)
    }

    fn note_use(&mut self, base: &OpenCandidates, trace: &Trace, used: &[EntryId]) {
        self.activity.iter_mut().for_each(|activity| *activity *= DECAY);
        for entry in used.iter().map(|&entry| trace.entry(entry)) {
            if entry.fact.holds() || matches!(entry.cause, Cause::Relation { .. }) {
                self.activity[base.incidence.spots(entry.fact.candidate()).cell().item.index()] +=
                    1.0;
            }
        }
    }
}

/// Adds a fact to `trace`, with its cause and its parents, and then all that follows.
fn extend(
    tracer: &mut Tracer,
    trace: &mut Trace,
    base: &OpenCandidates,
    (fact, cause, parents): (FactIndex, Cause, &[FactIndex]),
    budget: &mut Budget,
) -> Result<(), Halt> {
    let (first, derivation) = (trace.len(), trace.derive(cause, parents.iter().copied()));
    if trace.add(fact, &derivation) == ControlFlow::Continue(()) {
        tracer.go_on(trace, base, first, Tactics::Patterns, budget)?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::logic::finders::{Ladder, Proved, Purpose, Reasoner};
    use crate::logic::step::{Reason, Step};
    use crate::proof::assert_valid;
    use crate::puzzle::{Puzzle, Rules};

    /// The checked steps of singles and trees alone, and the candidates that they leave.
    fn by_cases(givens: &str, rule: &str) -> (Vec<Step>, u32) {
        let plain: Puzzle = givens.parse().unwrap();
        let rules = Rules::new(plain.shape(), vec![rule.parse().unwrap()]).unwrap();
        let (puzzle, singles) = (plain.with_rules(rules).unwrap(), "singles".parse().unwrap());
        let mut reasoner = Reasoner::new(&puzzle, singles, Purpose::Explain, Proved::Neither);
        let (mut search, mut tracer) =
            (CaseSearch::new(reasoner.open()), Tracer::new(reasoner.open()));
        let (mut steps, budget) = (Vec::new(), &mut Budget::default());
        loop {
            steps.extend(std::iter::from_fn(|| reasoner.next_step(budget).unwrap()));
            tracer.attend_to(reasoner.position());
            let Ok(Some(case)) = search.find(reasoner.open(), &mut tracer, budget) else { break };
            let step = proof::step_of_case(reasoner.open(), case, Ladder::default(), budget);
            reasoner.take(&step);
            steps.push(step);
        }
        assert_valid(&puzzle, &steps);
        (steps, reasoner.open().candidates_left())
    }

    #[test]
    fn cases_within_cases_finish_a_hard_puzzle() {
        let givens =
            "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
        let (steps, left) = by_cases(givens, "thermo r1c8 r1c9");
        let is_nested = |step: &Step| matches!(&step.reason, Reason::Forcing(nodes) if nodes.iter().any(|it| it.depth > 1));
        assert_eq!(left, 0);
        assert!(steps.iter().any(|step| is_nested(step) && !step.rules.is_empty()));
    }

    /// The cage leaves two digits in each cell of the top two rows, and all four in the others.
    #[test]
    fn with_several_solutions_they_stop_at_the_true_candidates() {
        assert_eq!(by_cases(&".".repeat(16), "cage 3 r1c1 r1c2").1, 8 * 2 + 8 * 4);
    }
}
