//! The setter's commands on boards that are not one square grid with digits from 1.

use serde_json::{Value, json};
use xsolve::{BoardPlan, Cell, Generator, Puzzle, Shape, Solver, Symmetry, Verdict};

use super::generated;
use crate::common::xsolve;

/// Two 6×6 grids that share a box.
const TWINS: &str = "6x6 0,0 4,3";

fn board(layout: &str) -> Shape {
    Shape::with_layout(layout, None, None).unwrap()
}

fn verdict(puzzle: &Puzzle) -> Verdict {
    Solver::new().check(puzzle).unwrap()
}

/// The givens of each grid of `puzzle`, with the rules in `rules`.
fn grids_alone(puzzle: &Puzzle, rules: &str) -> Vec<Puzzle> {
    let plan = BoardPlan::of(puzzle.shape());
    let shape = Shape::of_size(plan.rows).unwrap();
    let alone = |corner: &Cell| {
        let symbol = |cell: Cell| {
            let (row, column) = (corner.row() + cell.row(), corner.column() + cell.column());
            let given = puzzle.givens()[puzzle.shape().cell(row, column).unwrap()];
            given.map_or(".".to_owned(), |digit| digit.get().to_string())
        };
        let givens = String::from_iter(shape.cells().map(symbol));
        format!("{givens}\n{rules}").parse().unwrap()
    };
    plan.corners.iter().map(alone).collect()
}

fn assert_needs_its_overlaps(puzzle: &Puzzle, rules: &str) {
    assert_eq!(verdict(puzzle), Verdict::Unique);
    for grid in grids_alone(puzzle, rules) {
        assert_eq!(verdict(&grid), Verdict::Multiple, "{}", puzzle.givens());
    }
}

fn answer(arguments: &[&str], input: &Value) -> Value {
    let outcome = xsolve(&[arguments, &["-f", "json"]].concat(), input.to_string());
    outcome.objects().pop().unwrap_or_else(|| panic!("{arguments:?}: {}", outcome.err))
}

fn new_puzzle(options: &[&str]) -> Value {
    answer(&[&["generate", "--seed", "1"], options].concat(), &Value::Null)
}

#[test]
fn no_grid_of_a_new_samurai_can_be_solved_alone() {
    let request = Generator::new(Shape::samurai(), 1).symmetry(Symmetry::Rotate180);
    let puzzle = generated(request.clues(180..=200), 1).unwrap();
    assert_needs_its_overlaps(&puzzle, "");
    let givens = puzzle.givens();
    assert!((180..=200).contains(&givens.filled().count()));
    let turned = |cell: Cell| puzzle.shape().cell(20 - cell.row(), 20 - cell.column()).unwrap();
    assert!(givens.filled().all(|given| givens[turned(given.cell())].is_some()));
}

#[test]
fn overlaps_are_needed_whatever_else_is_asked() {
    let request = Generator::new(board(TWINS), 1);
    for index in 1..=3 {
        assert_needs_its_overlaps(&generated(request.clone(), index).unwrap(), "");
        assert_needs_its_overlaps(&generated(request.clone().clues(44..=48), index).unwrap(), "");
    }
    let with_thermo = request.rules(["thermo r6c6 r7c6 r8c6 r9c6".parse().unwrap()]).unwrap();
    let puzzle = generated(with_thermo, 1).unwrap();
    assert_needs_its_overlaps(&puzzle, "");
    let second = &grids_alone(&puzzle, "[Rules]\nthermo r2c3 r3c3 r4c3 r5c3")[1];
    assert_eq!(verdict(second), Verdict::Multiple);
}

#[test]
fn every_command_takes_every_board() {
    let boards: [&[&str]; 6] = [
        &["--digits", "0-5"],
        &["--layout", TWINS],
        &["--layout", "4x6"],
        &["--layout", "5x5"],
        &["--layout", "4x4", "--digits", "0-4"],
        &["--layout", "4x4 extra 1x2", "--rule", "cage 3 r6c1 r6c2"],
    ];
    for options in boards {
        let made = new_puzzle(options);
        let with_givens = |givens: &Value| {
            let mut puzzle = made.clone();
            puzzle["puzzle"] = givens.clone();
            puzzle.as_object_mut().unwrap().retain(|key, _| key != "result" && key != "solution");
            puzzle
        };
        let is_minimal = |givens: &Value| {
            let checked = answer(&["check", "--minimal"], &with_givens(givens));
            checked["redundant"] == json!([])
        };
        assert!(is_minimal(&made["result"]), "{options:?}");
        assert_eq!(answer(&["rate"], &made)["status"], "rated", "{options:?}");
        let minimized = answer(&["minimize"], &with_givens(&made["solution"]));
        assert!(is_minimal(&minimized["result"]), "{options:?}");

        let givens = made["result"].as_str().unwrap();
        let draft = with_givens(&givens.replacen(|it: char| it.is_ascii_digit(), ".", 1).into());
        assert!(answer(&["check"], &draft)["swap"].is_array(), "{options:?}");
        let repaired = answer(&["repair", "--symmetry", "none"], &draft);
        assert_eq!(repaired["added"].as_array().unwrap().len(), 1, "{options:?}");
        let hardened = answer(&["harden", "--rating", "1-"], &made);
        for revised in [repaired, hardened] {
            let checked = answer(&["check"], &with_givens(&revised["result"]));
            assert_eq!(checked["status"], "unique", "{options:?}");
        }
    }
}

#[test]
fn a_rating_is_met_on_overlapping_grids() {
    let made = new_puzzle(&["--layout", TWINS, "--rating", "2-3"]);
    let rated = answer(&["rate"], &made);
    assert!((2.0..=3.0).contains(&rated["rating"].as_f64().unwrap()));
    assert_eq!(rated["scale"], "sudoku-explainer-extended");
}

#[test]
fn the_cages_of_a_killer_add_up_digits_from_zero() {
    let made = new_puzzle(&["--digits", "0-3", "--killer"]);
    assert!(made["solution"].as_str().unwrap().contains('0'));
    assert_eq!(answer(&["solve"], &made)["solution"], made["solution"]);
    assert_eq!(answer(&["check"], &made)["status"], "unique");
}

#[test]
fn an_extra_cell_has_a_given_only_if_the_grid_leaves_it_open() {
    let shape = board("4x4 extra 1x2");
    let rules = ["arrow r6c1 r1c1".parse().unwrap()];
    let request = Generator::new(shape, 1).rules(rules).unwrap().symmetry(Symmetry::Rotate90);
    for index in 1..=5 {
        let puzzle = generated(request.clone(), index).unwrap();
        let is_given = shape.extra_block(0).into_iter().map(|it| puzzle.givens()[it].is_some());
        assert_eq!(Vec::from_iter(is_given), [false, true]);
    }
}

#[test]
fn what_makes_no_sense_on_a_board_is_refused_with_the_reason() {
    let requests: [(&[&str], &str); 5] = [
        (&["--layout", "samurai", "--jigsaw"], "of one square grid, but this is a samurai"),
        (&["--layout", "twodoku", "--symmetry", "mirror"], "does not have the symmetry mirror"),
        (&["--layout", "4x6", "--symmetry", "rotate90"], "does not have the symmetry rotate90"),
        (&["--layout", "4x4 no-houses"], "needs a rule"),
        (&["--size", "9", "--digits", "0-5"], "there is no such board"),
    ];
    for (options, cause) in requests {
        let outcome = xsolve(&[&["generate"], options].concat(), "");
        assert!(outcome.code == 2 && outcome.err.contains(cause), "{options:?}: {}", outcome.err);
    }
    let made = new_puzzle(&["--layout", "4x6"]);
    for command in ["minimize", "repair", "harden"] {
        let refused = answer(&[command, "--symmetry", "diagonal"], &made);
        assert_eq!(
            refused["error"],
            "the outline of this board does not have the symmetry diagonal"
        );
    }
}

#[test]
fn a_square_pattern_covers_a_wide_board() {
    let picture = ".xxxxx xxxxxx xxxxxx xxxxx. ...... ......";
    let request = Generator::new(board("4x6"), 1);
    let puzzle = generated(request.clone().pattern(picture.parse().unwrap()), 1).unwrap();
    assert_eq!(puzzle.givens().filled().count(), 22);
    let again = generated(request.pattern(puzzle.givens().into()), 2).unwrap();
    assert_eq!(again.givens().filled().count(), 22);
}

#[test]
fn other_digits_get_unrelated_solutions_from_one_seed() {
    let shape = Shape::of_size(6).unwrap();
    let [from_one, from_zero] = [shape, shape.with_digits_from_zero().unwrap()]
        .map(|shape| generated(Generator::new(shape, 1), 1).unwrap());
    assert!(!from_one.givens().filled().eq(from_zero.givens().filled()));
}
