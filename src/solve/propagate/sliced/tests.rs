//! The bit-sliced search against each rule's plain test.

use std::ops::ControlFlow::Continue;

use rand::seq::IteratorRandom;
use rand::{Rng, RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::SlicedSearch;
use crate::base::budget::Budget;
use crate::grid::{DigitSet, Grid, Marks, Shape};
use crate::puzzle::rules::random;
use crate::puzzle::{Puzzle, Rule, Rules};
use crate::solve::propagate::{Propagation, grid_of, masks_of};

fn full_grid(shape: Shape, random: &mut impl Rng) -> Grid {
    let empty = Puzzle::from(Grid::empty(shape));
    let digit = |_| DigitSet::from_bits(1 << random.random_range(0..shape.digit_count()));
    let preferred = Marks::from_fn(shape, digit);
    Propagation::new(&empty, &mut Budget::default())
        .unwrap()
        .find(&empty.candidates(), &preferred, &mut Budget::default())
        .unwrap()
        .unwrap()
}

/// Returns how many solutions it compared.
fn compare(mut givens: Grid, blanks: usize, rules: Rules, random: &mut impl Rng) -> usize {
    let (shape, budget) = (givens.shape(), &mut Budget::default());
    shape.cells().sample(random, blanks).into_iter().for_each(|cell| givens.set(cell, None));
    let plain = Puzzle::from(givens);
    let mut expected = Vec::new();
    let mut note = |grid: &Grid| {
        expected.extend(rules.hold(grid).then(|| grid.to_string()));
        Continue(())
    };
    Propagation::new(&plain, &mut Budget::default())
        .unwrap()
        .visit(&plain.candidates(), budget, &mut note)
        .unwrap();

    let puzzle = plain.with_rules(rules).unwrap();
    let Propagation { mut network, mut chooser, .. } =
        Propagation::new(&puzzle, &mut Budget::default()).unwrap();
    network.strengthen(budget).unwrap();
    let mut found = Vec::new();
    if network.start(&masks_of(&puzzle.candidates()), budget).unwrap() {
        let mut note = |masks: &[_]| {
            found.push(grid_of(shape, masks).to_string());
            Continue(())
        };
        let search = SlicedSearch::new(&network, budget).unwrap().unwrap();
        search.walk(&mut chooser, &[], budget, &mut note).unwrap();
    }
    expected.sort();
    found.sort();
    assert_eq!(found, expected, "{:?}", puzzle.rules());
    found.len()
}

#[test]
fn each_rule_has_the_solutions_that_keep_it() {
    let (random, mut solutions) = (&mut ChaCha8Rng::seed_from_u64(1), 0);
    let small = Shape::new(2, 3).unwrap();
    let from_zero = small.with_digits_from_zero().unwrap();
    for (shape, blanks) in [(small, 28), (Shape::classic(), 52), (from_zero, 28)] {
        for name in Rule::names().filter(|&name| name != "regions") {
            let grid = full_grid(shape, random);
            if let Ok(rules) = Rules::new(shape, vec![random::fitting(name, &grid, random)]) {
                solutions += compare(grid, blanks, rules, random);
            }
        }
    }
    assert!(solutions > 1000, "{solutions}");
}

#[test]
fn mixed_rules_have_the_solutions_that_keep_them() {
    let (random, mut solutions) = (&mut ChaCha8Rng::seed_from_u64(2), 0);
    for (shape, blanks) in [(Shape::new(2, 2).unwrap(), 16), (Shape::new(2, 3).unwrap(), 29)] {
        for _ in 0..30 {
            let grid = full_grid(shape, random);
            let rules = random::mix(&grid, random);
            if rules.iter().all(|rule| rule.name() != "regions") {
                solutions += compare(grid, blanks, rules, random);
            }
        }
    }
    assert!(solutions > 200, "{solutions}");
}
