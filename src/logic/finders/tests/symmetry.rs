//! Gurth's symmetry, in the notation of `positions` and on puzzles that are made to have it.

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::patterns::random_start;
use super::positions::{concludes, position};
use super::random::solutions;
use super::*;
use crate::grid::{Candidate, Cell, Digit, Grid, Shape};
use crate::proof::assert_valid_from;
use crate::puzzle::shuffle::shuffled;

/// The technique, the position, what changes in the near miss, and one conclusion.
pub(super) const CASES: &[[&str; 4]] = &[["symmetry", MIRROR, "r1c6=14", "-r1c1=6"]];

/// Shining Mirror.
const MIRROR: &str = "r1c6=1 r1c9=2 r2c3=3 r2c8=4 r3c2=5 r3c5=6 r3c7=7 r4c4=8 r4c8=7 r5c3=7 \
    r5c6=3 r5c7=8 r6c1=9 r6c5=5 r6c9=1 r7c3=6 r7c5=8 r7c7=2 r8c2=4 r8c4=6 r8c9=7 r9c1=2 r9c6=9 \
    r9c8=6";

#[test]
fn symmetry_fires_only_when_the_marks_share_it_and_uniqueness_is_proved() {
    for &[name, rules, change, conclusion] in CASES {
        let first = |puzzle: &Puzzle, proved| steps(&mut reasoner(puzzle, name, proved)).next();
        let puzzle = position(rules, "");
        assert!(concludes(&first(&puzzle, Proved::OneSolution).unwrap(), conclusion));
        assert_eq!(first(&puzzle, Proved::Neither), None);
        assert_eq!(first(&position(rules, change), Proved::OneSolution), None);
    }
}

/// A grid whose rows are one row moved along, so that a half turn reverses its digits.
fn turning_grid(shape: Shape) -> Grid {
    let (mut grid, size, height) = (Grid::empty(shape), shape.digit_count(), shape.box_rows());
    for cell in shape.cells() {
        let shift = cell.row() % height * shape.box_columns() + cell.row() / height;
        grid.set(cell, Some(Digit::from_index((shift + cell.column()) % size)));
    }
    grid
}

/// A puzzle with one solution, from which up to `pairs` of opposite givens are gone.
fn turning_puzzle(shape: Shape, pairs: usize, rng: &mut ChaCha8Rng) -> Grid {
    let (mut givens, mut cells) = (turning_grid(shape), Vec::from_iter(shape.cells()));
    let last = shape.digit_count() - 1;
    cells.shuffle(rng);
    for &cell in cells.iter().take(pairs) {
        let mut fewer = givens.clone();
        fewer.set(cell, None);
        fewer.set(Cell::new(last - cell.row(), last - cell.column()), None);
        if solutions(&fewer.clone().into(), 2).len() == 1 {
            givens = fewer;
        }
    }
    shuffled(&givens, rng)
}

#[test]
fn no_hidden_half_turn_is_wrong_for_a_player_or_in_pencil_marks() {
    let (mut rng, mut moved) = (ChaCha8Rng::seed_from_u64(27), 0);
    for (shape, pairs, count) in [("2x2", 16, 6), ("2x3", 36, 6), ("3x3", 81, 8), ("3x5", 60, 2)] {
        for _ in 0..count {
            let puzzle = Puzzle::from(turning_puzzle(shape.parse().unwrap(), pairs, &mut rng));
            let solution = solutions(&puzzle, 1).remove(0);
            let start = random_start(&puzzle, &solution, &mut rng);
            let marked = Puzzle::from(puzzle.candidates());
            for (puzzle, start) in [(&puzzle, &puzzle), (&puzzle, &start), (&marked, &marked)] {
                let reasoner = reasoner(start, "symmetry", Proved::OneSolution).within(puzzle);
                for step in reasoner.open_steps(&mut Budget::default()).unwrap() {
                    let is_right = |it: &Candidate| solution[it.cell] == Some(it.digit);
                    assert!(!step.eliminations.iter().any(is_right), "{puzzle}: {step:?}");
                    let map = step.symmetry().unwrap();
                    moved += step.eliminations.iter().filter(|it| !map.fixes(it.cell)).count();
                    assert_valid_from(puzzle, start, &[step]);
                }
            }
        }
    }
    assert!(moved > 20, "{moved}");
}
