//! Variants through `solve`, `check`, `count` and `convert`.

use std::fs;

use serde_json::json;

use crate::common::{EMPTY, UNWIND, xsolve};

const EMPTY_4X4: &str = "................";

#[test]
fn a_rule_comes_by_flag_by_section_or_in_json() {
    let json = json!({"puzzle": EMPTY_4X4, "rules": ["diagonals"]}).to_string();
    for (flags, input) in [
        (&["--rule", "diagonals"][..], EMPTY_4X4.to_owned()),
        (&[], format!("{EMPTY_4X4}\n[Rules]\ndiagonals\n")),
        (&["--box", "2x2"], "[Rules]\ndiagonal\nanti-diagonal\n".to_owned()),
        (&["--rule", "diagonal"], format!("{EMPTY_4X4}\n[Rules]\nanti-diagonal\n")),
        (&[], json),
    ] {
        let counted = xsolve(&[&["count"], flags].concat(), &input);
        assert_eq!((counted.code, counted.lines()), (0, vec!["48"]), "{flags:?} {input}");
    }
}

#[test]
fn regions_that_are_the_rows_count_the_latin_squares() {
    for (labels, squares) in [("1111222233334444", "576"), ("1111122222333334444455555", "161280")]
    {
        let input = format!("[Rules]\nregions {labels}\n");
        for threads in ["-j1", "-j2"] {
            assert_eq!(xsolve(&["count", threads], &input).lines(), [squares]);
        }
    }
}

#[test]
fn a_collection_of_9x9_variants_is_not_answered_as_plain_sudoku() {
    let input = format!("{UNWIND}\n{EMPTY}\n").repeat(40);
    let checked = xsolve(&["check", "--rule", "anti-king"], &input);
    assert_eq!(checked.lines(), ["no solution", "multiple solutions"].repeat(40));
    let solved = xsolve(&["solve", "--rule", "diagonal"], &input);
    let digits = solved.lines()[79].bytes().step_by(10);
    assert_eq!(std::collections::HashSet::<u8>::from_iter(digits).len(), 9);
}

#[test]
fn the_matrix_of_a_variant_has_as_many_covers_as_it_has_solutions() {
    for rule in ["windoku", "disjoint-groups", "anti-knight", "different r1c1 r3c2 r4c4"] {
        let matrix = xsolve(&["convert", "-f", "dlx", "--rule", rule, EMPTY_4X4], "").out;
        let counted = xsolve(&["count", "--rule", rule, EMPTY_4X4], "").out;
        assert_ne!(counted, "288\n", "{rule}");
        assert_eq!(xsolve(&["cover", "--count"], matrix).out, counted, "{rule}");
    }
}

#[test]
fn what_holds_only_for_plain_sudoku_refuses_a_rule_by_name() {
    for command in [&["canon"][..], &["solve", "--engine", "simd"]] {
        let refused = xsolve(&[command, &["--rule", "windoku", UNWIND]].concat(), "");
        assert_eq!((refused.code, refused.lines()), (2, vec!["invalid"]), "{command:?}");
        assert!(refused.err.contains("windoku"), "{}", refused.err);
    }
}

#[test]
fn the_sample_variants_are_unique_only_with_their_rules() {
    let text = fs::read_to_string("puzzles/diagonals.txt").unwrap();
    assert_eq!(xsolve(&["check"], &text).lines(), ["unique"]);
    let (grid, _) = text.split_once("[Rules]").unwrap();
    assert_eq!(xsolve(&["check"], grid).lines(), ["multiple solutions"]);
    assert_eq!(xsolve(&["check", "puzzles/jigsaw.txt"], "").lines(), ["unique"]);
}
