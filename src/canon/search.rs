//! The search for the least equivalent, one row of the form at a time.
//!
//! It keeps every *layout* that gives the least rows so far. Columns that have shown only blanks
//! are *loose*: their order cannot have mattered yet, so one layout stands for all their orders.
//! Blanks are lowest, so loose columns come first in their stack, and wholly loose stacks first
//! in the grid. The search thus branches only on digits, and sparse grids are quick.

use std::array;
use std::ops::Range;

use super::MAX_SIZE;
use super::transformation::{Permutation, Transformation, inverted};
use crate::grid::{Digit, Grid, Shape};

/// The numbers in a row or a column, with 0 for a blank.
type Line = [u8; MAX_SIZE];

/// A bit for each row or column of the source.
type Lines = u16;

/// The grid as it is, or transposed.
struct Source {
    rows: [Line; MAX_SIZE],
    /// The columns in which each row has a digit.
    filled: [Lines; MAX_SIZE],
    /// For each row and each column, the earlier ones in its band or stack that equal it. Trying
    /// equal lines in one order only keeps the layouts few, however symmetric the grid.
    row_twins: [Lines; MAX_SIZE],
    column_twins: [Lines; MAX_SIZE],
}

impl Source {
    fn new(rows: [Line; MAX_SIZE], shape: Shape) -> Self {
        let twins = |lines: [Line; MAX_SIZE], group: usize| {
            array::from_fn(|line| {
                let earlier = line - line % group..line;
                bits(earlier.filter(|&other| lines[other] == lines[line]))
            })
        };
        Self {
            rows,
            filled: rows.map(|row| bits((0..MAX_SIZE).filter(|&column| row[column] != 0))),
            row_twins: twins(rows, shape.box_rows()),
            column_twins: twins(transposed(rows), shape.box_columns()),
        }
    }
}

fn bits(lines: impl Iterator<Item = usize>) -> Lines {
    lines.fold(0, |bits, line| bits | 1 << line)
}

fn transposed(rows: [Line; MAX_SIZE]) -> [Line; MAX_SIZE] {
    array::from_fn(|column| rows.map(|row| row[column]))
}

/// A way to lay out the first rows of the form.
#[derive(Clone, Copy)]
struct Layout {
    transposes: bool,
    /// The source's row and column at each place of the form.
    rows: Permutation,
    columns: Permutation,
    used_rows: Lines,
    /// The columns that are not loose.
    fixed: Lines,
    /// What each number of the source has become, or 0 if it has not been met.
    names: [u8; MAX_SIZE + 1],
    named: u8,
}

impl Layout {
    fn new(transposes: bool) -> Self {
        Self {
            transposes,
            rows: [0; MAX_SIZE],
            columns: array::from_fn(|column| column as u8),
            used_rows: 0,
            fixed: 0,
            names: [0; MAX_SIZE + 1],
            named: 0,
        }
    }

    /// Digits are named in the order in which they are met.
    fn name(&mut self, number: u8) -> u8 {
        let name = &mut self.names[usize::from(number)];
        if number != 0 && *name == 0 {
            self.named += 1;
            *name = self.named;
        }
        *name
    }

    fn column(&self, place: usize) -> usize {
        self.columns[place].into()
    }

    fn columns_at(&self, places: Range<usize>) -> Lines {
        bits(places.map(|place| self.column(place)))
    }

    fn with_stacks_swapped(mut self, one: usize, other: usize, width: usize) -> Self {
        (0..width).for_each(|offset| self.columns.swap(one + offset, other + offset));
        self
    }

    fn finish(mut self, shape: Shape) -> Transformation {
        let size = shape.size();
        Transformation {
            shape,
            transposes: self.transposes,
            rows: inverted(&self.rows[..size]),
            columns: inverted(&self.columns[..size]),
            digits: array::from_fn(|digit| self.name(digit as u8 + 1) - 1),
        }
    }
}

/// The least that the next row of the form can be, and the layouts that make it so.
struct Leaders {
    row: Line,
    layouts: Vec<Layout>,
}

impl Leaders {
    /// Whether a row that has kept level so far still does with `name` at `place`.
    fn admit(&mut self, place: usize, name: u8) -> bool {
        if name < self.row[place] {
            self.row[place] = name;
            self.row[place + 1..].fill(u8::MAX);
            self.layouts.clear();
        }
        name == self.row[place]
    }
}

/// One row of the source, being tried as the next row of the form.
struct Trial<'a> {
    size: usize,
    width: usize,
    numbers: &'a Line,
    filled: Lines,
    column_twins: &'a [Lines; MAX_SIZE],
    leaders: &'a mut Leaders,
}

impl Trial<'_> {
    /// Chooses the stack that starts at `start`, and then all that follows.
    fn place_stack(&mut self, mut layout: Layout, start: usize) {
        if start == self.size {
            layout.fixed |= self.filled;
            return self.leaders.layouts.push(layout);
        }
        let width = self.width;
        let stack = |start| layout.columns_at(start..start + width);
        if stack(start) & layout.fixed != 0 {
            return self.place_columns(layout, start..start + width);
        }
        let loose = (start..self.size).step_by(width).filter(|&at| stack(at) & layout.fixed == 0);
        let blank = loose.clone().find(|&at| stack(at) & self.filled == 0);
        for at in loose.filter(|&at| blank.is_none_or(|blank| at == blank)) {
            self.place_columns(layout.with_stacks_swapped(start, at, width), start..start + width);
        }
    }

    /// Chooses the columns at `places`, which end a stack, and then all that follows.
    fn place_columns(&mut self, mut layout: Layout, places: Range<usize>) {
        for place in places.clone() {
            if layout.fixed & 1 << layout.column(place) == 0 {
                let loose = layout.columns_at(place..places.end) & !layout.fixed;
                let rivals = place..place + loose.count_ones() as usize;
                match rivals.clone().find(|&at| self.numbers[layout.column(at)] == 0) {
                    Some(blank) => layout.columns.swap(place, blank),
                    None if rivals.len() == 1 => {}
                    None => return self.branch(layout, rivals, places.end),
                }
            }
            if !self.admit(&mut layout, place) {
                return;
            }
        }
        self.place_stack(layout, places.end);
    }

    /// Tries each of the columns at `rivals` in the first of those places.
    fn branch(&mut self, layout: Layout, rivals: Range<usize>, stack_end: usize) {
        let (place, loose) = (rivals.start, layout.columns_at(rivals.clone()));
        for at in rivals {
            if self.column_twins[layout.column(at)] & loose == 0 {
                let mut layout = layout;
                layout.columns.swap(place, at);
                if self.admit(&mut layout, place) {
                    self.place_columns(layout, place + 1..stack_end);
                }
            }
        }
    }

    fn admit(&mut self, layout: &mut Layout, place: usize) -> bool {
        self.leaders.admit(place, layout.name(self.numbers[layout.column(place)]))
    }
}

/// A transformation that takes `grid` to its least equivalent.
pub(super) fn least(grid: &Grid) -> Transformation {
    let shape = grid.shape();
    let (size, height, width) = (shape.size(), shape.box_rows(), shape.box_columns());
    let mut rows = [[0; MAX_SIZE]; MAX_SIZE];
    for cell in shape.cells() {
        rows[cell.row()][cell.column()] = grid[cell].map_or(0, Digit::get);
    }
    let sources = [rows, transposed(rows)].map(|rows| Source::new(rows, shape));

    let mut layouts = vec![Layout::new(false)];
    layouts.extend((height == width).then(|| Layout::new(true)));
    let mut leaders = Leaders { row: [0; MAX_SIZE], layouts: Vec::new() };
    for place in 0..size {
        leaders.row.fill(u8::MAX);
        for layout in layouts.drain(..) {
            let source = &sources[usize::from(layout.transposes)];
            // A band that has been started must be finished.
            let choices = if place % height == 0 {
                0..size
            } else {
                let band = usize::from(layout.rows[place - 1]) / height;
                band * height..(band + 1) * height
            };
            let unused = !layout.used_rows;
            for row in
                choices.filter(|&row| unused & (1 << row | source.row_twins[row]) == 1 << row)
            {
                let mut layout = layout;
                layout.rows[place] = row as u8;
                layout.used_rows |= 1 << row;
                let (numbers, filled) = (&source.rows[row], source.filled[row]);
                let (column_twins, leaders) = (&source.column_twins, &mut leaders);
                Trial { size, width, numbers, filled, column_twins, leaders }
                    .place_stack(layout, 0);
            }
        }
        std::mem::swap(&mut layouts, &mut leaders.layouts);
    }
    layouts[0].finish(shape)
}
