//! Where an SK loop can lie: round four filled cells that make a rectangle in four boxes.

use super::count;
use crate::base::budget::{Budget, Effort, Stop};
use crate::grid::{Cell, House, HouseKind};
use crate::logic::finders::finds::Finds;
use crate::logic::finders::open::OpenCandidates;
use crate::logic::step::Technique;

/// A filled cell, at which a loop can turn.
struct Corner {
    cell: Cell,
    block: House,
    /// The other cells of its row and its column in its box. All are open.
    arms: Vec<Cell>,
}

impl Corner {
    fn at(open: &OpenCandidates, cell: Cell) -> Option<Self> {
        let model = &*open.incidence.model;
        let is_filled = |cell| open.digits(cell).is_empty();
        let block = model.block_of(cell).filter(|&block| is_filled(cell) && model.has(block))?;
        let is_arm = |it: &Cell| (it.row() == cell.row()) != (it.column() == cell.column());
        let arms = || model.cells_of(block).iter().copied().filter(is_arm);
        (!arms().any(is_filled)).then(|| Self { cell, block, arms: arms().collect() })
    }
}

/// Offers each SK loop of the grid that has these `rows`.
pub(super) fn search(
    open: &OpenCandidates,
    rows: &[House],
    finds: &mut Finds,
    budget: &mut Budget,
) -> Result<(), Stop> {
    let model = &*open.incidence.model;
    let mut corners = Vec::new();
    for &row in rows {
        corners.extend(model.cells_of(row).iter().filter_map(|&cell| Corner::at(open, cell)));
    }
    let corner = |row, column| corners.iter().find(|it| it.cell == Cell::new(row, column));
    for (at, first) in corners.iter().enumerate() {
        for last in &corners[at + 1..] {
            budget.spend(Effort::steps(corners.len() as u64))?;
            let (from, to) = (first.cell, last.cell);
            if from.row() < to.row()
                && from.column() < to.column()
                && !finds.has_one()
                && let Some(second) = corner(from.row(), to.column())
                && let Some(third) = corner(to.row(), from.column())
            {
                offer(open, [first, second, third, last], finds, budget)?;
            }
        }
    }
    Ok(())
}

fn offer(
    open: &OpenCandidates,
    corners: [&Corner; 4],
    finds: &mut Finds,
    budget: &mut Budget,
) -> Result<(), Stop> {
    let (mut cells, mut houses) = (Vec::new(), Vec::new());
    for corner in corners {
        if houses.contains(&corner.block) {
            return Ok(());
        }
        cells.extend(&corner.arms);
        houses.push(corner.block);
        let own = open.incidence.model.houses_of(corner.cell).iter();
        houses.extend(own.filter(|it| matches!(it.kind(), HouseKind::Row | HouseKind::Column)));
    }
    count::offer(open, Technique::SkLoop, &cells, &|house| houses.contains(&house), finds, budget)
}
