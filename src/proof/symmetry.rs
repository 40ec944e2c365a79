//! A step that argues from a symmetry of the puzzle.
//!
//! Suppose that a map keeps what each cell allows, and which cells must differ, and that the puzzle
//! asks no more than those. Then it turns any solution into a solution. If there is only one, each
//! true candidate has a true image.

use super::exhibit::distinct;
use super::state::CheckerState;
use crate::grid::{Candidate, Cell, Digit, DigitSet, Marks};
use crate::logic::step::Automorphism;
use crate::model::Constraint;

/// A map as it is stated, which may be no symmetry at all.
#[derive(Clone, Debug)]
pub(crate) struct StatedSymmetry {
    /// Whether rows become columns, and columns rows.
    pub transposes: bool,
    /// What each row and each column becomes, from 0.
    pub lines: [Vec<usize>; 2],
    pub digits: Vec<Digit>,
}

impl From<&Automorphism> for StatedSymmetry {
    fn from(map: &Automorphism) -> Self {
        let Automorphism { transposes, rows, columns, digits } = map.clone();
        Self { transposes, lines: [rows, columns], digits }
    }
}

impl StatedSymmetry {
    /// Whether the map turns each solution that keeps to `allowed` into another such.
    pub(super) fn keeps(&self, allowed: &Marks, state: &CheckerState) -> bool {
        let (model, shape) = (state.model(), allowed.shape());
        let is_order = |all: &[usize]| {
            let size = shape.digit_count();
            all.len() == size && all.iter().all(|&it| it < size) && distinct(all.iter()) == size
        };
        let keeps_cell = |cell: Cell| {
            let renamed = allowed[cell].into_iter().map(|digit| self.digits[digit.index()]);
            let moved = self.moved(cell);
            allowed[moved] == DigitSet::from_iter(renamed)
                && model.peers(cell).iter().all(|&peer| state.sees(moved, self.moved(peer)))
        };
        shape.is_single_grid()
            && model.constraints().iter().all(|it| matches!(it, Constraint::Allowed { .. }))
            && self.lines.iter().all(|lines| is_order(lines))
            && is_order(&Vec::from_iter(self.digits.iter().map(|digit| digit.index())))
            && shape.cells().all(keeps_cell)
    }

    /// Whether `victim` clashes with its image. The map must be known to [keep](Self::keeps) the puzzle.
    pub(super) fn rules_out(&self, victim: Candidate, state: &CheckerState) -> bool {
        let image = Candidate::new(self.moved(victim.cell), self.digits[victim.digit.index()]);
        state.share_an_item(victim, image)
    }

    fn moved(&self, cell: Cell) -> Cell {
        let mut place = [self.lines[0][cell.row()], self.lines[1][cell.column()]];
        if self.transposes {
            place.reverse();
        }
        Cell::new(place[0], place[1])
    }
}
