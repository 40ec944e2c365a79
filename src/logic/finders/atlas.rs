//! The houses and peers of a small grid as sets of cells, which the screens read.

use crate::grid::{Cell, HouseKind};
use crate::model::Model;

/// The most digits that a grid with an atlas can have.
pub(super) const MOST_DIGITS: usize = 9;

/// A set of cells, by their positions in the grid.
pub(super) type CellBits = u128;

pub(super) struct Atlas {
    pub peers: [CellBits; CellBits::BITS as usize],
    /// A bit for each house of each cell.
    pub houses_of: [u32; CellBits::BITS as usize],
    pub houses: Vec<CellBits>,
    /// The position of each row among the houses, with that of its first cell. The others follow it.
    pub rows: Vec<(usize, usize)>,
}

impl Atlas {
    /// Only a single grid of up to 9×9 has an atlas. `model` must have no rules.
    pub fn new(model: &Model) -> Option<Self> {
        let shape = model.shape();
        if shape.digit_count() > MOST_DIGITS || !shape.is_single_grid() {
            return None;
        }
        let set = |cells: &[Cell]| cells.iter().map(|&cell| 1 << shape.cell_index(cell)).sum();
        let houses = model.houses().iter().map(|&house| set(model.cells_of(house))).collect();
        let start = |&row| (model.house_index(row), shape.cell_index(model.cells_of(row)[0]));
        let rows = model.houses_of_kind(HouseKind::Row).iter().map(start).collect();
        let mut atlas = Self { peers: [0; _], houses_of: [0; _], houses, rows };
        for (at, cell) in shape.cells().enumerate() {
            atlas.peers[at] = set(model.peers(cell));
            atlas.houses_of[at] = model.house_indices(cell).iter().map(|house| 1 << house).sum();
        }
        Some(atlas)
    }
}
