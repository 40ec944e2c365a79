//! Classes of digits, on random drafts whose rules split the digits.

use std::collections::HashSet;

use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::grid::{Grid, Shape};
use crate::logic::step::{Reason, Technique};
use crate::proof::assert_valid;
use crate::puzzle::{Rule, Rules};
use crate::solve::Solver;

/// Lines, dots and cages that a full grid keeps, with a few of its digits.
fn draft(shape: Shape, random: &mut ChaCha8Rng) -> Puzzle {
    let mut givens = Grid::empty(shape);
    for digit in shape.digits().into_iter().take(3) {
        givens.set(shape.cells().choose(random).unwrap(), Some(digit));
    }
    let full = Solver::new().solve(&givens.clone().into()).unwrap().unwrap();
    let names = ["whisper", "white-dot", "entropic", "cage"];
    let mut rules = Vec::new();
    while rules.len() < 9 {
        let name = *names.choose(random).unwrap();
        let fitting = (0..200).find_map(|_| {
            let mut cells = vec![shape.cells().choose(random)?];
            for _ in 1..if name == "white-dot" { 2 } else { random.random_range(3..=4) } {
                let next =
                    shape.neighbours(cells[cells.len() - 1]).filter(|it| !cells.contains(it));
                cells.push(next.choose(random)?);
            }
            let total = cells.iter().flat_map(|&cell| full[cell]).map(|it| shape.value(it)).sum();
            let numbers = Vec::from_iter((name == "cage").then_some(total));
            let rule = Rule::new(name, &numbers, &cells).ok()?;
            Rules::new(shape, vec![rule.clone()]).ok()?.hold(&full).then_some(rule)
        });
        rules.extend(fitting);
    }
    Puzzle::from(givens).with_rules(Rules::new(shape, rules).unwrap()).unwrap()
}

#[test]
fn no_step_of_classes_loses_a_solution_of_a_draft() {
    let (mut random, mut kinds) = (ChaCha8Rng::seed_from_u64(27), HashSet::new());
    let six = Shape::of_size(6).unwrap();
    for shape in [six, six.with_digits_from_zero().unwrap()].repeat(10) {
        let puzzle = draft(shape, &mut random);
        let list = "singles,partners,sole-class,class-count,class-colouring";
        let taken = Vec::from_iter(steps(&mut reasoner(&puzzle, list, Proved::Neither)));
        assert_valid(&puzzle, &taken);
        for step in &taken {
            let form = match &step.reason {
                Reason::ClassColouring(it) => (it.clusters.len() > 1, it.true_side.is_some()),
                Reason::ClassCount(_) => (false, false),
                _ => continue,
            };
            kinds.insert((step.technique, form));
            for gone in step.eliminations.iter().filter(|it| puzzle.givens()[it.cell].is_none()) {
                let mut givens = puzzle.givens().clone();
                givens.set(gone.cell, Some(gone.digit));
                assert_eq!(Solver::new().solve(&puzzle.with_givens(givens)), Ok(None), "{step:?}");
            }
        }
    }
    let forms = [(false, false), (false, true), (true, false)];
    let others = [(Technique::SoleClass, (false, true)), (Technique::ClassCount, (false, false))];
    for kind in forms.map(|form| (Technique::ClassColouring, form)).into_iter().chain(others) {
        assert!(kinds.contains(&kind), "{kind:?}");
    }
}
