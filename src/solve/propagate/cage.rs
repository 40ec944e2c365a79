//! Cells that differ and have a total, for up to nine digits.

use smallvec::SmallVec;

use super::board::{Board, CellIndex, Contradiction, Narrowing, require};
use super::combinations::{self, MOST_DIGITS};
use super::layout::Layout;
use super::mask::{Mask, is_single, least};

type Cells = SmallVec<[CellIndex; MOST_DIGITS]>;

/// Cells that differ, with the total of their values.
#[derive(Clone)]
pub(super) struct Cage {
    pub cells: Cells,
    pub total: i64,
    overlaps: Vec<Overlap>,
}

/// How a cage lies in a house that has several of its cells.
#[derive(Clone)]
struct Overlap {
    rest_of_cage: Cells,
    rest_of_house: Cells,
}

impl Cage {
    pub fn new(cells: Cells, total: i64) -> Self {
        Self { cells, total, overlaps: Vec::new() }
    }

    /// From now on, a digit that it must have within some house leaves the rest of that house.
    pub fn find_overlaps(&mut self, layout: &Layout) {
        let without = |cells: &[CellIndex], others: &[CellIndex]| -> Cells {
            cells.iter().copied().filter(|cell| !others.contains(cell)).collect()
        };
        for house in layout.houses() {
            let rest_of_cage = without(&self.cells, house);
            if rest_of_cage.len() + 1 < self.cells.len() {
                let rest_of_house = without(house, &self.cells);
                self.overlaps.push(Overlap { rest_of_cage, rest_of_house });
            }
        }
    }

    /// Keeps the digits of the combinations that fit.
    pub fn narrow(&self, board: &mut Board) -> Narrowing {
        let (mut open, mut masks) = ([0; MOST_DIGITS + 1], [0; MOST_DIGITS + 1]);
        let (mut open_count, mut total) = (0, self.total);
        for &cell in &self.cells {
            let mask = board.get(cell);
            (open[open_count], masks[open_count]) = (cell, mask);
            open_count += usize::from(!is_single(mask));
            total -= least(mask) * i64::from(is_single(mask));
        }
        if open_count == 0 {
            return require(total == 0);
        }
        let masks = &mut masks[..open_count];
        let required = combinations::narrow(masks, total).ok_or(Contradiction)?;
        let mut several: Mask = 0;
        for (&cell, &mask) in open.iter().zip(&*masks) {
            board.keep(cell, mask)?;
            several |= if is_single(mask) { 0 } else { mask };
        }
        if required & several != 0 {
            for Overlap { rest_of_cage, rest_of_house } in &self.overlaps {
                let locked = required & several & !board.union(rest_of_cage);
                if locked != 0 {
                    board.strike(rest_of_house, locked)?;
                }
            }
        }
        Ok(())
    }
}
