//! Lists the almost-locked sets of a position.

use smallvec::SmallVec;

use crate::base::budget::{Budget, Effort, Stop};
use crate::base::limits;
use crate::base::sort::ColdSort;
use crate::grid::{Cell, DigitSet, House};
use crate::logic::finders::open::OpenCandidates;
use crate::logic::step::AlmostLockedSet;

/// The sets of from two to `most_cells` cells, smallest first.
pub(super) fn all(
    open: &OpenCandidates,
    most_cells: usize,
    budget: &mut Budget,
) -> Result<Vec<AlmostLockedSet>, Stop> {
    let mut sets = Vec::new();
    let most_cells = most_cells.min(limits::almost_locked_cells(open.incidence.digit_count));
    for &house in open.incidence.model.houses() {
        let cells = open.incidence.model.cells_of(house).iter().copied();
        let cells = Vec::from_iter(cells.filter(|&cell| open.digits(cell).len() >= 2));
        let mut search = SetSearch {
            open,
            house,
            most_cells,
            chosen: SmallVec::new(),
            sets: &mut sets,
            work: 0,
        };
        search.extend(&cells, DigitSet::EMPTY);
        budget.spend(Effort::steps(search.work))?;
    }
    sets.cold_sort_by_key(|set| set.cells.len());
    sets.truncate(limits::ALMOST_LOCKED_SETS);
    Ok(sets)
}

struct SetSearch<'a> {
    open: &'a OpenCandidates,
    house: House,
    most_cells: usize,
    chosen: SmallVec<[Cell; 8]>,
    sets: &'a mut Vec<AlmostLockedSet>,
    work: u64,
}

impl SetSearch<'_> {
    /// Adds each of `cells` in turn to those that are chosen, which have the digits `so_far`.
    fn extend(&mut self, cells: &[Cell], so_far: DigitSet) {
        self.work += cells.len() as u64;
        for (at, &cell) in cells.iter().enumerate() {
            let digits = so_far | self.open.digits(cell);
            let (width, count) = (digits.len(), self.chosen.len() + 1);
            if width <= count || width > self.most_cells + 1 {
                continue;
            }
            self.chosen.push(cell);
            if count >= 2 && width == count + 1 && self.is_connected() && self.is_in_first_house() {
                let cells = self.chosen.to_vec();
                self.sets.push(AlmostLockedSet { house: self.house, cells, digits });
            }
            if count < self.most_cells {
                self.extend(&cells[at + 1..], digits);
            }
            self.chosen.pop();
        }
    }

    /// A set that falls into two parts is a smaller one beside a naked subset, and adds nothing.
    fn is_connected(&self) -> bool {
        let each = || self.chosen.iter().map(|&cell| self.open.digits(cell));
        let mut reached = self.open.digits(self.chosen[0]);
        while let Some(more) = each().find(|&it| !it.is_subset(reached) && it - reached != it) {
            reached |= more;
        }
        each().all(|digits| digits.is_subset(reached))
    }

    /// Cells that share two houses are listed under the first.
    fn is_in_first_house(&self) -> bool {
        let houses_of = |cell| self.open.incidence.model.houses_of(cell);
        let is_shared = |house| self.chosen.iter().all(|&cell| houses_of(cell).contains(house));
        houses_of(self.chosen[0]).iter().find(|&house| is_shared(house)) == Some(&self.house)
    }
}
