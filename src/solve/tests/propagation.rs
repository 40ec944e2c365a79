//! What only the search by propagation does.

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use crate::base::budget::Budget;
use crate::grid::{Grid, Shape};
use crate::puzzle::{Puzzle, Rules};
use crate::solve::propagate::Search;
use crate::{Engine, Solver};

/// An empty 6×6 with cages in its top half, and an arrow.
fn draft() -> Puzzle {
    let rules = [
        "cage 7 r1c1 r1c2 r2c1",
        "cage 12 r1c3 r1c4 r1c5",
        "cage 13 r1c6 r2c6 r3c6",
        "cage 12 r2c2 r2c3 r3c3",
        "cage 9 r2c4 r2c5 r3c5",
        "cage 5 r3c1 r3c2",
        "arrow r4c2 r5c2 r6c3",
    ];
    let shape = Shape::new(2, 3).unwrap();
    let rules = Rules::new(shape, rules.iter().map(|rule| rule.parse().unwrap()).collect());
    Puzzle::from(Grid::empty(shape)).with_rules(rules.unwrap()).unwrap()
}

#[test]
fn parts_and_implied_sums_lose_no_solution() {
    let (puzzle, budget) = (draft(), &mut Budget::default());
    let expected = Solver::new().count(&puzzle, u64::MAX).unwrap();
    let (mut search, mut found) = (Search::new(&puzzle), 0);
    let parts = search.split(&puzzle.candidates(), 20, budget).unwrap();
    for part in &parts {
        search.count(part, u64::MAX, &mut found, budget).unwrap();
    }
    assert_eq!((parts.len(), found), (20, expected));
}

#[test]
fn threads_share_a_long_count() {
    let puzzle = Puzzle::from(Grid::empty(Shape::new(2, 3).unwrap()));
    let (mut run, mut found) = (Solver::new().start(), 0);
    run.count_by_propagation(&puzzle, 3, 15_000, &mut found).unwrap();
    assert_eq!(found, 15_000);
}

#[test]
fn descents_estimate_the_count() {
    let puzzle = Puzzle::from(Grid::empty(Shape::new(2, 2).unwrap()));
    let (mut search, mut random) = (Search::new(&puzzle), ChaCha8Rng::seed_from_u64(1));
    let mut descend = || search.descend(&puzzle.candidates(), &mut random, &mut Budget::default());
    let total: f64 = (0..300).map(|_| descend().unwrap().map_or(0.0, f64::exp)).sum();
    assert!((total / 300.0 - 288.0).abs() < 30.0, "{total}");
}

#[test]
fn only_propagation_takes_sums() {
    let able = Engine::ALL.iter().filter(|engine| engine.can_search(&draft()));
    assert!(able.eq(&[Engine::Auto, Engine::Propagation]));
}
