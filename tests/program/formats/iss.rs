//! The general forms and the boards of Interactive Sudoku Solver.

use std::fs;

use serde_json::json;

use super::records;
use crate::common::{corpus, xsolve};

fn convert(format: &str, input: &str) -> String {
    let run = xsolve(&["convert", "--format", format], input);
    assert_eq!(run.code, 0, "{input}\n{}", run.err);
    run.out
}

fn count(input: &str) -> String {
    xsolve(&["count"], input).out.trim().to_owned()
}

/// The counts are those that ISS gives.
const COUNTED: &[(&str, u32)] = &[
    (".Shape~4x4.Or.~R1C1_1~R1C2_2.And.Cage~7~R1C1~R2C1.~R4C4_1.End.End", 36),
    (".Shape~4x4.Or.End", 0),
    (".Shape~4x4.Replicate~h~R1C2.GreaterThan~R1C2~R1C1.End", 72),
    (".Shape~4x4.Regex~LioxWzIzXS4q~R1C1~R1C2~R1C3~~R4C1~R4C2", 14),
    (".Shape~4x4~0-3.NFA~RR3-f93_7vt-_fAAAA~_a%20b~R1C1~-~R2C2~R2C3", 168),
    (
        ".Shape~4x4.Var~A~label~6.Var~B.AllDifferent~VA1~VA2~VA3~VA4.Arrow~VB~VA5~VA6.~R1C1_1~R1C2_2~VA1_1~VA2_2",
        288,
    ),
    (".Shape~2x2~~Raw.Var~S~~2x3.ConnectedValues~VS~1~3", 160),
    (".Shape~2x2~~Raw.Var~A~~3.WhiteDot~VA1~VA2~VA3", 32),
    (".Shape~4x4.ConnectedValues~~1_2_3", 216),
    (".Shape~3x4.LittleKiller~5~R1C4", 48),
    (".Shape~4x4~5.RegionSameValues", 1440),
    (".Shape~2x6~6.RegionSize~4.~R1C1_1~R1C2_2~R1C3_3", 480),
    (".Shape~4x4.FullRankTies~none.FullRank~R1~3~", 6),
    (".Shape~4x4.SumLine~5~R1C1~R1C2~R2C2~R2C1~LOOP.LookAndSay~2103~R3C1~R3C2~R3C3~R4C3~R4C4", 32),
    (".Shape~4x4.EqualSum~R1C1~R1C2~-~R3C3.SameValues~2~R1C1~R2C1~R3C2~R4C2", 24),
];

#[test]
fn each_form_has_the_count_that_iss_gives_and_keeps_it_when_written() {
    for &(string, expected) in COUNTED {
        for text in [string.to_owned(), convert("iss", string), convert("json", string)] {
            assert_eq!(count(&text), expected.to_string(), "{string}\n{text}");
        }
    }
}

#[test]
fn ranks_may_be_kept_from_tying_with_no_clue() {
    assert_eq!(count(".Shape~4x4.FullRankTies~none"), "96");
}

#[test]
fn a_sandwich_with_digits_from_zero_is_written_as_an_automaton() {
    let written = convert("iss", ".Shape~4x4~0-3.Sandwich~1~C2");
    assert!(written.contains(".NFA~"), "{written}");
    assert_eq!(count(&written), "48");
}

#[test]
fn the_name_of_a_table_or_an_automaton_is_that_of_a_custom_rule() {
    for item in ["Pair~G", "NFA~RR3-f93_7vt-_fAAAA"] {
        let string = format!(".Shape~4x4.{item}~_Up%2E%20%22x%22~R1C1~R1C2");
        let rule = records(&[], &string)[0]["rules"][0].as_str().unwrap().to_owned();
        assert!(rule.starts_with(r#"custom "Up. \"x\"" "#), "{rule}");
        assert!(convert("iss", &string).contains("~_Up%2E%20%22x%22~R1C1~R1C2"));
    }
}

#[test]
fn a_bad_item_is_refused_with_its_cause() {
    let deep = format!("{}{}", ".Or".repeat(10_000), ".End".repeat(10_000));
    for (items, cause) in [
        (".NoBoxes.ChaosConstruction", "no rule for chaos construction"),
        (".Doppelganger", "no rule for doppelgängers"),
        (".Or.~R1C1_1", "this Or has no End"),
        ("~5.Windoku", "add a RegionSize"),
        (".RellikCage~0~R1C1~R1C2", "a total above 0"),
        (".End", "this End has no"),
        (&deep, "nested too deeply"),
        (".Or.AntiKnight.End", "anti-knight"),
        (".StrictXV.Or.X~R1C1~R1C2.End", "beside StrictXV"),
        (".Replicate~I.Cage~3~R1C1~R1C2.End", "a copy leaves the grid"),
        (".NFA~RR~R1C1", "damaged or cut short"),
        (".Var~A~~2.~VA3_1", "a cell that a Var item adds"),
        (".Var~A~~2.~R6C1_1", "a cell of the grid"),
        (".Var~A~~2.Renban~VA1~VA2~VA1", "VA1 is named twice"),
        (".Var~A~~999.Var~B~~2", "too many extra cells"),
    ] {
        let error = records(&[], format!(".Shape~4x4{items}"))[0]["error"].to_string();
        assert!(error.contains(cause), "{cause}: {error}");
    }
}

#[test]
fn a_link_keeps_a_rule_that_fpuzzles_has_no_key_for() {
    let rule = r#"custom "Dozen" "Such a cage multiplies to 12." cage (product 12 r1c1 r1c2)"#;
    let link = convert("fpuzzles", &json!({"puzzle": ".".repeat(16), "rules": [rule]}).to_string());
    let read = &records(&[], link)[0];
    assert_eq!((&read["rules"], read.get("unread")), (&json!([rule]), None));
}

#[test]
#[ignore = "needs XSOLVE_CORPUS"]
fn the_examples_of_iss_are_unique_and_read_back() {
    let table = fs::read_to_string(corpus("../variants/iss-general.tsv")).unwrap();
    let (mut solved, mut refused) = (0, 0);
    for row in table.lines().skip(1) {
        let [name, _, solution, _, string] = Vec::from_iter(row.split('\t'))[..] else {
            panic!("{row}")
        };
        if string.contains(".ChaosConstruction") || string.contains(".Doppelganger") {
            let error = records(&[], string)[0]["error"].to_string();
            assert!(
                error.contains("chaos construction") || error.contains("doppelgängers"),
                "{name}"
            );
            refused += 1;
            continue;
        }
        let json = convert("json", string);
        let stated = |text: &str| {
            let record = records(&[], text).remove(0);
            ["puzzle", "layout", "digits", "rules", "candidates"].map(|field| record[field].clone())
        };
        assert_eq!(stated(&json), stated(string), "{name}");
        for text in [string, &convert("iss", string), &json] {
            let verdict = xsolve(&["check"], text);
            // ISS misses its other solutions, though it accepts one that is given in full.
            if name == "0-indexed: Sums and indexing" {
                assert_eq!(verdict.out.trim(), "multiple solutions");
                assert!(xsolve(&["solve", "--all"], text).out.contains(solution));
                continue;
            }
            assert_eq!(verdict.out.trim(), "unique", "{name}");
            let answer = xsolve(&["solve", "--format", "json"], text).objects().remove(0);
            // Ten digits are written as numbers with spaces, and listed with A for 10.
            let found = answer["solution"].as_str().unwrap();
            let found =
                if found.contains(' ') { found.replace("10", "A") } else { found.to_owned() };
            let found = found.replace(['#', '/', ' '], "");
            // The listed solution leaves out the extra cells, which come last.
            assert!(found.starts_with(solution), "{name}: {found}");
        }
        solved += 1;
    }
    assert_eq!((solved, refused), (132, 19));
}
