//! For each technique, a position where it fires and a near miss where it must not.
//!
//! A position starts with every candidate. `r1c2=34` leaves only 3 and 4 in a cell, and `5r1=34`
//! leaves 5 only in the third and fourth cells of row 1; `5c1` and `5b1` are a column and a box.

use super::patterns::{PATTERNS, RECTANGLES};
use super::*;
use crate::grid::{Candidate, Cell, Digit, DigitSet, House, HouseKind, Marks, Shape};
use crate::logic::step::{Culprit, Reason, Technique};
use crate::model::Model;
use crate::proof::assert_valid;
use crate::puzzle::Puzzle;

/// The technique, the position, what changes in the near miss, and one conclusion.
const CASES: &[[&str; 4]] = &[
    ["full-house", "r1c1=1 r1c2=2 r1c3=3 r1c4=4 r1c5=5 r1c6=6 r1c7=7 r1c8=8", "r1c8=89", "+r1c9=9"],
    ["hidden-single", "5b1=1", "5b1=15", "+r1c1=5"],
    ["naked-single", "r1c5=1 r1c1=12", "r1c1=123", "+r1c1=2"],
    ["direct-pointing", "5b1=12 5b2=14", "5b2=147", "+r2c4=5"],
    ["direct-claiming", "5r1=12 5r2=14", "5r2=147", "+r2c4=5"],
    ["direct-hidden-pair", "1r1=14 2r1=14 3r1=17", "3r1=178", "+r1c7=3"],
    ["direct-hidden-triple", "1r1=14 2r1=47 3r1=17 4r1=19", "4r1=189", "+r1c9=4"],
    ["pointing", "5b1=12", "5b1=15", "-r1c9=5"],
    ["claiming", "5r1=12", "5r1=14", "-r3c3=5"],
    ["naked-pair", "r1c1=12 r1c4=12", "r1c4=123", "-r1c9=2"],
    ["naked-triple", "r1c1=12 r1c4=23 r1c7=13", "r1c7=14", "-r1c9=3"],
    ["naked-quad", "r1c1=12 r1c2=23 r1c4=34 r1c7=14", "r1c7=15", "-r1c9=4"],
    ["hidden-pair", "1r1=14 2r1=14", "2r1=147", "-r1c4=9"],
    ["hidden-triple", "1r1=14 2r1=47 3r1=17", "3r1=18", "-r1c7=9"],
    ["hidden-quad", "1r1=14 2r1=47 3r1=79 4r1=19", "4r1=18", "-r1c9=5"],
    ["x-wing", "5r1=14 5r4=14", "5r4=17", "-r9c4=5"],
    ["swordfish", "5c1=14 5c4=47 5c7=17", "5c7=18", "-r7c9=5"],
    ["jellyfish", "5r1=14 5r4=47 5r7=79 5r2=19", "5r2=18", "-r9c9=5"],
    ["xy-wing", "r1c1=12 r1c5=13 r5c1=23", "r5c1=24", "-r5c5=3"],
    ["xyz-wing", "r1c1=123 r1c5=13 r2c2=23", "r2c2=24", "-r1c2=3"],
    ["aligned-pair-exclusion", "r1c1=145 r1c2=23 r1c5=12 r2c2=13", "r2c2=134", "-r1c1=1"],
    [
        "aligned-triple-exclusion",
        "r1c1=189 r1c2=23 r1c3=24 r1c5=124 r1c7=123 r2c2=134",
        "r1c7=1235",
        "-r1c1=1",
    ],
    ["simple-colouring", "5r1=15 5r5=25 5c5=15", "5c5=159", "-r2c2=5"],
    ["simple-colouring", "5r1=15 5c5=15 5r5=25 5c2=25", "5r5=259", "+r1c5=5"],
    ["multi-colouring", "1r1=15 3r1=19 2r1=15", "2r1=158", "+r1c9=3"],
    ["extended-colouring", "r1c1=12 r1c5=13 r5c1=23", "r5c1=234", "-r5c5=3"],
    ["x-cycle", "5r1=14 5r4=47 5r7=17", "5r7=179", "-r2c1=5"],
    ["y-cycle", "r1c1=12 r1c5=23 r5c5=34 r5c1=14", "r5c1=145", "-r1c2=2"],
    ["x-chain", "5r1=15 5r5=25", "5r5=259", "-r2c2=5"],
    ["mixed-cycle", "r1c1=12 r1c5=23 3r5=58 1c8=15", "1c8=159", "-r1c2=1"],
    ["mixed-chain", "r1c1=12 r1c5=13 r5c1=23", "r5c1=234", "-r5c5=3"],
    ["nishio", "5r1=15 5r5=125", "5r5=159", "-r4c1=5"],
    ["cell-forcing-chains", "r1c5=13 r2c2=23 r1c1=123", "r1c1=1234", "-r1c2=3"],
    ["house-forcing-chains", "5r1=15 5r5=125", "5r5=159", "-r4c1=5"],
    ["dynamic-forcing-chains", "r1c4=123 r1c7=123 r1c1=12", "r1c1=123", "-r1c2=1"],
    ["pattern-forcing-chains", "r1c1=123 r1c4=123 r1c7=123", "r1c7=1234", "-r1c2=1"],
    [
        "nested-forcing-chains",
        "r1c1=129 r1c2=239 r1c4=349 r1c7=149 r1c8=139",
        "r1c7=159",
        "-r1c9=9",
    ],
];

/// Cases for the techniques that assume one solution, with the difficulty after the conclusion.
const RINGS: &[[&str; 4]] = &[
    ["unique-rectangle", "r1c1=12 r1c4=12 r2c1=12 r2c4=123", "r2c4=13", "-r2c4=1 4.5"],
    ["unique-rectangle", "r1c1=12 r1c4=12 r2c1=123 r2c4=123", "r2c4=124", "-r2c9=3 4.5"],
    ["unique-rectangle", "r1c1=12 r1c4=12 r2c1=123 r2c4=124 r2c7=34", "r2c7=35", "-r2c9=3 4.6"],
    [
        "unique-rectangle",
        "r1c1=12 r1c4=12 r2c1=123 r2c4=124 1r2=147 2r2=147",
        "2r2=1478",
        "-r2c7=9 4.5",
    ],
    ["unique-rectangle", "r1c1=12 r1c4=12 r2c1=123 r2c4=124 1r2=14", "1r2=147", "-r2c1=2 4.5"],
    ["unique-loop", "r1c1=12 r1c4=12 r2c4=12 r2c7=12 r3c7=12 r3c1=123", "r3c1=13", "-r3c1=1 4.6"],
];

/// The extra candidates of a grave, the near miss, and one conclusion with its difficulty.
const GRAVES: &[[&str; 3]] = &[
    ["r1c1=5", "r1c1=5 r9c9=3", "-r1c1=1 5.6"],
    ["r1c1=5 r1c8=5", "r1c1=5 r9c9=5", "-r1c4=5 5.7"],
    ["r1c1=5 r1c2=7", "r1c1=5 r5c5=3", "-r1c1=1 5.7"],
];

fn digits(text: &str) -> impl Iterator<Item = usize> {
    text.bytes().filter(u8::is_ascii_digit).map(|byte| usize::from(byte - b'1'))
}

fn candidate(text: &str) -> Candidate {
    let [row, column, digit] = Vec::from_iter(digits(text))[..] else { panic!("{text}") };
    Candidate::new(Cell::new(row, column), Digit::from_index(digit))
}

/// The position that `rules` describe, with `change` in the place of the rule on the same item.
pub(super) fn position(rules: &str, change: &str) -> Puzzle {
    let shape = Shape::classic();
    let mut marks = Marks::full(shape);
    for rule in rules.split(' ') {
        let rule = if rule.get(..4) == change.get(..4) { change } else { rule };
        let (item, kept) = rule.split_once('=').unwrap();
        let [first, second] = Vec::from_iter(digits(item))[..] else { panic!("{rule}") };
        let kind = match item.as_bytes() {
            [b'r', ..] => {
                *marks.at_mut(Cell::new(first, second)) &=
                    digits(kept).map(Digit::from_index).collect();
                continue;
            }
            [_, b'r', _] => HouseKind::Row,
            [_, b'c', _] => HouseKind::Column,
            _ => HouseKind::Box,
        };
        for (slot, &cell) in
            Model::plain(shape).cells_of(House::new(kind, second)).iter().enumerate()
        {
            if !digits(kept).any(|kept| kept == slot) {
                marks.at_mut(cell).remove(Digit::from_index(first));
            }
        }
    }
    marks.into()
}

/// Two solutions that differ in every cell, laid over each other, and some `extras`.
fn grave(extras: &str) -> Puzzle {
    let mut marks = Marks::from_fn(Shape::classic(), |cell| {
        let digit = cell.row() * 3 + cell.row() / 3 + cell.column();
        DigitSet::from_iter([digit, digit + 1].map(|digit| Digit::from_index(digit % 9)))
    });
    extras.split(' ').map(candidate).for_each(|extra| marks.at_mut(extra.cell).insert(extra.digit));
    marks.into()
}

pub(super) fn concludes(step: &Step, conclusion: &str) -> bool {
    let list = if conclusion.starts_with('+') { &step.placements } else { &step.eliminations };
    list.contains(&candidate(conclusion))
}

#[test]
fn each_technique_fires_on_its_position_and_not_on_the_near_miss() {
    for &[name, rules, change, conclusion] in CASES {
        let puzzle = position(rules, "");
        let (mut hit, mut taken) = (reasoner(&puzzle, name, Proved::Neither), Vec::new());
        let found = steps(&mut hit)
            .inspect(|step| taken.push(step.clone()))
            .find(|step| concludes(step, conclusion));
        assert_eq!(found.map(|step| step.technique.name()), Some(name));
        assert_valid(&puzzle, &taken);

        let mut near_miss = reasoner(&position(rules, change), name, Proved::Neither);
        assert_eq!(steps(&mut near_miss).next(), None, "{name}");
    }
}

#[test]
fn each_deadly_pattern_fires_only_when_it_is_whole_and_uniqueness_is_proved() {
    let rings = RINGS.iter().map(|&[name, rules, change, result]| {
        (name, position(rules, ""), position(rules, change), result)
    });
    let graves =
        GRAVES.iter().map(|&[extras, miss, result]| ("bug", grave(extras), grave(miss), result));
    for (name, puzzle, near_miss, result) in rings.chain(graves) {
        let first = |puzzle, proved| steps(&mut reasoner(puzzle, name, proved)).next();
        let (conclusion, difficulty) = result.split_once(' ').unwrap();
        let step = first(&puzzle, Proved::OneSolution).expect(result);
        assert!(concludes(&step, conclusion), "{result}: {step:?}");
        assert_eq!(step.difficulty.unwrap().to_string(), difficulty, "{result}");
        assert_eq!(
            [first(&puzzle, Proved::Neither), first(&near_miss, Proved::OneSolution)],
            [None, None],
            "{result}"
        );
    }
}

#[test]
fn a_rectangle_across_four_boxes_is_not_deadly() {
    let puzzle = position("r1c1=12 r1c4=12 r4c1=12 r4c4=123", "");
    assert_eq!(steps(&mut reasoner(&puzzle, "uniqueness", Proved::OneSolution)).next(), None);
}

#[test]
fn every_technique_has_a_case() {
    let names: Vec<_> = CASES
        .iter()
        .chain(RINGS)
        .chain(symmetry::CASES)
        .chain(tridagon::CASES)
        .chain(PATTERNS)
        .chain(locked_sets::CASES)
        .chain(RECTANGLES)
        .chain(alternating::CASES)
        .map(|[name, ..]| *name)
        .collect();
    let missing =
        Technique::ALL.iter().filter(|it| !it.needs_rules() && !names.contains(&it.name()));
    assert_eq!(Vec::from_iter(missing), [&Technique::Contradiction, &Technique::Bug]);
}

#[test]
fn each_kind_of_contradiction_is_the_last_step() {
    let only_step = |rules| {
        let puzzle = position(rules, "");
        let all: Vec<_> = steps(&mut reasoner(&puzzle, "colouring", Proved::Neither)).collect();
        assert_valid(&puzzle, &all);
        let [step] = <[Step; 1]>::try_from(all).unwrap();
        assert!(step.is_contradiction());
        step.reason
    };
    assert!(matches!(only_step("r1c1=1 r1c9=1"), Reason::Clash(..)));
    assert!(matches!(only_step("r1c1=1 r1c2=2 r1c3=12"), Reason::Empty(_)));
    let Reason::Colouring(ring) = only_step("5r1=15 5c5=15 5r5=25 5c2=25 5b1=15") else { panic!() };
    assert_eq!((ring.culprit, ring.chain.links.len()), (Culprit::OddCycle, 5));
}
