//! The board under the signs: its edge, its grids, and the cells that grids share.

use super::graphic::{Graphic, Paint};
use super::outline::{loops, outline};
use super::plane::{Point, Rectangle};
use crate::grid::{Cell, Shape};
use crate::puzzle::rules::look::Hue;

/// The per cent of tint on a cell that lies in two grids, in three, and in more.
const TINTS: [u8; 3] = [11, 17, 23];

pub(crate) fn bounds(shape: Shape) -> Rectangle {
    Rectangle {
        corner: Point::default(),
        width: shape.columns() as f32,
        height: shape.rows() as f32,
    }
}

/// The corners of each loop of the board's edge.
pub(crate) fn edge(shape: Shape) -> Vec<Vec<Point>> {
    loops(&Vec::from_iter(shape.cells()), 0.0)
}

pub(super) fn grids(shape: Shape) -> impl Iterator<Item = Rectangle> {
    let (width, height) = (shape.grid_columns() as f32, shape.grid_rows() as f32);
    let corners = shape.grid_corners().iter().copied().map(Point::corner_of);
    corners.map(move |corner| Rectangle { corner, width, height })
}

/// The grids that get a heavier border than a box has, which is all of them if there are several.
pub(crate) fn framed_grids(shape: Shape) -> impl Iterator<Item = Rectangle> {
    grids(shape).filter(move |_| !shape.has_one_grid())
}

/// A tint on the cells that lie in several grids, which is deeper where more overlap.
pub(super) fn tints(shape: Shape, hue: Hue) -> Vec<Graphic> {
    if shape.has_one_grid() {
        return Vec::new();
    }
    let mut layers = TINTS.map(|_| Vec::new());
    for cell in shape.grid_cells() {
        if let Some(depth) = grids_with(shape, cell).checked_sub(2) {
            layers[depth.min(TINTS.len() - 1)].push(cell);
        }
    }
    let layers = layers.iter().enumerate().filter(|(_, cells)| !cells.is_empty());
    layers.map(|(depth, cells)| tint(cells, hue, depth)).collect()
}

pub(super) fn tint(cells: &[Cell], hue: Hue, depth: usize) -> Graphic {
    // Any hue is paler than ink.
    let percent = if hue == Hue::Grey { TINTS[depth] } else { 2 * TINTS[depth] };
    Graphic::Fill(outline(cells, 0.0), Paint::Mixed(hue, percent))
}

/// How many grids hold `cell`, with the tenth of a clueless sudoku.
pub(super) fn grids_with(shape: Shape, cell: Cell) -> usize {
    let holds = |corner: &&Cell| {
        (corner.row()..corner.row() + shape.grid_rows()).contains(&cell.row())
            && (corner.column()..corner.column() + shape.grid_columns()).contains(&cell.column())
    };
    shape.grid_corners().iter().filter(holds).count() + usize::from(shape.is_linked(cell))
}
