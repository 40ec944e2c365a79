//! Random nested rules on small boards: the search against brute force, and the steps against both.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::random::{explain_soundly, solutions};
use crate::grid::{Candidate, DigitSet, Grid, Marks, Shape};
use crate::puzzle::rules::random;
use crate::puzzle::{Puzzle, Rules};
use crate::solve::{Solver, TrueCandidates};

const NESTS: [&str; 5] = ["any-of", "any-of", "all-of", "repeat", "custom"];

#[test]
fn a_branch_that_can_never_hold_is_no_gap_in_a_proof() {
    let shape = Shape::new(2, 2).unwrap();
    for never in ["sum 30 r4c3 r4c4", "x-sum 30 r4", "all-of (odd r3c3) (sandwich 30 c4)", "any-of"]
    {
        let rule = format!("any-of ({never}) (sum 3 r1c1 r1c2)").parse().unwrap();
        let puzzle =
            Puzzle::from(Grid::empty(shape)).with_rules(Rules::new(shape, vec![rule]).unwrap());
        assert!(!explain_soundly(&puzzle.unwrap(), "singles,rules", 5).0.is_empty(), "{never}");
    }
}

#[test]
fn nested_rules_are_searched_explained_and_checked_as_brute_force_has_them() {
    let (mut rng, mut step_count, mut narrowed) = (ChaCha8Rng::seed_from_u64(26), 0, 0);
    for (layout, digits) in [
        ("4x4", 1..=4),
        ("4x4", 0..=3),
        ("2x3 no-houses", 1..=3),
        ("2x4 no-boxes", 1..=4),
        ("2x2 no-boxes extra 1x2", 0..=2),
    ] {
        let shape = Shape::with_layout(layout, Some(digits), None).unwrap();
        let blank = Puzzle::from(Grid::empty(shape));
        let grids = solutions(&blank, usize::MAX);
        for _ in 0..40 {
            let grid = grids.choose(&mut rng).unwrap();
            let rules = (0..rng.random_range(1..=4))
                .map(|_| random::fitting(NESTS.choose(&mut rng).unwrap(), grid, &mut rng));
            let rules = Rules::new(shape, rules.collect()).unwrap();
            let kept = Vec::from_iter(grids.iter().filter(|grid| rules.hold(grid)));
            let puzzle = blank.clone().with_rules(rules).unwrap();
            assert_eq!(Solver::new().count(&puzzle, u64::MAX), Ok(kept.len() as u64), "{puzzle:?}");

            let digits_of = |cell| DigitSet::from_iter(kept.iter().filter_map(|grid| grid[cell]));
            let possible = Marks::from_fn(shape, digits_of);
            let mut found = TrueCandidates::new(&puzzle);
            found.settle(&mut Solver::new().start()).unwrap();
            assert_eq!(found.seen(), &possible, "{puzzle:?}");
            for ladder in ["singles,rules", "default"] {
                for step in explain_soundly(&puzzle, ladder, 25).0 {
                    let is_possible = |it: &Candidate| possible[it.cell].contains(it.digit);
                    assert!(!step.eliminations.iter().any(is_possible), "{puzzle:?} {step:?}");
                    let is_sure =
                        |it: &Candidate| possible[it.cell].is_subset(DigitSet::of(it.digit));
                    assert!(step.placements.iter().all(is_sure), "{puzzle:?} {step:?}");
                    step_count += usize::from(ladder != "default");
                }
            }
            narrowed += usize::from((1..grids.len()).contains(&kept.len()));
        }
    }
    assert!(narrowed > 100 && step_count > 80, "{narrowed} {step_count}");
}
