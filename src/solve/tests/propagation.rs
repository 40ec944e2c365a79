//! What only the search by propagation does.

use std::collections::HashSet;
use std::ops::ControlFlow::Continue;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use crate::base::budget::Budget;
use crate::base::counter::Counter;
use crate::grid::{Grid, Shape};
use crate::puzzle::{Puzzle, Rules};
use crate::solve::propagate::Propagation;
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
    let (mut search, mut found) = (Propagation::new(&puzzle, &mut Budget::default()).unwrap(), 0);
    let parts = search.split(&puzzle.candidates(), 20, budget).unwrap();
    for part in &parts {
        let mut note = || {
            found += 1;
            Continue(())
        };
        search.note_each(part, budget, &mut note).unwrap();
    }
    assert_eq!((parts.len(), found), (20, expected));
}

#[test]
fn implied_sums_lose_no_solution_of_a_samurai_or_of_digits_from_zero() {
    let from_zero = Shape::classic().with_digits_from_zero().unwrap();
    for (shape, blank_rows) in [(Shape::samurai(), 13..15), (from_zero, 4..6)] {
        let mut givens = Solver::new().solve(&Grid::empty(shape).into()).unwrap().unwrap();
        let value = |cell| shape.value(givens[cell].unwrap());
        // A cage on each two cells side by side in the even rows, so that some cross a box's border.
        let mut cages = Vec::new();
        for cell in shape.cells().filter(|cell| cell.row() % 2 == 0 && cell.column() % 2 == 0) {
            if let Some(next) = shape.cell(cell.row(), cell.column() + 1) {
                cages.push(
                    format!("cage {} {cell} {next}", value(cell) + value(next)).parse().unwrap(),
                );
            }
        }
        let rules = Rules::new(shape, cages).unwrap();
        shape
            .cells()
            .filter(|it| blank_rows.contains(&it.row()))
            .for_each(|it| givens.set(it, None));
        let plain = Puzzle::from(givens);
        let mut expected = HashSet::new();
        let searched = Solver::new().for_each_solution(&plain, |grid| {
            expected.extend(rules.hold(grid).then(|| grid.clone()));
            Continue(())
        });
        assert!(searched.is_ok() && !expected.is_empty());

        let puzzle = plain.with_rules(rules).unwrap();
        let (mut search, mut found) =
            (Propagation::new(&puzzle, &mut Budget::default()).unwrap(), HashSet::new());
        let marks = search.narrowed(&puzzle.candidates(), &mut Budget::default()).unwrap().unwrap();
        let searched = search.visit(&marks, &mut Budget::default(), &mut |grid| {
            found.insert(grid.clone());
            Continue(())
        });
        assert_eq!((searched, found), (Ok(()), expected));
    }
}

#[test]
fn a_nearly_empty_samurai_gets_a_true_solution() {
    let shape = Shape::samurai();
    for rules in [&[][..], &["cage 17 r15c15 r15c16", "thermo r21c19 r21c20 r21c21"]] {
        let rules =
            Rules::new(shape, rules.iter().map(|it| it.parse().unwrap()).collect()).unwrap();
        let mut givens = Grid::empty(shape);
        givens.set(shape.cell(10, 10).unwrap(), shape.digit_of_value(5));
        let puzzle = Puzzle::from(givens).with_rules(rules.clone()).unwrap();
        for engine in [Engine::Auto, Engine::Propagation] {
            let solution = Solver::new().engine(engine).solve(&puzzle).unwrap().unwrap();
            assert!(rules.hold(&solution), "{engine}: {solution}");
        }
    }
}

#[test]
fn threads_share_a_long_count() {
    let puzzle = Puzzle::from(Grid::empty(Shape::new(2, 3).unwrap()));
    let mut run = Solver::new().engine(Engine::Propagation).start();
    let counter = Counter::new(Some(15_000));
    run.count_on_threads(&puzzle, 3, &counter).unwrap();
    assert_eq!(counter.total().saturated(), 15_000);
}

#[test]
fn descents_estimate_the_count() {
    let puzzle = Puzzle::from(Grid::empty(Shape::new(2, 2).unwrap()));
    let (mut search, mut random) =
        (Propagation::new(&puzzle, &mut Budget::default()).unwrap(), ChaCha8Rng::seed_from_u64(1));
    let mut descend = || search.descend(&puzzle.candidates(), &mut random, &mut Budget::default());
    let total: f64 = (0..300).map(|_| descend().unwrap().map_or(0.0, f64::exp)).sum();
    assert!((total / 300.0 - 288.0).abs() < 30.0, "{total}");
}

#[test]
fn only_propagation_takes_sums() {
    let able = Engine::ALL.iter().filter(|engine| engine.can_search(&draft()));
    assert!(able.eq(&[Engine::Auto, Engine::Propagation]));
}
