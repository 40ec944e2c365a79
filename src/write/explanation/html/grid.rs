//! The geometry of a puzzle as the page's script is told it, so that the script works none out.
//!
//! A cell is its position, row by row, from 0.

use serde::Serialize;

use crate::grid::{Cell, Geometry, HouseKind, Shape};

#[derive(Serialize)]
pub(super) struct PageGrid {
    /// The cells of each house and distinct set. Two cells are peers if they share one of these.
    groups: Vec<Vec<usize>>,
    /// The pairs of neighbours that have a thick line between them, the earlier cell first.
    walls: Vec<[usize; 2]>,
    /// The first and the last cell of each diagonal.
    diagonals: Vec<[usize; 2]>,
    /// The windows and extra houses, which no wall shows.
    tinted: Vec<TintedHouse>,
}

#[derive(Serialize)]
struct TintedHouse {
    name: String,
    cells: Vec<usize>,
}

impl PageGrid {
    pub fn new(shape: Shape, geometry: &Geometry) -> Self {
        let indices = |cells: &[Cell]| Vec::from_iter(cells.iter().map(|&it| shape.cell_index(it)));
        let mut groups = Vec::from_iter(geometry.distinct_sets().iter().map(|set| indices(set)));
        let (mut diagonals, mut tinted) = (Vec::new(), Vec::new());
        for &house in geometry.houses() {
            let cells = indices(geometry.cells_of(house));
            match house.kind() {
                HouseKind::Diagonal | HouseKind::AntiDiagonal => {
                    diagonals.push([cells[0], cells[cells.len() - 1]]);
                }
                HouseKind::Window | HouseKind::Extra => {
                    tinted.push(TintedHouse { name: house.to_string(), cells: cells.clone() });
                }
                // Disjoint groups fill the grid, so a tint would tell nothing.
                HouseKind::DisjointGroup => {}
                HouseKind::Row | HouseKind::Column | HouseKind::Box | HouseKind::Region => {}
            }
            groups.push(cells);
        }
        Self { groups, walls: walls(shape, geometry), diagonals, tinted }
    }
}

fn walls(shape: Shape, geometry: &Geometry) -> Vec<[usize; 2]> {
    let mut walls = Vec::new();
    for cell in shape.cells() {
        let right = shape.cell(cell.row(), cell.column() + 1);
        let below = shape.cell(cell.row() + 1, cell.column());
        for neighbour in [right, below].into_iter().flatten() {
            if geometry.has_wall(cell, neighbour) {
                walls.push([shape.cell_index(cell), shape.cell_index(neighbour)]);
            }
        }
    }
    walls
}
