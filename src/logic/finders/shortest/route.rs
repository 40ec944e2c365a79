//! The advanced steps of a solution, and which of them it needs.

use std::rc::Rc;

use super::Aim;
use super::closure::Closure;
use super::price::{cost, is_advanced};
use crate::base::budget::{Budget, Stop};
use crate::grid::Item;
use crate::logic::finders::index::{ItemIndex, Slots};
use crate::logic::finders::open::OpenCandidates;
use crate::logic::step::{Step, Technique};

/// An advanced step, with what it relies on.
#[derive(Clone)]
pub(super) struct Leg {
    pub step: Rc<Step>,
    /// The candidates that some items must have, no more and no fewer, for the step to hold as told.
    needs: Rc<[(ItemIndex, Slots)]>,
}

impl Leg {
    /// `step` was found in `open`.
    pub fn new(open: &OpenCandidates, step: Step) -> Self {
        let incidence = &*open.incidence;
        let pattern = step.pattern().iter().chain(&step.filled).map(|&cell| Item::Cell(cell));
        let own = step.premises.iter().copied().chain(pattern);
        let mut items = Vec::from_iter(own.map(|item| incidence.item_index(item)));
        if step.technique == Technique::Bug {
            items.extend(incidence.cell_items());
        }
        let needs = items.into_iter().map(|item| (item, open.slots(item))).collect();
        Self { step: Rc::new(step), needs }
    }

    /// Whether the step can be taken in `open`.
    pub fn fits(&self, open: &OpenCandidates) -> bool {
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
