//! Chains, patterns and forcing chains that follow the rules of a variant.

use std::collections::HashSet;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::positions::{concludes, position};
use super::random::{explain_soundly, hide, solutions};
use super::*;
use crate::grid::{Grid, Shape};
use crate::logic::explain::{Explainer, Goal};
use crate::proof::assert_valid;
use crate::puzzle::Rules;
use crate::puzzle::rules::random;

fn under(rules: &str, marks: &str) -> Puzzle {
    let rules = rules.split(", ").map(|rule| rule.parse().unwrap()).collect();
    position(marks, "").with_rules(Rules::new(Shape::classic(), rules).unwrap()).unwrap()
}

/// The technique, the rule, the position, one conclusion, and words that tell the link.
const CASES: &[[&str; 5]] = &[
    ["pointing", "anti-knight", "5b1=37", "-r3c4=5", "r3c4 sees r1c3"],
    ["claiming", "anti-knight", "5r1=35", "-r3c4=5", "a knight's move apart"],
    ["naked-pair", "different r3c3 r4c4 r5c4", "r3c3=12 r4c4=12", "-r5c4=1", "must differ"],
    ["x-wing", "anti-knight", "5r1=15 5r5=15", "-r3c2=5", "a knight's move apart"],
    ["simple-colouring", "anti-knight", "5r1=35", "-r3c4=5", "a knight's move apart"],
    ["x-chain", "different r1c9 r5c8", "5r1=19 5r5=28", "-r2c2=5", "cannot repeat 5"],
    ["finned-x-wing", "anti-knight", "5r1=15 5r5=157", "-r4c5=5", "r4c5 sees r5c7"],
    ["extended-colouring", "white-dot r1c1 r1c2", "5c1=19 3c2=18", "-r9c1=3", "not allow"],
    ["mixed-chain", "white-dot r1c1 r1c2", "5c1=19 3c2=18", "-r9c1=3", "not allow"],
    ["aic", "white-dot r1c1 r1c2", "5c1=19 3c2=18", "-r9c1=3", "not allow"],
    ["dynamic-forcing-chains", "cage 6 r1c1 r1c2 r1c3", "r1c1=19", "-r1c1=9", "by the 6 cage"],
];

#[test]
fn each_family_follows_a_rule_and_says_which() {
    for &[name, rule, marks, conclusion, words] in CASES {
        let puzzle = under(rule, marks);
        let found = |puzzle: &Puzzle| {
            let open = reasoner(puzzle, name, Proved::Neither).open_steps(&mut Budget::default());
            open.unwrap().into_iter().find(|step| concludes(step, conclusion))
        };
        assert_eq!(found(&position(marks, "")), None, "{name}");
        let mut explanation =
            Explainer::new().techniques(ladder("full-house")).goal(Goal::Next).explain(&puzzle);
        explanation.steps = vec![found(&puzzle).expect(name)];
        assert_valid(&puzzle, &explanation.steps);
        let text = explanation.to_string();
        let text = Vec::from_iter(text.split_whitespace()).join(" ");
        assert!(text.contains(words), "{text}");
    }
}

#[test]
fn no_finder_goes_wrong_under_rules_of_any_kind() {
    let (mut rng, shape) = (ChaCha8Rng::seed_from_u64(17), "2x3".parse().unwrap());
    let mut by_rule = HashSet::new();
    for _ in 0..20 {
        let blank = Puzzle::from(Grid::empty(shape));
        let full = solutions(&blank, rng.random_range(1..20)).pop().unwrap();
        let puzzle = blank.with_rules(random::mix(&full, &mut rng)).unwrap();
        let puzzle = puzzle.with_marks(hide(&full, &mut rng));
        for list in ["basics,fish", "colouring", "chains", "aics,death-blossom", "forcing-chains"] {
            let (taken, _) = explain_soundly(&puzzle, &format!("singles,uniqueness,{list}"), 25);
            by_rule.extend(taken.iter().any(|step| !step.rules.is_empty()).then_some(list));
        }
    }
    assert_eq!(by_rule.len(), 5, "{by_rule:?}");
}

#[test]
fn a_rectangle_is_deadly_just_where_its_swap_keeps_the_rules() {
    for (rule, is_deadly) in [
        ("anti-diagonal", true),
        ("thermo r8c1 r9c1", true),
        ("cage 10 r1c1 r2c1 r3c1", true),
        ("different r1c1 r2c1 r5c5", true),
        ("diagonal", false),
        ("anti-knight", false),
        ("thermo r1c1 r1c2", false),
        ("cage 10 r1c1 r1c2", false),
        ("different r1c1 r5c5", false),
        ("arrow r1c1 r2c1 r3c1", false),
    ] {
        let puzzle = under(rule, "r1c1=12 r1c4=12 r2c1=12 r2c4=123");
        for name in ["unique-rectangle", "hidden-rectangle,general-rectangle,unique-rectangle"] {
            let step = steps(&mut reasoner(&puzzle, name, Proved::OneSolution)).next();
            assert_eq!(step.is_some_and(|it| concludes(&it, "-r2c4=1")), is_deadly, "{rule}");
        }
    }
}

#[test]
fn forcing_chains_finish_puzzles_with_rules_of_any_kind() {
    let (mut rng, shape) = (ChaCha8Rng::seed_from_u64(16), "2x3".parse().unwrap());
    let mut by_rule = 0;
    for _ in 0..6 {
        let blank = Puzzle::from(Grid::empty(shape));
        let full = solutions(&blank, rng.random_range(1..20)).pop().unwrap();
        let rules = random::mix(&full, &mut rng);
        let empty = Puzzle::from(Grid::empty(shape)).with_rules(rules.clone()).unwrap();
        let Some(solution) = solutions(&empty, 1).pop() else { continue };
        let mut givens = Grid::empty(shape);
        let puzzle = loop {
            let puzzle = Puzzle::from(givens.clone()).with_rules(rules.clone()).unwrap();
            let others = solutions(&puzzle, 2).into_iter().find(|other| *other != solution);
            let Some(other) = others else { break puzzle };
            let differing = Vec::from_iter(shape.cells().filter(|&it| other[it] != solution[it]));
            let cell = differing[rng.random_range(0..differing.len())];
            givens.set(cell, solution[cell]);
        };
        let mut reasoner = reasoner(&puzzle, "singles,forcing-chains", Proved::OneSolution);
        let taken = Vec::from_iter(steps(&mut reasoner));
        assert_eq!(reasoner.position().placed(), &solution, "{rules:?}");
        assert_valid(&puzzle, &taken);
        by_rule += taken.iter().filter(|step| !step.rules.is_empty()).count();
    }
    assert!(by_rule > 10);
}
