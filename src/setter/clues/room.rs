//! Where the signs of a puzzle stand, so that no new one is drawn over them.

use std::collections::HashMap;

use super::{Clue, ClueKind};
use crate::grid::Cell;
use crate::puzzle::Puzzle;
use crate::puzzle::rules::drawable::Figure;

/// A place that only one sign can have.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Spot {
    /// A row and a column, counted in half cells. So the middle of a side is a point, and so is the
    /// corner at which two lines would cross.
    Point(isize, isize),
    /// A cell as part of a cage or a shaded area, which lines may pass through.
    Ground(Cell),
    Digit(Cell),
    /// All rings count together, so there can be only one set of them.
    Rings,
}

/// The point half way between two cells.
fn between(one: Cell, other: Cell) -> Spot {
    Spot::Point((one.row() + other.row()) as isize, (one.column() + other.column()) as isize)
}

/// The spots that a clue of `kind` on `cells` takes.
pub(super) fn spots(kind: ClueKind, cells: &[Cell]) -> Vec<Spot> {
    let ClueKind::Rule(kind) = kind else {
        return cells.iter().copied().map(Spot::Digit).collect();
    };
    let centres = cells.iter().map(|&cell| between(cell, cell));
    let place = |cell: Cell| (2 * cell.row() as isize, 2 * cell.column() as isize);
    let before = |first, second| {
        let ((row, column), (next_row, next_column)) = (place(first), place(second));
        vec![Spot::Point(2 * row - next_row, 2 * column - next_column)]
    };
    match (kind.figure, cells) {
        (Figure::Line(..) | Figure::PillLine(..), _) => {
            centres.chain(cells.windows(2).map(|step| between(step[0], step[1]))).collect()
        }
        (Figure::Patch(..) | Figure::Strip(..) | Figure::Twins(..), _) => {
            cells.iter().copied().map(Spot::Ground).collect()
        }
        (Figure::Summit, _) => {
            let mut spots = Vec::from_iter(centres);
            for (row, column) in cells.iter().copied().map(place) {
                let sides = [(-1, 0), (0, -1), (0, 1), (1, 0)];
                spots.extend(sides.map(|(down, right)| Spot::Point(row + down, column + right)));
            }
            spots
        }
        (Figure::Scatter, _) => centres.chain([Spot::Rings]).collect(),
        (Figure::Edge | Figure::Corner, _) => {
            Vec::from_iter(cells.iter().min().zip(cells.iter().max()).map(|(&a, &b)| between(a, b)))
        }
        (Figure::Beside, &[first, second, ..]) if first < second => before(first, second),
        (Figure::Beside, &[.., second, first])
        | (Figure::Outside | Figure::Diagonal, &[first, second, ..]) => before(first, second),
        _ => centres.collect(),
    }
}

/// The spots that are taken, each with the place of its clue in a list, unless that is there to stay.
pub(crate) struct Room(HashMap<Spot, Option<usize>>);

impl Room {
    pub fn new(base: &Puzzle, clues: &[Clue]) -> Self {
        let (shape, mut taken) = (base.shape(), HashMap::new());
        let mut take =
            |spots: Vec<Spot>, owner| taken.extend(spots.into_iter().map(|it| (it, owner)));
        for (place, clue) in clues.iter().enumerate() {
            take(clue.givens.iter().map(|given| Spot::Digit(given.cell)).collect(), Some(place));
            for rule in &clue.rules {
                take(spots(clue.kind, &rule.cells_on(shape)), Some(place));
            }
        }
        take(base.givens().filled().map(|given| Spot::Digit(given.cell)).collect(), None);
        for rule in base.rules().iter().filter(|rule| rule.look().sign().is_some()) {
            let cells = rule.cells_on(shape);
            let centres = || cells.iter().map(|&cell| between(cell, cell)).collect();
            take(ClueKind::of(rule).map_or_else(centres, |kind| spots(kind, &cells)), None);
        }
        Self(taken)
    }

    /// Whether `spot` is free, once any clue at the place `lifted` has gone.
    pub(super) fn has(&self, spot: Spot, lifted: Option<usize>) -> bool {
        self.0.get(&spot).is_none_or(|&owner| owner.is_some() && owner == lifted)
    }
}
