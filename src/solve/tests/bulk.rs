//! Counts in bulk, against `dict` or `propagation`, which visit each solution.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::base::counter::Counter;
use crate::base::engine::Engine;
use crate::grid::{DigitSet, Grid, Marks, Shape};
use crate::puzzle::{Puzzle, Rules};
use crate::solve::Solver;
use crate::solve::twins::Twins;

fn empty_with(shape: Shape, rule: &str) -> Puzzle {
    let rules = Rules::new(shape, rule.parse().into_iter().collect()).unwrap();
    Puzzle::from(Grid::empty(shape)).with_rules(rules).unwrap()
}

#[test]
fn twins_give_the_count_of_a_search() {
    const MOST_VISITED: u64 = 2_000;
    let (mut random, mut with_twins) = (ChaCha8Rng::seed_from_u64(1), 0);
    for _ in 0..120 {
        let &(rows, columns) = [(2, 2), (2, 3), (4, 2)].choose(&mut random).unwrap();
        let rules = ["", "diagonals", "anti-knight", "odd r1c1 r2c3", "greater r1c1 r2c3"];
        let empty =
            empty_with(Shape::new(rows, columns).unwrap(), rules.choose(&mut random).unwrap());
        let full = Solver::new().solve(&empty).unwrap().unwrap();
        let (shape, absent_digits) = (full.shape(), random.random_range(2..5));
        let puzzle = empty.with_marks(Marks::from_fn(shape, |cell| match full[cell].unwrap() {
            digit if digit.index() >= absent_digits && random.random_bool(0.7) => {
                DigitSet::of(digit)
            }
            _ if random.random_bool(0.02) => DigitSet::from_bits(random.random()),
            _ => shape.digits(),
        }));
        let expected = Solver::new().engine(Engine::Dict).count(&puzzle, MOST_VISITED).unwrap();
        let Some(twins) = Twins::of(&puzzle).filter(|_| expected < MOST_VISITED) else { continue };
        for limit in [None, Some(1), Some(7), Some(expected + 1)] {
            let counter = Counter::new(limit.map(u128::from));
            Solver::new().start().count_with_twins(&puzzle, &twins, 2, &counter).unwrap();
            assert_eq!(
                counter.total(),
                expected.min(limit.unwrap_or(expected)).into(),
                "{puzzle:?}"
            );
        }
        with_twins += usize::from(expected > 0);
    }
    assert!(with_twins > 30, "{with_twins}");
}

#[test]
fn a_rule_that_looks_at_values_leaves_no_twins() {
    let shape = Shape::classic();
    assert!(Twins::of(&empty_with(shape, "anti-knight")).is_some());
    assert!(Twins::of(&empty_with(shape, "cage 10 r1c1 r1c2")).is_none());
    assert!(Twins::of(&empty_with(shape, "greater r1c1 r1c2")).is_none());
}

#[test]
fn a_far_limit_is_reached_without_visiting_its_solutions() {
    for size in [6, 8, 16] {
        let (mut run, counter) = (Solver::new().start(), Counter::new(Some(10_000_001)));
        let empty = Grid::empty(Shape::of_size(size).unwrap()).into();
        run.count_into(&empty, 1, &counter).unwrap();
        assert!(counter.is_full() && run.budget.work.nodes < 100_000, "{size}");
    }
}

#[test]
fn the_6x6_with_diagonals_has_its_known_count() {
    let puzzle = empty_with(Shape::new(2, 3).unwrap(), "diagonals");
    assert_eq!(Solver::new().count_all(&puzzle), Ok(8_640_u64.into()));
}
