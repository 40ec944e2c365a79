//! The puzzles of a book that a player would find to be the same.

use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use crate::grid::{Cell, Digit, Grid};
use crate::puzzle::Puzzle;
use crate::puzzle::canon::Canonical;
use crate::write::print::CaptionedPuzzle;

/// Smaller grids have so few solutions that some are alike by chance.
const LEAST_SIZE_FOR_DISGUISE: usize = 7;
const REFINEMENTS: usize = 6;

/// The puzzles of a book so far, and their solutions, each with the place that it came from.
#[derive(Default)]
pub(super) struct Seen(HashMap<Likeness, String>);

/// What a puzzle has in common with its repeats.
#[derive(PartialEq, Eq, Hash)]
enum Likeness {
    Puzzle(Puzzle),
    Refined(u64),
    Solution(Vec<usize>),
}

impl Seen {
    /// Remembers `entry`, unless it repeats an earlier puzzle. Then it says which.
    pub fn admit(&mut self, entry: &CaptionedPuzzle, place: &str) -> Result<(), String> {
        let Some(Ok(solution)) = &entry.solution else {
            unreachable!("each puzzle of a book has its solution")
        };
        let keys = [likeness(&entry.puzzle, solution), Likeness::Solution(undisguised(solution))];
        for (key, verb) in keys.iter().zip(["repeats", "repeats the solution of"]) {
            if let Some(earlier) = self.0.get(key) {
                return Err(format!("it {verb} {earlier}, perhaps relabelled or rearranged"));
            }
        }
        for key in keys {
            self.0.insert(key, place.to_owned());
        }
        Ok(())
    }
}

/// What plain `puzzle` shares with its equivalents. Any other puzzle is only like itself.
fn likeness(puzzle: &Puzzle, solution: &Grid) -> Likeness {
    let is_plain =
        puzzle.shape().is_plain() && puzzle.rules().is_empty() && puzzle.marks().is_none();
    let shared = is_plain.then(|| match Canonical::of(puzzle.givens()) {
        Ok(canonical) => Some(Likeness::Puzzle(puzzle.with_givens(canonical.form))),
        Err(_) => refined(puzzle.givens(), solution).map(Likeness::Refined),
    });
    shared.flatten().unwrap_or_else(|| Likeness::Puzzle(puzzle.clone()))
}

/// Colour refinement, for a grid that is too large for a canonical form. A cell's colour first says
/// whether it is given, and then takes in the colours of its lines, its box and its digit.
/// Equivalent puzzles end with the same colours. The converse is sure only if all cells then differ,
/// so otherwise there is no result.
fn refined(givens: &Grid, solution: &Grid) -> Option<u64> {
    let (shape, hasher) = (givens.shape(), BuildHasherDefault::<DefaultHasher>::new());
    let (size, cells) = (shape.digit_count(), Vec::from_iter(shape.cells()));
    let groups = |cell: Cell| {
        let digit = solution[cell].map_or(0, Digit::index);
        [cell.row(), size + cell.column(), 2 * size + shape.box_of(cell), 3 * size + digit]
    };
    let mut colours = Vec::from_iter(cells.iter().map(|&cell| u64::from(givens[cell].is_some())));
    for _ in 0..REFINEMENTS {
        let mut sums = vec![0_u64; 4 * size];
        for (&cell, &colour) in cells.iter().zip(&colours) {
            groups(cell).into_iter().for_each(|it| sums[it] = sums[it].wrapping_add(colour));
        }
        for (&cell, colour) in cells.iter().zip(&mut colours) {
            let [row, column, block, digit] = groups(cell).map(|group| sums[group]);
            *colour = hasher.hash_one([*colour, row.min(column), row.max(column), block, digit]);
        }
    }
    let are_distinct = HashSet::<&u64>::from_iter(&colours).len() == colours.len();
    are_distinct.then(|| colours.into_iter().fold(0, u64::wrapping_add))
}

/// What `solution` shares with its relabellings, rotations and reflections.
fn undisguised(solution: &Grid) -> Vec<usize> {
    let shape = solution.shape();
    if shape.digit_count() < LEAST_SIZE_FOR_DISGUISE || shape.rows() != shape.columns() {
        return solution.digits().iter().flatten().map(|&it| Digit::get(it).into()).collect();
    }
    let view = |symmetry: u8| {
        let flip = |bit, at| if symmetry & bit == 0 { at } else { shape.rows() - 1 - at };
        let digits = shape.cells().filter_map(|cell| {
            let (row, column) = (flip(1, cell.row()), flip(2, cell.column()));
            let (row, column) = if symmetry & 4 == 0 { (row, column) } else { (column, row) };
            solution[shape.cell(row, column)?]
        });
        let mut labels = indexmap::IndexSet::new();
        Vec::from_iter(digits.map(|digit| labels.insert_full(digit.get()).0))
    };
    (0..8).map(view).min().unwrap_or_default()
}
