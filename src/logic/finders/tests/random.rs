//! Every step on random positions, against the checker and against the solutions.

use std::ops::ControlFlow;

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::grid::{Digit, DigitSet, Grid, Marks, Shape};
use crate::logic::step::{Difficulty, Inference, Node, Reason};
use crate::proof::assert_valid;
use crate::puzzle::Puzzle;
use crate::solve::Solver;

pub(super) fn solutions(puzzle: &Puzzle, limit: usize) -> Vec<Grid> {
    let mut all = Vec::new();
    let searched = Solver::new().for_each_solution(puzzle, |solution| {
        all.push(solution.clone());
        if all.len() < limit { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    searched.map(|()| all).unwrap()
}

/// A random solution hidden among other candidates.
pub(super) fn random_marks(shape: Shape, rng: &mut ChaCha8Rng) -> Puzzle {
    let (mut seed, mut digits) = (Grid::empty(shape), Vec::from_iter(shape.digits()));
    digits.shuffle(rng);
    for (row, digit) in digits.into_iter().enumerate() {
        seed.set(shape.cell(row, 0).unwrap(), Some(digit));
    }
    let solution = solutions(&seed.into(), rng.random_range(1..20)).pop().unwrap();
    hide(&solution, rng).into()
}

/// `solution` among other candidates. One time in five, a cell loses its true one.
pub(super) fn hide(solution: &Grid, rng: &mut ChaCha8Rng) -> Marks {
    let (shape, size) = (solution.shape(), solution.shape().digit_count());
    let decoys = rng.random_range(1..=size.min(12) / 3 + 1);
    let mut marks = Marks::from_fn(shape, |cell| {
        let mut set = DigitSet::from_iter(solution[cell]);
        while set.len() <= decoys.min(size - 1) {
            set.insert(Digit::from_index(rng.random_range(0..size)));
        }
        set
    });
    if rng.random_ratio(1, 5) {
        let lost = solution.filled().nth(rng.random_range(0..shape.cell_count())).unwrap();
        marks.at_mut(lost.cell).remove(lost.digit);
    }
    marks
}

/// Each parent is an earlier line that is in force, or belongs to a branch that this line closes.
fn assert_well_formed(nodes: &[Node]) {
    assert_eq!(nodes.last().unwrap().depth, 0);
    for (at, node) in nodes.iter().enumerate() {
        let closes =
            matches!(node.rule, Inference::Refuted | Inference::Cases(_) | Inference::Guardians);
        assert!(
            node.parents
                .iter()
                .all(|&parent| parent < at
                    && nodes[parent].depth <= node.depth + usize::from(closes))
        );
        let facts: Vec<_> = node.parents.iter().map(|&parent| nodes[parent].fact).collect();
        match node.rule {
            Inference::Assumed => assert_eq!(facts, []),
            Inference::Excluded(_) => {
                assert!(facts.len() == 1 && facts[0].holds && !node.fact.holds)
            }
            Inference::Last(_) | Inference::Pattern(_) => {
                assert!(facts.iter().all(|fact| !fact.holds))
            }
            Inference::Relation(_, ref cells) => assert!(!cells.is_empty()),
            Inference::Refuted => assert_eq!(facts, [facts[0], !facts[0]]),
            Inference::Cases(_) | Inference::Guardians => {
                assert!(facts.iter().all(|&fact| fact == node.fact))
            }
        }
    }
}

/// Takes up to `most` steps and checks them. Also says whether they come to a solution or a
/// contradiction.
pub(super) fn explain_soundly(puzzle: &Puzzle, list: &str, most: usize) -> (Vec<Step>, bool) {
    let solutions = solutions(puzzle, 20);
    let proved = match solutions.len() {
        0 => Proved::NoSolution,
        1 => Proved::OneSolution,
        _ => Proved::Neither,
    };
    // Random marks can be far harder than any puzzle of givens, and a rating waits for any proof.
    let ceiling = Difficulty::from_tenths(if most < usize::MAX { 90 } else { u16::MAX });
    let ladder = ladder(list);
    let mut reasoner = Reasoner::new(puzzle, ladder.up_to(ceiling), ladder.purpose(), proved);
    let taken: Vec<_> = steps(&mut reasoner).take(most).collect();
    assert_valid(puzzle, &taken);
    for step in &taken {
        if let Reason::Forcing(nodes) = &step.reason {
            assert_well_formed(nodes);
        }
        for solution in &solutions {
            assert!(!step.is_contradiction());
            assert!(step.placements.iter().all(|each| solution[each.cell] == Some(each.digit)));
            assert!(step.eliminations.iter().all(|each| solution[each.cell] != Some(each.digit)));
        }
    }
    let is_finished =
        reasoner.position().is_solved() || taken.last().is_some_and(Step::is_contradiction);
    (taken, is_finished)
}

#[test]
fn no_step_is_wrong_on_any_shape() {
    let mut rng = ChaCha8Rng::seed_from_u64(3);
    for (shape, count) in
        [("2x2", 30), ("2x3", 20), ("3x2", 10), ("3x3", 10), ("3x4", 3), ("4x4", 1)]
    {
        for _ in 0..count {
            let puzzle = random_marks(shape.parse().unwrap(), &mut rng);
            for list in
                ["basics,colouring", "se", "singles,uniqueness,chains", "singles,forcing-chains"]
            {
                explain_soundly(&puzzle, list, 60);
            }
        }
    }
}

#[test]
fn both_full_ladders_finish_hard_puzzles() {
    // The first has led another solver to a wrong rectangle. The second, Arto Inkala's "AI Escargot",
    // needs nested chains.
    let puzzles = [
        "1549..........41...6.75...9.1...8...69...7.4...5....37.8.....1.....3..68......5..",
        "1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3..",
    ];
    for puzzle in puzzles.map(|puzzle| puzzle.parse().unwrap()) {
        assert!(explain_soundly(&puzzle, "default", usize::MAX).1);
        assert!(explain_soundly(&puzzle, "se", usize::MAX).1);
    }
}
