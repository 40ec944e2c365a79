//! `generate --with`, and `harden` on what it makes.

use std::collections::HashSet;

use serde_json::Value;

use crate::common::xsolve;

/// The JSON of a new puzzle with `size` rows.
fn drawn(size: &str, kinds: &str, more: &[&str]) -> Value {
    let usual = ["generate", "--seed", "1", "-f", "json", "--size", size, "--with", kinds];
    let made = xsolve(&[&usual, more].concat(), "");
    assert_eq!(made.code, 0, "{kinds}: {}", made.err);
    made.objects().remove(0)
}

fn rules(puzzle: &Value) -> Vec<&str> {
    puzzle["rules"].as_array().unwrap().iter().map(|rule| rule.as_str().unwrap()).collect()
}

fn givens(puzzle: &Value) -> usize {
    puzzle["result"].as_str().unwrap().chars().filter(|&sign| sign != '.').count()
}

fn answer(arguments: &[&str], puzzle: &Value) -> Value {
    xsolve(&[arguments, &["-f", "json"]].concat(), puzzle.to_string()).objects().remove(0)
}

/// The rows and columns of a rule that has no numbers.
fn path(rule: &str) -> Vec<(u8, u8)> {
    rule.split(' ')
        .skip(1)
        .map(|cell| (cell.as_bytes()[1] - b'0', cell.as_bytes()[3] - b'0'))
        .collect()
}

#[test]
fn a_puzzle_has_each_kind_no_needless_clue_and_no_forcing_chain() {
    for kinds in ["thermo,white-dot", "arrow", "little-killer", "x-sum", "cage,renban", "quadruple"]
    {
        let puzzle = drawn("4", kinds, &[]);
        let names =
            HashSet::from_iter(rules(&puzzle).into_iter().flat_map(|it| it.split(' ').next()));
        assert_eq!(names, kinds.split(',').collect::<HashSet<_>>());
        assert_eq!(answer(&["check", "--minimal"], &puzzle)["status"], "unique", "{puzzle}");
        assert!(answer(&["rate"], &puzzle)["rating"].as_f64().unwrap() < 7.5, "{puzzle}");
    }
}

#[test]
fn lines_keep_apart_and_have_the_symmetry_on_any_number_of_threads() {
    let puzzle = drawn("6", "thermo", &["--symmetry", "rotate180", "-j1"]);
    assert_eq!(puzzle, drawn("6", "thermo", &["--symmetry", "rotate180", "-j2"]));
    let (paths, mut taken) = (Vec::from_iter(rules(&puzzle).into_iter().map(path)), HashSet::new());
    for path in &paths {
        let mut image = Vec::from_iter(path.iter().map(|&(row, column)| (7 - row, 7 - column)));
        let has_image = paths.contains(&image);
        image.reverse();
        assert!(has_image || paths.contains(&image), "{puzzle}");
        // Counted in half cells, two steps that cross have the same middle.
        let steps = path.iter().zip(path).chain(path.iter().zip(&path[1..]));
        for (from, to) in steps {
            assert!(taken.insert((from.0 + to.0, from.1 + to.1)), "{puzzle}");
        }
    }
}

#[test]
fn there_are_givens_only_where_the_clues_cannot_do_without() {
    assert_eq!(givens(&drawn("6", "thermo", &[])), 0);
    assert_eq!(givens(&drawn("6", "whisper,renban", &[])), 1);
}

#[test]
fn what_cannot_be_drawn_is_named() {
    for (arguments, words) in [
        (&["thermos-flask"][..], "there is no kind of clue \"thermos-flask\""),
        (&["anti-king"], "anti-king has no sign"),
        (&["regions"], "--jigsaw"),
        (&["sandwich", "--layout", "samurai"], "sandwich clues cannot be drawn"),
        (&["thermo", "--clues", "20"], "only the givens that it needs"),
        (&["thermo", "-f", "line"], "would lose"),
    ] {
        let refused = xsolve(&[&["generate", "--with"], arguments].concat(), "");
        assert!(refused.code == 2 && refused.err.contains(words), "{}", refused.err);
    }
}

#[test]
fn harden_redraws_a_puzzle_with_no_givens() {
    let draft = drawn("6", "thermo", &["--rating", "-2.9"]);
    assert_eq!(givens(&draft), 0);
    let harder = answer(&["harden", "--rating", "3-"], &draft);
    assert_eq!((harder["status"].as_str(), givens(&harder)), (Some("done"), 0));
    assert!(rules(&harder).contains(&harder["added_rules"][0].as_str().unwrap()));
    let rated = answer(&["rate"], &harder);
    assert!(rated["rating"].as_f64().unwrap() >= 3.0 && rated["rating"] == harder["rating"]);
}
