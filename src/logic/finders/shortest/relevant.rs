//! Cuts a run of steps down to those on which the last depends.
//!
//! A step *needs* each candidate that is gone from its premises to be gone. Several earlier steps
//! may each see to that: one that eliminated it, and any that placed a digit that it sees.

use std::collections::BTreeSet;

use fixedbitset::FixedBitSet;
use smallvec::{SmallVec, smallvec};

use super::price::cost;
use crate::base::sort::ColdSort;
use crate::grid::{Candidate, Item};
use crate::logic::finders::Position;
use crate::logic::step::{Reason, Step, Technique};
use crate::model::Model;
use crate::puzzle::Puzzle;

/// The earlier steps, by position, of which any one meets a need.
type Need = SmallVec<[usize; 5]>;

/// Keeps the last step, and as few of the others as will still lead to it.
pub(crate) fn keep_for_last(start: &Puzzle, steps: &mut Vec<Step>) {
    let mut supports = Supports::of(start, steps);
    let Some(mut kept) = supports.sets.pop() else { return };
    drop_spare(&mut kept, &supports.needs, |position| position + 1 < steps.len());
    keep(&kept, start, steps);
}

/// Keeps the steps that place a digit, and as few of the others as those need.
pub(crate) fn keep_for_placements(start: &Puzzle, steps: &mut Vec<Step>) {
    let mut kept = FixedBitSet::from_iter(0..steps.len());
    let needs = Supports::of(start, steps).needs;
    drop_spare(&mut kept, &needs, |position| steps[position].placements.is_empty());
    keep(&kept, start, steps);
}

/// Brings the first notable step forward, if no digit is placed before it. A step passes another
/// only if neither touches the other's premises, so each still reads as it was found.
pub(crate) fn open_with_way_in(start: &Puzzle, steps: &mut Vec<Step>) {
    let mut opening = steps.iter().take_while(|step| step.placements.is_empty());
    let Some(way_in) = opening.position(|step| step.technique.is_notable()) else { return };
    let model = start.model();
    let touches = |one: &Step, other: &Step| {
        let pairs = pairs_of_map(model, other);
        let mut items = one.eliminations.iter().flat_map(|&gone| model.items_of(gone));
        items.any(|item| other.premises.contains(&item) || pairs.contains(&item))
    };
    // After `first` come the steps that must stay before the way in, which is at `last`.
    let mut last = way_in;
    for first in (0..way_in).rev() {
        let (step, later) = (&steps[first], &steps[first + 1..=last]);
        if !later.iter().any(|it| touches(step, it) || touches(it, step)) {
            steps[first..=last].rotate_left(1);
            last -= 1;
        }
    }
    keep(&FixedBitSet::from_iter(0..steps.len()), start, steps);
}

fn keep(kept: &FixedBitSet, start: &Puzzle, steps: &mut Vec<Step>) {
    let mut position = Position::new(start);
    let mut positions = 0..;
    steps.retain(|_| positions.next().is_some_and(|position| kept.contains(position)));

    for step in steps {
        retell(step, &position);
        position.apply(step);
    }
}

/// The *support* of each step of a run: a small set that holds it, and meets the needs of all its
/// members.
pub(super) struct Supports {
    start: Position,
    /// For each of the [`ways_out`] of each candidate, the step that has taken that way.
    remover_of: Vec<Option<usize>>,
    costs: Vec<u32>,
    needs: Vec<Vec<Need>>,
    sets: Vec<FixedBitSet>,
}

impl Supports {
    pub fn new(start: Position) -> Self {
        let (model, shape) = (start.model(), start.shape());
        let others = (model.distinct_sets().len() + shape.cell_count()) * shape.digit_count();
        let remover_of = vec![None; model.item_count() + others];
        Self { start, remover_of, costs: Vec::new(), needs: Vec::new(), sets: Vec::new() }
    }

    fn of(start: &Puzzle, steps: &[Step]) -> Self {
        let mut supports = Self::new(Position::new(start));
        steps.iter().for_each(|step| supports.push(step));
        supports
    }

    /// Adds the next step of the run.
    pub fn push(&mut self, step: &Step) {
        let (position, needs) = (self.sets.len(), self.needs_of(step));
        let mut support = self.meet(&needs);
        support.grow_and_insert(position);
        self.sets.push(support);
        self.needs.push(needs);
        self.costs.push(cost(step));

        let model = self.start.model();
        for &gone in &step.eliminations {
            self.remover_of[ways_out(model, gone).1] = Some(position);
        }
        for &placed in &step.placements {
            ways_out(model, placed).0.for_each(|way| self.remover_of[way] = Some(position));
        }
    }

    /// The cost of the steps that `step` would need, if it came next.
    pub fn cost_before(&self, step: &Step) -> u32 {
        self.meet(&self.needs_of(step)).ones().map(|position| self.costs[position]).sum()
    }

    /// The needs of `step`. Those that the fewest steps meet come first.
    fn needs_of(&self, step: &Step) -> Vec<Need> {
        let model = self.start.model();
        let mut needs = Vec::new();
        let items = step.premises.iter().copied().chain(pairs_of_map(model, step));
        for candidate in items.flat_map(|item| self.start.candidates_of(item)) {
            let (by_placement, by_elimination) = ways_out(model, candidate);
            let mut need = Need::new();
            by_placement.for_each(|way| need.extend(self.remover_of[way]));
            need.extend(self.remover_of[by_elimination]);
            needs.extend((!need.is_empty()).then_some(need));
        }
        // A pattern or a rule that counts on a filled cell needs the step that filled it.
        for &cell in step.pattern().iter().chain(&step.filled) {
            let filler = self.remover_of[model.item_index(Item::Cell(cell))];
            needs.extend(filler.map(|filler| smallvec![filler]));
        }
        needs.cold_sort_by(|one, other| one.len().cmp(&other.len()));
        needs
    }

    /// Chooses steps that meet all `needs`, greedily: the lowest added cost per need met comes first.
    fn meet(&self, needs: &[Need]) -> FixedBitSet {
        let mut support = FixedBitSet::with_capacity(self.sets.len());
        let mut unmet = Vec::from_iter(needs);
        while let Some(first) = unmet.first() {
            let price = |more: &&FixedBitSet| {
                let added: u32 = more.difference(&support).map(|step| self.costs[step]).sum();
                added / unmet.iter().filter(|need| is_met(need, more)).count() as u32
            };
            let choices = first.iter().map(|&remover| &self.sets[remover]);
            let cheapest = choices.min_by_key(price).expect("a need has a step that meets it");
            support.union_with(cheapest);
            unmet.retain(|need| !is_met(need, &support));
        }
        support
    }
}

/// The conjugate pairs of the whole colour map, if `step` shows that. The map is true only once
/// their other candidates are gone.
fn pairs_of_map(model: &Model, step: &Step) -> Vec<Item> {
    let Reason::Colouring(colouring) = &step.reason else { return Vec::new() };
    let mut pairs = Vec::new();
    for cluster in colouring.matrix.iter().flat_map(|matrix| matrix.colours.chunks_exact(2)) {
        let items = |half: usize| cluster[half].1.iter().flat_map(|&member| model.items_of(member));
        let opposite = BTreeSet::from_iter(items(1));
        pairs.extend(items(0).filter(|item| opposite.contains(item)));
    }
    pairs
}

/// A number for each way in which `candidate` can go. First come the placements in each of its items
/// and distinct sets, whose numbers it shares with its rivals. Then comes its own elimination.
fn ways_out(model: &Model, candidate: Candidate) -> (impl Iterator<Item = usize>, usize) {
    let (Candidate { cell, digit }, shape) = (candidate, model.shape());
    let after_items =
        move |row: usize| model.item_count() + row * shape.digit_count() + digit.index();
    let in_sets = model.distinct_sets_of(cell).iter().map(move |&set| after_items(set as usize));
    let own = after_items(model.distinct_sets().len() + shape.cell_index(cell));
    (model.item_indices(candidate).chain(in_sets), own)
}

fn is_met(need: &Need, steps: &FixedBitSet) -> bool {
    need.iter().any(|&remover| steps.contains(remover))
}

/// Drops each step that `may_go`, if the others in `kept` also do its work.
fn drop_spare(kept: &mut FixedBitSet, needs: &[Vec<Need>], may_go: impl Fn(usize) -> bool) {
    for spare in Vec::from_iter(kept.ones().filter(|&it| may_go(it))).into_iter().rev() {
        kept.remove(spare);
        let mut later = kept.ones().filter(|&position| position > spare);
        let is_needed =
            later.any(|position| !needs[position].iter().all(|need| is_met(need, kept)));
        kept.set(spare, is_needed);
    }
}

/// Takes out of `step` what was true only after steps that are now dropped.
pub(super) fn retell(step: &mut Step, position: &Position) {
    let model = position.model();
    match &mut step.reason {
        Reason::Single(item) if step.technique == Technique::FullHouse => {
            let blanks = |house| {
                model.cells_of(house).iter().filter(|&&cell| position.placed()[cell].is_none())
            };
            let houses = model.houses_of(step.placements[0].cell);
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
                model.items_of(candidate).any(|item| step.premises.contains(&item))
            };
            colouring.colours.iter_mut().for_each(|(_, members)| members.retain(is_used));
        }
        _ => {}
    }
}
