//! The cells of a step that assumes one solution.
//!
//! Suppose that their digits can be moved about so that each house and each distinct set keeps the
//! same ones, each sum keeps its total, and no other constraint sees a change. Then any solution
//! with those digits has a twin that keeps every rule. So a puzzle with one solution does not have
//! them there.

use std::collections::HashSet;

use smallvec::SmallVec;

use crate::base::budget::{Budget, Effort, Stop};
use crate::grid::{Cell, DigitSet, Grid, Marks};
use crate::model::{Constraint, Model};

pub(super) struct DeadlyPattern<'a> {
    /// No cell is here twice.
    cells: &'a [Cell],
    /// What the puzzle allows in each cell. A twin must keep to that.
    allowed: &'a Marks,
    /// The cells that are under some constraint but a sum, so that their digits must stay.
    pinned: HashSet<Cell>,
    /// For each sum with cells in the pattern, the weights of those.
    sums: Vec<Vec<(Cell, i32)>>,
}

impl<'a> DeadlyPattern<'a> {
    pub fn new(cells: &'a [Cell], allowed: &'a Marks, constraints: &[Constraint]) -> Self {
        let own = HashSet::<Cell>::from_iter(cells.iter().copied());
        let (mut pinned, mut sums) = (HashSet::new(), Vec::new());
        for constraint in constraints {
            match constraint {
                Constraint::Allowed { .. } => {}
                Constraint::Sum { terms, .. } => {
                    let terms = terms.iter().copied().filter(|(cell, _)| own.contains(cell));
                    sums.extend(Some(Vec::from_iter(terms)).filter(|terms| !terms.is_empty()));
                }
                _ => pinned.extend(constraint.cells()),
            }
        }
        Self { cells, allowed, pinned, sums }
    }

    /// Whether `grid` fills every cell, with digits that could stand in another way.
    pub fn can_be_rearranged(
        &self,
        model: &Model,
        grid: &Grid,
        budget: &mut Budget,
    ) -> Result<bool, Stop> {
        let house_count = model.houses().len();
        let mut spare = vec![DigitSet::EMPTY; house_count + model.distinct_sets().len()];
        let mut cells = Vec::new();
        for &cell in self.cells {
            let Some(digit) = grid[cell] else { return Ok(false) };
            let houses = model.house_indices(cell).iter().map(|&house| usize::from(house));
            let sets = model.distinct_sets_of(cell).iter().map(|&set| house_count + set as usize);
            let groups: Groups = houses.chain(sets).collect();
            for &group in &groups {
                spare[group].insert(digit);
            }
            let is_pinned = self.pinned.contains(&cell);
            let allowed = if is_pinned { DigitSet::of(digit) } else { self.allowed[cell] };
            cells.push(PatternCell { cell, groups, allowed });
        }
        self.deal(&mut cells, &mut spare, grid, &mut grid.clone(), budget)
    }

    /// Whether the `spare` digits of each group can be dealt to `cells` of `twin`, so that it
    /// differs from `grid` and has the same sums.
    fn deal(
        &self,
        cells: &mut [PatternCell],
        spare: &mut [DigitSet],
        grid: &Grid,
        twin: &mut Grid,
        budget: &mut Budget,
    ) -> Result<bool, Stop> {
        let tightest = (0..cells.len()).min_by_key(|&at| cells[at].choices(spare).len());
        let Some(tightest) = tightest else {
            budget.spend(Effort::steps(self.sums.iter().map(|terms| terms.len() as u64).sum()))?;
            let has_same_sum = |terms: &Vec<_>| sum_in(twin, terms) == sum_in(grid, terms);
            return Ok(twin != grid && self.sums.iter().all(has_same_sum));
        };
        cells.swap(0, tightest);
        let (first, rest) = cells.split_at_mut(1);
        let PatternCell { cell, groups, .. } = &first[0];
        for digit in first[0].choices(spare) {
            budget.spend_node()?;
            twin.set(*cell, Some(digit));
            groups.iter().for_each(|&group| spare[group].remove(digit));
            if self.deal(rest, spare, grid, twin, budget)? {
                return Ok(true);
            }
            groups.iter().for_each(|&group| spare[group].insert(digit));
        }
        Ok(false)
    }
}

fn sum_in(grid: &Grid, terms: &[(Cell, i32)]) -> i32 {
    terms.iter().filter_map(|&(cell, weight)| Some(weight * grid.shape().value(grid[cell]?))).sum()
}

/// The houses and distinct sets of a cell, by position. The sets are numbered after the houses.
type Groups = SmallVec<[usize; 4]>;

/// A cell of the pattern, with what it may hold in a twin.
struct PatternCell {
    cell: Cell,
    groups: Groups,
    allowed: DigitSet,
}

impl PatternCell {
    fn choices(&self, spare: &[DigitSet]) -> DigitSet {
        self.groups.iter().fold(self.allowed, |choices, &group| choices & spare[group])
    }
}
