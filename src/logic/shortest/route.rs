//! The advanced steps of a solution, and what they cost.

use std::rc::Rc;

use super::closure::Closure;
use crate::grid::Item;
use crate::logic::incidence::Slots;
use crate::logic::index::ItemIndex;
use crate::logic::open::OpenCandidates;
use crate::logic::{Aim, Reasoner};
use crate::search::{Budget, Stop};
use crate::step::{Finder, Step, Technique};

/// The cost of one premise. It is more than 1 to leave room for the choice of technique.
pub(super) const PREMISE: u32 = 10;
/// The cost of an advanced step, apart from its premises.
pub(super) const PLAIN_STEP: u32 = 50;
/// The same two costs for a forcing chain.
const BRANCHING_PREMISE: u32 = 15;
const BRANCHING_STEP: u32 = 80;
const LONGEST_PLAIN: usize = 14;
const LONGEST_BRANCHING: usize = 20;

/// No advanced step costs less, as each has at least two premises.
pub(super) fn cheapest_leg() -> u32 {
    PLAIN_STEP + 2 * PREMISE
}

/// Whether `step` belongs on a route.
pub(crate) fn is_advanced(step: &Step) -> bool {
    !step.is_contradiction() && !step.technique.is_basic()
}

/// What it costs a reader to follow `step`. Of two as long, the simpler technique costs less.
pub(crate) fn cost(step: &Step) -> u32 {
    let (fixed, each) = match step.technique.finder() {
        _ if !is_advanced(step) => (PREMISE, PREMISE),
        Finder::Forcing => Class::Branching.prices(),
        _ => Class::Plain.prices(),
    };
    fixed + each * step.premises.len() as u32 + step.technique.place() as u32 / 4
}

/// The advanced techniques that the search uses, by their price.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Class {
    /// Patterns, and chains that run in one line.
    Plain,
    /// Forcing chains, which are far harder to read.
    Branching,
}

impl Class {
    pub const ALL: [Self; 2] = [Self::Plain, Self::Branching];

    /// A reasoner at the position of `reasoner`, with those of its techniques that are of this class.
    pub fn finder(self, reasoner: &Reasoner) -> Reasoner {
        reasoner.fork(|technique| self.has(technique))
    }

    fn has(self, technique: Technique) -> bool {
        let is_branching = technique.finder() == Finder::Forcing;
        is_branching == (self == Self::Branching)
            && !technique.is_basic()
            && !matches!(technique, Technique::Contradiction | Technique::NestedForcingChains)
    }

    /// The cost of a step, and that of each of its premises.
    fn prices(self) -> (u32, u32) {
        match self {
            Self::Plain => (PLAIN_STEP, PREMISE),
            Self::Branching => (BRANCHING_STEP, BRANCHING_PREMISE),
        }
    }

    /// A step with more premises than this is looked for only when there is no other.
    pub fn longest(self) -> usize {
        match self {
            Self::Plain => LONGEST_PLAIN,
            Self::Branching => LONGEST_BRANCHING,
        }
    }

    /// The most premises that a step can have and cost less than `ceiling`.
    pub fn premises_under(self, ceiling: u32) -> usize {
        let (fixed, each) = self.prices();
        (ceiling.saturating_sub(fixed + 1) / each) as usize
    }
}

/// An advanced step, with what it relies on.
#[derive(Clone)]
pub(crate) struct Leg {
    pub step: Rc<Step>,
    /// The candidates that some items must have, no more and no fewer, for it to read as it does.
    needs: Rc<[(ItemIndex, Slots)]>,
}

impl Leg {
    /// `step` was found in `open`.
    pub(super) fn new(open: &OpenCandidates, step: Step) -> Self {
        let incidence = &*open.incidence;
        let pattern = step.pattern().iter().map(|&cell| Item::Cell(cell));
        let own = step.premises.iter().copied().chain(pattern);
        let mut items = Vec::from_iter(own.map(|item| incidence.item_index(item)));
        if step.technique == Technique::Bug {
            items.extend(incidence.cell_items());
        }
        let needs = items.into_iter().map(|item| (item, open.slots(item))).collect();
        Self { step: Rc::new(step), needs }
    }

    /// Whether its step can be taken in the position of `reasoner`.
    pub fn is_open_to(&self, reasoner: &Reasoner) -> bool {
        self.fits(reasoner.open())
    }

    fn fits(&self, open: &OpenCandidates) -> bool {
        let mut conclusions = self.step.placements.iter().chain(&self.step.eliminations);
        self.needs.iter().all(|&(item, slots)| open.slots(item) == slots)
            && conclusions.all(|each| open.digits(each.cell).contains(each.digit))
    }
}

pub(super) fn total_cost(route: &[Leg]) -> u32 {
    route.iter().map(|leg| cost(&leg.step)).sum()
}

/// The route of `steps`, which lead on from `start`.
pub(super) fn legs(start: &OpenCandidates, steps: &[Step]) -> Vec<Leg> {
    let (mut open, mut route) = (start.clone(), Vec::new());
    for step in steps {
        if is_advanced(step) {
            route.push(Leg::new(&open, step.clone()));
        }
        open.apply(step);
    }
    route
}

/// Drops each leg without which `route` still leads from `start` to `aim`, and with it any later
/// ones that relied on it. To drop a leg only leaves more candidates, so one pass is enough.
pub(super) fn prune(
    route: &mut Vec<Leg>,
    start: &OpenCandidates,
    aim: &Aim,
    closure: &Closure,
    budget: &mut Budget,
) -> Result<(), Stop> {
    let (mut before, mut open) = (start.clone(), start.clone());
    let mut at = 0;
    while at < route.len() {
        open.copy_from(&before);
        let mut rest = Vec::new();
        for leg in &route[at + 1..] {
            if leg.fits(&open) && !aim.is_reached(&open) {
                Closure::pay(&open, budget)?;
                closure.take(&mut open, &leg.step);
                rest.push(leg.clone());
            }
        }
        if aim.is_reached(&open) {
            route.splice(at.., rest);
        } else {
            closure.take(&mut before, &route[at].step);
            at += 1;
        }
    }
    Ok(())
}
