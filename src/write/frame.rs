//! The walls of a grid in text, for boxes and for the regions of a jigsaw alike.
//!
//! ```text
//! +-------+-----+
//! | 1   2 | 3 4 |    Room is left between two columns only if some row has a wall there,
//! |   +---+     |    and a border is drawn between two rows only if some column has one.
//! | 3 | 4   1 2 |
//! ```

use crate::grid::{Cell, House, Shape};
use crate::model::Model;

/// Draws the lines of a grid one at a time, with no line ends.
pub(crate) struct TextFrame<'a> {
    model: &'a Model,
    widths: &'a [usize],
    /// For each column, and for the right edge, whether any row has a wall to its left.
    has_upright: Vec<bool>,
}

impl<'a> TextFrame<'a> {
    /// A frame whose columns hold text of these `widths`.
    pub fn new(model: &'a Model, widths: &'a [usize]) -> Self {
        let mut frame = Self { model, widths, has_upright: Vec::new() };
        let rows = model.shape().rows();
        let has_upright = |column| (0..rows).any(|row| has_wall_left_of(model, row, column));
        frame.has_upright = (0..=widths.len()).map(has_upright).collect();
        frame
    }

    /// The line above `row`, if any wall runs there. The one above the row past the last closes
    /// the frame.
    pub fn border_above(&self, row: usize) -> Option<String> {
        let columns = self.widths.len();
        if !(0..columns).any(|column| has_wall_above(self.model, row, column)) {
            return None;
        }
        let mut line = String::new();
        for column in 0..=columns {
            let stroke = if has_wall_above(self.model, row, column) { "-" } else { " " };
            if self.has_upright[column] {
                line.push(self.junction(row, column));
            }
            if let Some(width) = self.widths.get(column) {
                line += &stroke.repeat(usize::from(self.has_upright[column]) + width + 1);
            }
        }
        Some(line)
    }

    /// A line of `row`. The `content` of each column must fill its width.
    pub fn row(&self, row: usize, content: &dyn Fn(usize) -> String) -> String {
        self.line(&|column| has_wall_left_of(self.model, row, column), content)
    }

    /// A line that is spaced as the rows are, and has no walls.
    pub fn heading(&self, content: &dyn Fn(usize) -> String) -> String {
        self.line(&|_| false, content)
    }

    fn line(&self, has_wall: &dyn Fn(usize) -> bool, content: &dyn Fn(usize) -> String) -> String {
        let mut line = String::new();
        for column in 0..self.widths.len() {
            if self.has_upright[column] {
                line += if has_wall(column) { "| " } else { "  " };
            }
            line += &content(column);
            line.push(' ');
        }
        line.push(if has_wall(self.widths.len()) { '|' } else { ' ' });
        line
    }

    /// What stands at the top left corner of a cell.
    fn junction(&self, row: usize, column: usize) -> char {
        let runs_across = has_wall_above(self.model, row, column)
            || column.checked_sub(1).is_some_and(|left| has_wall_above(self.model, row, left));
        let runs_down = has_wall_left_of(self.model, row, column)
            || row.checked_sub(1).is_some_and(|above| has_wall_left_of(self.model, above, column));
        match (runs_across, runs_down) {
            (true, true) => '+',
            (true, false) => '-',
            (false, true) => '|',
            (false, false) => ' ',
        }
    }
}

/// The position of `cell` among all the places of its board, row by row, gaps included.
pub(super) fn place_of(cell: Cell, shape: Shape) -> usize {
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
    Block(House),
    /// A place on the board that has no cell, as between the grids of a samurai.
    Gap,
    Outside,
}

fn area_at(model: &Model, row: usize, column: usize) -> Area {
    let shape = model.shape();
    match shape.cell(row, column) {
        Some(cell) => Area::Block(model.block_of(cell)),
        None if row < shape.rows() && column < shape.columns() => Area::Gap,
        None => Area::Outside,
    }
}
