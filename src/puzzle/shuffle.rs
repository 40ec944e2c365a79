//! A random equivalent of a classic grid, of any size.

use rand::seq::SliceRandom;
use rand::{Rng, RngExt};

use crate::grid::{Cell, Digit, Grid};

/// `grid` with its digits renamed, its bands, stacks, rows and columns reordered, and turned over
/// its diagonal half of the time if its boxes are square.
pub(crate) fn shuffled(grid: &Grid, random: &mut impl Rng) -> Grid {
    let shape = grid.shape();
    let size = shape.digit_count();
    let rows = shuffled_in_groups(size, shape.box_rows(), random);
    let columns = shuffled_in_groups(size, shape.box_columns(), random);
    let digits = shuffled_in_groups(size, 1, random);
    let transposes = shape.box_rows() == shape.box_columns() && random.random();
    let mut image = Grid::empty(shape);
    for given in grid.filled() {
        let (row, column) = (rows[given.cell.row()], columns[given.cell.column()]);
        let cell = if transposes { Cell::new(column, row) } else { Cell::new(row, column) };
        image.set(cell, Some(Digit::from_index(digits[given.digit.index()])));
    }
    image
}

/// A permutation of `count` places that keeps together each run of `group` of them.
fn shuffled_in_groups(count: usize, group: usize, random: &mut impl Rng) -> Vec<usize> {
    let mut starts = Vec::from_iter((0..count).step_by(group));
    starts.shuffle(random);
    let mut places = Vec::with_capacity(count);
    for start in starts {
        let done = places.len();
        places.extend(start..start + group);
        places[done..].shuffle(random);
    }
    places
}
