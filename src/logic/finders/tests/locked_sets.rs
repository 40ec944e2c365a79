//! SK loops and multi-sector locked sets, in the notation of `positions`.

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::patterns::{random_puzzle, random_start};
use super::positions::{concludes, position};
use super::random::solutions;
use super::*;
use crate::grid::Candidate;
use crate::proof::{assert_valid, assert_valid_from};

/// By JPF.
const EASTER_MONSTER: &str = "r1c1=1 r1c9=2 r2c2=9 r2c4=4 r2c8=5 r3c3=6 r3c7=7 r4c2=5 r4c4=9 \
    r4c6=3 r5c5=7 r6c4=8 r6c5=5 r6c8=4 r7c1=7 r7c7=6 r8c2=3 r8c6=9 r8c8=8 r9c3=2 r9c9=1";

/// The technique, the position, what changes in the near miss, and one conclusion.
pub(super) const CASES: &[[&str; 4]] = &[
    ["sk-loop", EASTER_MONSTER, "r1c1=14", "-r2c5=3"],
    ["msls", EASTER_MONSTER, "r1c1=14", "-r2c5=3"],
];

fn open_steps(puzzle: &Puzzle, list: &str) -> Vec<Step> {
    reasoner(puzzle, list, Proved::Neither).open_steps(&mut Budget::default()).unwrap()
}

#[test]
fn each_locked_set_fires_on_its_position_and_not_on_the_near_miss() {
    for &[name, rules, change, conclusion] in CASES {
        let first = |puzzle: &Puzzle| steps(&mut reasoner(puzzle, name, Proved::Neither)).next();
        let puzzle = position(rules, "");
        let step = first(&puzzle).expect(name);
        assert!(concludes(&step, conclusion) && step.technique.name() == name, "{step:?}");
        assert_valid(&puzzle, &[step]);
        assert_eq!(first(&position(rules, change)), None, "{name}");
    }
}

#[test]
fn no_locked_set_is_wrong() {
    let (mut rng, mut count) = (ChaCha8Rng::seed_from_u64(27), 0);
    let monster = position(EASTER_MONSTER, "");
    let mut puzzles = vec![(monster.clone(), solutions(&monster, 1).remove(0)); 6];
    for shape in ["2x3", "2x3", "2x3", "2x4", "3x3"] {
        puzzles.push(random_puzzle(shape.parse().unwrap(), 81, &mut rng));
    }
    for (puzzle, solution) in puzzles {
        let start = random_start(&puzzle, &solution, &mut rng);
        for start in [&puzzle, &start] {
            for step in open_steps(start, "sk-loop,msls") {
                let is_right = |it: &Candidate| solution[it.cell] == Some(it.digit);
                assert!(!step.eliminations.iter().any(is_right), "{puzzle}: {step:?}");
                assert_valid_from(&puzzle, start, &[step]);
                count += 1;
            }
        }
    }
    assert!(count > 12, "{count}");
}
