//! The walls of a grid in text, for boxes and for the regions of a jigsaw alike.
//!
//! ```text
//! +-------+-----+
//! | 1   2 | 3 4 |    Room is left between two columns only if some row has a wall there,
//! |   +---+     |    and a border is drawn between two rows only if some column has one.
//! | 3 | 4   1 2 |
//! ```

use std::iter::repeat_n;

use crate::grid::{Cell, House, Shape};
use crate::model::Model;

/// Draws the lines of a grid one at a time, around columns that hold text of some `widths`.
pub(crate) struct TextFrame {
    columns: usize,
    /// Row by row, with one more row and one more column for the far edges.
    walls: Vec<Walls>,
    /// For each column, and for the right edge, whether any row has a wall to its left.
    has_upright: Vec<bool>,
}

/// Where walls run along one place.
#[derive(Clone, Copy)]
struct Walls {
    above: bool,
    left: bool,
}

impl TextFrame {
    pub fn new(model: &Model) -> Self {
        let (rows, columns) = (model.shape().rows(), model.shape().columns());
        let mut walls = Vec::with_capacity((rows + 1) * (columns + 1));
        let mut has_upright = vec![false; columns + 1];
        for row in 0..=rows {
            for (column, has_upright) in has_upright.iter_mut().enumerate() {
                let left = has_wall_left_of(model, row, column);
                walls.push(Walls { above: has_wall_above(model, row, column), left });
                *has_upright |= left;
            }
        }
        Self { columns, walls, has_upright }
    }

    /// The columns of a terminal that a row takes beside its contents.
    pub fn own_width(&self) -> usize {
        let uprights = self.has_upright[..self.columns].iter().filter(|&&it| it).count();
        2 * uprights + self.columns + 1
    }

    /// Appends `margin` and the line above `row`, if any wall runs there. The one above the row
    /// past the last closes the frame.
    pub fn border_above(&self, out: &mut String, margin: &str, row: usize, widths: &[usize]) {
        if !self.walls_of(row).iter().any(|walls| walls.above) {
            return;
        }
        *out += margin;
        for (column, walls) in self.walls_of(row).iter().enumerate() {
            if self.has_upright[column] {
                out.push(self.junction(row, column));
            }
            if let Some(width) = widths.get(column) {
                let length = usize::from(self.has_upright[column]) + width + 1;
                out.extend(repeat_n(if walls.above { '-' } else { ' ' }, length));
            }
        }
        out.push('\n');
    }

    /// Appends a line of `row`. The `content` of each column must fill its width.
    pub fn row(&self, out: &mut String, row: usize, mut content: impl FnMut(&mut String, usize)) {
        for (column, walls) in self.walls_of(row)[..self.columns].iter().enumerate() {
            if self.has_upright[column] {
                *out += if walls.left { "| " } else { "  " };
            }
            content(out, column);
            out.push(' ');
        }
        *out += "|\n";
    }

    /// Appends a line that is spaced as the rows are, and has no walls.
    pub fn heading(&self, out: &mut String, content: &mut dyn FnMut(&mut String, usize)) {
        for column in 0..self.columns {
            if self.has_upright[column] {
                *out += "  ";
            }
            content(out, column);
            out.push(' ');
        }
        out.truncate(out.trim_end().len());
        out.push('\n');
    }

    #[inline]
    fn walls_of(&self, row: usize) -> &[Walls] {
        &self.walls[row * (self.columns + 1)..][..=self.columns]
    }

    /// What stands at the top left corner of a cell.
    fn junction(&self, row: usize, column: usize) -> char {
        let here = self.walls_of(row);
        let runs_across = here[column].above || (column > 0 && here[column - 1].above);
        let runs_down = here[column].left || (row > 0 && self.walls_of(row - 1)[column].left);
        match (runs_across, runs_down) {
            (true, true) => '+',
            (true, false) => '-',
            (false, true) => '|',
            (false, false) => ' ',
        }
    }
}

/// The position of `cell` among all the places of its board, row by row, gaps included.
#[inline]
pub(crate) fn place_of(cell: Cell, shape: Shape) -> usize {
    cell.row() * shape.columns() + cell.column()
}

/// Whether a wall runs along the top of this place, which may lie just outside the board.
pub(super) fn has_wall_above(model: &Model, row: usize, column: usize) -> bool {
    area_at(model, row.wrapping_sub(1), column) != area_at(model, row, column)
}

/// Whether a wall runs along the left of this place, which may lie just outside the board.
pub(super) fn has_wall_left_of(model: &Model, row: usize, column: usize) -> bool {
    area_at(model, row, column.wrapping_sub(1)) != area_at(model, row, column)
}

/// A wall runs between any two places whose areas differ.
#[derive(PartialEq)]
enum Area {
    Block(Option<House>),
    /// A place on the board that has no cell, as between the grids of a samurai.
    Gap,
    Outside,
}

#[inline]
fn area_at(model: &Model, row: usize, column: usize) -> Area {
    let shape = model.shape();
    match shape.cell(row, column) {
        Some(cell) => Area::Block(model.block_of(cell)),
        None if row < shape.rows() && column < shape.columns() => Area::Gap,
        None => Area::Outside,
    }
}
