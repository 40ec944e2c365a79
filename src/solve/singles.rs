//! The cheap propagation that comes before any matrix is built.

use crate::base::bits::Occurrences;
use crate::grid::{Candidate, Cell, DigitSet, Grid, Marks};
use crate::model::{Model, Taken};

/// Places naked and hidden singles until there are none, and returns the grid of placed digits.
///
/// The other cells keep in `marks` only the candidates that see no placed digit. It is `None` if
/// that shows the position to have no solution.
pub(super) fn place_singles(model: &Model, marks: &mut Marks) -> Option<Grid> {
    let shape = marks.shape();
    let mut placed = Grid::empty(shape);
    let mut taken = Taken::new(model);
    let mut open: Vec<Cell> = shape.cells().collect();
    loop {
        let mut kept = 0;
        for at in 0..open.len() {
            let cell = open[at];
            let digits = marks.at_mut(cell);
            *digits -= taken.seen_from(cell);
            if let Some(digit) = digits.single() {
                placed.set(cell, Some(digit));
                taken.place(Candidate::new(cell, digit));
            } else if digits.is_empty() {
                return None;
            } else {
                open[kept] = cell;
                kept += 1;
            }
        }
        let is_stuck = kept == open.len();
        open.truncate(kept);
        if open.is_empty() || is_stuck && !expose_hidden_singles(model, marks, &open) {
            return Some(placed);
        }
    }
}

/// Turns each hidden single into a naked one, and returns whether there was any.
fn expose_hidden_singles(model: &Model, marks: &mut Marks, open: &[Cell]) -> bool {
    let houses_of = |cell| model.house_indices(cell).iter().map(|&house| usize::from(house));
    let mut digits = vec![Occurrences::new(DigitSet::EMPTY); model.houses().len()];
    for &cell in open {
        for house in houses_of(cell) {
            digits[house].add(marks[cell]);
        }
    }
    let mut found = false;
    for &cell in open {
        let mut hidden = DigitSet::EMPTY;
        for house in houses_of(cell) {
            hidden |= marks[cell] - digits[house].twice;
        }
        // With two such digits there is no solution, and the search finds no place for the other.
        if let Some(digit) = hidden.first() {
            *marks.at_mut(cell) = DigitSet::of(digit);
            found = true;
        }
    }
    found
}
