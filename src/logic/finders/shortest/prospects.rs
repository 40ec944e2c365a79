//! What each elimination would unlock, and so how long a proof of it is worth looking for.

use super::Aim;
use super::closure::Closure;
use super::price::{CHEAPEST_LEG, Class, PLAIN_STEP, PREMISE};
use crate::base::budget::{Budget, Stop};
use crate::logic::finders::Reasoner;
use crate::logic::finders::finds::conclusions;
use crate::logic::finders::index::FactIndex;
use crate::logic::step::Step;

/// What an elimination is worth even if it unlocks nothing, beyond the cost of any step.
const LEAST_WORTH: u32 = 4 * PREMISE;
/// What it is worth for every ten candidates that would go with it.
const TEN_UNLOCKED: u32 = 50;
/// A forcing chain with fewer premises is no better than some plain step.
const SHORTEST_BRANCHING: usize = 4;
/// A step with more premises than this is looked for only where there is no other.
const LONGEST_STEP: usize = 20;

/// The open candidates of one position that have yet to be ruled out by a step.
pub(super) struct Prospects<'a> {
    reasoner: &'a Reasoner,
    /// Each elimination with its *gain*: how many candidates would go in all, or `None` if the basics
    /// would reach the aim.
    list: Vec<(FactIndex, Option<u32>)>,
}

impl<'a> Prospects<'a> {
    /// Tries the removal of each candidate. One that would break the grid can have no proof.
    pub fn new(
        reasoner: &'a Reasoner,
        closure: &Closure,
        aim: &Aim,
        budget: &mut Budget,
    ) -> Result<Self, Stop> {
        let open = reasoner.open();
        let (mut trial, left, mut list) = (open.clone(), open.candidates_left(), Vec::new());
        for candidate in open.all() {
            Closure::pay(open, budget)?;
            trial.copy_from(open);
            closure.remove(&mut trial, candidate);
            if *aim == Aim::Contradiction || !trial.is_broken() {
                let gain = (!aim.is_reached(&trial)).then(|| left - trial.candidates_left());
                list.push((candidate.is(false), gain));
            }
        }
        Ok(Self { reasoner, list })
    }

    /// The steps of `class` that unlock enough for their cost, on a route with `room` to spend.
    pub fn worthwhile_steps(
        &mut self,
        class: Class,
        room: u32,
        budget: &mut Budget,
    ) -> Result<Vec<Step>, Stop> {
        let on_the_way = room.saturating_sub(CHEAPEST_LEG);
        let worth = |gain: u32| PLAIN_STEP + LEAST_WORTH + gain * TEN_UNLOCKED / 10;
        let ceiling = |gain: Option<u32>| gain.map_or(room, |gain| worth(gain).min(on_the_way));
        self.steps(class, |gain| class.premises_under(ceiling(gain)).min(LONGEST_STEP), budget)
    }

    /// The steps of `class` that fit in `room`, however little they unlock.
    pub fn other_steps(
        &mut self,
        class: Class,
        room: u32,
        budget: &mut Budget,
    ) -> Result<Vec<Step>, Stop> {
        let on_the_way = room.saturating_sub(CHEAPEST_LEG);
        if on_the_way <= PLAIN_STEP + LEAST_WORTH {
            return Ok(Vec::new());
        }
        self.steps(class, |_| class.premises_under(on_the_way), budget)
    }

    /// The shortest step for each prospect that has one with no more than its `most_premises`.
    fn steps(
        &mut self,
        class: Class,
        most_premises: impl Fn(Option<u32>) -> usize,
        budget: &mut Budget,
    ) -> Result<Vec<Step>, Stop> {
        let fewest = if class == Class::Plain { 1 } else { SHORTEST_BRANCHING };
        let targets = self.list.iter().map(|&(fact, gain)| (fact, most_premises(gain)));
        let targets = targets.filter(|&(_, premises)| premises >= fewest);
        let steps = class.steps(self.reasoner, &Vec::from_iter(targets), budget)?;
        let incidence = &self.reasoner.open().incidence;
        for proved in steps.iter().flat_map(|step| conclusions(incidence, step)) {
            self.list.retain(|&(fact, _)| fact != proved);
        }
        Ok(steps)
    }
}
