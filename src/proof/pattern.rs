//! The cells of a step that assumes one solution.
//!
//! If their digits can be moved about so that each house keeps the same ones, then any solution
//! with those digits has a twin. So a puzzle with one solution does not have them there.

use crate::grid::{Cell, Digit, DigitSet, Grid, Marks};
use crate::search::{Budget, Stop};

pub(super) struct DeadlyPattern<'a> {
    /// No cell is here twice.
    pub cells: &'a [Cell],
    /// What each cell could hold before the first step. A twin must keep to that.
    pub allowed: &'a Marks,
}

impl DeadlyPattern<'_> {
    /// Whether `grid` fills every cell, with digits that could stand in another way.
    pub fn can_be_rearranged(&self, grid: &Grid, budget: &mut Budget) -> Result<bool, Stop> {
        let shape = grid.shape();
        let mut spare = vec![DigitSet::EMPTY; 3 * shape.size()];
        let mut slots = Vec::new();
        for &cell in self.cells {
            let Some(digit) = grid[cell] else { return Ok(false) };
            let houses = shape.houses_of(cell).map(|house| shape.house_index(house));
            houses.into_iter().for_each(|house| spare[house].insert(digit));
            slots.push(PatternCell { houses, digit, allowed: self.allowed[cell] });
        }
        deal(&mut slots, &mut spare, false, budget)
    }
}

/// A cell of the pattern, with the digit that it was given.
#[derive(Clone, Copy)]
struct PatternCell {
    houses: [usize; 3],
    digit: Digit,
    allowed: DigitSet,
}

impl PatternCell {
    fn choices(&self, spare: &[DigitSet]) -> DigitSet {
        self.houses.iter().fold(self.allowed, |choices, &house| choices & spare[house])
    }
}

/// Whether the `spare` digits of each house can be dealt to `slots`, with some digit moved.
fn deal(
    slots: &mut [PatternCell],
    spare: &mut [DigitSet],
    has_moved: bool,
    budget: &mut Budget,
) -> Result<bool, Stop> {
    let tightest = (0..slots.len()).min_by_key(|&slot| slots[slot].choices(spare).len());
    let Some(tightest) = tightest else { return Ok(has_moved) };
    slots.swap(0, tightest);
    let slot = slots[0];
    for digit in slot.choices(spare) {
        budget.spend_node()?;
        slot.houses.into_iter().for_each(|house| spare[house].remove(digit));
        if deal(&mut slots[1..], spare, has_moved || digit != slot.digit, budget)? {
            return Ok(true);
        }
        slot.houses.into_iter().for_each(|house| spare[house].insert(digit));
    }
    Ok(false)
}
