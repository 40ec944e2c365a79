//! The table of a model's houses: which cells each house has, and which houses each cell is in.

use std::sync::Arc;

use smallvec::SmallVec;

use super::groups::{HouseCells, Lines, boxes, linked_houses};
use crate::base::sort::ColdSort;
use crate::grid::{Cell, House, HouseKind, Shape};

/// Clones share their tables, so a puzzle whose rules add no house builds none.
#[derive(Clone, Debug)]
pub(super) struct HouseTable {
    /// Sorted, so the houses of one kind stand together.
    pub houses: Arc<[House]>,
    /// The cells of each house in turn.
    pub members: Arc<[Cell]>,
    pub memberships: Arc<[Membership]>,
    /// Each line, box or the like that is too short to be a house, with its cells.
    pub short_groups: Arc<[(House, Vec<Cell>)]>,
    /// The rows of each grid, and then the columns of each grid, where those are houses.
    pub parallel_lines: Arc<[Vec<House>]>,
    /// By grid and by kind, what to add to the index of a house to get its position in `houses`.
    offsets: Arc<[[isize; HouseKind::ALL.len()]]>,
}

/// The houses of one cell.
#[derive(Clone, Debug, Default)]
pub(super) struct Membership {
    pub houses: SmallVec<[House; 8]>,
    /// The cell's box or region, even if that is too short to be a house.
    pub block: Option<House>,
    pub house_indices: SmallVec<[u16; 8]>,
}

impl HouseTable {
    /// The rows and columns of each grid, the boxes unless `added` has regions, any linked houses,
    /// and `added`.
    pub fn new(shape: Shape, mut added: Vec<HouseCells>) -> Self {
        if added.iter().all(|house| house.0 != HouseKind::Region) {
            added.extend(boxes(shape));
        }
        let Lines { mut all, mut parallel } = Lines::of(shape);
        let mut counts = [0; HouseKind::ALL.len()];
        for (kind, cells) in linked_houses(shape).into_iter().chain(added) {
            all.push((House::new(kind, counts[kind as usize]), cells));
            counts[kind as usize] += 1;
        }
        all.cold_sort_by(|one, other| one.0.cmp(&other.0));

        let (mut houses, mut members, mut short_groups) = (Vec::new(), Vec::new(), Vec::new());
        let mut memberships = Vec::new();
        memberships.resize_with(shape.cell_count(), Membership::default);
        let mut offsets = vec![[0; HouseKind::ALL.len()]; shape.grid_corners().len() + 1];
        for (house, mut cells) in all {
            cells.sort_unstable();
            if matches!(house.kind(), HouseKind::Box | HouseKind::Region) {
                cells.iter().for_each(|&it| memberships[shape.cell_index(it)].block = Some(house));
            }
            if cells.len() != shape.house_length() {
                short_groups.push((house, cells));
                continue;
            }
            let position = houses.len();
            for &cell in &cells {
                let membership = &mut memberships[shape.cell_index(cell)];
                membership.houses.push(house);
                membership.house_indices.push(position as u16);
            }
            offsets[house.grid().unwrap_or(0)][house.kind() as usize] =
                position as isize - house.index() as isize;
            houses.push(house);
            members.extend(cells);
        }
        parallel.retain(|lines| houses.binary_search(&lines[0]).is_ok());
        Self {
            short_groups: short_groups.into(),
            parallel_lines: parallel.into(),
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
