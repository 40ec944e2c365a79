//! A position and a near miss for each technique of variants.

use super::positions::{concludes, position};
use super::same_digits::{FAR_TWINS, TWINS, corner_cages};
use super::*;
use crate::grid::{Grid, Shape};
use crate::proof::assert_valid;
use crate::puzzle::Rules;

/// A jigsaw whose first three regions fill rows 1 to 3, but for r4c1 in place of r3c9.
const JIGSAW: &str = "regions 111222333 111222333 112223336 144555666 444555666 444555669 \
                      777888999 777888999 777888499";

pub(super) fn under(rules: &str, marks: &str) -> Puzzle {
    let rules = rules.split(';').map(|rule| rule.parse().unwrap()).collect();
    let blank = Puzzle::from(Grid::empty(Shape::classic()));
    let puzzle = if marks.is_empty() { blank } else { position(marks, "") };
    puzzle.with_rules(Rules::new(Shape::classic(), rules).unwrap()).unwrap()
}

#[test]
fn each_technique_finds_its_step_and_not_in_a_near_miss() {
    let box_cages = "cage 12 r1c1 r1c2 r1c3; cage 15 r2c1 r2c2 r2c3";
    let [innie, outies] = ["cage 11 r3c1 r3c2", "cage 21 r3c1 r3c2 r3c3 r3c4 r3c5"]
        .map(|cage| format!("{box_cages}; {cage}"));
    let wide = "cage 15 r1c1 r1c2; cage 15 r2c1 r2c2";
    let (low_corners, even_corners) = (corner_cages([10, 10, 11, 12]), corner_cages([20; 4]));
    let (without_5, with_5) = ("r3c1=1234 r3c2=1234 r3c3=1234", "r3c1=1234 r3c2=1234 r3c3=12345");
    let dots = |last: &str| {
        format!("white-dot r1c1 r1c2; white-dot r1c3 r1c4; white-dot r1c5 r1c6; {last} r1c7 r1c8")
    };
    let arrows =
        |last: &str| format!("arrow r1c4 r1c3 r1c2; arrow r2c4 r2c3 r2c2; arrow {last} r3c3 r3c2");
    // The technique, the rules and marks, the same for the near miss, and a conclusion.
    #[rustfmt::skip]
    let cases = [
        ("remainder", ["sum 4 r1c1", ""], ["sum 4 r1c1 r2c4", ""], "+r1c1=4"),
        ("sole-combination", ["cage 17 r1c1 r1c2", ""], ["cage 15 r1c1 r1c2", ""], "-r1c5=9"),
        ("innie-outie", [&innie, ""], [box_cages, ""], "+r3c3=7"),
        ("bounds", ["thermo r1c1 r1c2 r1c3", ""], ["thermo r1c1 r1c2", ""], "-r1c1=8"),
        ("bounds", ["arrow r3c3 r3c4 r3c5", ""], ["arrow r3c3 r3c4 r4c3", ""], "-r3c3=2"),
        ("partners", ["white-dot r1c1 r1c2", "r1c1=12"], ["white-dot r1c1 r1c2", "r1c1=13"], "-r1c2=4"),
        ("partners", ["non-consecutive", "r5c5=46"], ["non-consecutive", "r5c5=47"], "-r5c6=5"),
        ("combinations", ["cage 10 r1c1 r1c2", ""], ["sum 10 r1c1 r2c4", ""], "-r1c1=5"),
        ("required-digit", ["cage 8 r1c1 r1c2 r1c3", ""], ["cage 9 r1c1 r1c2 r1c3", ""], "-r1c9=1"),
        ("required-digit", ["quadruple 7 r1c1 r1c2 r2c1", ""], ["quadruple 7 r1c3 r1c4 r2c3", ""], "-r3c3=7"),
        ("innies-outies", [&outies, ""], [box_cages, ""], "-r3c4=3"),
        ("leftovers", [JIGSAW, "r3c9=12"], [JIGSAW, "r3c9=123"], "-r4c1=3"),
        ("arrangements", ["sandwich 35 r1", ""], ["sandwich 20 r1", ""], "-r1c1=5"),
        ("blocked-combination", ["cage 5 r1c1 r1c2", "r1c9=14"], ["cage 5 r1c1 r1c2", "r1c9=13"], "-r1c1=4"),
        ("blocked-combination", ["cage 5 r1c1 r1c2; cage 6 r1c4 r1c5", ""], ["cage 9 r1c1 r1c2; cage 6 r1c4 r1c5", ""], "-r1c4=2"),
        ("sole-class", ["white-dot r1c1 r1c2; white-dot r1c2 r1c3", "r1c7=24 r1c8=46 r1c9=68"], ["white-dot r1c1 r1c2; white-dot r1c2 r1c3", "r1c7=24 r1c8=46"], "-r1c2=5"),
        ("class-count", ["whisper r1c1 r1c2", "r1c1=1289 r1c2=1289 r1c5=89"], ["whisper r1c1 r1c2", "r1c1=1289 r1c2=1289 r1c5=789"], "-r1c9=8"),
        ("class-count", ["entropic r1c1 r1c2 r1c3; entropic r1c4 r1c5 r1c6", "r1c7=123"], ["entropic r1c1 r1c2 r1c3; entropic r1c4 r1c5 r1c6", "r1c7=1234"], "-r1c9=2"),
        ("class-colouring", ["white-dot r1c1 r1c2; sum 10 r1c1 r5c5", "r5c5=2468"], ["white-dot r1c1 r1c2; sum 10 r1c1 r5c5", "r5c5=2458"], "-r1c2=4"),
        ("same-digit", [TWINS, without_5], [TWINS, with_5], "-r1c4=5"),
        ("lettering", [FAR_TWINS, without_5], [FAR_TWINS, with_5], "-r1c4=5"),
        ("set-equivalence", [&low_corners, ""], [&even_corners, ""], "-r5c3=9"),
        ("sum-parity", ["cage 15 r1c1 r1c2 r1c3", "r1c1=2468 r1c2=2468"], ["cage 15 r1c1 r1c2 r1c3", "r1c1=2468 r1c2=2467"], "-r1c3=4"),
        ("sum-parity", ["cage 15 r1c1 r1c2 r1c3; white-dot r1c1 r1c2", ""], ["cage 15 r1c1 r1c2 r1c3; black-dot r1c1 r1c2", ""], "-r1c3=3"),
        ("sum-parity", ["cage 20 r1c1 r1c2 r1c3 r1c4", "r1c1=12 r1c2=12 r1c3=68"], ["cage 20 r1c1 r1c2 r1c3 r1c4", "r1c1=12 r1c2=123 r1c3=68"], "-r1c4=4"),
        ("sum-parity", [&dots("white-dot"), ""], [&dots("black-dot"), ""], "-r1c9=2"),
        ("totals", [&arrows("r3c4"), ""], [&arrows("r4c3"), ""], "-r1c4=3"),
        ("totals", ["cage 7 r1c1 r1c2; cage 8 r1c4 r1c5 r1c6", ""], ["cage 9 r1c1 r1c2; cage 12 r1c4 r1c5 r1c6", ""], "-r1c9=5"),
        ("case-split", ["black-dot r1c1 r1c2", "r1c1=12"], ["black-dot r1c1 r1c2", "r1c1=13"], "-r1c9=2"),
        ("case-split", ["anti-king", "r3c3=12 r4c4=13 r4c3=13"], ["anti-king", "r3c3=12 r4c5=13 r4c3=13"], "-r3c3=1"),
        ("complex-innies-outies", [wide, ""], ["cage 9 r1c1 r1c2; cage 11 r2c1 r2c2", ""], "-r3c3=6"),
    ];
    for (name, found, missed, conclusion) in cases {
        let finds = |[rules, marks]: [&str; 2]| {
            let puzzle = under(rules, marks);
            let taken = Vec::from_iter(steps(&mut reasoner(&puzzle, name, Proved::Neither)));
            assert_valid(&puzzle, &taken);
            taken.iter().any(|step| concludes(step, conclusion))
        };
        assert_eq!([finds(found), finds(missed)], [true, false], "{name}: {}", found[0]);
    }
}

#[test]
fn only_a_whole_ladder_gains_the_techniques_of_variants_and_only_under_rules() {
    let (variant, classic) = (under("cage 17 r1c1 r1c2", ""), position("r1c1=12", ""));
    let whole = ["default", "default,x-wing", "basics,colouring,forcing-chains", "se,aics", "all"];
    for (list, gains) in whole.map(|it| (it, true)).into_iter().chain([("basics", false)]) {
        let ladder = ladder(list);
        assert_eq!(ladder.for_puzzle(&classic), ladder);
        assert!(!ladder.techniques().any(|it| it.needs_rules()));
        assert_eq!(ladder.for_puzzle(&variant).techniques().any(|it| it.needs_rules()), gains);
    }
    let of_rules = |list: &str| {
        Vec::from_iter(ladder(list).for_puzzle(&variant).techniques().filter(|it| it.needs_rules()))
    };
    for list in ["all,-forcing-chains", "default,-colouring", "se,-fish", "all,-rules,rules"] {
        assert_eq!(of_rules(list), of_rules("rules"), "{list}");
    }
    for list in ["all,-rules", "-rules", "se,-rules", "basics,-colouring,-forcing-chains"] {
        assert_eq!(of_rules(list), [], "{list}");
    }
    assert_eq!(of_rules("all,-bounds"), of_rules("rules,-bounds"));
    assert_eq!(of_rules("all,-rules,bounds"), of_rules("bounds"));
    let rated = ladder("se").for_puzzle(&variant);
    assert!(rated.techniques().is_sorted_by_key(|it| it.difficulty()));
    assert_eq!(rated.purpose(), ladder("se").purpose());
}

#[test]
fn a_class_is_false_if_it_excludes_both_colours_of_another_cluster() {
    let lines = "whisper r1c1 r1c2; whisper r5c4 r5c5 r5c6 r5c7; sum 12 r1c1 r5c4 r9c9";
    let marks = "r1c1=19 r1c2=19 r5c4=123789 r5c5=123789 r5c6=123789 r5c7=123789";
    // The ends of the long line are of opposite classes, and its first and third cells are alike.
    for (cell, is_false) in [("r5c7", true), ("r5c6", false)] {
        let puzzle = under(&format!("{lines}; sum 12 r1c1 {cell} r9c1"), marks);
        let reasoner = reasoner(&puzzle, "class-colouring", Proved::Neither);
        let mut found = reasoner.open_steps(&mut Budget::default()).unwrap();
        found.retain(|step| concludes(step, "-r1c1=9"));
        found.iter().for_each(|step| assert_valid(&puzzle, std::slice::from_ref(step)));
        assert_eq!(!found.is_empty(), is_false, "{cell}");
    }
}
