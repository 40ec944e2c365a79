//! The work of forcing chains above 9×9, which decides between a solved grid and a stuck one.

use super::*;
use crate::base::budget::Effort;

/// Whether a ladder without patterns solves a stored grid, in how many steps and with what effort.
fn outcome(name: &str) -> (bool, usize, Effort) {
    let path = format!("tests/samples/released/large/{name}.txt");
    let puzzle = std::fs::read_to_string(path).unwrap().parse().unwrap();
    let mut reasoner = reasoner(&puzzle, "basics,colouring,forcing-chains", Proved::OneSolution);
    let mut budget = Budget::default();
    let steps = std::iter::from_fn(|| reasoner.next_step(&mut budget).unwrap()).count();
    (reasoner.position().is_solved(), steps, budget.spent())
}

/// The grids came from seeded runs of the generator. A change that only tidies keeps these figures.
#[test]
fn seeded_grids_keep_their_outcomes_and_their_work() {
    let names = ["16x16-2", "16x16-1", "25x25-1"];
    let expected = [(true, 298, 6_631_535), (false, 112, 14_343_232), (true, 489, 13_145_759)];
    let expected = expected.map(|(solved, steps, work)| (solved, steps, Effort::steps(work)));
    assert_eq!(names.map(outcome), expected);
}
