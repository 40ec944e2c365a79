//! The screen of unique rectangles and loops.
//!
//! A deadly pattern has an even cell and an odd one in each of its houses. The finder walks round
//! a ring, by any house. This always fills the first house that lacks one of the two, so it meets
//! each pattern once, and soon sees a dead end.

use smallvec::SmallVec;

use super::{CellBits, DigitBits, Screen, each};
use crate::grid::{Cell, DigitSet};
use crate::logic::finders::unique::loops;

/// Some cells of a pattern.
#[derive(Clone, Copy)]
struct Part {
    digits: DigitBits,
    cells: CellBits,
    /// The cells that could still join it as even ones, and as odd ones.
    free: [CellBits; 2],
    /// The houses in which it has an even cell, and an odd one.
    houses: [u32; 2],
    guards: usize,
    extras: DigitBits,
}

impl Screen<'_> {
    /// Whether some deadly pattern on two digits gives a step.
    pub fn has_loop(&self) -> bool {
        each(self.bivalue).any(|start| {
            let [one, other] = self.both_digits(start).map(|digit| self.places[digit]);
            // A pattern starts at its first cell without extras.
            let free = one & other & !(self.bivalue & ((1 << start) - 1));
            let digits = self.digits(start);
            let none =
                Part { digits, cells: 0, free: [free; 2], houses: [0; 2], guards: 0, extras: 0 };
            self.completes(none, start, 0)
        })
    }

    /// Whether `part` grows into a pattern with a step, once `cell` has joined it at this `parity`.
    fn completes(&self, mut part: Part, cell: usize, parity: usize) -> bool {
        let own = self.digits(cell) & !part.digits;
        part.guards += usize::from(own != 0);
        part.extras |= own;
        part.cells |= 1 << cell;
        part.houses[parity] |= self.atlas.houses_of[cell];
        part.free[parity] &= !self.peers(cell);
        let mut allowed = !part.cells;
        // There can be more than two guards only if all have the same extra.
        if part.guards >= 2 {
            let is_one_extra = part.extras.is_power_of_two();
            let extra = self.places[part.extras.trailing_zeros() as usize];
            allowed &= self.bivalue | if is_one_extra { self.trivalue & extra } else { 0 };
        }

        let unbalanced = part.houses[0] ^ part.houses[1];
        if unbalanced == 0 {
            let cells: SmallVec<[Cell; 18]> =
                each(part.cells).map(|cell| self.open.incidence.shape.cell_at(cell)).collect();
            return loops::has_step(self.open, &cells, DigitSet::from_bits(part.digits.into()));
        }
        let house = unbalanced.trailing_zeros() as usize;
        let parity = (part.houses[0] >> house & 1) as usize;
        each(part.free[parity] & allowed & self.atlas.houses[house])
            .any(|next| self.completes(part, next, parity))
    }
}
