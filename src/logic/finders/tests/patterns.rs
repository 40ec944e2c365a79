//! Fish with fins or boxes, Sue de Coq, exocets and players' rectangles, in the notation of `positions`.

use std::collections::HashSet;

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::positions::{concludes, position};
use super::random::solutions;
use super::*;
use crate::grid::{Candidate, Grid, Marks, Shape};
use crate::proof::{assert_valid, assert_valid_from};

/// The technique, the position, what changes in the near miss, and one conclusion.
#[rustfmt::skip]
pub(super) const PATTERNS: &[[&str; 4]] = &[
    ["finned-x-wing", "5r1=14 5r4=145", "5r4=147", "-r5c4=5"],
    // Sashimi.
    ["finned-x-wing", "5r1=14 5r4=156", "5r4=157", "-r6c4=5"],
    ["finned-swordfish", "5c1=14 5c4=47 5c7=178", "5c7=1578", "-r7c9=5"],
    ["finned-jellyfish", "5r1=14 5r4=47 5r2=79 5r8=129", "5r8=1259", "-r9c1=5"],
    ["franken-fish", "5r1=147 5b4=147 5r9=147", "5r9=1479", "-r2c4=5"],
    ["franken-fish", "5r1=14 5r4=145", "5r4=147", "-r5c4=5"],
    ["junior-exocet", "r1c1=123 r1c2=123 1c3=247 2c3=247 3c3=247 1c4=247 2c4=247 3c4=247 1c7=347 2c7=347 3c7=347", "1c7=3478", "-r2c4=9"],
    // A cross line covers the 1, and in the near miss the target has a rival.
    ["junior-exocet", "r1c1=123 r1c2=123 2c3=247 3c3=247 1c4=24 2c4=247 3c4=247 1c7=34 2c7=347 3c7=347", "2c4=2347", "-r3c7=9"],
    // Neither target has a 3.
    ["junior-exocet", "r1c1=123 r1c2=123 1c3=247 2c3=247 3c3=247 1c4=247 2c4=247 3c4=147 1c7=347 2c7=347 3c7=147", "3c7=347", "-r1c1=3"],
    // The mirror of r2c4 has no 3. Then only one of its cells has any digit of the base.
    ["junior-exocet", "r1c1=123 r1c2=123 1c3=247 2c3=247 3c3=247 1c4=247 2c4=247 3c4=247 1c7=347 2c7=347 3c7=347 r3c8=128 r3c9=129", "r3c9=139", "-r2c4=3"],
    ["junior-exocet", "r1c1=123 r1c2=123 1c3=247 2c3=247 3c3=247 1c4=247 2c4=247 3c4=247 1c7=347 2c7=347 3c7=347 r3c8=1238 r3c9=89", "r3c9=189", "-r3c8=8"],
    // A double exocet clears its cover lines. In the near miss, the second base has a fifth digit.
    ["junior-exocet", "r1c1=1234 r1c2=1234 r2c5=1234 r2c6=1234 1c3=2347 2c3=2347 3c3=2347 4c3=2347 1c4=1347 2c4=1347 3c4=1347 4c4=1347 1c7=1247 2c7=1247 3c7=1247 4c7=1247", "r2c6=12345", "-r4c1=1"],
    ["sue-de-coq", "r1c1=1234 r1c2=1234 r1c7=12 r2c1=34", "r2c1=35", "-r1c9=1"],
    // With a core of three cells, a digit in neither arm, and digits that the core lacks.
    ["sue-de-coq", "r1c1=125 r1c2=345 r1c3=135 r1c7=12 r2c1=34", "r2c1=23", "-r3c3=5"],
    ["sue-de-coq", "r1c1=1234 r1c2=1234 r1c7=19 r1c8=29 r2c1=38 r2c2=48", "r2c2=47", "-r1c9=9"],
];

/// Cases for rectangles. The position is a player's, in a puzzle that allows everything.
#[rustfmt::skip]
pub(super) const RECTANGLES: &[[&str; 4]] = &[
    ["general-rectangle", "r1c1=12 r1c4=12 r2c1=12 r2c4=134", "r2c1=125", "-r2c4=1"],
    ["general-rectangle", "r1c1=12 r1c4=12 r2c1=13 r2c4=123", "r2c4=124", "-r2c9=3"],
    ["general-rectangle", "r1c1=12 r1c4=12 r2c1=13 r2c4=124 r2c7=34", "r2c7=35", "-r2c9=3"],
    ["general-rectangle", "r1c1=12 r1c4=12 r2c1=13 r2c4=124 1r2=14", "1r2=147", "-r2c4=2"],
    ["general-rectangle", "r1c1=12 r1c4=13 r2c1=123 r2c4=12", "r2c4=124", "-r1c2=3"],
    ["general-rectangle", "r1c1=12 r2c4=12 1r1=14 1r2=14", "1r2=147", "-r1c4=1"],
    ["hidden-rectangle", "r1c1=12 1r2=14 1c4=12", "1c4=123", "-r2c4=2"],
    ["avoidable-rectangle", "r1c1=1 r1c4=2 r2c1=2", "r2c1=3", "-r2c4=1"],
    ["avoidable-rectangle", "r1c1=1 r1c4=2 r2c1=23 r2c4=13", "r2c4=14", "-r2c9=3"],
];

fn open_steps(puzzle: &Puzzle, start: &Puzzle, list: &str, proved: Proved) -> Vec<Step> {
    reasoner(start, list, proved).within(puzzle).open_steps(&mut Budget::default()).unwrap()
}

#[test]
fn each_pattern_fires_on_its_position_and_not_on_the_near_miss() {
    for &[name, rules, change, conclusion] in PATTERNS {
        let find = |puzzle: &Puzzle| {
            let steps = open_steps(puzzle, puzzle, name, Proved::Neither);
            steps.into_iter().find(|step| concludes(step, conclusion))
        };
        let puzzle = position(rules, "");
        assert_valid(&puzzle, &[find(&puzzle).expect(rules)]);
        assert_eq!(find(&position(rules, change)), None, "{rules}");
    }
}

#[test]
fn a_swordfish_gives_way_to_claiming_but_not_to_a_skyscraper() {
    let swordfish = |rules| {
        let puzzle = position(rules, "");
        let steps = open_steps(&puzzle, &puzzle, "swordfish", Proved::Neither);
        steps.iter().any(|step| concludes(step, "-r5c1=5"))
    };
    assert!(swordfish("5r1=14 5r4=24 5r7=12 5c1=157 5c2=47 5c4=14"));
    assert!(!swordfish("5r1=14 5r4=12 5r7=24 5c1=145 5c2=47 5c4=17"));
}

#[test]
fn a_rectangle_needs_one_solution_and_a_puzzle_that_allows_the_swap() {
    let free = Puzzle::from(Grid::empty(Shape::classic()));
    for &[name, rules, change, conclusion] in RECTANGLES {
        let fires = |puzzle: &Puzzle, start: &Puzzle, proved| {
            open_steps(puzzle, start, name, proved).iter().any(|step| concludes(step, conclusion))
        };
        let start = position(rules, "");
        assert!(fires(&free, &start, Proved::OneSolution), "{rules}");
        assert!(!fires(&free, &position(rules, change), Proved::OneSolution), "{rules}");
        assert!(!fires(&free, &start, Proved::Neither), "{rules}");
        // This given keeps 2 out of two corners.
        assert!(!fires(&position("r9c1=2", ""), &start, Proved::OneSolution), "{rules}");
        // Nor may a corner be a given, or have lost a digit to the puzzle's own marks.
        let is_whole = ["-r1c4=1", "-r2c4=2"].contains(&conclusion) && !rules.contains("=13");
        assert_eq!(fires(&start, &start, Proved::OneSolution), is_whole, "{rules}");
    }
}

/// A puzzle with one solution and up to `blanks` empty cells, and that solution.
pub(super) fn random_puzzle(shape: Shape, blanks: usize, rng: &mut ChaCha8Rng) -> (Puzzle, Grid) {
    let (mut seed, mut digits) = (Grid::empty(shape), Vec::from_iter(shape.digits()));
    digits.shuffle(rng);
    shape.cells().zip(digits).for_each(|(cell, digit)| seed.set(cell, Some(digit)));
    let solution = solutions(&seed.into(), rng.random_range(1..20)).pop().unwrap();
    let (mut givens, mut cells) = (solution.clone(), Vec::from_iter(shape.cells()));
    cells.shuffle(rng);
    for &cell in cells.iter().take(blanks) {
        givens.set(cell, None);
        if solutions(&givens.clone().into(), 2).len() > 1 {
            givens.set(cell, solution[cell]);
        }
    }
    (givens.into(), solution)
}

/// Where a player might have come to, with some digits placed and some candidates struck out.
pub(super) fn random_start(puzzle: &Puzzle, solution: &Grid, rng: &mut ChaCha8Rng) -> Puzzle {
    let (mut placed, allowed) = (puzzle.givens().clone(), puzzle.candidates());
    let share = rng.random_range(0.0..0.3);
    for right in solution.filled().filter(|_| rng.random_bool(share)) {
        placed.set(right.cell, Some(right.digit));
    }
    let marks = Marks::from_fn(puzzle.shape(), |cell| {
        let is_kept = |&digit: &_| solution[cell] == Some(digit) || !rng.random_bool(share);
        allowed[cell].into_iter().filter(is_kept).collect()
    });
    puzzle.limited_to(placed, &marks)
}

#[test]
fn no_pattern_is_wrong_on_any_shape() {
    let list = "rectangles,uniqueness,sue-de-coq,junior-exocet,\
                finned-x-wing,finned-swordfish,finned-jellyfish,franken-fish";
    let (mut rng, mut used) = (ChaCha8Rng::seed_from_u64(14), HashSet::new());
    let sizes =
        [("2x2", 16, 20), ("2x3", 36, 20), ("3x3", 81, 12), ("3x4", 100, 2), ("4x4", 150, 1)];
    for (shape, blanks, count) in sizes {
        for _ in 0..count {
            let (puzzle, solution) = random_puzzle(shape.parse().unwrap(), blanks, &mut rng);
            for _ in 0..3 {
                let start = random_start(&puzzle, &solution, &mut rng);
                for step in open_steps(&puzzle, &start, list, Proved::OneSolution) {
                    let is_right = |it: &Candidate| solution[it.cell] == Some(it.digit);
                    assert!(!step.eliminations.iter().any(is_right), "{puzzle}: {step:?}");
                    used.insert(step.technique.name());
                    assert_valid_from(&puzzle, &start, &[step]);
                }
            }
        }
    }
    assert!(PATTERNS.iter().chain(RECTANGLES).all(|[name, ..]| used.contains(name)), "{used:?}");
}
