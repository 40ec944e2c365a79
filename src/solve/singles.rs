//! The cheap propagation that comes before any matrix is built.

use crate::grid::{Cell, DigitSet, Grid, Marks, Shape};

/// One set of digits for each house.
type HouseSets = [DigitSet; 3 * Shape::MAX_SIZE];

/// Places naked and hidden singles until there are none, and returns the grid of placed digits.
///
/// The other cells keep in `marks` only the candidates that see no placed digit. It is `None` if
/// that shows the position to have no solution.
pub(super) fn place_singles(marks: &mut Marks) -> Option<Grid> {
    let shape = marks.shape();
    let mut placed = Grid::empty(shape);
    let mut taken: HouseSets = [DigitSet::EMPTY; _];
    let mut open: Vec<Cell> = shape.cells().collect();
    loop {
        let mut kept = 0;
        for at in 0..open.len() {
            let cell = open[at];
            let houses = house_indices(shape, cell);
            let digits = marks.at_mut(cell);
            *digits -= union(&taken, houses);
            if let Some(digit) = digits.single() {
                placed.set(cell, Some(digit));
                houses.into_iter().for_each(|house| taken[house].insert(digit));
            } else if digits.is_empty() {
                return None;
            } else {
                open[kept] = cell;
                kept += 1;
            }
        }
        let is_stuck = kept == open.len();
        open.truncate(kept);
        if open.is_empty() || is_stuck && !expose_hidden_singles(marks, &open) {
            return Some(placed);
        }
    }
}

/// Turns each hidden single into a naked one, and returns whether there was any.
fn expose_hidden_singles(marks: &mut Marks, open: &[Cell]) -> bool {
    let shape = marks.shape();
    let mut once: HouseSets = [DigitSet::EMPTY; _];
    let mut twice: HouseSets = [DigitSet::EMPTY; _];
    for &cell in open {
        for house in house_indices(shape, cell) {
            twice[house] |= once[house] & marks[cell];
            once[house] |= marks[cell];
        }
    }
    let mut found = false;
    for &cell in open {
        let [row, column, block] = house_indices(shape, cell).map(|house| twice[house]);
        // With two such digits there is no solution, and the search finds the other one homeless.
        if let Some(digit) = (marks[cell] - (row & column & block)).first() {
            *marks.at_mut(cell) = DigitSet::of(digit);
            found = true;
        }
    }
    found
}

fn house_indices(shape: Shape, cell: Cell) -> [usize; 3] {
    shape.houses_of(cell).map(|house| shape.house_index(house))
}

fn union(sets: &HouseSets, [row, column, block]: [usize; 3]) -> DigitSet {
    sets[row] | sets[column] | sets[block]
}
