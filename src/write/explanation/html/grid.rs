//! The model of a puzzle as the page's script is told it, so that the script works none out.
//!
//! A cell is its position, row by row, from 0.

use serde::Serialize;

use crate::grid::{Cell, Shape};
use crate::model::Model;

#[derive(Serialize)]
pub(super) struct PageGrid {
    /// The cells of each house and distinct set. Two cells are peers if they share one of these.
    groups: Vec<Vec<usize>>,
    /// The pairs of neighbours that have a thick line between them, the earlier cell first.
    walls: Vec<[usize; 2]>,
}

impl PageGrid {
    pub fn new(shape: Shape, model: &Model) -> Self {
        let indices = |cells: &[Cell]| Vec::from_iter(cells.iter().map(|&it| shape.cell_index(it)));
        let mut groups = Vec::from_iter(model.distinct_sets().iter().map(|set| indices(set)));
        groups.extend(model.houses().iter().map(|&house| indices(model.cells_of(house))));
        Self { groups, walls: walls(shape, model) }
    }
}

fn walls(shape: Shape, model: &Model) -> Vec<[usize; 2]> {
    let mut walls = Vec::new();
    for cell in shape.cells() {
        let right = shape.cell(cell.row(), cell.column() + 1);
        let below = shape.cell(cell.row() + 1, cell.column());
        for neighbour in [right, below].into_iter().flatten() {
            if model.has_wall(cell, neighbour) {
                walls.push([shape.cell_index(cell), shape.cell_index(neighbour)]);
            }
        }
    }
    walls
}
