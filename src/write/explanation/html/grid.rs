//! The model of a puzzle as the page's script is told it, so that the script works none out.
//!
//! A cell is its place on the board, row by row, from 0.

use serde::Serialize;

use crate::grid::Cell;
use crate::model::Model;
use crate::write::drawing::{Point, board};
use crate::write::frame::{has_wall_above, has_wall_left_of, place_of};

#[derive(Default, Serialize)]
pub(super) struct PageGrid {
    /// The cells of each house and distinct set. Two cells are peers if they share one of these.
    groups: Vec<Vec<usize>>,
    /// The pairs of neighbours that have a thick line between them, the earlier place first.
    walls: Vec<[usize; 2]>,
    /// The corners of each loop of the board's edge, each as a column and a row.
    edge: Vec<Vec<[f32; 2]>>,
    /// The left, top, width and height, in cells, of each grid among several.
    frames: Vec<[f32; 4]>,
    rows: usize,
    columns: usize,
    /// The places that have no cell.
    gaps: Vec<usize>,
}

impl PageGrid {
    pub fn new(model: &Model) -> Self {
        let (shape, columns) = (model.shape(), model.shape().columns());
        let mut grid = Self { rows: shape.rows(), columns, ..Self::default() };
        let corners = |points: Vec<Point>| points.iter().map(|it| [it.x, it.y]).collect();
        grid.edge.extend(board::edge(shape).into_iter().map(corners));
        let frames = board::framed_grids(shape);
        grid.frames.extend(frames.map(|it| [it.corner.x, it.corner.y, it.width, it.height]));
        let places = |cells: &[Cell]| Vec::from_iter(cells.iter().map(|&it| place_of(it, shape)));
        grid.groups.extend(model.distinct_sets().iter().map(|set| places(set)));
        grid.groups.extend(model.houses().iter().map(|&house| places(model.cells_of(house))));
        for place in 0..shape.rows() * columns {
            let (row, column) = (place / columns, place % columns);
            if column + 1 < columns && has_wall_left_of(model, row, column + 1) {
                grid.walls.push([place, place + 1]);
            }
            if row + 1 < shape.rows() && has_wall_above(model, row + 1, column) {
                grid.walls.push([place, place + columns]);
            }
            grid.gaps.extend(shape.cell(row, column).is_none().then_some(place));
        }
        grid
    }
}
