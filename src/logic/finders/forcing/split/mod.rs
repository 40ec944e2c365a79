//! One case split, with all that follows from it.
//!
//! The cases are the few candidates of one item. Each is followed for a short way, with no further
//! assumption. A case that breaks the puzzle goes, and so does whatever all the others rule out.
//!
//! `survey` lists what the cases of an item come to, and the inferences that each result needs.
//! `plan` picks the results that fit in one step. Here the best plan is chosen, and written.

mod plan;
mod survey;

use plan::Plan;
use survey::Survey;

use super::kept::KeptTraces;
use super::proof::ProofWriter;
use super::tracer::Tracer;
use super::{Halt, Tactics, draw_on, effect};
use crate::base::budget::{Budget, Effort, Stop};
use crate::base::limits;
use crate::logic::finders::finds::Finds;
use crate::logic::finders::open::{OpenCandidates, are_few};
use crate::logic::finders::{Position, Purpose};
use crate::logic::step::{Difficulty, Inference, Step, Technique};

/// What it costs a reader to take in a case split at all, counted in inferences.
const OVERHEAD: u64 = 10;

/// Finds case splits, one step after another.
pub(in crate::logic::finders) struct SplitSearch {
    tracer: Tracer,
    /// The most inferences in any step so far. A rating is not raised by another as large.
    largest: usize,
    effort_left: Effort,
}

impl SplitSearch {
    pub fn new(open: &OpenCandidates) -> Self {
        Self { tracer: Tracer::new(open), largest: 0, effort_left: limits::CASE_SPLITS }
    }

    /// Offers the best split or, for a list, one for each item. Patterns are used within a case
    /// only if no split can do without them.
    pub fn run(
        &mut self,
        open: &OpenCandidates,
        position: &Position,
        finds: &mut Finds,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let Self { tracer, largest, effort_left } = self;
        tracer.attend_to(position);
        let is_rating = finds.keeps_one() && finds.ladder().purpose() == Purpose::Rate;
        draw_on(effort_left, budget, |budget| {
            for tactics in [Tactics::Dynamic, Tactics::Pairs] {
                let surveys = surveys(open, tactics, tracer, budget)?;
                let first_size = if is_rating { *largest } else { limits::SPLIT_INFERENCES };
                let mut plans = smallest_plans(open, &surveys, first_size, budget)?;
                if finds.keeps_one() {
                    plans = Vec::from_iter(best(open, plans, tracer, budget)?);
                }
                for plan in &plans {
                    *largest = plan.inferences.max(*largest);
                    let is_wanted = |&fact: &_| finds.wants(Technique::CaseSplit, fact, 1);
                    if plan.conclusions().iter().any(is_wanted) {
                        finds.offer(step(open, plan, tactics, tracer, budget)?);
                    }
                }
                if !plans.is_empty() {
                    break;
                }
            }
            Ok(Some(()))
        })?;
        Ok(())
    }
}

/// A survey of each item that has few enough cases.
fn surveys(
    open: &OpenCandidates,
    tactics: Tactics,
    tracer: &mut Tracer,
    budget: &mut Budget,
) -> Result<Vec<Survey>, Halt> {
    let (mut kept, mut surveys) = (KeptTraces::new(open, tactics), Vec::new());
    for (item, _) in open.items().filter(|&(_, slots)| are_few(slots, limits::SPLIT_CASES)) {
        let traces = open.candidates(item).map(|case| kept.take(case, tracer, budget));
        let mut traces = traces.collect::<Result<Vec<_>, _>>()?;
        surveys.push(Survey::of(open, item, &mut traces, tracer, budget)?);
        open.candidates(item).zip(traces).for_each(|(case, trace)| kept.keep(case, trace, tracer));
    }
    kept.forget(tracer);
    Ok(surveys)
}

/// The plans that have up to `size` inferences or, failing that, as few more as will give any.
fn smallest_plans(
    open: &OpenCandidates,
    surveys: &[Survey],
    size: usize,
    budget: &mut Budget,
) -> Result<Vec<Plan>, Stop> {
    let mut plans = Vec::new();
    for most in size..=limits::SPLIT_INFERENCES {
        for survey in surveys {
            plans.extend(Plan::of(open, survey, most, budget)?);
        }
        if !plans.is_empty() {
            break;
        }
    }
    Ok(plans)
}

/// The plan that has the most effect for its size.
fn best(
    open: &OpenCandidates,
    plans: Vec<Plan>,
    tracer: &mut Tracer,
    budget: &mut Budget,
) -> Result<Option<Plan>, Stop> {
    let mut best = None;
    for plan in plans {
        let size = (plan.inferences + plan.impossible.len() + plan.possible.len()) as u64;
        let worth = effect::of(open, &plan.conclusions(), tracer, budget)? / (OVERHEAD + size);
        if best.as_ref().is_none_or(|(most, _)| worth > *most) {
            best = Some((worth, plan));
        }
    }
    Ok(best.map(|(_, plan)| plan))
}

/// Follows the cases of `plan` again, and writes the lines that its conclusions need.
fn step(
    open: &OpenCandidates,
    plan: &Plan,
    tactics: Tactics,
    tracer: &mut Tracer,
    budget: &mut Budget,
) -> Result<Step, Halt> {
    let (item, mut writer) = (open.incidence.item(plan.item), ProofWriter::new(open, budget));
    let mut denials = Vec::new();
    for case in &plan.impossible {
        let trace = tracer.follow(open, case.is(true), tactics, writer.budget)?;
        let clash = trace.clash.expect("the survey met it");
        let parents = writer.branch(tracer, open, trace, &clash, 1)?;
        denials.push(writer.nodes.len());
        writer.line(case.is(false), Inference::Refuted, parents, 0);
    }
    let mut ends = Vec::new();
    for case in &plan.possible {
        let trace = tracer.follow(open, case.is(true), tactics, writer.budget)?;
        let entries = plan.agreed.iter().map(|&it| trace.find(it).expect("the survey met it"));
        let targets = Vec::from_iter(entries.map(|it| survey::last_told(open, &trace, it)));
        ends.push(writer.branch(tracer, open, trace, &targets, 1)?);
    }
    for (at, &fact) in plan.agreed.iter().enumerate() {
        let parents = ends.iter().map(|lines| lines[at]).chain(denials.iter().copied());
        writer.line(fact, Inference::Cases(Some(item)), parents.collect(), 0);
    }
    let lowest = Technique::CaseSplit.difficulty().unwrap_or_default().tenths();
    let difficulty = Difficulty::from_tenths(lowest + plan.inferences as u16 / 2);
    Ok(writer.into_step(Technique::CaseSplit, difficulty, Some(item)))
}
