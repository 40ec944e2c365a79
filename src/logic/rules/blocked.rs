//! Ways to fill a relation that would ruin a cell, a digit of a house or another relation.

use super::condition::{Condition, union};
use super::filling::Test;
use super::relation::{Digits, Relations};
use super::view::View;
use crate::grid::{Cell, DigitSet, Item};
use crate::limits;
use crate::sets::Set;
use crate::step::{Blocker, Finding, Step};

/// A step from the first blocker that gives one: a digit of a house, a cell, and then a relation.
pub(super) fn find(view: &View, relations: &Relations) -> Option<Step> {
    if !is_small(view) {
        return None;
    }
    // What the relation rules out by itself is no work of a blocker.
    let mut own = view.digits.clone();
    view.fillings().narrow(&mut own)?;
    let geometry = view.position.geometry();
    let mut near = Vec::from_iter(view.open_cells().flat_map(|it| geometry.peers(it)).copied());
    near.retain(|&cell| !view.open.digits(cell).is_empty());
    near.sort_unstable();
    near.dedup();
    let search = Search { view, own };
    search
        .by_house()
        .or_else(|| near.iter().find_map(|&cell| search.by_cell(cell)))
        .or_else(|| search.by_relation(&near, relations))
}

fn is_small(view: &View) -> bool {
    (2..=limits::BLOCKED_CELLS).contains(&view.blanks.len())
        && !view.relation.peers.is_empty()
        && !matches!(view.relation.condition, Condition::Outside(..))
}

struct Search<'a> {
    view: &'a View<'a>,
    own: Digits,
}

impl Search<'_> {
    /// The positions of the open cells that see `cell`.
    fn seeing(&self, cell: Cell) -> Set<usize> {
        let View { relation, open, blanks, .. } = self.view;
        let sees = |other: Cell| other != cell && open.incidence.sees(other, cell);
        blanks.iter().copied().filter(|&at| sees(relation.scope.cells[at])).collect()
    }

    fn place_of(&self, cell: Cell) -> Option<usize> {
        self.view.relation.scope.cells.iter().position(|&own| own == cell)
    }

    /// A house has a digit only in the cells of the relation.
    fn by_house(&self) -> Option<Step> {
        let View { position, .. } = self.view;
        let houses = self.view.open_cells().flat_map(|it| position.geometry().houses_of(it));
        let mut houses = Vec::from_iter(houses.copied());
        houses.sort_unstable();
        houses.dedup();
        let digits = union(self.own.iter().copied());
        let mut items =
            houses.iter().flat_map(|&house| digits.into_iter().map(move |digit| (house, digit)));
        items.find_map(|(house, digit)| {
            let item = Item::House(house, digit);
            let places = position.candidates_of(item).into_iter().map(|it| self.place_of(it.cell));
            let places = places.collect::<Option<Vec<_>>>().filter(|it| !it.is_empty())?;
            let test = |digits: &[DigitSet]| places.iter().any(|&at| digits[at].contains(digit));
            self.step(&test, || Blocker::Item(item))
        })
    }

    fn by_cell(&self, cell: Cell) -> Option<Step> {
        let (candidates, seeing) = (self.view.open.digits(cell), self.seeing(cell));
        if candidates.len() > seeing.len() || self.place_of(cell).is_some() {
            return None;
        }
        let test = |digits: &[DigitSet]| !candidates.is_subset(taken(digits, seeing));
        self.step(&test, || Blocker::Item(Item::Cell(cell)))
    }

    fn by_relation(&self, near: &[Cell], relations: &Relations) -> Option<Step> {
        let View { relation, technique, open, position, .. } = *self.view;
        let mut others = Vec::from_iter(near.iter().flat_map(|&it| relations.of_cell(it)).copied());
        others.sort_unstable();
        others.dedup();
        others.into_iter().map(|at| &relations.all()[at as usize]).find_map(|other| {
            let cells = &other.scope.cells;
            let shares_a_cell = self.view.open_cells().any(|cell| cells.contains(&cell));
            if other.scope == relation.scope || !other.is_stated() && !shares_a_cell {
                return None;
            }
            let theirs = Some(View::new(other, technique, open, position)).filter(is_small)?;
            let links = theirs.blanks.iter().map(|&at| (at, cells[at]));
            let links = links.map(|(at, cell)| (at, self.place_of(cell), self.seeing(cell)));
            let links = Vec::from_iter(links);
            let test = |digits: &[DigitSet]| {
                let mut left = theirs.digits.clone();
                for &(at, shared, seeing) in &links {
                    left[at] = shared.map_or(left[at] - taken(digits, seeing), |own| digits[own]);
                }
                !left.contains(&DigitSet::EMPTY) && other.narrow(&mut left).is_some()
            };
            let mut step = self.step(&test, || Blocker::Condition(other.scope.clone()))?;
            other.support(&mut step, open);
            Some(step)
        })
    }

    /// The step that keeps only the ways that pass `test`.
    fn step(&self, test: Test, blocker: impl FnOnce() -> Blocker) -> Option<Step> {
        let view = self.view;
        let mut kept = self.own.clone();
        view.fillings().passing(test).narrow(&mut kept)?;
        if kept == self.own {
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
        let mut by_sets = self.own.clone();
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
