mod boards;
mod nested;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::grid::{Cell, Grid, Shape};
use crate::puzzle::rules::look::Sign;
use crate::puzzle::rules::random;
use crate::puzzle::{Rule, Rules};

fn illustration(rules: &[&str]) -> Illustration {
    let shape = Shape::classic();
    let rules =
        Rules::new(shape, rules.iter().map(|rule| rule.parse().unwrap()).collect()).unwrap();
    Illustration::of(
        &Puzzle::from(Grid::empty(shape)).with_rules(rules).unwrap(),
        &Symbols::NUMBERS,
    )
}

fn key(rules: &[&str]) -> Vec<String> {
    illustration(rules).key.into_iter().map(|entry| entry.words).collect()
}

/// Whether the last of `rules` gets a sign. If not, it must be spelt out.
fn is_drawn(rules: &[&str]) -> bool {
    let last = RuleNumber::from_index(rules.len() - 1);
    let is_drawn = illustration(rules).parts.iter().any(|part| part.rule == last);
    let words = rules[rules.len() - 1].parse::<Rule>().unwrap().in_words();
    assert_ne!(is_drawn, key(rules).contains(&words), "{rules:?}");
    is_drawn
}

#[test]
fn an_outline_goes_round_bends_and_holes() {
    let ring = [(0, 0), (0, 1), (0, 2), (1, 0), (1, 2), (2, 0), (2, 1), (2, 2), (3, 0)];
    let loops = outline::loops(&ring.map(|(row, column)| Cell::new(row, column)), 0.25);
    let loops =
        Vec::from_iter(loops.iter().map(|it| Vec::from_iter(it.iter().map(|it| (it.x, it.y)))));
    let outer =
        [(0.25, 0.25), (2.75, 0.25), (2.75, 2.75), (0.75, 2.75), (0.75, 3.75), (0.25, 3.75)];
    let hole = [(0.75, 0.75), (0.75, 2.25), (2.25, 2.25), (2.25, 0.75)];
    assert_eq!(loops, [&outer[..], &hole[..]]);
}

#[test]
fn each_kind_is_said_once_with_the_numbers_of_this_grid() {
    let rules = ["whisper r1c1 r1c2", "whisper 5 r2c1 r2c2", "whisper 3 r3c1 r3c2", "anti-king"];
    let expected = [
        "(A) Neighbours on a whisper line differ by at least 5.",
        "(B) Neighbours on a whisper line differ by at least 3.",
        "Cells that touch at a corner hold different digits.",
    ];
    assert_eq!(key(&rules), expected);
}

#[test]
fn a_list_of_pairs_is_given_once_for_all_its_lines() {
    let rules = ["pairs 1-3 r1c1 r1c2", "pairs 1-3 r2c1 r2c2", "pairs 1-3 r3c1 r3c2"];
    let words = "Each digit on the line r1c1, r1c2 makes one of these pairs with the next: 1-3. \
                 The same holds for r2c1, r2c2; for r3c1, r3c2.";
    assert_eq!(key(&rules), [words]);
}

#[test]
fn a_sign_that_would_mislead_gives_way_to_words() {
    for rules in [
        &["cage 5 r1c1 r2c2"][..],
        &["cage 5 r1c1 r1c2", "cage 6 r1c2 r1c3"],
        &["renban r1c1 r1c3"],
        &["renban r1c1 r1c2", "whisper r1c2 r1c1"],
        &["arrow r1c1 r1c2 r1c3 r1c2"],
        &["pill-arrow 2 r1c2 r1c1 r2c1 r3c1"],
        &["thermo r1c1 r1c2", "odd r1c1"],
        &["quadruple 1 r1c1 r1c2 r1c3 r1c4"],
        &["clone r1c1 r1c2 r5c5 r6c5"],
    ] {
        assert!(!is_drawn(rules), "{rules:?}");
    }
    for rules in [
        &["thermo r1c1 r1c2 r1c3", "thermo r1c1 r1c2 r2c2"][..],
        &["white-dot r1c1 r1c2", "v r1c1 r1c2"],
        &["sandwich 5 r1", "skyscraper 2 r1"],
        &["clone r1c1 r1c2 r5c5 r5c6", "clone r8c1 r8c2 r5c5 r5c6"],
    ] {
        assert!(is_drawn(rules), "{rules:?}");
    }
}

#[test]
fn lines_that_meet_are_joined_unless_that_would_change_their_meaning() {
    let reaches_the_fork = |name: &str| {
        let [stem, branch] = ["r1c1 r1c2 r1c3", "r1c2 r2c2"].map(|it| format!("{name} {it}"));
        let parts = illustration(&[&stem, &branch]).parts;
        let of_branch = parts.iter().filter(|part| part.rule.index() == 1);
        of_branch.filter_map(|part| part.graphic.bounds()).any(|it| it.corner.y <= 0.5)
    };
    for name in ["whisper", "dutch-whisper", "parity"] {
        assert!(reaches_the_fork(name), "{name}");
        assert!(is_drawn(&[&format!("{name} r1c1 r1c2 r1c3"), &format!("{name} r1c1 r1c2 r2c2")]));
    }
    assert!(!reaches_the_fork("renban") && !reaches_the_fork("palindrome"));
}

#[test]
fn room_is_made_only_on_the_sides_that_have_clues() {
    let bounds = illustration(&["sandwich 12 r4", "x-sum 9 c2 bottom"]).bounds;
    let far = bounds.point(1.0, 1.0);
    assert!(bounds.corner.x < -0.5 && bounds.corner.y == 0.0, "{bounds:?}");
    assert!((far.x - 9.0).abs() < 1e-4 && far.y > 9.5, "{bounds:?}");
}

#[test]
fn lines_that_differ_in_colour_alone_are_tagged() {
    let grey = "custom \"Mine\" \"Its words.\" line (renban r2c1 r2c2)";
    assert!(key(&["whisper r1c1 r1c2", grey])[1].starts_with("(B) Mine"));
    let usual = "whisper dutch-whisper renban nabner palindrome entropic modular parity zipper";
    let rules = usual.split(' ').zip(1..).map(|(name, row)| format!("{name} r{row}c1 r{row}c2"));
    let rules = Vec::from_iter(rules);
    let key = key(&Vec::from_iter(rules.iter().map(String::as_str)));
    assert!(key.len() == 9 && !key.iter().any(|words| words.starts_with('(')), "{key:?}");
}

#[test]
fn no_rule_is_lost_and_every_sign_lies_within_the_bounds() {
    let grid: Puzzle = "534126216453341265625341162534453612".parse().unwrap();
    let mut random = ChaCha8Rng::seed_from_u64(16);
    for _ in 0..100 {
        let rules = random::mix(grid.givens(), &mut random);
        let puzzle = grid.clone().with_rules(rules.clone()).unwrap();
        let Illustration { parts, key, bounds, .. } = Illustration::of(&puzzle, &Symbols::NUMBERS);
        for (index, rule) in rules.iter().enumerate() {
            let number = RuleNumber::from_index(index);
            let entry = key.iter().find(|entry| entry.rules.contains(&number)).unwrap();
            let is_drawn = parts.iter().any(|part| part.rule == number);
            let is_spelt_out = entry.sample.is_empty();
            assert!(is_drawn || is_spelt_out, "{rule}");
            assert!(
                is_drawn
                    || !rule.inner().is_empty()
                    || entry.rules[0] != number
                    || entry.words.starts_with(rule.in_words().trim_end_matches('.')),
                "{rule}"
            );
        }
        for part in parts {
            let whole = part.graphic.bounds().unwrap().union(bounds);
            assert!(whole.width + whole.height < bounds.width + bounds.height + 0.1, "{rules:?}");
        }
    }
}
