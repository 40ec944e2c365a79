//! Splits that lead to equally many solutions, so that one can stand for them all.
//!
//! Two digits are *twins* if they are candidates of the same cells, and two columns of a stack are
//! twins if they have the same candidates in each row. Swapping twins turns solutions into solutions.

use std::array::from_fn;
use std::collections::HashMap;

use super::board::{Board, SIDE, SIZE, Split};
use super::split::column_splits;
use crate::base::sort::ColdSort;

/// The splits that swaps of twins turn into each other.
#[derive(Clone, Copy)]
pub struct Orbit {
    pub representative: Split,
    pub size: u32,
}

/// The orbits of the column splits of the top box of `stack`, in the order of their representatives.
pub fn top_orbits(board: &Board, stack: usize) -> Vec<Orbit> {
    let cells = board.boxes.as_flattened().as_flattened().as_flattened();
    let digit_twins: [_; SIZE] = first_twins(|one, other| {
        cells.iter().all(|candidates| candidates >> one & 1 == candidates >> other & 1)
    });
    let column_twins: [_; SIDE] = first_twins(|one, other| {
        board.boxes.iter().flat_map(|band| band[stack]).all(|row| row[one] == row[other])
    });
    let mut orbits = HashMap::new();
    for split in column_splits(board, 0, stack) {
        // An orbit is known by how many digits of each kind its columns of each kind hold.
        let mut census = column_twins.map(|twin| (twin, [0_u8; SIZE]));
        for (column, (_, counts)) in census.iter_mut().enumerate() {
            for digit in (0..SIZE).filter(|digit| split.line(column) >> digit & 1 != 0) {
                counts[digit_twins[digit]] += 1;
            }
        }
        census.cold_sort();
        orbits.entry(census).or_insert(Orbit { representative: split, size: 0 }).size += 1;
    }
    let mut orbits: Vec<_> = orbits.into_values().collect();
    orbits.cold_sort_by_key(|orbit| orbit.representative);
    orbits
}

/// For each thing, the first of its twins, which may be itself.
fn first_twins<const N: usize>(are_twins: impl Fn(usize, usize) -> bool) -> [usize; N] {
    from_fn(|one| (0..one).find(|&other| are_twins(one, other)).unwrap_or(one))
}
