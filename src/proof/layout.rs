//! How the premises of a fish or a Sue de Coq lie, and the corners of a rectangle.

use super::demand::{Exhibit, distinct};
use crate::grid::{Cell, House, HouseKind};

impl Exhibit<'_> {
    /// Whether the premises are parallel lines, which each victim would leave with too few
    /// lines the other way.
    pub(super) fn is_finned_fish(&self) -> bool {
        let size = self.step.premises.len();
        let is_fish = |kind, across: fn(Cell) -> usize| {
            self.houses().filter(|house| house.kind() == kind).count() == size
                && self.step.eliminations.iter().all(|&victim| {
                    let left = self.options().filter(|&it| !self.state.are_rivals(it, victim));
                    distinct(left.map(|it| across(it.cell))) < size
                })
        };
        is_fish(HouseKind::Row, Cell::column) || is_fish(HouseKind::Column, Cell::row)
    }

    /// Whether a box and another house hold all the premises, and share two or more of them.
    pub(super) fn is_in_crossing_houses(&self) -> bool {
        let model = self.state.model();
        let is_in = |cell, house: House| model.houses_of(cell).contains(&house);
        self.cells().any(|core| {
            let block = model.block_of(core);
            model.houses_of(core).iter().any(|&line| {
                line != block
                    && self.cells().all(|cell| is_in(cell, line) || is_in(cell, block))
                    && self.cells().filter(|&it| is_in(it, line) && is_in(it, block)).count() >= 2
            })
        })
    }

    /// How many cells of the pattern are filled, if it is a rectangle.
    pub(super) fn filled_corners(&self) -> Option<usize> {
        let corners = || self.step.pattern.iter().copied();
        let lines = [Cell::row, Cell::column].map(|line| distinct(corners().map(line)));
        let filled = corners().filter(|&cell| self.state.filled()[cell].is_some());
        (self.step.pattern.len() == 4 && lines == [2, 2]).then(|| filled.count())
    }
}
