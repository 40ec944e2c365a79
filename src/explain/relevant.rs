//! Cuts a run of steps down to those on which the last depends.
//!
//! A step *needs* each candidate that is gone from its premises to be gone. Several earlier steps
//! may each see to that: one that eliminated it, and any that placed a digit that it sees.

use std::collections::HashMap;

use fixedbitset::FixedBitSet;
use smallvec::SmallVec;

use crate::grid::{Candidate, Digit, Geometry, Item, Puzzle};
use crate::logic::Position;
use crate::step::{Reason, Step, Technique};

/// The earlier steps, by position, of which any one meets a need.
type Need = SmallVec<[usize; 5]>;

/// Keeps the last step, and as few of the others as will still lead to it.
pub(super) fn keep_for_last(start: &Puzzle, steps: &mut Vec<Step>) {
    let needs = needs(start, steps);
    let Some(mut kept) = cheapest_supports(&needs).pop() else { return };
    drop_spare(&mut kept, &needs);
    let mut positions = 0..;
    steps.retain(|_| positions.next().is_some_and(|position| kept.contains(position)));

    let mut position = Position::new(start);
    for step in steps {
        retell(step, start.geometry(), &position);
        position.apply(step);
    }
}

/// The needs of each step.
fn needs(start: &Puzzle, steps: &[Step]) -> Vec<Vec<Need>> {
    let (geometry, start) = (start.geometry(), Position::new(start));
    let mut covered_by: HashMap<Item, usize> = HashMap::new();
    let mut covered_in_set_by: HashMap<(u32, Digit), usize> = HashMap::new();
    let mut eliminated_by: HashMap<Candidate, usize> = HashMap::new();
    let in_sets = |Candidate { cell, digit }| {
        geometry.distinct_sets_of(cell).iter().map(move |&set| (set, digit))
    };
    let mut needs = Vec::new();
    for (position, step) in steps.iter().enumerate() {
        let removers = |candidate| {
            let mut need = Need::new();
            need.extend(geometry.items_of(candidate).filter_map(|it| covered_by.get(&it).copied()));
            need.extend(in_sets(candidate).filter_map(|it| covered_in_set_by.get(&it).copied()));
            need.extend(eliminated_by.get(&candidate).copied());
            need
        };
        let candidates = step.premises.iter().flat_map(|&item| start.candidates_of(item));
        needs.push(candidates.map(removers).filter(|need| !need.is_empty()).collect());

        eliminated_by.extend(step.eliminations.iter().map(|&gone| (gone, position)));
        for &placed in &step.placements {
            covered_by.extend(geometry.items_of(placed).map(|item| (item, position)));
            covered_in_set_by.extend(in_sets(placed).map(|item| (item, position)));
        }
    }
    needs
}

/// For each step, a set that holds it and meets the needs of all its members. Each need is met by
/// whichever step adds least, and those with the least choice go first.
fn cheapest_supports(needs: &[Vec<Need>]) -> Vec<FixedBitSet> {
    let mut supports: Vec<FixedBitSet> = Vec::new();
    for (position, own) in needs.iter().enumerate() {
        let mut support = FixedBitSet::with_capacity(needs.len());
        support.insert(position);
        let mut own: Vec<_> = own.iter().collect();
        own.sort_by_key(|need| need.len());
        for need in own {
            let choices = need.iter().map(|&remover| &supports[remover]);
            if let Some(cheapest) = choices.min_by_key(|more| more.difference_count(&support)) {
                support.union_with(cheapest);
            }
        }
        supports.push(support);
    }
    supports
}

/// Drops each step, but for the last, whose work the others in `kept` also do.
fn drop_spare(kept: &mut FixedBitSet, needs: &[Vec<Need>]) {
    for spare in Vec::from_iter(kept.ones()).into_iter().rev().skip(1) {
        kept.remove(spare);
        let is_met = |need: &Need| need.iter().any(|&remover| kept.contains(remover));
        let mut later = kept.ones().filter(|&position| position > spare);
        let is_needed = later.any(|position| !needs[position].iter().all(is_met));
        kept.set(spare, is_needed);
    }
}

/// Takes out of `step` what was true only after steps that are now dropped.
fn retell(step: &mut Step, geometry: &Geometry, position: &Position) {
    match &mut step.reason {
        Reason::Single(item) if step.technique == Technique::FullHouse => {
            let blanks = |house| {
                geometry.cells_of(house).iter().filter(|&&cell| position.placed()[cell].is_none())
            };
            let houses = geometry.houses_of(step.placements[0].cell);
            if houses.iter().all(|&house| blanks(house).count() > 1) {
                step.technique = match item {
                    Item::Cell(_) => Technique::NakedSingle,
                    Item::House(..) => Technique::HiddenSingle,
                };
            }
        }
        // With the matrix comes the whole colour map, which must agree with the step.
        Reason::Colouring(colouring) if colouring.matrix.is_none() => {
            let is_used = |&candidate: &Candidate| {
                geometry.items_of(candidate).any(|item| step.premises.contains(&item))
            };
            colouring.colours.iter_mut().for_each(|(_, members)| members.retain(is_used));
        }
        _ => {}
    }
}
