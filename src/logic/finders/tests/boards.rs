//! The boards that are not one grid with digits from 1.

use std::collections::HashSet;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::patterns::{random_puzzle, random_start};
use super::random::{explain_soundly, hide};
use super::*;
use crate::grid::{Candidate, DigitSet, Grid, Marks, Shape, odd_boards};
use crate::logic::explain::{Explainer, Outcome};
use crate::logic::step::Technique;
use crate::proof::assert_valid_from;
use crate::puzzle::rules::random::marked_puzzle;
use crate::report::{Command, Explain, Status, Verify};

#[track_caller]
fn assert_agrees(step: &Step, solution: &Grid) {
    let is_right = |it: &Candidate| solution[it.cell] == Some(it.digit);
    assert!(step.placements.iter().all(is_right), "{step:?}");
    assert!(!step.eliminations.iter().any(is_right), "{step:?}");
}

#[test]
fn each_open_step_on_a_samurai_agrees_with_the_solution_and_the_checker() {
    let (mut rng, mut used) = (ChaCha8Rng::seed_from_u64(22), HashSet::new());
    let (puzzle, solution) = random_puzzle(Shape::samurai(), 369, &mut rng);
    for _ in 0..4 {
        let start = random_start(&puzzle, &solution, &mut rng);
        let mut reasoner = reasoner(&start, "all,se", Proved::OneSolution).within(&puzzle);
        // A list of steps is costly on so large a board, so each start seeks only what is still unseen.
        let is_sought = |it: Technique| !used.contains(&it) && it != Technique::NestedForcingChains;
        let open = reasoner.fork(is_sought).open_steps(&mut Budget::default()).unwrap();
        for steps in open.chunk_by(|one, other| one.technique == other.technique) {
            steps.iter().for_each(|step| assert_agrees(step, &solution));
            // The checker takes longer, so it sees a spread of the steps of each technique.
            for step in steps.chunks(1).step_by(1 + steps.len() / 5) {
                assert_valid_from(&puzzle, &start, step);
            }
            used.insert(steps[0].technique);
        }
        steps(&mut reasoner).take(50).for_each(|step| assert_agrees(&step, &solution));
    }
    assert!(used.len() > 40, "{used:?}");
}

#[test]
fn no_ladder_goes_wrong_on_the_marks_of_a_samurai() {
    let mut rng = ChaCha8Rng::seed_from_u64(23);
    for _ in 0..2 {
        let (_, solution) = random_puzzle(Shape::samurai(), 0, &mut rng);
        let puzzle = hide(&solution, &mut rng).into();
        for list in
            ["basics,fish,wings", "colouring", "uniqueness,chains", "aics", "forcing-chains"]
        {
            assert!(!explain_soundly(&puzzle, &format!("singles,{list}"), 60).0.is_empty());
        }
    }
}

/// The first rectangle lies in the top left grid alone. The second has its right side in the box that
/// the middle grid shares, so its swap would change two rows of the middle grid.
#[test]
fn a_rectangle_in_a_samurai_is_judged_on_the_houses_of_every_grid() {
    let shape = Shape::samurai();
    for (right, is_deadly) in [(3, true), (6, false)] {
        let mut marks = Marks::full(shape);
        for (row, column) in [(6, 0), (7, 0), (6, right)] {
            *marks.at_mut(shape.cell(row, column).unwrap()) = DigitSet::lowest(2);
        }
        for name in ["unique-rectangle", "hidden-rectangle,general-rectangle"] {
            if name != "unique-rectangle" {
                // A corner that has lost a digit is beyond the scale's rectangle.
                marks.at_mut(shape.cell(7, right).unwrap()).remove(shape.digit(2).unwrap());
            }
            let free = Puzzle::from(Grid::empty(shape));
            let mut reasoner =
                reasoner(&marks.clone().into(), name, Proved::OneSolution).within(&free);
            assert_eq!(steps(&mut reasoner).next().is_some(), is_deadly, "{name}");
        }
    }
}

#[test]
fn a_samurai_is_explained_to_the_end_and_has_hints() {
    let (puzzle, solution) =
        random_puzzle(Shape::samurai(), 369, &mut ChaCha8Rng::seed_from_u64(24));
    let explanation = Explainer::new().explain(&puzzle);
    assert_eq!(explanation.outcome(), Outcome::Solved);
    assert_valid_from(&puzzle, &puzzle, explanation.steps());
    let (hint, _) = Explainer::new().techniques(Ladder::all()).next_digit(&puzzle, None);
    assert_eq!(hint.outcome(), Outcome::Partial);
    explanation.steps().iter().chain(hint.steps()).for_each(|step| assert_agrees(step, &solution));
}

#[test]
fn a_grid_with_digits_from_zero_has_the_steps_of_its_twin() {
    let plain: Puzzle =
        ".....3.6........1..975...8.....9.2....8.7.4....3.6.....1...289..4........5.1....."
            .parse()
            .unwrap();
    let shape = plain.shape().with_digits_from_zero().unwrap();
    let twin = Puzzle::from(plain.givens().clone().with_shape(shape));
    for list in ["default", "se", "all"] {
        let explainer = Explainer::new().techniques(ladder(list));
        let [ours, theirs] = [&twin, &plain].map(|puzzle| explainer.explain(puzzle));
        assert_eq!(ours.steps(), theirs.steps(), "{list}");
        assert!(ours.steps().iter().any(|step| step.technique.place() > Technique::Bug.place()));
    }
}

#[test]
fn each_open_step_on_an_odd_board_agrees_with_a_solution_and_the_checker() {
    let (mut rng, mut used) = (ChaCha8Rng::seed_from_u64(25), HashSet::new());
    for (shape, rule_count) in odd_boards().flat_map(|it| [0, 0, 4].map(|count| (it, count))) {
        let decoys = |rng: &mut dyn rand::Rng| rng.random_range(1..=3);
        let (puzzle, solution) = marked_puzzle(shape, rule_count, decoys, &mut rng);
        let is_unique = crate::solve::Solver::new().count(&puzzle, 2) == Ok(1);
        let proved = if is_unique { Proved::OneSolution } else { Proved::Neither };
        let is_sought = |it: Technique| it != Technique::NestedForcingChains;
        let open = reasoner(&puzzle, "all,se", proved).fork(is_sought);
        let open = open.open_steps(&mut Budget::default()).unwrap();
        for steps in open.chunk_by(|one, other| one.technique == other.technique) {
            steps.iter().for_each(|step| assert_agrees(step, &solution));
            for step in steps.chunks(1).step_by(1 + steps.len() / 4) {
                assert_valid_from(&puzzle, &puzzle, step);
            }
            used.insert(steps[0].technique);
        }
    }
    assert!(used.len() > 40, "{used:?}");
}

#[test]
fn no_ladder_goes_wrong_on_an_odd_board() {
    let mut rng = ChaCha8Rng::seed_from_u64(26);
    for (shape, rule_count) in odd_boards().flat_map(|it| [0, 4].map(|count| (it, count))) {
        let (puzzle, solution) = marked_puzzle(shape, rule_count, |_| 2, &mut rng);
        // These marks sometimes leave no solution.
        let hidden = puzzle.with_marks(hide(&solution, &mut rng));
        for list in ["default", "singles,colouring", "singles,chains", "singles,forcing-chains"] {
            explain_soundly(&puzzle, list, 40);
            explain_soundly(&hidden, list, 40);
        }
    }
}

#[test]
fn the_proof_of_an_odd_board_is_worded_and_reads_back_as_valid() {
    let mut rng = ChaCha8Rng::seed_from_u64(27);
    for (shape, rule_count) in odd_boards().flat_map(|it| [0, 3].map(|count| (it, count))) {
        let (puzzle, _) = marked_puzzle(shape, rule_count, |_| 2, &mut rng);
        let shortest = Explain { shortest: true, ..Explain::new() };
        for command in [Explain::new(), Explain { next: true, ..Explain::new() }, shortest] {
            if command.shortest && shape.cell_count() > 24 {
                continue;
            }
            let report = command.report(&puzzle).unwrap();
            assert!(!report.text().is_empty());
            let proof = report.to_json().parse().unwrap();
            assert_eq!(Verify::new().report(&proof).status(), Status::Valid, "{puzzle:?}");
        }
    }
}
