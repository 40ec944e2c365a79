//! The count that proves a locked set: the digits cannot go into its cells often enough.
//!
//! A search would have to try every way to fill all but one of the cells. The count takes one digit
//! at a time, and needs no cover.

use super::exhibit::distinct;
use super::state::CheckerState;
use crate::base::limits::LOCKED_SET_CELLS;
use crate::grid::{Candidate, Cell, Item};

/// Whether `victim` would leave too few digits for the cells among `premises`.
pub(super) fn rules_out(state: &CheckerState, premises: &[Item], victim: Candidate) -> bool {
    if premises.len() > LOCKED_SET_CELLS {
        return false;
    }
    let cells = Vec::from_iter(premises.iter().filter_map(|premise| match *premise {
        Item::Cell(cell) if cell != victim.cell => Some(cell),
        _ => None,
    }));
    let room = state.filled().shape().digits().into_iter().map(|digit| {
        let is_place = |&cell: &Cell| {
            state.is_open(Candidate { cell, digit })
                && !(digit == victim.digit && state.sees(cell, victim.cell))
        };
        most_apart(state, &Vec::from_iter(cells.iter().copied().filter(is_place)))
    });
    room.sum::<usize>() < cells.len()
}

/// The most of `places` of which no two see each other.
fn most_apart(state: &CheckerState, places: &[Cell]) -> usize {
    let is_near = |one: Cell, other: Cell| one == other || state.sees(one, other);
    let near = |place: Cell| places.iter().copied().filter(move |&other| is_near(place, other));
    // A largest choice has any given place or one that sees it, or else it could grow.
    let Some(loneliest) = places.iter().copied().min_by_key(|&it| near(it).count()) else {
        return 0;
    };
    let with = |chosen| {
        let rest = places.iter().copied().filter(|&other| !is_near(chosen, other));
        1 + most_apart(state, &Vec::from_iter(rest))
    };
    near(loneliest).map(with).max().unwrap_or(0)
}

/// Whether two rows and two columns hold all of `cells`, and so do four boxes.
pub(super) fn is_loop(state: &CheckerState, cells: &[Cell]) -> bool {
    let leave_two_columns = |rows: [usize; 2]| {
        distinct(cells.iter().filter(|it| !rows.contains(&it.row())).map(|it| it.column())) <= 2
    };
    distinct(cells.iter().map(|&cell| state.model().block_of(cell))) <= 4
        && cells.iter().any(|one| cells.iter().any(|it| leave_two_columns([one.row(), it.row()])))
}

#[cfg(test)]
mod tests {
    use super::super::demand::Demand;
    use super::super::{Checker, Flaw, StatedStep};
    use super::*;
    use crate::grid::{Digit, Grid, Shape, Symbols};
    use crate::logic::step::Technique::{self, Msls, SkLoop};
    use crate::puzzle::Puzzle;
    use crate::solve::Solver;

    /// Easter Monster, by JPF.
    const GIVENS: &str =
        "100000002090400050006000700050903000000070000000850040700000600030009080002000001";
    const LOOP: [usize; 16] = [12, 21, 23, 32, 18, 27, 29, 38, 72, 81, 83, 92, 78, 87, 89, 98];
    const CROSSING: [usize; 16] = [21, 23, 27, 29, 41, 43, 47, 49, 61, 63, 67, 69, 81, 83, 87, 89];

    /// The flaw of a step that takes `digit` from r2c5. A cell is written as its row and its column.
    fn flaw(technique: Technique, cells: &[usize], digit: usize) -> Option<Flaw> {
        let cell = |number: usize| Cell::new(number / 10 - 1, number % 10 - 1);
        let numbers = Vec::from_iter(GIVENS.bytes().map(|byte| byte - b'0'));
        let puzzle = Puzzle::from(Grid::from_numbers(Shape::classic(), &numbers).unwrap());
        let step = StatedStep {
            technique: Some(technique),
            eliminations: vec![Candidate::new(cell(25), Digit::from_index(digit - 1))],
            premises: cells.iter().map(|&number| Item::Cell(cell(number))).collect(),
            ..StatedStep::default()
        };
        let mut checker = Checker::new(&puzzle, &puzzle, &Symbols::NUMBERS, false);
        checker.take(&step, &mut Solver::new().start()).unwrap()
    }

    #[test]
    fn a_forged_locked_set_fails() {
        for (technique, cells) in [(SkLoop, LOOP), (Msls, CROSSING)] {
            assert_eq!(flaw(technique, &cells, 3), None);
            assert!(matches!(flaw(technique, &cells, 6), Some(Flaw::Uncounted(_))));
            assert!(matches!(flaw(technique, &cells[1..], 3), Some(Flaw::Uncounted(_))));
        }
        assert_eq!(flaw(SkLoop, &CROSSING, 3), Some(Flaw::Misnamed(SkLoop, Demand::InLoop)));
    }
}
