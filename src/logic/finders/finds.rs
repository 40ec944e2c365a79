//! Collects steps, and tells a finder which are worth building.
//!
//! A finder offers every step that it meets, with all the conclusions of its pattern. What is kept
//! depends on who asks, so the one search serves the ladder, a list of hints and a short solution.

use std::convert::Infallible;
use std::rc::Rc;

use smallvec::SmallVec;

use super::Ladder;
use super::incidence::Incidence;
use super::index::FactIndex;
use super::open::OpenCandidates;
use crate::logic::step::{Step, Technique};

/// The best of the steps that have been offered. Of two that are as good, it keeps the first.
pub(super) struct Finds {
    incidence: Rc<Incidence>,
    /// The place on the ladder of each technique that is wanted, by the technique's number.
    places: Vec<Option<u8>>,
    keep: Keep,
    most_premises: usize,
    /// Each step that was the best at something when it came.
    steps: Vec<Step>,
}

enum Keep {
    Everything,
    /// The step of the simplest technique, with the fewest premises.
    Simplest(Option<Record>),
    /// For each fact, the step of each technique with the fewest premises.
    EachTechnique(Vec<SmallVec<[Record; 1]>>),
    /// For each fact that is a target, the step with the fewest premises, and then the simplest.
    Shortest {
        targets: Vec<FactIndex>,
        records: Vec<Record>,
    },
}

/// What a step must beat.
#[derive(Clone, Copy)]
struct Record {
    premises: u32,
    place: u8,
    /// The position in `steps` of the step that holds it.
    holder: Option<u32>,
}

impl Record {
    const UNBEATABLE: Self = Self { premises: 0, place: 0, holder: None };

    fn new(premises: usize, place: u8) -> Self {
        Self { premises: premises.try_into().unwrap_or(u32::MAX), place, holder: None }
    }

    fn is_shorter_than(self, other: Self) -> bool {
        (self.premises, self.place) < (other.premises, other.place)
    }

    fn is_simpler_than(self, other: Self) -> bool {
        (self.place, self.premises) < (other.place, other.premises)
    }
}

impl Finds {
    /// Keeps one step: the shortest of the simplest technique of `ladder` that has any.
    pub fn simplest(open: &OpenCandidates, ladder: Ladder) -> Self {
        Self::new(open, ladder, Keep::Simplest(None), usize::MAX)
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
    pub fn shortest(
        open: &OpenCandidates,
        ladder: Ladder,
        targets: impl IntoIterator<Item = (FactIndex, usize)>,
    ) -> Self {
        let mut records = vec![Record::UNBEATABLE; 2 * open.incidence.candidate_count()];
        let (mut facts, mut most_premises) = (Vec::new(), 0);
        for (fact, premises) in targets {
            records[fact.index()] = Record::new(premises, u8::MAX);
            most_premises = most_premises.max(premises);
            facts.push(fact);
        }
        Self::new(open, ladder, Keep::Shortest { targets: facts, records }, most_premises)
    }

    fn new(open: &OpenCandidates, ladder: Ladder, keep: Keep, most_premises: usize) -> Self {
        let numbers = Technique::ALL.iter().map(|&technique| technique as usize + 1);
        let mut places = vec![None; numbers.max().unwrap_or(0)];
        for (technique, place) in ladder.techniques().zip(0..) {
            places[technique as usize] = Some(place);
        }
        let incidence = Rc::clone(&open.incidence);
        Self { incidence, places, keep, most_premises, steps: Vec::new() }
    }

    /// Whether a step of `technique` with this many premises that proves `fact` would be kept. It
    /// is cheap, so a finder asks before it builds a step.
    #[inline]
    pub fn wants(&self, technique: Technique, fact: FactIndex, premises: usize) -> bool {
        let Some(place) = self.places[technique as usize] else { return false };
        let new = Record::new(premises, place);
        match &self.keep {
            Keep::Everything => true,
            Keep::Simplest(best) => best.is_none_or(|best| new.is_simpler_than(best)),
            Keep::EachTechnique(records) => records[fact.index()]
                .iter()
                .all(|old| old.place != place || new.is_shorter_than(*old)),
            Keep::Shortest { records, .. } => new.is_shorter_than(records[fact.index()]),
        }
    }

    /// Whether any step of `technique` is wanted.
    #[inline]
    pub fn allows(&self, technique: Technique) -> bool {
        self.places[technique as usize].is_some_and(|place| match self.keep {
            Keep::Simplest(Some(best)) => place <= best.place,
            _ => true,
        })
    }

    /// No step with more premises than this would be kept, so a finder can stop there.
    #[inline]
    pub fn most_premises(&self) -> usize {
        self.most_premises
    }

    /// The same, but for the steps that prove `fact`. It is 0 for a fact that is not wanted.
    #[inline]
    pub fn most_premises_for(&self, fact: FactIndex) -> usize {
        match &self.keep {
            Keep::Shortest { records, .. } => records[fact.index()].premises as usize,
            _ => self.most_premises,
        }
    }

    /// Keeps `step` if it is the best so far for any of its conclusions.
    pub fn offer(&mut self, step: Step) {
        let Some(place) = self.places[step.technique as usize] else { return };
        let premises = step.premises.len();
        let new = Record { holder: Some(self.steps.len() as u32), ..Record::new(premises, place) };
        let mut is_kept = false;
        for fact in conclusions(&Rc::clone(&self.incidence), &step) {
            if !self.wants(step.technique, fact, premises) {
                continue;
            }
            is_kept = true;
            match &mut self.keep {
                Keep::Everything => {}
                Keep::Simplest(best) => *best = Some(new),
                Keep::EachTechnique(records) => {
                    records[fact.index()].retain(|old| old.place != place);
                    records[fact.index()].push(new);
                }
                Keep::Shortest { records, .. } => records[fact.index()] = new,
            }
        }
        if !is_kept {
            return;
        }
        self.steps.push(step);
        match &self.keep {
            // A step of a simpler technique would win, however long it was.
            Keep::Simplest(_) if place == 0 => self.most_premises = premises.saturating_sub(1),
            Keep::Shortest { targets, .. } => {
                let each = targets.iter().map(|&fact| self.most_premises_for(fact));
                self.most_premises = each.max().unwrap_or(0);
            }
            _ => {}
        }
    }

    /// A visitor for a search that stops at the first step to be accepted. It is offered them all.
    pub fn visitor(&mut self) -> impl FnMut(Step) -> Option<Infallible> {
        |step| {
            self.offer(step);
            None
        }
    }

    /// The steps that are kept: the simplest technique first, and the shortest first within each.
    pub fn into_steps(self) -> Vec<Step> {
        let mut records: Vec<Record> = match self.keep {
            Keep::Everything => return self.steps,
            Keep::Simplest(best) => Vec::from_iter(best),
            Keep::EachTechnique(records) => records.into_iter().flatten().collect(),
            Keep::Shortest { targets, records } => {
                targets.iter().map(|fact| records[fact.index()]).collect()
            }
        };
        records.sort_unstable_by_key(|record| (record.place, record.premises, record.holder));
        let mut steps: Vec<_> = self.steps.into_iter().map(Some).collect();
        records.iter().filter_map(|record| steps[record.holder? as usize].take()).collect()
    }
}

/// What `step` places, and what it rules out.
pub(super) fn conclusions(incidence: &Incidence, step: &Step) -> impl Iterator<Item = FactIndex> {
    let placed = step.placements.iter().map(|&each| incidence.candidate_index(each).is(true));
    placed.chain(step.eliminations.iter().map(|&each| incidence.candidate_index(each).is(false)))
}
