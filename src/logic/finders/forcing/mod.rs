//! Forcing chains, from Nishio to nested ones.
//!
//! An assumption that leads to a contradiction is wrong. And a fact holds if it follows from each
//! candidate of an item, or from both the truth and the falsity of one candidate. The search for
//! the shortest such proof has six parts:
//!
//! - A *tier* (`tier`) fixes the *tactics* that may be used under an assumption: links alone,
//!   singles, patterns or nested proofs. The tiers are tried in order, as their difficulty rises.
//! - The `tracer` follows one assumption breadth first, and records a *trace* (`trace`): each fact
//!   that follows, with its cause and its parents. With nested tactics, a trace that has run out of
//!   simpler facts starts a *round*, in which an inner tracer tries to refute each open candidate
//!   or, failing that in some tiers, to split each item. The inner proof of a fact from a
//!   round is a *lemma*.
//! - `search` traces every assumption of a tier, and compares the traces. Each conclusion that it
//!   finds is a *lead*: the assumptions and the conclusion, without the lines between them.
//! - For a rating, a screen or a `shortlist` first rules out most assumptions of the lowest tiers.
//! - `measure` counts the nodes of a proof, which decide its difficulty. That is costly, so each
//!   fact of a trace carries a *floor*, a lower bound from its depth, which rules out most of them.
//! - `proof` traces a lead's assumptions again, on the grid as it now is, and writes the step.
//!
//! A variant adds two more. `narrowing` lets the tracer follow the relations of its rules, whose
//! `answers` are remembered. And `cases` takes over from the deeper tiers of nesting, and from
//! any tier whose work runs out. Its chains are many and each removes little, so an explanation
//! chooses them by their `effect`. `split` uses the same parts for a technique of its own.
//!
//! All of them pay from the [`Budget`]. When [`Forcing`] has spent its share, it finds no more steps.

mod answers;
mod cases;
mod effect;
mod kept;
mod measure;
mod narrowing;
pub(super) mod proof;
mod search;
mod shortlist;
mod split;
#[cfg(test)]
mod tests;
pub(super) mod tier;
pub(super) mod trace;
pub(super) mod tracer;

use cases::CaseSearch;
use search::Assumptions;
pub(super) use split::SplitSearch;
use tier::{Tactics, Tier};
use tracer::Tracer;

use super::finds::Finds;
use super::graph;
use super::index::{CandidateIndex, FactIndex, ItemIndex};
use super::open::{Moment, OpenCandidates};
use super::screen::Screen;
use super::{Ladder, Position, Purpose};
use crate::base::budget::{Budget, Effort, Stop};
use crate::base::limits;
use crate::logic::step::{Difficulty, Step, Technique};

/// Which assumptions a proof makes.
#[derive(Clone, Copy, Debug)]
enum Split {
    /// The opposite of its conclusion.
    Opposite,
    /// That this candidate is true, and that it is false.
    Candidate(CandidateIndex),
    /// Each candidate of this item.
    Item(ItemIndex),
}

/// A conclusion, and how to prove it again.
#[derive(Clone, Copy, Debug)]
struct Lead {
    split: Split,
    conclusion: FactIndex,
    /// The nodes that its proof had.
    size: u32,
}

/// Why a search for a proof ended early.
pub(super) enum Halt {
    Stopped(Stop),
    /// A nested proof has more facts than a trace can hold, as only the largest grids allow.
    TraceFull,
}

impl From<Stop> for Halt {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

/// Pays for work that is about that of tracing this many facts.
#[inline]
fn spend(budget: &mut Budget, facts: usize) -> Result<(), Stop> {
    budget.spend(Effort::steps(facts as u64))
}

/// Runs `search` on what is `left` of some allowance. If that is not enough, it finds nothing.
fn draw_on<T>(
    left: &mut Effort,
    budget: &mut Budget,
    search: impl FnOnce(&mut Budget) -> Result<Option<T>, Halt>,
) -> Result<Option<T>, Stop> {
    let before = budget.spent();
    let found = budget.within(*left, |budget| match search(budget) {
        Ok(found) => Ok(found),
        Err(Halt::TraceFull) => Ok(None),
        Err(Halt::Stopped(stop)) => Err(stop),
    })?;
    *left = *left - (budget.spent() - before);
    Ok(found.flatten())
}

/// A tier, and what its searches have come to.
struct Stage {
    tier: Tier,
    leads: Vec<Lead>,
    /// The last moment at which the tier had no conclusion.
    searched: Moment,
}

impl Stage {
    /// The step of a lead that was kept, or else of a new search. A new search may raise `hardest`,
    /// the highest difficulty so far.
    fn find(
        &mut self,
        open: &OpenCandidates,
        now: Moment,
        screen: Option<&Screen>,
        hardest: &mut Difficulty,
        tracer: &mut Tracer,
        budget: &mut Budget,
    ) -> Result<Option<Step>, Halt> {
        let Self { tier, leads, searched } = self;
        if let Some(step) = follow_leads(open, *tier, leads, *hardest, tracer, budget)? {
            return Ok(Some(step));
        }
        let mut assumptions = Assumptions::since(*searched, open, *tier);
        match (screen, tier.tactics) {
            (Some(screen), Tactics::OneDigit) => {
                assumptions.digits = screen.nishio_digits(*searched)
            }
            (Some(_), Tactics::Static) => {
                assumptions.items = shortlist::items(open, *tier, *hardest, tracer.sweeper());
            }
            _ => {}
        }
        *leads = search::leads(open, *tier, &assumptions, *hardest, &|_| true, tracer, budget)?;
        let Some(shortest) = leads.last() else {
            *searched = now;
            return Ok(None);
        };
        *hardest = graph::difficulty(tier.base(), shortest.size as usize).max(*hardest);
        follow_leads(open, *tier, leads, *hardest, tracer, budget)
    }
}

/// Finds forcing chains, one step after another.
///
/// A search is costly, and finds many conclusions. Those that are no harder than a step already
/// taken cannot change the rating, so they are kept, and tried before that tier is searched again.
pub(super) struct Forcing {
    ladder: Ladder,
    /// The tiers whose chains are chosen by their effect, with the effort that is left for that.
    by_effect: (Vec<Tier>, Effort),
    /// Each stage, with the effort that it has left.
    stages: Vec<(Stage, Effort)>,
    /// The search for trees of cases, if there is one, with the effort that it has left.
    cases: Option<(CaseSearch, Effort)>,
    tracer: Tracer,
    hardest: Difficulty,
    effort_left: Effort,
}

impl Forcing {
    /// The search finds no more steps once it has spent `effort`.
    pub fn new(open: &OpenCandidates, ladder: Ladder, effort: Effort) -> Self {
        let has_rules = !open.incidence.rules.is_empty();
        let stage = |tier: Tier| {
            let effort_left = match tier.tactics {
                _ if !has_rules => Effort::UNLIMITED,
                Tactics::Nested(_) => limits::FORCING_NESTED_TIER,
                _ => limits::FORCING_TIER,
            };
            (Stage { tier, leads: Vec::new(), searched: Moment::default() }, effort_left)
        };
        let has_cases = has_rules && ladder.contains(Technique::NestedForcingChains);
        let is_by_effect = |tier: &Tier| {
            let is_flat = matches!(tier.tactics, Tactics::Dynamic | Tactics::Patterns);
            has_rules && ladder.purpose() == Purpose::Explain && is_flat
        };
        let tiers = Tier::all(ladder, &open.incidence).filter(is_by_effect).collect();
        Self {
            ladder,
            by_effect: (tiers, limits::FORCING_BY_EFFECT),
            stages: Tier::all(ladder, &open.incidence).map(stage).collect(),
            cases: has_cases.then(|| (CaseSearch::new(open), limits::FORCING_CASES)),
            tracer: Tracer::new(open),
            hardest: Difficulty::default(),
            effort_left: effort,
        }
    }

    /// The easiest step. `now` is a moment after the last change to `open`.
    pub fn next_step(
        &mut self,
        open: &OpenCandidates,
        position: &Position,
        now: Moment,
        screen: Option<&Screen>,
        budget: &mut Budget,
    ) -> Result<Option<Step>, Stop> {
        let Self { ladder, by_effect: (tiers, left), stages, cases, tracer, hardest, effort_left } =
            self;
        tracer.attend_to(position);
        draw_on(effort_left, budget, |budget| {
            // Each simpler technique has just scanned the grid in vain. They keep no count of their
            // own, so this pays for them.
            spend(budget, 16 * open.incidence.item_count())?;
            if !tiers.is_empty() {
                let search = |it: &mut Budget| effect::best_chain(open, tiers, tracer, it);
                if let Some(step) = draw_on(left, budget, search)? {
                    return Ok(Some(step));
                }
            }
            for (stage, left) in stages {
                let search = |it: &mut Budget| stage.find(open, now, screen, hardest, tracer, it);
                if let Some(step) = draw_on(left, budget, search)? {
                    return Ok(Some(step));
                }
            }
            let Some((search, left)) = cases else { return Ok(None) };
            let case = draw_on(left, budget, |budget| search.find(open, tracer, budget))?;
            Ok(case.map(|case| proof::step_of_case(open, case, *ladder, budget)))
        })
    }
}

/// Offers the shortest proof of each wanted conclusion, in each tier without nesting. Nested proofs
/// are costly. So they are offered only if no simpler tier has a proof, and then only the easiest.
pub(super) fn list(
    open: &OpenCandidates,
    position: &Position,
    finds: &mut Finds,
    budget: &mut Budget,
) -> Result<(), Stop> {
    let cells = open.incidence.shape.cell_count() as u64;
    let mut effort = Effort::steps(limits::FORCING_STEPS_PER_CELL * cells);
    let any_length = Difficulty::from_tenths(u16::MAX);
    let ladder = Technique::ALL.iter().copied().filter(|&each| finds.allows(each)).collect();
    let (mut tracer, mut has_proof) = (Tracer::new(open), false);
    tracer.attend_to(position);
    draw_on(&mut effort, budget, |budget| {
        for tier in Tier::all(ladder, &open.incidence).flat_map(Tier::by_technique) {
            let ceiling = match tier.tactics {
                Tactics::Nested(_) if has_proof => break,
                Tactics::Nested(_) => Difficulty::default(),
                _ => any_length,
            };
            let is_wanted = |fact| finds.wants(tier.first_technique(), fact, 1);
            let all = Assumptions::since(Moment::default(), open, tier);
            let leads = search::leads(open, tier, &all, ceiling, &is_wanted, &mut tracer, budget)?;
            for lead in leads.into_iter().rev() {
                if let Some(step) = proof::step(open, tier, lead, any_length, &mut tracer, budget)?
                {
                    has_proof = true;
                    finds.offer(step);
                }
            }
        }
        Ok(Some(()))
    })?;
    Ok(())
}

/// The step of the shortest lead that still gives one.
fn follow_leads(
    open: &OpenCandidates,
    tier: Tier,
    leads: &mut Vec<Lead>,
    ceiling: Difficulty,
    tracer: &mut Tracer,
    budget: &mut Budget,
) -> Result<Option<Step>, Halt> {
    while let Some(lead) = leads.pop() {
        if let Some(step) = proof::step(open, tier, lead, ceiling, tracer, budget)? {
            return Ok(Some(step));
        }
    }
    Ok(None)
}
