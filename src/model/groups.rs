//! The rows, columns and boxes of a board. Those with fewer cells than there are digits are no houses.

use crate::grid::{Cell, House, HouseKind, LinkedGrid, Shape, rectangle};

/// Some cells that differ, whose group has yet to be numbered.
pub(crate) type HouseCells = (HouseKind, Vec<Cell>);

/// The rows and the columns of a board.
#[derive(Default)]
pub(super) struct Lines {
    /// A line that lies wholly in two grids is listed once, and named after the first.
    pub all: Vec<(House, Vec<Cell>)>,
    /// The rows of each grid, and then the columns of each grid.
    pub parallel: Vec<Vec<House>>,
}

impl Lines {
    pub fn of(shape: Shape) -> Self {
        let (mut lines, plan) = (Self::default(), shape.plan());
        for kind in [HouseKind::Row, HouseKind::Column].into_iter().filter(|_| plan.has_lines) {
            for (corner, grid) in plan.corners.iter().zip(1..) {
                let (top, left) = (corner.row(), corner.column());
                let grid = if shape.has_one_grid() { 0 } else { grid };
                let add = |index| {
                    let cells = match kind {
                        HouseKind::Row => rectangle(Cell::new(index, left), (1, plan.columns)),
                        _ => rectangle(Cell::new(top, index), (plan.rows, 1)),
                    };
                    lines.add(House::new(kind, index).in_grid(grid), cells.collect())
                };
                let indices = match kind {
                    HouseKind::Row => top..top + plan.rows,
                    _ => left..left + plan.columns,
                };
                let parallel = indices.map(add).collect();
                lines.parallel.push(parallel);
            }
        }
        lines
    }

    /// Returns the name that the line goes by.
    fn add(&mut self, line: House, cells: Vec<Cell>) -> House {
        let is_same = |it: &&(House, Vec<Cell>)| it.0.kind() == line.kind() && it.1 == cells;
        if let Some(&(known, _)) = self.all.iter().find(is_same) {
            return known;
        }
        self.all.push((line, cells));
        line
    }
}

/// The boxes of the whole board, row by row. A box that two grids share is listed once.
pub(super) fn boxes(shape: Shape) -> Vec<HouseCells> {
    let Some(size @ (height, width)) = shape.plan().boxes else { return Vec::new() };
    let corners =
        shape.grid_cells().filter(|it| it.row() % height == 0 && it.column() % width == 0);
    corners.map(|corner| (HouseKind::Box, rectangle(corner, size).collect())).collect()
}

/// The rows, the columns and any boxes of its own that the tenth grid of a clueless sudoku has.
pub(super) fn linked_houses(shape: Shape) -> Vec<HouseCells> {
    let Some(linked) = shape.plan().linked_houses else { return Vec::new() };
    let rows = (0..9).map(|row| (Cell::new(row, 0), (1, 9)));
    let columns = (0..9).map(|column| (Cell::new(0, column), (9, 1)));
    let boxes = (0..9).map(|at| (Cell::new(at / 3 * 3, at % 3 * 3), (3, 3)));
    let on_board = |cell: Cell| Cell::new(linked.line(cell.row()), linked.line(cell.column()));
    (rows.chain(columns).chain(boxes.filter(|_| linked == LinkedGrid::BoxCentres)))
        .map(|(corner, size)| (HouseKind::Extra, rectangle(corner, size).map(on_board).collect()))
        .collect()
}
