//! The plain side of every rule, on which the checker's soundness rests.

use std::collections::BTreeSet;

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::pairs::RuleLinks;
use super::*;
use crate::grid::{Candidate, DigitSet, Grid, Item, Marks, Shape, Symbols};
use crate::model::Constraint;
use crate::puzzle::rules::{PlainSum, random};
use crate::puzzle::{Puzzle, Rule, RuleNumber, Rules};
use crate::solve::Solver;

fn under(rules: &Rules, givens: Grid) -> Puzzle {
    Puzzle::from(givens).with_rules(rules.clone()).unwrap()
}

/// A full grid with its digits named at random.
fn full_grid(shape: Shape, random: &mut ChaCha8Rng) -> Grid {
    let mut names = Vec::from_iter(1..=shape.digit_count() as u8);
    names.shuffle(random);
    let numbers = shape.cells().map(|cell| {
        let turn = cell.row() * shape.box_columns() + cell.row() / shape.box_rows();
        names[(turn + cell.column()) % shape.digit_count()]
    });
    Grid::from_numbers(shape, &Vec::from_iter(numbers)).unwrap()
}

/// Some rules of every name, each by itself, with a full grid that often keeps it.
fn single_rules(boxes: &str, each: usize, random: &mut ChaCha8Rng) -> Vec<(Rules, Grid)> {
    let shape = boxes.parse().unwrap();
    let fitted = |name| {
        let grid = full_grid(shape, random);
        (Rules::new(shape, vec![random::fitting(name, &grid, random)]).unwrap(), grid)
    };
    Rule::names().flat_map(|name| [name].repeat(each)).map(fitted).collect()
}

fn only_rule() -> RuleNumber {
    RuleNumber::from_index(0)
}

#[test]
fn no_rule_refuses_a_part_of_a_grid_that_keeps_it() {
    let (mut random, mut tested) = (ChaCha8Rng::seed_from_u64(16), BTreeSet::new());
    for boxes in ["2x2", "2x3", "3x3"] {
        // Few random pill arrows fit a grid.
        for (rules, mut solution) in
            single_rules(boxes, if boxes == "3x3" { 8 } else { 12 }, &mut random)
        {
            let shape = solution.shape();
            if !rules.hold(&solution) {
                let search = || Solver::new().solve(&under(&rules, Grid::empty(shape))).unwrap();
                let Some(found) = (shape.digit_count() < 9).then(search).flatten() else {
                    continue;
                };
                solution = found;
            }
            tested.insert(rules.get(only_rule()).name());
            for _ in 0..20 {
                let [blanks, extras] = [(); 2].map(|()| random.random_range(0.0..1.0));
                let mut filled = solution.clone();
                let open = Marks::from_fn(shape, |cell| {
                    if random.random_bool(blanks) {
                        filled.set(cell, None);
                    }
                    let others = shape.digits().into_iter().filter(|_| random.random_bool(extras));
                    others.chain(solution[cell]).collect()
                });
                let may_hold = rules.may_hold(only_rule(), &filled, &|cell| open[cell]);
                assert!(may_hold, "{rules:?} {solution} {filled} {open:?}");
            }
        }
    }
    assert_eq!(tested, Rule::names().collect());
}

#[test]
fn the_plain_sums_and_links_of_a_rule_are_those_that_it_compiles_to() {
    let mut random = ChaCha8Rng::seed_from_u64(17);
    for (rules, grid) in single_rules("2x3", 4, &mut random) {
        let (shape, mut sums) = (grid.shape(), Vec::new());
        let links = RuleLinks::new(&rules, shape);
        for constraint in rules.constraints() {
            match constraint {
                Constraint::Sum { terms, total } => sums.push(PlainSum::new(terms.clone(), *total)),
                Constraint::Pair { cells, partners } => {
                    for (digit, &partners) in shape.digits().into_iter().zip(partners.iter()) {
                        let rivals = links.rivals(Candidate::new(cells[0], digit));
                        for other in shape.digits() - partners {
                            let link = (Candidate::new(cells[1], other), only_rule());
                            assert!(rivals.contains(&link), "{rules:?} {cells:?} {digit} {other}");
                        }
                    }
                }
                _ => {}
            }
        }
        if rules.hold(&grid) {
            assert_eq!(Vec::from_iter(rules.plain_sums()), [sums], "{rules:?}");
        }
    }
}

/// With every cell as a premise, the checker's search must agree with the solver's.
#[test]
fn a_rule_rules_out_just_the_candidates_that_are_in_no_solution() {
    let (mut random, mut counts) = (ChaCha8Rng::seed_from_u64(18), [0, 0]);
    for (rules, grid) in single_rules("2x2", 3, &mut random) {
        let shape = grid.shape();
        let kept = |cell| match random.random_range(0..8) {
            0 => DigitSet::from_iter(grid[cell]),
            _ => shape.digits(),
        };
        let puzzle = under(&rules, grid.clone()).with_marks(Marks::from_fn(shape, kept));
        if puzzle.clash().is_some() || Solver::new().solve(&puzzle).unwrap().is_none() {
            continue;
        }
        let is_blank = |&cell: &_| puzzle.givens()[cell].is_none();
        let marks = puzzle.candidates();
        let open = Vec::from_iter(marks.candidates().filter(|it| is_blank(&it.cell)));
        for &victim in open.sample(&mut random, 8) {
            let step = StatedStep {
                eliminations: vec![victim],
                premises: shape.cells().filter(is_blank).map(Item::Cell).collect(),
                rules: vec![only_rule()],
                ..StatedStep::default()
            };
            let mut checker = Checker::new(&puzzle, &puzzle, &Symbols::NUMBERS, false);
            let is_valid = checker.take(&step, &mut Solver::new().start()).unwrap().is_none();
            let mut givens = puzzle.givens().clone();
            givens.set(victim.cell, Some(victim.digit));
            let solution = Solver::new().solve(&puzzle.with_givens(givens)).unwrap();
            assert_eq!(is_valid, solution.is_none(), "{rules:?} {puzzle} {victim}");
            counts[usize::from(is_valid)] += 1;
        }
    }
    assert!(counts.iter().all(|&count| count > 100), "{counts:?}");
}
