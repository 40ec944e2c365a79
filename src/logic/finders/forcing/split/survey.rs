//! What the cases of one item come to, and the inferences that a reader needs for each result.

use smallvec::SmallVec;

use crate::base::budget::Budget;
use crate::base::limits;
use crate::grid::Cell;
use crate::logic::finders::forcing::proof::tying_rule;
use crate::logic::finders::forcing::trace::{Cause, EntryId, Trace};
use crate::logic::finders::forcing::tracer::Tracer;
use crate::logic::finders::forcing::{Halt, spend};
use crate::logic::finders::index::{CandidateIndex, FactIndex, ItemIndex};
use crate::logic::finders::open::OpenCandidates;

/// A fact that lies deeper in its trace all but surely needs too many inferences.
const DEEPEST: u32 = 3 * limits::CASE_INFERENCES as u32;

/// One inference of a case, as a reader counts them. What a digit rules out at sight is none.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Told {
    Digit(EntryId),
    /// What one use of a relation takes from one cell.
    Narrowed(u16, Cell),
    /// What the digit of an entry takes from one cell, by a rule on the two.
    Tied(EntryId, Cell),
    Pattern(u16),
}

/// The inferences that one case needs, each once.
pub(super) type Needs = SmallVec<[Told; limits::CASE_INFERENCES]>;

pub(super) struct Survey {
    pub item: ItemIndex,
    /// The cases that soon break the puzzle, each with its number of inferences.
    pub impossible: Vec<(CandidateIndex, usize)>,
    pub possible: Vec<CandidateIndex>,
    /// The facts that all the possible cases soon reach, with what each case needs for that.
    pub agreed: Vec<(FactIndex, Vec<Needs>)>,
}

impl Survey {
    /// `traces` has one for each candidate of `item`, in order.
    pub fn of(
        open: &OpenCandidates,
        item: ItemIndex,
        traces: &mut [Box<Trace>],
        tracer: &mut Tracer,
        budget: &mut Budget,
    ) -> Result<Self, Halt> {
        let (mut impossible, mut possible, mut live) = (Vec::new(), Vec::new(), Vec::new());
        for (case, trace) in open.candidates(item).zip(traces) {
            let refutation = match trace.clash {
                Some(clash) => needs(open, trace, &clash, tracer, budget)?,
                None => None,
            };
            if let Some(refutation) = refutation {
                impossible.push((case, refutation.len()));
            } else {
                possible.push(case);
                live.push(trace);
            }
        }

        // Where one case is left, it is a single, and needs no supposing.
        let briefest = live.iter().min_by_key(|trace| trace.len()).filter(|_| live.len() > 1);
        let entries = briefest.map_or(&[][..], |trace| &trace.entries);
        spend(budget, entries.len() / 4)?;
        let is_shared = |&fact: &FactIndex| {
            live.iter().all(|trace| trace.find(fact).is_some())
                && open.candidates(item).all(|case| case != fact.candidate())
        };
        let shared = Vec::from_iter(entries.iter().map(|entry| entry.fact).filter(is_shared));
        let mut agreed = Vec::new();
        'facts: for fact in shared {
            let mut all = Vec::with_capacity(live.len());
            for trace in &mut live {
                let entry = trace.find(fact);
                let Some(own) = needs(open, trace, entry.as_slice(), tracer, budget)? else {
                    continue 'facts;
                };
                all.push(own);
            }
            agreed.push((fact, all));
        }
        Ok(Self { item, impossible, possible, agreed })
    }
}

/// The inferences that lead to `targets`, unless they are too many for one case.
fn needs(
    open: &OpenCandidates,
    trace: &mut Trace,
    targets: &[EntryId],
    tracer: &mut Tracer,
    budget: &mut Budget,
) -> Result<Option<Needs>, Halt> {
    if targets.iter().any(|&target| trace.entry(target).floor > DEEPEST) {
        return Ok(None);
    }
    let mut needs = Needs::new();
    for entry in tracer.ancestors(open, trace, targets, 0, budget)? {
        let Some(told) = told(open, trace, entry).filter(|it| !needs.contains(it)) else {
            continue;
        };
        // A pattern that holds without the assumption is a step of its own.
        let is_apart = matches!(told, Told::Pattern(_)) && trace.parents_of(entry).is_empty();
        if is_apart || needs.len() == limits::CASE_INFERENCES {
            return Ok(None);
        }
        needs.push(told);
    }
    Ok(Some(needs))
}

/// The inference that gives `entry`, unless it is the assumption or is seen at once.
fn told(open: &OpenCandidates, trace: &Trace, entry: EntryId) -> Option<Told> {
    let fact = trace.entry(entry).fact;
    let cell = || open.incidence.candidate(fact.candidate()).cell;
    match trace.entry(entry).cause {
        Cause::Assumed | Cause::Excluded(_) => None,
        Cause::Tied => {
            tying_rule(open, trace, entry).map(|_| Told::Tied(trace.parents_of(entry)[0], cell()))
        }
        Cause::Relation { at, .. } if !fact.holds() => Some(Told::Narrowed(at, cell())),
        Cause::Pattern(at) => Some(Told::Pattern(at)),
        _ => Some(Told::Digit(entry)),
    }
}

/// `entry`, or else the digit that rules it out at sight.
pub(super) fn last_told(open: &OpenCandidates, trace: &Trace, entry: EntryId) -> EntryId {
    match (told(open, trace, entry), trace.parents_of(entry)) {
        (None, &[digit]) => digit,
        _ => entry,
    }
}
