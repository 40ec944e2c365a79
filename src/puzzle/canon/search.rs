//! The search for the least equivalent, one row of the form at a time.
//!
//! It keeps every *arrangement* that gives the least rows so far. Columns that have shown only blanks
//! are *loose*: their order cannot have mattered yet, so one arrangement stands for all their orders.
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
struct Orientation {
    rows: [Line; MAX_SIZE],
    /// The columns in which each row has a digit.
    filled: [Lines; MAX_SIZE],
    /// For each row and each column, the earlier ones in its band or stack that equal it. Trying
    /// equal lines in one order only keeps the arrangements few, however symmetric the grid.
    row_twins: [Lines; MAX_SIZE],
    column_twins: [Lines; MAX_SIZE],
}

impl Orientation {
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
struct Arrangement {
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

impl Arrangement {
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
        let mut columns = 0;
        for &column in &self.columns[places] {
            columns |= 1 << column;
        }
        columns
    }

    fn with_stacks_swapped(mut self, one: usize, other: usize, width: usize) -> Self {
        (0..width).for_each(|offset| self.columns.swap(one + offset, other + offset));
        self
    }

    fn finish(mut self, shape: Shape) -> Transformation {
        let size = shape.digit_count();
        Transformation {
            shape,
            transposes: self.transposes,
            rows: inverted(&self.rows[..size]),
            columns: inverted(&self.columns[..size]),
            digits: array::from_fn(|digit| self.name(digit as u8 + 1) - 1),
        }
    }
}

/// The smallest that the next row of the canonical form can be, and the arrangements that give that
/// row.
struct Leaders {
    row: Line,
    arrangements: Vec<Arrangement>,
}

impl Leaders {
    /// Whether a row that has kept level so far still does with `name` at `place`.
    fn admit(&mut self, place: usize, name: u8) -> bool {
        if name < self.row[place] {
            self.row[place] = name;
            self.row[place + 1..].fill(u8::MAX);
            self.arrangements.clear();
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
    fn place_stack(&mut self, mut arrangement: Arrangement, start: usize) {
        if start == self.size {
            arrangement.fixed |= self.filled;
            return self.leaders.arrangements.push(arrangement);
        }
        let width = self.width;
        let stack = |start| arrangement.columns_at(start..start + width);
        if stack(start) & arrangement.fixed != 0 {
            return self.place_columns(arrangement, start..start + width);
        }
        let loose =
            (start..self.size).step_by(width).filter(|&at| stack(at) & arrangement.fixed == 0);
        let blank = loose.clone().find(|&at| stack(at) & self.filled == 0);
        for at in loose.filter(|&at| blank.is_none_or(|blank| at == blank)) {
            self.place_columns(
                arrangement.with_stacks_swapped(start, at, width),
                start..start + width,
            );
        }
    }

    /// Chooses the columns at `places`, which end a stack, and then all that follows.
    fn place_columns(&mut self, mut arrangement: Arrangement, places: Range<usize>) {
        for place in places.clone() {
            if arrangement.fixed & 1 << arrangement.column(place) == 0 {
                let loose = arrangement.columns_at(place..places.end) & !arrangement.fixed;
                let rivals = place..place + loose.count_ones() as usize;
                match rivals.clone().find(|&at| self.numbers[arrangement.column(at)] == 0) {
                    Some(blank) => arrangement.columns.swap(place, blank),
                    None if rivals.len() == 1 => {}
                    None => return self.branch(arrangement, rivals, places.end),
                }
            }
            if !self.admit(&mut arrangement, place) {
                return;
            }
        }
        self.place_stack(arrangement, places.end);
    }

    /// Tries each of the columns at `rivals` in the first of those places.
    fn branch(&mut self, arrangement: Arrangement, rivals: Range<usize>, stack_end: usize) {
        let (place, loose) = (rivals.start, arrangement.columns_at(rivals.clone()));
        for at in rivals {
            if self.column_twins[arrangement.column(at)] & loose == 0 {
                let mut arrangement = arrangement;
                arrangement.columns.swap(place, at);
                if self.admit(&mut arrangement, place) {
                    self.place_columns(arrangement, place + 1..stack_end);
                }
            }
        }
    }

    fn admit(&mut self, arrangement: &mut Arrangement, place: usize) -> bool {
        self.leaders.admit(place, arrangement.name(self.numbers[arrangement.column(place)]))
    }
}

/// A transformation that takes `grid` to its least equivalent.
pub(super) fn least(grid: &Grid) -> Transformation {
    let shape = grid.shape();
    let (size, height, width) = (shape.digit_count(), shape.box_rows(), shape.box_columns());
    let mut rows = [[0; MAX_SIZE]; MAX_SIZE];
    for cell in shape.cells() {
        rows[cell.row()][cell.column()] = grid[cell].map_or(0, Digit::get);
    }
    let sources = [rows, transposed(rows)].map(|rows| Orientation::new(rows, shape));

    let mut arrangements = vec![Arrangement::new(false)];
    arrangements.extend((height == width).then(|| Arrangement::new(true)));
    let mut leaders = Leaders { row: [0; MAX_SIZE], arrangements: Vec::new() };
    for place in 0..size {
        leaders.row.fill(u8::MAX);
        for arrangement in arrangements.drain(..) {
            let source = &sources[usize::from(arrangement.transposes)];
            // A band that has been started must be finished.
            let choices = if place % height == 0 {
                0..size
            } else {
                let band = usize::from(arrangement.rows[place - 1]) / height;
                band * height..(band + 1) * height
            };
            let unused = !arrangement.used_rows;
            for row in
                choices.filter(|&row| unused & (1 << row | source.row_twins[row]) == 1 << row)
            {
                let mut arrangement = arrangement;
                arrangement.rows[place] = row as u8;
                arrangement.used_rows |= 1 << row;
                let (numbers, filled) = (&source.rows[row], source.filled[row]);
                let (column_twins, leaders) = (&source.column_twins, &mut leaders);
                Trial { size, width, numbers, filled, column_twins, leaders }
                    .place_stack(arrangement, 0);
            }
        }
        std::mem::swap(&mut arrangements, &mut leaders.arrangements);
    }
    arrangements[0].finish(shape)
}
