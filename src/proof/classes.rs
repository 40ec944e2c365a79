//! The questions that the forms of the techniques of classes ask about a step.

use super::exhibit::Exhibit;
use crate::grid::{Cell, Digit, DigitSet, Item};
use crate::model::Constraint;

impl Exhibit<'_> {
    fn takes(&self, cell: Cell) -> bool {
        self.step.premises.contains(&Item::Cell(cell))
    }

    /// Whether a rule on two premises has a table of allowed pairs that falls into parts.
    pub fn splits_digits(&self) -> bool {
        self.constraints().any(|constraint| {
            let Constraint::Pair { cells: [one, other], partners } = constraint else {
                return false;
            };
            let row = |digit: Digit| {
                let mut row = partners[digit.index()] & self.state.open_digits(*other);
                if self.state.sees(*one, *other) {
                    row.remove(digit);
                }
                row
            };
            let mut rows = Vec::from_iter(self.state.open_digits(*one).into_iter().map(row));
            rows.retain(|row| !row.is_empty());
            let mut part = rows.first().copied().unwrap_or(DigitSet::EMPTY);
            while let Some(at) = rows.iter().position(|&row| !(row & part).is_empty()) {
                part |= rows.swap_remove(at);
            }
            self.takes(*one) && self.takes(*other) && !rows.is_empty()
        })
    }

    /// Whether the step takes a rule on two premises, and eliminates from one house fewer digits
    /// than it has premises there.
    pub fn counts_in_house(&self) -> bool {
        let (model, victims) = (self.state.model(), &self.step.eliminations);
        let digits = DigitSet::from_iter(victims.iter().map(|it| it.digit));
        let mut pairs = self.constraints().map(Constraint::cells).filter(|it| it.len() == 2);
        let mut houses = victims.iter().take(1).flat_map(|it| model.houses_of(it.cell));
        pairs.any(|cells| cells.iter().all(|&cell| self.takes(cell)))
            && houses.any(|&house| {
                let cells = model.cells_of(house);
                victims.iter().all(|it| cells.contains(&it.cell))
                    && cells.iter().filter(|&&cell| self.takes(cell)).count() > digits.len()
            })
    }
}
