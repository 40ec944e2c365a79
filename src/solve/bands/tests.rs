//! Counts by bands, against a search that visits each solution.

use std::time::Duration;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::base::budget::Effort;
use crate::base::engine::Engine;
use crate::grid::{DigitSet, Marks, Shape};
use crate::solve::Solver;

/// Puzzles with this many solutions are left out.
const MOST_VISITED: u64 = 3_000;

fn count(bands: &Bands, threads: usize, limit: u128) -> u128 {
    let counter = Counter::new(Some(limit));
    bands.count(threads, &counter, &mut Budget::default()).unwrap();
    counter.total().saturated()
}

fn empty(rows: usize, columns: usize) -> Puzzle {
    Marks::full(Shape::new(rows, columns).unwrap()).into()
}

/// Part of a full grid. Some lack a few digits or columns altogether, so that those are twins, and
/// some have lost candidates or have a wrong given.
fn random_puzzle(random: &mut ChaCha8Rng) -> Puzzle {
    let &(rows, columns) = [(2, 2), (2, 3), (3, 2), (3, 3)].choose(random).unwrap();
    let full = Solver::new().engine(Engine::Dict).solve(&empty(rows, columns)).unwrap().unwrap();
    let (shape, share) = (full.shape(), random.random_range(0.03..0.07) * (rows * columns) as f64);
    let (absent_digits, blank_columns) = (random.random_range(0..4), random.random_range(0..4));
    let noise = *[0.0, 0.0, 0.03, 0.2].choose(random).unwrap();
    Puzzle::from(Marks::from_fn(shape, |cell| {
        let digit = full[cell].unwrap();
        let may_be_given = digit.index() >= absent_digits && cell.column() >= blank_columns;
        if random.random_bool(noise) {
            DigitSet::from_bits(random.random::<u64>() | random.random::<u64>())
        } else if may_be_given && random.random_bool(share) {
            DigitSet::of(digit)
        } else {
            shape.digits()
        }
    }))
}

#[test]
fn every_way_to_cut_a_puzzle_gives_the_count_of_a_search() {
    let (mut random, mut counts) = (ChaCha8Rng::seed_from_u64(1), Vec::new());
    for _ in 0..300 {
        let puzzle = random_puzzle(&mut random);
        let expected = Solver::new().engine(Engine::Dict).count(&puzzle, MOST_VISITED).unwrap();
        if expected == MOST_VISITED {
            continue;
        }
        for fixed_stacks in 0..SIDE {
            let bands = Bands { fixed_stacks, ..Bands::new(&puzzle) };
            assert_eq!(count(&bands, 2, u128::MAX), expected.into(), "{fixed_stacks}: {puzzle:?}");
        }
        counts.push((puzzle.shape().digit_count(), expected));
    }
    for size in [4, 6, 9] {
        assert!(counts.iter().any(|&count| count.0 == size && count.1 > 50), "{size}");
    }
    assert!(counts.iter().any(|count| count.1 == 0));
}

#[test]
fn small_empty_grids_have_their_known_counts() {
    for (rows, columns, expected) in [(2, 2, 288), (2, 3, 28_200_960), (3, 2, 28_200_960)] {
        assert_eq!(count(&Bands::new(&empty(rows, columns)), 1, u128::MAX), expected);
    }
}

#[test]
fn clashing_givens_have_no_solution() {
    for start in ["11", "1..1", "1.....1", "1.................1"] {
        let puzzle: Puzzle = format!("{start:.<36}").parse().unwrap();
        assert_eq!(count(&Bands::new(&puzzle), 1, u128::MAX), 0, "{start}");
    }
}

#[test]
fn a_count_stops_at_its_limit_and_when_its_budget_ends() {
    let puzzle: Puzzle = format!("{:.<36}", "1......2......3......4").parse().unwrap();
    let (bands, mut budget) = (Bands::new(&puzzle), Budget::default());
    let all = count(&bands, 1, u128::MAX);
    assert_eq!([1000, all, all + 1].map(|limit| count(&bands, 1, limit)), [1000, all, all]);

    let mut counts_cut_short = (1..100).map(|hundreds| {
        let counter = Counter::new(None);
        let count = |budget: &mut Budget| bands.count(1, &counter, budget);
        let ended = budget.within(Effort::steps(100 * hundreds), count).unwrap();
        let found = counter.total().saturated();
        assert!(if ended.is_some() { found == all } else { found <= all });
        found
    });
    assert!(counts_cut_short.any(|found| 0 < found && found < all));

    let mut late = Budget::new(Some(Duration::ZERO), None);
    let stopped = Bands::new(&empty(3, 3)).count(1, &Counter::new(None), &mut late);
    assert_eq!(stopped, Err(Stop::Timeout));
}
