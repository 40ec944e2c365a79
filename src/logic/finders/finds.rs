//! Collects steps, and tells a finder which are worth building.
//!
//! A finder offers every step that it meets, with all the conclusions of its pattern. What is kept
//! depends on who asks, so the one search serves the ladder, a list of hints and a short solution.

use std::ops::ControlFlow::{self, Break, Continue};
use std::rc::Rc;

use smallvec::SmallVec;

use super::incidence::Incidence;
use super::index::FactIndex;
use super::open::OpenCandidates;
use super::{Ladder, graph};
use crate::base::sort::ColdSort;
use crate::logic::step::{Reason, Step, Technique};

/// The best of the steps that have been offered. Of two that are as good, the first is kept.
pub(super) struct Finds {
    incidence: Rc<Incidence>,
    /// The techniques that are wanted.
    ladder: Ladder,
    keep: Keep,
    most_premises: usize,
    /// Where several steps are kept, each that was the best at something when it came.
    steps: Vec<Step>,
}

/// How the ladder chooses its next step among those of one finder.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Preference {
    /// The first that is offered, after which the finder stops.
    First,
    /// The lowest difficulty, and then the chain with the fewest nodes.
    Easiest,
    /// The simplest technique, and then the fewest premises.
    Simplest,
}

#[expect(
    clippy::large_enum_variant,
    reason = "a box would cost each step of a rating an allocation"
)]
enum Keep {
    /// One step, with the two numbers that the preference compares. Lower is better.
    One(Preference, Option<((u32, usize), Step)>),
    Everything,
    /// For each fact, the step of each technique with the fewest premises.
    EachTechnique(Vec<SmallVec<[BestSoFar; 1]>>),
    /// For each fact that is a target, the step with the fewest premises, and then the simplest.
    Shortest {
        targets: Vec<FactIndex>,
        records: Vec<BestSoFar>,
    },
}

/// What a step must beat.
#[derive(Clone, Copy)]
struct BestSoFar {
    premises: u32,
    /// The [rank](Ladder::rank) of the technique.
    rank: u32,
    /// The position in `steps` of the step that holds this record.
    holder: Option<u32>,
}

impl BestSoFar {
    const UNBEATABLE: Self = Self { premises: 0, rank: 0, holder: None };

    #[inline]
    fn new(premises: usize, rank: u32) -> Self {
        Self { premises: premises.try_into().unwrap_or(u32::MAX), rank, holder: None }
    }

    #[inline]
    fn is_shorter_than(self, other: Self) -> bool {
        (self.premises, self.rank) < (other.premises, other.rank)
    }
}

impl Finds {
    /// Keeps one step of `ladder`.
    #[inline]
    pub fn one(open: &OpenCandidates, ladder: Ladder, preference: Preference) -> Self {
        Self::new(open, ladder, Keep::One(preference, None), usize::MAX)
    }

    /// Keeps every step of `ladder`.
    pub fn everything(open: &OpenCandidates, ladder: Ladder) -> Self {
        Self::new(open, ladder, Keep::Everything, usize::MAX)
    }

    /// Keeps the shortest step for each technique of `ladder` and each conclusion.
    pub fn each_technique(open: &OpenCandidates, ladder: Ladder) -> Self {
        let records = vec![SmallVec::new(); 2 * open.incidence.candidate_count()];
        Self::new(open, ladder, Keep::EachTechnique(records), usize::MAX)
    }

    /// Keeps the shortest step for each of `targets`: a fact, and the most premises it is worth.
    pub fn shortest(open: &OpenCandidates, ladder: Ladder, targets: &[(FactIndex, usize)]) -> Self {
        let mut records = vec![BestSoFar::UNBEATABLE; 2 * open.incidence.candidate_count()];
        let (mut facts, mut most_premises) = (Vec::new(), 0);
        for &(fact, premises) in targets {
            records[fact.index()] = BestSoFar::new(premises, u32::MAX);
            most_premises = most_premises.max(premises);
            facts.push(fact);
        }
        Self::new(open, ladder, Keep::Shortest { targets: facts, records }, most_premises)
    }

    #[inline]
    fn new(open: &OpenCandidates, ladder: Ladder, keep: Keep, most_premises: usize) -> Self {
        let incidence = Rc::clone(&open.incidence);
        Self { incidence, ladder, keep, most_premises, steps: Vec::new() }
    }

    pub fn ladder(&self) -> Ladder {
        self.ladder
    }

    /// Whether only the ladder's next step is wanted, and not a list.
    #[inline]
    pub fn keeps_one(&self) -> bool {
        matches!(self.keep, Keep::One(..))
    }

    /// Whether the ladder's next step is wanted, and one has been offered.
    #[inline]
    pub fn has_one(&self) -> bool {
        matches!(self.keep, Keep::One(_, Some(_)))
    }

    /// Whether a step of `technique` with this many premises that proves `fact` could be kept. The
    /// test is cheap, so a finder asks before it builds a step.
    #[inline]
    pub fn wants(&self, technique: Technique, fact: FactIndex, premises: usize) -> bool {
        if !self.ladder.contains(technique) {
            return false;
        }
        let new = BestSoFar::new(premises, self.ladder.rank(technique));
        match &self.keep {
            Keep::One(Preference::Simplest, Some((best, _))) => (new.rank, premises) < *best,
            Keep::One(..) | Keep::Everything => true,
            Keep::EachTechnique(records) => records[fact.index()]
                .iter()
                .all(|old| old.rank != new.rank || new.is_shorter_than(*old)),
            Keep::Shortest { records, .. } => new.is_shorter_than(records[fact.index()]),
        }
    }

    /// Whether any step of `technique` is wanted.
    #[inline]
    pub fn allows(&self, technique: Technique) -> bool {
        let is_outranked = matches!(&self.keep, Keep::One(Preference::Simplest, Some((best, _)))
            if self.ladder.rank(technique) > best.0);
        self.ladder.contains(technique) && !is_outranked
    }

    /// Whether a chain or a cycle of `technique` with this many nodes could be kept.
    #[inline]
    pub fn allows_chain(&self, technique: Technique, nodes: usize) -> bool {
        self.ladder.contains(technique)
            && match &self.keep {
                Keep::One(_, Some((best, _))) => {
                    let base = technique.difficulty().unwrap_or_default();
                    (graph::difficulty(base, nodes).tenths().into(), nodes) < *best
                }
                // Each premise has two nodes, and the victim of an open chain has two more.
                _ => nodes / 2 - 1 <= self.most_premises,
            }
    }

    /// No step with more premises than this would be kept, so a finder can stop there.
    #[inline]
    pub fn most_premises(&self) -> usize {
        self.most_premises
    }

    /// The most premises with which a step that proves `fact` would be kept, or 0 if none would be.
    #[inline]
    pub fn most_premises_for(&self, fact: FactIndex) -> usize {
        match &self.keep {
            Keep::Shortest { records, .. } => records[fact.index()].premises as usize,
            _ => self.most_premises,
        }
    }

    /// Keeps `step` if it is the best so far at anything.
    pub fn offer(&mut self, step: Step) {
        let Keep::One(preference, best) = &mut self.keep else { return self.add_to_list(step) };
        let merit = match preference {
            Preference::First => (0, 0),
            _ if step.is_contradiction() || !self.ladder.contains(step.technique) => return,
            Preference::Easiest => {
                let nodes = if let Reason::Chain(chain) = &step.reason { chain.nodes() } else { 0 };
                (step.difficulty.unwrap_or_default().tenths().into(), nodes)
            }
            Preference::Simplest => (self.ladder.rank(step.technique), step.premises.len()),
        };
        if best.as_ref().is_none_or(|(old, _)| merit < *old) {
            // Below the simplest technique, a step of a simpler one would win however long it was.
            if *preference == Preference::Simplest
                && self.ladder.techniques().next() == Some(step.technique)
            {
                self.most_premises = step.premises.len().saturating_sub(1);
            }
            *best = Some((merit, step));
        }
    }

    /// Offers `step`, and breaks if no later step could be kept.
    #[inline]
    pub fn visit(&mut self, step: Step) -> ControlFlow<()> {
        self.offer(step);
        if matches!(self.keep, Keep::One(Preference::First, _)) { Break(()) } else { Continue(()) }
    }

    fn add_to_list(&mut self, step: Step) {
        let (premises, rank) = (step.premises.len(), self.ladder.rank(step.technique));
        let new =
            BestSoFar { holder: Some(self.steps.len() as u32), ..BestSoFar::new(premises, rank) };
        let mut is_kept = false;
        for fact in conclusions(&Rc::clone(&self.incidence), &step) {
            if !self.wants(step.technique, fact, premises) {
                continue;
            }
            is_kept = true;
            match &mut self.keep {
                Keep::One(..) | Keep::Everything => {}
                Keep::EachTechnique(records) => {
                    records[fact.index()].retain(|old| old.rank != rank);
                    records[fact.index()].push(new);
                }
                Keep::Shortest { records, .. } => records[fact.index()] = new,
            }
        }
        if !is_kept {
            return;
        }
        self.steps.push(step);
        if let Keep::Shortest { targets, .. } = &self.keep {
            let each = targets.iter().map(|&fact| self.most_premises_for(fact));
            self.most_premises = each.max().unwrap_or(0);
        }
    }

    /// The ladder's next step, where only [`one`](Self::one) is kept.
    #[inline]
    pub fn take_one(&mut self) -> Option<Step> {
        match &mut self.keep {
            Keep::One(_, best @ Some(_)) => best.take().map(|(_, step)| step),
            _ => None,
        }
    }

    /// The list that is kept: the simplest technique first, and the shortest first within each.
    pub fn into_steps(self) -> Vec<Step> {
        let mut records: Vec<BestSoFar> = match self.keep {
            Keep::One(..) | Keep::Everything => return self.steps,
            Keep::EachTechnique(records) => records.into_iter().flatten().collect(),
            Keep::Shortest { targets, records } => {
                targets.iter().map(|fact| records[fact.index()]).collect()
            }
        };
        records.cold_sort_by_key(|record| (record.rank, record.premises, record.holder));
        let mut steps: Vec<_> = self.steps.into_iter().map(Some).collect();
        records.iter().filter_map(|record| steps[record.holder? as usize].take()).collect()
    }
}

/// What `step` places, and what it rules out.
pub(super) fn conclusions(incidence: &Incidence, step: &Step) -> impl Iterator<Item = FactIndex> {
    let placed = step.placements.iter().map(|&each| incidence.candidate_index(each).is(true));
    placed.chain(step.eliminations.iter().map(|&each| incidence.candidate_index(each).is(false)))
}
