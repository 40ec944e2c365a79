//! The walls of a grid in text, for boxes and for the regions of a jigsaw alike.
//!
//! ```text
//! +-------+-----+
//! | 1   2 | 3 4 |    Room is left between two columns only if some row has a wall there,
//! |   +---+     |    and a border is drawn between two rows only if some column has one.
//! | 3 | 4   1 2 |
//! ```

use crate::grid::{Cell, Shape};
use crate::model::Model;

/// Draws the lines of a grid one at a time, with no line ends.
pub(crate) struct TextFrame<'a> {
    model: &'a Model,
    shape: Shape,
    widths: &'a [usize],
    /// For each column, and for the right edge, whether any row has a wall to its left.
    has_upright: Vec<bool>,
}

impl<'a> TextFrame<'a> {
    /// A frame whose columns hold text of these `widths`.
    pub fn new(model: &'a Model, shape: Shape, widths: &'a [usize]) -> Self {
        let mut frame = Self { model, shape, widths, has_upright: Vec::new() };
        let has_upright = |column| (0..shape.size()).any(|row| frame.wall_left_of(row, column));
        frame.has_upright = (0..=shape.size()).map(has_upright).collect();
        frame
    }

    /// The line above `row`, if any wall runs there. The one above the row past the last closes
    /// the frame.
    pub fn border_above(&self, row: usize) -> Option<String> {
        let size = self.shape.size();
        if !(0..size).any(|column| self.wall_above(row, column)) {
            return None;
        }
        let mut line = String::new();
        for column in 0..=size {
            let stroke = if self.wall_above(row, column) { "-" } else { " " };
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
    pub fn row(&self, row: usize, content: impl FnMut(usize) -> String) -> String {
        self.line(|column| self.wall_left_of(row, column), content)
    }

    /// A line that is spaced as the rows are, and has no walls.
    pub fn heading(&self, content: impl FnMut(usize) -> String) -> String {
        self.line(|_| false, content)
    }

    fn line(
        &self,
        has_wall: impl Fn(usize) -> bool,
        mut content: impl FnMut(usize) -> String,
    ) -> String {
        let mut line = String::new();
        for column in 0..self.shape.size() {
            if self.has_upright[column] {
                line += if has_wall(column) { "| " } else { "  " };
            }
            line += &content(column);
            line.push(' ');
        }
        line.push(if has_wall(self.shape.size()) { '|' } else { ' ' });
        line
    }

    /// What stands at the top left corner of a cell.
    fn junction(&self, row: usize, column: usize) -> char {
        let runs_across = self.wall_above(row, column)
            || column.checked_sub(1).is_some_and(|left| self.wall_above(row, left));
        let runs_down = self.wall_left_of(row, column)
            || row.checked_sub(1).is_some_and(|above| self.wall_left_of(above, column));
        match (runs_across, runs_down) {
            (true, true) => '+',
            (true, false) => '-',
            (false, true) => '|',
            (false, false) => ' ',
        }
    }

    fn wall_above(&self, row: usize, column: usize) -> bool {
        has_wall_above(self.model, self.shape, row, column)
    }

    fn wall_left_of(&self, row: usize, column: usize) -> bool {
        has_wall_left_of(self.model, self.shape, row, column)
    }
}

/// Whether a wall runs along the top of this place, which may lie just outside the grid.
pub(super) fn has_wall_above(model: &Model, shape: Shape, row: usize, column: usize) -> bool {
    let above = row.checked_sub(1).and_then(|row| shape.cell(row, column));
    has_wall(model, above, shape.cell(row, column))
}

/// Whether a wall runs along the left of this place, which may lie just outside the grid.
pub(super) fn has_wall_left_of(model: &Model, shape: Shape, row: usize, column: usize) -> bool {
    let left = column.checked_sub(1).and_then(|column| shape.cell(row, column));
    has_wall(model, left, shape.cell(row, column))
}

/// The edge of the grid is a wall too.
fn has_wall(model: &Model, one: Option<Cell>, other: Option<Cell>) -> bool {
    match (one, other) {
        (Some(one), Some(other)) => model.has_wall(one, other),
        _ => one != other,
    }
}
