//! Whether the second way to fill a deadly pattern keeps every house and rule, if the first does.

use crate::grid::{Cell, DigitSet};
use crate::logic::finders::incidence::Incidence;
use crate::model::Constraint;

/// Whether each of `cells` could swap one of its two `digits` for the other, and disturb no house,
/// distinct set or constraint.
pub(super) fn keeps_rules(
    incidence: &Incidence,
    cells: &[Cell],
    digits: impl Fn(Cell) -> DigitSet,
) -> bool {
    // In one grid with no rules, each finder sees to the rows, the columns and the boxes itself.
    if incidence.rules.is_empty() && incidence.shape.is_single_grid() {
        return true;
    }
    let is_moved = |cell: &Cell| cells.contains(cell);
    // Cells that differ, and have two places for each of their digits, hold all those either way.
    let keeps_digits = |group: &[Cell]| {
        let moved = || group.iter().copied().filter(is_moved);
        let places = |digit| moved().filter(|&cell| digits(cell).contains(digit)).count();
        moved().flat_map(&digits).all(|digit| places(digit) == 2)
    };
    let keeps = |constraint: &Constraint| match constraint {
        Constraint::Allowed { cell, digits: allowed } => {
            !is_moved(cell) || digits(*cell).is_subset(*allowed)
        }
        Constraint::Sum { terms, .. } => {
            let moved = Vec::from_iter(terms.iter().copied().filter(|term| is_moved(&term.0)));
            let are_alike = |&(one, weight): &(Cell, i32)| {
                moved.iter().all(|it| it.1 == weight && (it.0 == one || incidence.sees(one, it.0)))
            };
            moved.iter().all(are_alike)
                && keeps_digits(&Vec::from_iter(moved.iter().map(|it| it.0)))
        }
        _ => !constraint.cells().iter().any(is_moved),
    };
    let model = &*incidence.model;
    model.houses().iter().all(|&house| keeps_digits(model.cells_of(house)))
        && model.distinct_sets().iter().all(|set| keeps_digits(set))
        && incidence.rules.constraints().iter().all(keeps)
}
