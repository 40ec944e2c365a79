//! The cells of a step that assumes one solution.
//!
//! If their digits can be moved about so that each house and each distinct set keeps the same ones,
//! then any solution with those digits has a twin that keeps every rule. So a puzzle with one
//! solution does not have them there.

use smallvec::SmallVec;

use crate::grid::{Cell, Digit, DigitSet, Geometry, Grid, Marks};
use crate::search::{Budget, Stop};

pub(super) struct DeadlyPattern<'a> {
    /// No cell is here twice.
    pub cells: &'a [Cell],
    /// What the puzzle allows in each cell. A twin must keep to that.
    pub allowed: &'a Marks,
}

impl DeadlyPattern<'_> {
    /// Whether `grid` fills every cell, with digits that could stand in another way.
    pub fn can_be_rearranged(
        &self,
        geometry: &Geometry,
        grid: &Grid,
        budget: &mut Budget,
    ) -> Result<bool, Stop> {
        let house_count = geometry.houses().len();
        let mut spare = vec![DigitSet::EMPTY; house_count + geometry.distinct_sets().len()];
        let mut cells = Vec::new();
        for &cell in self.cells {
            let Some(digit) = grid[cell] else { return Ok(false) };
            let houses = geometry.house_indices(cell).iter().map(|&house| usize::from(house));
            let sets =
                geometry.distinct_sets_of(cell).iter().map(|&set| house_count + set as usize);
            let groups: Groups = houses.chain(sets).collect();
            for &group in &groups {
                spare[group].insert(digit);
            }
            cells.push(PatternCell { groups, digit, allowed: self.allowed[cell] });
        }
        deal(&mut cells, &mut spare, false, budget)
    }
}

/// The houses and distinct sets of a cell, by position. The sets are numbered after the houses.
type Groups = SmallVec<[usize; 4]>;

/// A cell of the pattern, with the digit that it was given.
struct PatternCell {
    groups: Groups,
    digit: Digit,
    allowed: DigitSet,
}

impl PatternCell {
    fn choices(&self, spare: &[DigitSet]) -> DigitSet {
        self.groups.iter().fold(self.allowed, |choices, &group| choices & spare[group])
    }
}

/// Whether the `spare` digits of each group can be dealt to `cells`, with some digit moved.
fn deal(
    cells: &mut [PatternCell],
    spare: &mut [DigitSet],
    has_moved: bool,
    budget: &mut Budget,
) -> Result<bool, Stop> {
    let tightest = (0..cells.len()).min_by_key(|&at| cells[at].choices(spare).len());
    let Some(tightest) = tightest else { return Ok(has_moved) };
    cells.swap(0, tightest);
    let (first, rest) = cells.split_at_mut(1);
    let cell = &first[0];
    for digit in cell.choices(spare) {
        budget.spend_node()?;
        cell.groups.iter().for_each(|&group| spare[group].remove(digit));
        if deal(rest, spare, has_moved || digit != cell.digit, budget)? {
            return Ok(true);
        }
        cell.groups.iter().for_each(|&group| spare[group].insert(digit));
    }
    Ok(false)
}
