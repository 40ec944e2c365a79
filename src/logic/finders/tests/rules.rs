//! The techniques under rules.

use std::collections::HashSet;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::positions::{concludes, position};
use super::random::{explain_soundly, hide, solutions};
use super::*;
use crate::grid::{Grid, HouseKind, Item, Shape};
use crate::logic::finders::incidence::Incidence;
use crate::logic::finders::index::CandidateIndex;
use crate::logic::step::Technique;
use crate::puzzle::rules::random;
use crate::puzzle::{Rule, Rules};

/// Ladders that leave work for every finder.
const LADDERS: &[&str] = &[
    "basics,colouring",
    "se",
    "singles,uniqueness,chains",
    "singles,forcing-chains",
    "singles,fish,wings,aligned-pair-exclusion,aligned-triple-exclusion",
    "naked-single,direct-pointing,direct-claiming,direct-hidden-pair,direct-hidden-triple",
    "naked-single,locked-candidates,subsets",
    "junior-exocet",
    "singles,finned-x-wing,finned-swordfish,sue-de-coq,franken-fish,rectangles",
    "singles,aics,death-blossom",
    "singles,sk-loop,msls",
    "singles,rules",
];

fn empty(shape: Shape, rules: Rules) -> Puzzle {
    Puzzle::from(Grid::empty(shape)).with_rules(rules).unwrap()
}

/// Every step of every ladder on seeded positions, each checked against the solutions.
fn sound_steps(rules_for: fn(Shape, &mut ChaCha8Rng) -> Rules) -> Vec<Step> {
    let (mut rng, mut all) = (ChaCha8Rng::seed_from_u64(12), Vec::new());
    let with_boxes = ["2x2", "2x3", "3x3"].map(|boxes| boxes.parse().unwrap());
    for shape in
        with_boxes.into_iter().chain([5, 7].map(|size| Shape::without_boxes(size).unwrap()))
    {
        for _ in 0..25 {
            let empty = empty(shape, rules_for(shape, &mut rng));
            let Some(solution) = solutions(&empty, rng.random_range(1..10)).pop() else { continue };
            let puzzle = empty.with_marks(hide(&solution, &mut rng));
            for list in LADDERS {
                all.extend(explain_soundly(&puzzle, list, 60).0);
            }
        }
    }
    all
}

#[test]
fn no_step_is_wrong_under_added_houses_and_each_kind_of_house_is_used() {
    let steps = sound_steps(random::house_rules);
    let premises = steps.iter().flat_map(Step::premises);
    let kinds = premises.filter_map(|premise| match premise {
        Item::House(house, _) => Some(house.kind()),
        Item::Cell(_) => None,
    });
    assert_eq!(HashSet::<_>::from_iter(kinds), HashSet::from(HouseKind::ALL));

    // The largest subsets and fish are too rare to meet by chance, and the smaller share their search.
    let search = |technique: Technique| std::mem::discriminant(&technique.finder());
    let searches: HashSet<_> = steps.iter().map(|step| search(step.technique)).collect();
    // Nor does a tridagon come by chance.
    for &technique in Technique::ALL.iter().filter(|&&it| search(it) != search(Technique::Tridagon))
    {
        let is_used = searches.contains(&search(technique));
        assert_eq!(is_used, !technique.assumes_uniqueness(), "{technique}");
    }
}

#[test]
fn no_step_is_wrong_under_distinct_sets() {
    let with_sets = |shape, rng: &mut ChaCha8Rng| {
        let has_sets =
            |rules: &Rules| !empty(shape, rules.clone()).model().distinct_sets().is_empty();
        std::iter::repeat_with(|| random::rules(shape, rng)).find(has_sets).unwrap()
    };
    assert!(sound_steps(with_sets).len() > 1000);
}

#[test]
fn no_step_is_wrong_under_any_rule_with_digits_from_zero() {
    let (mut rng, mut used) = (ChaCha8Rng::seed_from_u64(13), HashSet::new());
    let shape = Shape::new(2, 3).unwrap().with_digits_from_zero().unwrap();
    let grids = solutions(&Grid::empty(shape).into(), 40);
    for (name, grid) in Rule::names().zip(grids.iter().cycle()) {
        let alone = Rules::new(shape, vec![random::fitting(name, grid, &mut rng)]).unwrap();
        for rules in [alone, random::mix(grid, &mut rng)] {
            let blank = empty(shape, rules);
            for puzzle in [blank.clone().with_marks(hide(grid, &mut rng)), blank] {
                let steps = explain_soundly(&puzzle, "singles,rules", 30).0;
                used.extend(steps.iter().map(|step| step.technique));
            }
        }
    }
    let sums = [Technique::Remainder, Technique::Bounds, Technique::Combinations];
    assert!(sums.iter().all(|technique| used.contains(technique)), "{used:?}");
}

#[test]
fn no_step_is_wrong_in_a_samurai_with_cages_and_thermometers() {
    let shape = Shape::samurai();
    let mut givens = solutions(&Grid::empty(shape).into(), 1).remove(0);
    let value = |cell| shape.value(givens[cell].unwrap());
    // The blanks are the box that the middle grid shares with the last, and the box to its right.
    let cell = |row: usize, column: usize| shape.cell(12 + row, 12 + column).unwrap();
    let mut rules = Vec::new();
    for (row, column) in [(0, 0), (1, 0), (2, 0), (0, 2), (1, 2), (0, 4), (1, 4)] {
        let (one, other) = (cell(row, column), cell(row, column + 1));
        rules.push(format!("cage {} {one} {other}", value(one) + value(other)));
    }
    let mut line = [cell(2, 3), cell(2, 4), cell(2, 5)];
    line.sort_by_key(|&cell| value(cell));
    rules.push(format!("thermo {} {} {}", line[0], line[1], line[2]));
    let rules = Rules::new(shape, rules.iter().map(|rule| rule.parse().unwrap()).collect());
    (0..18).for_each(|at| givens.set(cell(at / 6, at % 6), None));
    let puzzle = Puzzle::from(givens).with_rules(rules.unwrap()).unwrap();
    for list in ["innie-outie,innies-outies", "rules", "default"] {
        assert!(!explain_soundly(&puzzle, list, 30).0.is_empty(), "{list}");
    }
}

fn under(rule: &str, marks: &str) -> Puzzle {
    let rules = Rules::new(Shape::classic(), vec![rule.parse().unwrap()]).unwrap();
    position(marks, "").with_rules(rules).unwrap()
}

#[test]
fn a_rule_gives_steps_that_plain_sudoku_lacks() {
    for [rule, name, marks, conclusion] in [
        ["diagonal", "pointing", "5b1=15", "-r9c9=5"],
        ["windoku", "claiming", "5r2=24", "-r4c3=5"],
        ["disjoint-groups", "naked-pair", "r1c1=12 r4c4=12", "-r7c1=2"],
        ["anti-diagonal", "xy-wing", "r1c9=12 r5c5=13 r1c1=23", "-r5c1=3"],
    ] {
        let finds = |puzzle: &Puzzle| {
            steps(&mut reasoner(puzzle, name, Proved::Neither)).any(|it| concludes(&it, conclusion))
        };
        assert_eq!(
            [finds(&under(rule, marks)), finds(&position(marks, ""))],
            [true, false],
            "{name}"
        );
    }
}

#[test]
fn a_rectangle_whose_swap_breaks_a_rule_is_not_deadly() {
    let puzzle = under("diagonal", "r1c1=12 r1c4=12 r2c1=12 r2c4=123");
    assert_eq!(steps(&mut reasoner(&puzzle, "uniqueness", Proved::OneSolution)).next(), None);
}

#[test]
fn the_largest_grid_has_room_for_added_houses() {
    let shape: Shape = "8x8".parse().unwrap();
    let rules = Rules::new(shape, vec!["disjoint-groups".parse().unwrap()]).unwrap();
    let incidence = Incidence::of(&empty(shape, rules));
    let last = incidence.spots(CandidateIndex::new(incidence.candidate_count() - 1));
    assert_eq!(Vec::from_iter(last.all().map(|spot| spot.plane)), [319, 191, 63, 127, 255]);
}
