//! Ways to fill a relation that would ruin a cell, a digit of a house or another relation.

use std::cell::LazyCell;
use std::collections::{BTreeSet, HashMap};

use super::filling::{Fillings, Test};
use super::relation::{Digits, Relations, union};
use super::view::{Setting, View};
use crate::base::limits;
use crate::base::sets::Set;
use crate::grid::{Cell, DigitSet, Item};
use crate::logic::step::{Blocker, Finding, Step};
use crate::model::filters::Filter;

/// For each blocker of one relation, how many candidates the two had when it was last tried.
#[derive(Clone, Default)]
pub(super) struct Tried {
    items: HashMap<Item, usize>,
    relations: HashMap<u32, usize>,
}

/// A step from the first blocker that gives one: a digit of a house, a cell, and then a relation.
pub(super) fn find(view: &View, relations: &Relations, tried: &mut Tried) -> Option<Step> {
    if !is_small(view) {
        return None;
    }
    let Setting { open, position, .. } = view.setting;
    let peers = view.open_cells().flat_map(|it| position.model().peers(it)).copied();
    let near = BTreeSet::from_iter(peers.filter(|&cell| !open.digits(cell).is_empty()));
    let own: &dyn Fn() -> _ = &|| {
        let mut own = view.digits.clone();
        view.fillings().narrow(&mut own).map(|()| own)
    };
    let mut search = BlockerSearch { view, own: LazyCell::new(own), tried };
    search
        .by_house()
        .or_else(|| near.iter().find_map(|&cell| search.by_cell(cell)))
        .or_else(|| search.by_relation(&near, relations))
}

fn is_small(view: &View) -> bool {
    (2..=limits::BLOCKED_CELLS).contains(&view.blanks.len())
        && !view.relation.peers.is_empty()
        && !matches!(view.relation.filter, Filter::Outside(_))
}

struct BlockerSearch<'a> {
    view: &'a View<'a>,
    /// What the relation leaves by itself, which is no work of a blocker.
    own: LazyCell<Option<Digits>, &'a dyn Fn() -> Option<Digits>>,
    tried: &'a mut Tried,
}

impl BlockerSearch<'_> {
    /// The positions of the open cells that see `cell`.
    fn seeing(&self, cell: Cell) -> Set<usize> {
        let View { relation, setting, blanks, .. } = self.view;
        let sees = |other: Cell| setting.open.incidence.sees(other, cell);
        blanks.iter().copied().filter(|&at| sees(relation.scope.cells[at])).collect()
    }

    fn place_of(&self, cell: Cell) -> Option<usize> {
        self.view.relation.scope.cells.iter().position(|&own| own == cell)
    }

    /// Whether `item`, which has so many candidates, or the relation has changed since its last try.
    fn is_fresh(&mut self, item: Item, candidates: usize) -> bool {
        let size = self.view.size() + candidates;
        self.tried.items.insert(item, size) != Some(size)
    }

    /// A house has a digit only in the cells of the relation.
    fn by_house(&mut self) -> Option<Step> {
        let Setting { open, position, .. } = self.view.setting;
        let (model, digits) = (position.model(), union(self.view.digits.iter().copied()));
        let houses = BTreeSet::from_iter(self.view.open_cells().flat_map(|it| model.houses_of(it)));
        let mut items =
            houses.into_iter().flat_map(|&house| digits.into_iter().map(move |it| (house, it)));
        items.find_map(|(house, digit)| {
            let (item, cells) = (Item::House(house, digit), model.cells_of(house));
            let places = cells.iter().filter(|&&cell| open.digits(cell).contains(digit));
            let places: Set<usize> =
                places.map(|&cell| self.place_of(cell)).collect::<Option<_>>()?;
            (!places.is_empty() && self.is_fresh(item, places.len())).then_some(())?;
            let test =
                |digits: &[DigitSet]| places.into_iter().any(|at| digits[at].contains(digit));
            self.step(&test, || Blocker::Item(item))
        })
    }

    fn by_cell(&mut self, cell: Cell) -> Option<Step> {
        let (candidates, seeing) = (self.view.setting.open.digits(cell), self.seeing(cell));
        if candidates.len() > seeing.len()
            || self.place_of(cell).is_some()
            || !self.is_fresh(Item::Cell(cell), candidates.len())
        {
            return None;
        }
        let test = |digits: &[DigitSet]| !candidates.is_subset(taken(digits, seeing));
        self.step(&test, || Blocker::Item(Item::Cell(cell)))
    }

    fn by_relation(&mut self, near: &BTreeSet<Cell>, relations: &Relations) -> Option<Step> {
        let View { relation, setting, .. } = *self.view;
        let others = BTreeSet::from_iter(near.iter().flat_map(|&it| relations.of_cell(it)));
        others.into_iter().find_map(|&number| {
            let other = &relations.all()[number as usize];
            let cells = &other.scope.cells;
            // One that is seen in a single cell can do no more than that cell does.
            let is_tied = self.view.open_cells().any(|cell| cells.contains(&cell))
                || other.is_stated() && cells.iter().filter(|it| near.contains(it)).count() > 1;
            // The pairs of a line are already part of it.
            let is_own = other.scope == relation.scope
                || other.is_pair() && other.scope.basis == relation.scope.basis;
            if !is_tied || is_own {
                return None;
            }
            let theirs = Some(View::new(other, setting)).filter(is_small)?;
            let size = self.view.size() + theirs.size();
            (self.tried.relations.insert(number, size) != Some(size)).then_some(())?;
            let link = |&at: &usize| (at, self.place_of(cells[at]), self.seeing(cells[at]));
            let links = Vec::from_iter(theirs.blanks.iter().map(link));
            let test = |digits: &[DigitSet]| {
                let mut left = theirs.digits.clone();
                for &(at, shared, seeing) in &links {
                    left[at] = shared.map_or(left[at] - taken(digits, seeing), |own| digits[own]);
                }
                !left.contains(&DigitSet::EMPTY)
                    && match other.filter {
                        Filter::Cage(_) | Filter::Sum(_) => other.narrow(&mut left).is_some(),
                        // Narrowing these takes a search for each digit, where one will do.
                        _ => Fillings::of(other).exist(&left),
                    }
            };
            let mut step = self.step(&test, || Blocker::Condition(other.scope.clone()))?;
            theirs.support(&mut step);
            Some(step)
        })
    }

    /// The step that keeps only the ways that pass `test`.
    fn step(&self, test: Test, blocker: impl FnOnce() -> Blocker) -> Option<Step> {
        let (view, own) = (self.view, self.own.as_ref()?);
        let mut kept = own.clone();
        view.fillings().passing(test).narrow(&mut kept)?;
        if kept == *own {
            return None;
        }
        let fits = |&set: &DigitSet| view.fillings().passing(test).exist(&view.within(set));
        let (left, mut lost): (Vec<_>, _) =
            view.combinations().unwrap_or_default().into_iter().partition(fits);
        // Whole combinations are easier to follow, if their loss accounts for all that goes.
        let is_left = |digits: &[DigitSet]| {
            let blanks = view.blanks.iter().map(|&at| digits[at]);
            left.iter().any(|&set| blanks.clone().all(|own| !(own & set).is_empty()))
        };
        let mut by_sets = own.clone();
        if view.fillings().passing(&is_left).narrow(&mut by_sets).is_none() || by_sets != kept {
            lost.clear();
        }
        let blocker = blocker();
        let item = if let Blocker::Item(item) = blocker { Some(item) } else { None };
        let mut step = view.step(Finding::Blocked { blocker, lost, left }, &kept);
        step.premises.extend(item);
        step.premises.sort_unstable();
        Some(step)
    }
}

/// The digits that are alone in a cell at one of `places`.
fn taken(digits: &[DigitSet], places: Set<usize>) -> DigitSet {
    places.into_iter().filter_map(|at| digits[at].single()).collect()
}
