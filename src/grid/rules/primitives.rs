//! What rules compile to.

use super::RuleError;
use crate::grid::geometry::HouseCells;
use crate::grid::{Cell, Geometry, HouseKind, Shape};

/// Each house adds a column for every digit to the tables of the logic, which numbers them in 16
/// bits. Any more are kept as distinct sets, which allow the same solutions.
const MAX_EXTRA_HOUSES: usize = 256;

/// The houses and distinct sets that the rules have asked for so far.
pub(super) struct Primitives {
    pub shape: Shape,
    houses: Vec<HouseCells>,
    distinct_sets: Vec<Vec<Cell>>,
}

impl Primitives {
    pub fn new(shape: Shape) -> Self {
        Self { shape, houses: Vec::new(), distinct_sets: Vec::new() }
    }

    /// Adds a house, unless the same one is there already. Regions take the place of the boxes.
    pub fn house(&mut self, kind: HouseKind, cells: impl IntoIterator<Item = Cell>) {
        let house = (kind, cells.into_iter().collect());
        if !self.houses.contains(&house) {
            self.houses.push(house);
        }
    }

    /// Makes `cells` differ. As many cells as there are digits make a house.
    pub fn distinct(&mut self, cells: Vec<Cell>) {
        if cells.len() == self.shape.size() && self.count(HouseKind::Extra) < MAX_EXTRA_HOUSES {
            self.house(HouseKind::Extra, cells);
        } else {
            self.distinct_sets.push(cells);
        }
    }

    /// How many houses of this kind have been added.
    pub fn count(&self, kind: HouseKind) -> usize {
        self.houses.iter().filter(|house| house.0 == kind).count()
    }

    pub fn into_geometry(mut self) -> Result<Geometry, RuleError> {
        let size = self.shape.size();
        if self.count(HouseKind::Region) == 0 {
            if !self.shape.has_boxes() {
                let cause = format!("a {size}x{size} grid has no boxes, so it needs regions");
                return Err(RuleError::new(cause));
            }
            self.houses.extend(self.shape.boxes());
        }
        Ok(Geometry::new(size, self.houses, self.distinct_sets))
    }
}
