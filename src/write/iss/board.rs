//! The items that lay out a board.

use super::arguments::{coordinate, prefix};
use super::{Items, Writer};
use crate::grid::{BoardPlan, Cell};
use crate::puzzle::dialect::{self, ISS_CELLS, MAX_SIZE};
use crate::write::restate;

impl Writer<'_> {
    /// The shape, the boxes or the regions, and the extra cells.
    pub fn board(self) -> Items {
        let (shape, plan) = (self.shape, self.shape.plan());
        let (rows, columns, side) = (plan.rows, plan.columns, plan.rows.max(plan.columns));
        if !shape.has_one_grid() {
            return Err(restate::cannot_hold_board("iss", shape));
        }
        if side.max(plan.digit_count) > MAX_SIZE {
            return Err("iss holds no grid above 16x16; use --format grid or json".to_owned());
        }
        if plan.digit_count < side
            || shape.cell_count() > ISS_CELLS
            || plan.extras.iter().any(|block| block.1 > MAX_SIZE && block.0 > 1)
        {
            return Err(restate::cannot_hold_board("iss", shape));
        }
        let mut items = vec![format!("Shape~{rows}x{columns}")];
        if plan.lowest_value == 0 || plan.digit_count != side || !plan.has_lines {
            items[0] += &format!("~{}-{}", plan.lowest_value, shape.highest_value());
        }
        if plan.has_lines {
            items.extend(self.blocks());
        } else {
            items[0] += "~Raw";
            items.extend(
                self.regions().iter().map(|cells| format!("AllDifferent{}", self.list(cells))),
            );
        }
        items.extend(plan.extras.iter().enumerate().map(|(block, &size)| match size {
            (1, count) if count > MAX_SIZE => format!("Var~{}~~{count}", prefix(block)),
            (rows, columns) => format!("Var~{}~~{rows}x{columns}", prefix(block)),
        }));
        Ok(items)
    }

    /// What ISS must be told of the boxes, or of the regions in their place.
    fn blocks(self) -> Vec<String> {
        let plan = self.shape.plan();
        let regions = self.regions();
        let Some(size) = regions.first().map(Vec::len) else { return vec!["NoBoxes".to_owned()] };
        let side = plan.rows.max(plan.columns);
        let mut items = Vec::from_iter((size != side).then(|| format!("RegionSize~{size}")));
        let boxes = BoardPlan::squarest_box(plan.rows, plan.columns, size);
        if boxes.is_some_and(|boxes| dialect::tiles(self.shape, boxes) == regions) {
            return items;
        }
        if size < side {
            // ISS has no jigsaw with pieces that are shorter than a line.
            let sets = regions.iter().map(|cells| format!("AllDifferent{}", self.list(cells)));
            return sets.chain(["NoBoxes".to_owned()]).collect();
        }
        let label = |cell| regions.iter().position(|region| region.contains(&cell)).map(coordinate);
        items.push(format!(
            "NoBoxes.Jigsaw~{}",
            String::from_iter(self.shape.grid_cells().filter_map(label))
        ));
        items
    }

    /// The cells of each region, or else of each box.
    fn regions(self) -> Vec<Vec<Cell>> {
        let Some(rule) = self.puzzle.rules().iter().find(|rule| rule.grid_size().is_some()) else {
            return self
                .shape
                .plan()
                .boxes
                .map_or(Vec::new(), |boxes| dialect::tiles(self.shape, boxes));
        };
        let mut cells = Vec::from_iter(rule.numbers().iter().zip(self.shape.grid_cells()));
        cells.sort_unstable();
        let regions = cells.chunk_by(|one, next| one.0 == next.0);
        regions.map(|region| region.iter().map(|it| it.1).collect()).collect()
    }

    /// Whether ISS knows the boxes or the regions as such.
    pub fn has_regions_in_iss(self) -> bool {
        self.shape.plan().has_lines && self.blocks().last().is_none_or(|item| item != "NoBoxes")
    }
}
