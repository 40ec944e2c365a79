//! What the rules of a variant infer under an assumption.
//!
//! When singles have run out, each relation that has lost a candidate is asked what it has left.
//! At first, each fact from a relation has every change to its cells as parents. Few end up in a
//! proof, and only those are *thinned* to the parents that they need.

use std::cmp::Reverse;
use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::rc::Rc;

use smallvec::SmallVec;

use super::Tactics;
use super::answers::RelationMemo;
use super::trace::{Cause, EntryId, Trace};
use crate::base::budget::{Budget, Stop};
use crate::base::sort::ColdSort;
use crate::grid::{Candidate, Cell, DigitSet, Grid, Item};
use crate::logic::finders::Position;
use crate::logic::finders::index::FactIndex;
use crate::logic::finders::open::OpenCandidates;
use crate::logic::finders::rules::{Digits, Relation, Relations};
use crate::logic::step::Fact;

/// Facts that follow from one relation.
type News = SmallVec<[FactIndex; 16]>;

/// The relations of a puzzle, and those that the current trace has yet to ask.
pub(in crate::logic::finders) struct Narrower {
    pub relations: Rc<Relations>,
    /// The filled cells of the position that is being searched.
    pub placed: Grid,
    answers: RelationMemo,
    /// The stated relations that are waiting, then the balances, which are harder to follow.
    queues: [VecDeque<u32>; 2],
    is_queued: Vec<bool>,
    /// The entries before this one have woken their relations.
    woken: EntryId,
}

impl Narrower {
    /// A puzzle with no relation needs no narrower.
    pub fn new(open: &OpenCandidates, position: &Position) -> Option<Self> {
        let relations = open.incidence.relations.as_ref()?;
        (!relations.all().is_empty()).then(|| Self {
            relations: Rc::clone(relations),
            placed: position.placed().clone(),
            answers: RelationMemo::new(relations),
            queues: Default::default(),
            is_queued: vec![false; relations.all().len()],
            woken: 0,
        })
    }

    /// Starts afresh, on the assumption that the relations infer nothing from the entries before `first`.
    pub fn start(&mut self, first: EntryId) {
        for relation in self.queues.iter_mut().flat_map(|queue| queue.drain(..)) {
            self.is_queued[relation as usize] = false;
        }
        self.woken = first;
    }

    /// Adds the facts of the first waiting relation that has new ones. `open` is `base` less all that the
    /// trace has ruled out.
    pub fn add_next(
        &mut self,
        trace: &mut Trace,
        [base, open]: [&OpenCandidates; 2],
        tactics: Tactics,
        budget: &mut Budget,
    ) -> Result<ControlFlow<()>, Stop> {
        self.wake(trace, open, tactics);
        while let Some(at) = self.queues.iter_mut().find_map(VecDeque::pop_front) {
            self.is_queued[at as usize] = false;
            let relation = &self.relations.all()[at as usize];
            let mut left = self.digits(relation, open);
            let required = self.answers.narrow(at, &mut left, budget)?;
            let news = match required {
                Some(required) => news(relation, &left, required, open, tactics),
                None => self.breach(relation, trace, open),
            };
            if !news.is_empty() {
                let changes =
                    relation.scope.cells.iter().flat_map(|&cell| changes(cell, trace, base));
                let changes: SmallVec<[_; 32]> = changes.collect();
                let cause = Cause::Relation { at: trace.relations.len() as u16, is_thinned: false };
                trace.relations.push(at);
                let derivation = trace.derive(cause, changes.into_iter());
                return Ok(news.into_iter().try_for_each(|fact| trace.add(fact, &derivation)));
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    fn wake(&mut self, trace: &Trace, open: &OpenCandidates, tactics: Tactics) {
        let mut previous = None;
        for entry in &trace.entries[self.woken.into()..] {
            let cell = open.incidence.candidate(entry.fact.candidate()).cell;
            if previous.replace(cell) == Some(cell) {
                continue;
            }
            for &at in self.relations.of_cell(cell) {
                if !self.is_queued[at as usize] {
                    let is_balance = !self.relations.all()[at as usize].is_stated();
                    if !is_balance || tactics.has_patterns() {
                        self.is_queued[at as usize] = true;
                        self.queues[usize::from(is_balance)].push_back(at);
                    }
                }
            }
        }
        self.woken = trace.len();
    }

    fn digits(&self, relation: &Relation, open: &OpenCandidates) -> Digits {
        let of_cell = |&cell| self.placed[cell].map_or_else(|| open.digits(cell), DigitSet::of);
        relation.scope.cells.iter().map(of_cell).collect()
    }

    /// Facts that empty a cell of `relation`, which cannot be filled.
    fn breach(&self, relation: &Relation, trace: &Trace, open: &OpenCandidates) -> News {
        let item = |cell| open.incidence.item_index(Item::Cell(cell));
        let filled_at = |cell| open.candidates(item(cell)).find_map(|it| trace.find(it.is(true)));
        // Any cell would do. The latest to be filled clashes at once.
        let cells = relation.scope.cells.iter().copied().filter(|&it| self.placed[it].is_none());
        let cell = cells.max_by_key(|&it| (filled_at(it), Reverse(open.digits(it).len())));
        cell.into_iter().flat_map(|it| open.candidates(item(it))).map(|it| it.is(false)).collect()
    }

    /// Drops each parent of `entry` that its relation can do without, the latest first.
    pub fn thin(
        &mut self,
        trace: &mut Trace,
        base: &OpenCandidates,
        entry: EntryId,
        at: u16,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let position = trace.relations[usize::from(at)];
        let relation = &self.relations.all()[position as usize];
        let fact_of = |entry| base.incidence.fact(trace.entry(entry).fact);
        let suppose = |digits: &mut Digits, Fact { candidate, holds }| {
            if let Some(place) =
                relation.scope.cells.iter().position(|&cell| cell == candidate.cell)
            {
                let own = DigitSet::of(candidate.digit);
                digits[place] = if holds { digits[place] & own } else { digits[place] - own };
            }
        };
        let (mut contrary, opposite) = (self.digits(relation, base), !fact_of(entry));
        suppose(&mut contrary, opposite);
        for (&cell, digits) in relation.scope.cells.iter().zip(&mut contrary) {
            if opposite.holds && base.incidence.sees(opposite.candidate.cell, cell) {
                digits.remove(opposite.candidate.digit);
            }
        }

        let mut parents = SmallVec::<[EntryId; 32]>::from_slice(trace.parents_of(entry));
        if opposite.holds {
            // Nothing more need be said of a cell that is supposed to be filled.
            parents.retain(|it| fact_of(*it).candidate.cell != opposite.candidate.cell);
        }
        parents.cold_sort();
        for place in (0..parents.len()).rev() {
            let (mut digits, parent) = (contrary.clone(), parents.remove(place));
            parents.iter().for_each(|&other| suppose(&mut digits, fact_of(other)));
            if !digits.contains(&DigitSet::EMPTY)
                && self.answers.narrow(position, &mut digits, budget)?.is_some()
            {
                parents.insert(place, parent);
            }
        }
        trace.set_parents(entry, parents);
        trace.entries[usize::from(entry)].cause = Cause::Relation { at, is_thinned: true };
        Ok(())
    }
}

/// What is not yet known, now that the cells of `relation` have these digits `left`, and must hold
/// the `required` ones between them.
fn news(
    relation: &Relation,
    left: &[DigitSet],
    required: DigitSet,
    open: &OpenCandidates,
    tactics: Tactics,
) -> News {
    let index = |cell, digit| open.incidence.candidate_index(Candidate { cell, digit });
    let (cells, mut news) = (relation.scope.cells.iter().zip(left), News::new());
    for (&cell, &left) in cells.clone() {
        let gone = open.digits(cell) - left;
        match left.single() {
            Some(digit) if !gone.is_empty() => news.push(index(cell, digit).is(true)),
            _ => news.extend(gone.into_iter().map(|digit| index(cell, digit).is(false))),
        }
    }
    if news.is_empty() && tactics.has_patterns() && relation.is_stated() {
        for digit in required {
            let places = cells.clone().filter(|(_, digits)| digits.contains(digit));
            if places.clone().all(|(_, digits)| digits.single().is_none()) {
                let places: SmallVec<[Cell; 12]> = places.map(|(&cell, _)| cell).collect();
                let victims = open.seen_by_all(&places, digit).into_iter();
                news.extend(victims.map(|it| index(it.cell, digit).is(false)));
            }
        }
    }
    news
}

/// What `trace` knows of `cell`: its digit, or else the candidates that it has lost.
fn changes(cell: Cell, trace: &Trace, base: &OpenCandidates) -> SmallVec<[FactIndex; 9]> {
    let known = |holds| {
        let own = base.digits(cell).into_iter().map(|digit| Candidate { cell, digit });
        let facts = own.map(|each| base.incidence.candidate_index(each).is(holds));
        facts.filter(|&fact| trace.find(fact).is_some()).collect::<SmallVec<_>>()
    };
    let filled = known(true);
    if filled.is_empty() { known(false) } else { filled }
}
