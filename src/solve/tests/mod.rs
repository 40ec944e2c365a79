//! Every way to search a grid, against `dict` on its whole matrix.

mod boards;
mod bulk;
mod crowds;
mod propagation;
mod rules;
mod setup;

use std::collections::HashSet;

use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::grid::{Cell, DigitSet, Marks, Shape};

/// Puzzles with more solutions than this are left out.
const MAX_SOLUTIONS: usize = 300;

struct SolvedPuzzle {
    puzzle: Puzzle,
    solutions: HashSet<Grid>,
}

fn solutions(engine: Engine, puzzle: &Puzzle) -> Vec<Grid> {
    let mut found = Vec::new();
    let searched = Solver::new().engine(engine).for_each_solution(puzzle, |solution| {
        found.push(solution.clone());
        if found.len() > MAX_SOLUTIONS { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    assert_eq!(searched, Ok(()));
    found
}

/// Part of a full grid. In half of them, one cell has lost a candidate or gained a wrong given.
fn random_puzzle(random: &mut ChaCha8Rng) -> Puzzle {
    let &(rows, columns) = [(2, 2), (2, 3), (4, 2), (3, 3), (2, 5), (3, 4)].choose(random).unwrap();
    let shape = Shape::new(rows, columns).unwrap();
    let any_digit =
        |random: &mut ChaCha8Rng| DigitSet::from_iter(shape.digits().into_iter().choose(random));
    let mut marks = Marks::full(shape);
    for cell in shape.cells().step_by(shape.columns() + 1).step_by(rows.max(columns)) {
        *marks.at_mut(cell) = any_digit(random);
    }
    let full = Solver::new().solve(&marks.into()).unwrap().unwrap();
    let share = random.random_range(0.36..0.52);
    let mut marks = Marks::from_fn(shape, |cell| match random.random_bool(share) {
        true => DigitSet::from_iter(full[cell]),
        false => shape.digits(),
    });
    let cell = shape.cells().choose(random).unwrap();
    match random.random_range(0..4) {
        0 => *marks.at_mut(cell) -= any_digit(random),
        1 => *marks.at_mut(cell) = any_digit(random),
        _ => {}
    }
    marks.into()
}

fn cases(seed: u64) -> Vec<SolvedPuzzle> {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let case = |_| {
        let puzzle = random_puzzle(&mut random);
        SolvedPuzzle { solutions: solutions(Engine::Dict, &puzzle).into_iter().collect(), puzzle }
    };
    let cases: Vec<_> =
        (0..150).map(case).filter(|case| case.solutions.len() <= MAX_SOLUTIONS).collect();
    for counts in [0..1, 1..2, 2..16, 17..MAX_SOLUTIONS] {
        assert!(cases.iter().any(|case| counts.contains(&case.solutions.len())), "{counts:?}");
    }
    cases
}

#[test]
fn every_engine_lists_each_solution_once() {
    for SolvedPuzzle { puzzle, solutions: expected } in cases(1) {
        for &engine in Engine::ALL {
            let found = solutions(engine, &puzzle);
            assert_eq!(found.len(), expected.len(), "{engine}: {puzzle:?}");
            assert_eq!(HashSet::from_iter(found), expected, "{engine}: {puzzle:?}");
        }
    }
}

#[test]
fn a_batch_of_mixed_shapes_is_answered_in_order() {
    let (solver, mut cases) = (Solver::new(), cases(2));
    cases.retain(|case| solver.can_batch(&case.puzzle));
    let puzzles: Vec<_> = cases.iter().map(|case| &case.puzzle).collect();
    let counts: Vec<_> = cases.iter().map(|case| case.solutions.len().min(5) as u64).collect();
    assert_eq!(solver.start().count_each(&puzzles, 5), counts);
    let firsts: Vec<_> = puzzles.iter().map(|puzzle| solver.solve(puzzle).unwrap()).collect();
    assert_eq!(solver.start().first_of_each(&puzzles), firsts);
}

#[test]
fn a_second_solution_is_found_exactly_when_there_is_one() {
    let mut random = ChaCha8Rng::seed_from_u64(3);
    for SolvedPuzzle { puzzle, solutions } in cases(3) {
        let mut run = Solver::new().start();
        let Some(known) = run.first(&puzzle).unwrap() else { continue };
        assert_eq!(run.has_second_solution(&puzzle, &known), Ok(solutions.len() > 1));

        let cells: Vec<Cell> = puzzle.shape().cells().sample(&mut random, 4);
        let differs = |other: &Grid| cells.iter().any(|&cell| other[cell] != known[cell]);
        match run.second_solution(&puzzle, &known, &cells).unwrap() {
            Some(rival) => assert!(differs(&rival) && solutions.contains(&rival), "{puzzle:?}"),
            None => assert!(!solutions.iter().any(differs), "{puzzle:?}"),
        }
    }
}
