//! A cage, and the digits that it locks into the houses that it overlaps.

use super::board::MaskBoard;
use super::table::CellTable;
use crate::model::filters::combinations::Cage;
use crate::model::filters::store::{CellIndex, CellList, Narrowing, Store};

#[derive(Clone)]
pub(super) struct LockingCage {
    pub cage: Cage,
    /// For each house that has several of its cells: the rest of the cage, and the rest of the house.
    overlaps: Vec<[CellList; 2]>,
}

impl LockingCage {
    pub fn new(cage: Cage) -> Self {
        Self { cage, overlaps: Vec::new() }
    }

    /// From now on, a digit that the cage must have within some house leaves the rest of that house.
    pub fn find_overlaps(&mut self, table: &CellTable) {
        let without = |cells: &[CellIndex], others: &[CellIndex]| -> CellList {
            cells.iter().copied().filter(|cell| !others.contains(cell)).collect()
        };
        let cells = &self.cage.cells;
        for house in table.houses() {
            let rest_of_cage = without(cells, house);
            if rest_of_cage.len() + 1 < cells.len() {
                self.overlaps.push([rest_of_cage, without(house, cells)]);
            }
        }
    }

    pub fn narrow(&self, board: &mut MaskBoard) -> Narrowing {
        let required = self.cage.narrow(board)?;
        if required != 0 {
            for [rest_of_cage, rest_of_house] in &self.overlaps {
                let locked = required & !board.union(rest_of_cage);
                if locked != 0 {
                    board.strike(rest_of_house, locked)?;
                }
            }
        }
        Ok(())
    }
}
