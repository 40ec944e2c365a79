//! Alternating chains: a position and a near miss for each name, and every step on random marks.

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::positions::{concludes, position};
use super::random::{random_marks, solutions};
use super::*;
use crate::logic::step::{Reason, Technique};
use crate::proof::assert_valid;

/// The technique, the position, what changes in the near miss, and one conclusion.
pub(super) const CASES: &[[&str; 4]] = &[
    ["skyscraper", "5r1=15 5r5=25", "5r5=26", "-r2c2=5"],
    ["two-string-kite", "5r1=27 5c1=27", "5c1=47", "-r7c7=5"],
    ["turbot-fish", "5b1=15 5r5=27", "5b1=159", "-r1c7=5"],
    ["empty-rectangle", "5b1=1234 5r5=17", "5b1=12345", "-r1c7=5"],
    ["w-wing", "r1c1=12 r5c5=12 2r9=15", "2r9=16", "-r1c5=1"],
    ["remote-pair", "r1c1=12 r1c5=12 r5c5=12 r6c6=12", "r6c6=13", "-r6c1=2"],
    ["xy-chain", "r1c1=12 r1c5=23 r5c5=34 r5c8=14", "r5c8=45", "-r5c1=1"],
    ["aic", "r1c1=12 2c5=15 3r5=15", "2c5=159", "-r5c1=1"],
    ["grouped-aic", "r1c1=12 2b2=1239 r7c6=12", "2b2=12349", "-r7c1=1"],
    ["als-xz", "r1c1=12 r5c1=234 r5c5=134 r5c6=34", "r5c6=35", "-r1c5=1"],
    ["als-xz", "r1c1=13 r1c5=23 r5c1=145 r5c5=245 r5c6=45", "r5c5=456", "-r5c9=5"],
    ["als-xy-wing", "r1c1=12 r1c5=13 r5c1=24 r5c2=45 r5c3=35", "r5c2=46", "-r5c5=3"],
    ["als-chain", "r1c1=12 r1c5=23 r4c5=34 r4c8=45 r5c9=156 r5c7=56", "r5c7=57", "-r1c9=1"],
    ["death-blossom", "r1c1=123 r1c5=14 r5c1=24 r2c2=35 r2c5=45", "r1c1=1236", "-r5c5=4"],
    ["als-aic", "r1c1=12 2c5=15 r5c6=23 r5c7=13", "r5c6=24", "-r1c7=1"],
];

fn open_steps(puzzle: &Puzzle, list: &str) -> Vec<Step> {
    reasoner(puzzle, list, Proved::Neither).open_steps(&mut Budget::default()).unwrap()
}

#[test]
fn each_chain_is_found_in_its_position_and_not_in_the_near_miss() {
    for &[name, rules, change, conclusion] in CASES {
        let puzzle = position(rules, "");
        let proves = |step: &Step| concludes(step, conclusion);
        let step = open_steps(&puzzle, name).into_iter().find(proves).expect(name);
        assert_eq!(step.technique.name(), name);
        assert_valid(&puzzle, &[step]);
        assert!(!open_steps(&position(rules, change), name).iter().any(proves), "{name}");
    }
}

#[test]
fn a_chain_takes_the_most_telling_name_that_is_allowed() {
    let puzzle = position("5r1=15 5r5=25", "");
    let names = |list| Vec::from_iter(open_steps(&puzzle, list).iter().map(Step::technique));
    assert_eq!(names("aics"), [Technique::Skyscraper]);
    assert_eq!(names("aic,two-string-kite"), [Technique::Aic]);
    assert_eq!(names("two-string-kite"), []);
}

#[test]
fn a_loop_has_all_its_conclusions_in_one_step() {
    let puzzle = position("r1c1=13 r1c5=23 r5c1=145 r5c5=245 r5c6=45", "");
    let steps = open_steps(&puzzle, "als-xz");
    let all = ["-r9c1=1", "-r9c5=2", "-r1c9=3", "-r5c9=4", "-r5c9=5"];
    assert!(steps.iter().any(|step| all.iter().all(|each| concludes(step, each))), "{steps:?}");
}

#[test]
fn a_plain_chain_is_known_by_its_shape() {
    for (list, rules, name) in [
        ("x-cycle", "5r1=14 5r4=14", Some(Technique::XWing)),
        ("x-chain", "5r1=15 5r5=25", Some(Technique::Skyscraper)),
        ("mixed-chain", "r1c1=12 r1c5=13 r5c1=23", Some(Technique::XyWing)),
        ("mixed-chain", "r1c1=12 2c5=15 3r5=15", None),
    ] {
        let step = steps(&mut reasoner(&position(rules, ""), list, Proved::Neither)).next();
        let Reason::Chain(chain) = step.unwrap().reason else { panic!("{rules}") };
        assert_eq!(chain.familiar_name(), name, "{rules}");
    }
}

#[test]
fn no_chain_is_wrong_on_any_shape() {
    let mut rng = ChaCha8Rng::seed_from_u64(14);
    for (shape, count) in [("2x2", 10), ("2x3", 6), ("3x3", 3), ("3x4", 1), ("4x4", 1)] {
        for _ in 0..count {
            let puzzle = random_marks(shape.parse().unwrap(), &mut rng);
            let (solutions, steps) =
                (solutions(&puzzle, 5), open_steps(&puzzle, "aics,death-blossom"));
            for gone in steps.iter().flat_map(Step::eliminations) {
                assert!(solutions.iter().all(|it| it[gone.cell] != Some(gone.digit)), "{puzzle}");
            }
            for step in steps.chunks(1).step_by(1 + steps.len() / 40) {
                assert_valid(&puzzle, step);
            }
        }
    }
}
