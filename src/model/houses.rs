//! The table of a model's houses: which cells each house has, and which houses each cell is in.

use std::sync::Arc;

use smallvec::SmallVec;

use crate::base::sort::ColdSort;
use crate::grid::{Cell, House, HouseKind, Shape};

/// The cells of a house that has yet to be numbered.
pub(crate) type HouseCells = (HouseKind, Vec<Cell>);

/// Clones share their tables, so a puzzle whose rules add no house builds none.
#[derive(Clone, Debug)]
pub(super) struct HouseTable {
    /// Sorted, so the houses of one kind stand together.
    pub houses: Arc<[House]>,
    /// The cells of each house in turn.
    pub members: Arc<[Cell]>,
    pub memberships: Arc<[Membership]>,
    /// By grid and by kind, what to add to the index of a house to get its position in `houses`.
    offsets: Arc<[[isize; HouseKind::ALL.len()]]>,
}

/// The houses of one cell.
#[derive(Clone, Debug, Default)]
pub(super) struct Membership {
    pub houses: SmallVec<[House; 8]>,
    /// The cell's box or region.
    pub block: Option<House>,
    pub house_indices: SmallVec<[u16; 8]>,
}

impl HouseTable {
    /// The rows and columns of each grid, the boxes unless `added` has regions, and `added`.
    pub fn new(shape: Shape, mut added: Vec<HouseCells>) -> Self {
        if added.iter().all(|house| house.0 != HouseKind::Region) {
            added.extend(boxes(shape));
        }
        let mut all = lines(shape);
        let mut counts = [0; HouseKind::ALL.len()];
        for (kind, cells) in added {
            all.push((House::new(kind, counts[kind as usize]), cells));
            counts[kind as usize] += 1;
        }
        all.cold_sort_by(|one, other| one.0.cmp(&other.0));

        let (mut houses, mut members) = (Vec::new(), Vec::new());
        let mut memberships = Vec::new();
        memberships.resize_with(shape.cell_count(), Membership::default);
        let mut offsets = vec![[0; HouseKind::ALL.len()]; shape.grid_corners().len() + 1];
        for (position, (house, mut cells)) in all.into_iter().enumerate() {
            cells.sort_unstable();
            for &cell in &cells {
                let membership = &mut memberships[shape.cell_index(cell)];
                membership.houses.push(house);
                membership.house_indices.push(position as u16);
                if matches!(house.kind(), HouseKind::Box | HouseKind::Region) {
                    membership.block = Some(house);
                }
            }
            offsets[house.grid().unwrap_or(0)][house.kind() as usize] =
                position as isize - house.index() as isize;
            houses.push(house);
            members.extend(cells);
        }
        Self {
            houses: houses.into(),
            members: members.into(),
            memberships: memberships.into(),
            offsets: offsets.into(),
        }
    }

    /// The position of `house` in `houses`.
    #[inline]
    pub fn position(&self, house: House) -> usize {
        let offset = self.offsets[house.grid().unwrap_or(0)][house.kind() as usize];
        house.index().wrapping_add_signed(offset)
    }
}

/// The rows and the columns of each grid.
fn lines(shape: Shape) -> Vec<(House, Vec<Cell>)> {
    let mut lines = Vec::new();
    for (corner, grid) in shape.grid_corners().iter().zip(1..) {
        let house = |kind, index| {
            let house = House::new(kind, index);
            if shape.is_single_grid() { house } else { house.in_grid(grid) }
        };
        let rows = corner.row()..corner.row() + shape.house_length();
        let columns = corner.column()..corner.column() + shape.house_length();
        for row in rows.clone() {
            let cells = columns.clone().map(|column| Cell::new(row, column));
            lines.push((house(HouseKind::Row, row), cells.collect()));
        }
        for column in columns {
            let cells = rows.clone().map(|row| Cell::new(row, column));
            lines.push((house(HouseKind::Column, column), cells.collect()));
        }
    }
    lines
}

/// The boxes of the whole board, row by row. A box that two grids share is one house.
fn boxes(shape: Shape) -> impl Iterator<Item = HouseCells> {
    let mut boxes = vec![Vec::new(); shape.rows() * shape.columns() / shape.house_length()];
    for cell in shape.cells() {
        boxes[shape.box_of(cell)].push(cell);
    }
    boxes.into_iter().filter(|cells| !cells.is_empty()).map(|cells| (HouseKind::Box, cells))
}
