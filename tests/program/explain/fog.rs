//! Under fog, a step uses only the clues that are lit.

use serde_json::{Value, json};

use crate::common::xsolve;

/// The digit in r1c2 lights the V and r2c1, which give r2c2 and so light the givens of row 3.
fn misty(lit: &str) -> Value {
    json!({"puzzle": "3.211...2.4....2", "rules": ["v r2c3 r2c2", format!("fog {lit}")]})
}

const FIRST_ROW: &str = "r1c1 r1c2 r1c3 r1c4";

fn words(arguments: &[&str], puzzle: &Value) -> String {
    let out = xsolve(arguments, puzzle.to_string()).out;
    Vec::from_iter(out.split_whitespace()).join(" ")
}

fn proof(arguments: &[&str], puzzle: &Value) -> Value {
    xsolve(&[arguments, &["-f", "json"]].concat(), puzzle.to_string()).objects().remove(0)
}

#[test]
fn a_fair_puzzle_is_solved_and_says_what_comes_to_light() {
    let puzzle = misty(FIRST_ROW);
    let text = words(&["explain"], &puzzle);
    let (before, after) = text.split_once("The fog lifts:").unwrap();
    assert!(before.contains("r1c2 is 4") && !before.contains("add up to 5"), "{text}");
    assert!(
        after.starts_with(" r2c1=1 is given. The digits in r2c3 and r2c2 add up to 5."),
        "{text}"
    );
    assert!(after.contains("r3c1=2 and r3c3=4 are given.") && after.contains("Solved"), "{text}");
    for command in
        [&["explain"][..], &["explain", "--shortest"], &["explain", "--why", "r4c1"], &["hint"]]
    {
        assert_eq!(words(&["verify"], &proof(command, &puzzle)), "valid", "{command:?}");
    }
    assert_eq!(proof(&["rate"], &puzzle)["status"], "rated");
}

#[test]
fn an_unfair_puzzle_is_stuck_and_says_why() {
    let puzzle = misty("r1c1");
    for command in ["explain", "hint", "rate"] {
        assert_eq!(proof(&[command], &puzzle)["status"], "stuck", "{command}");
    }
    assert!(words(&["explain"], &puzzle).contains("The hidden clues would let them go on"));
    assert_eq!(words(&["verify"], &proof(&["explain"], &puzzle)), "valid");
    let weak = words(
        &["explain", "--techniques", "jellyfish"],
        &json!({
            "puzzle": "3.211...2.4....2",
            "rules": ["fog r1c1 r1c3 r1c4 r2c1 r3c1 r3c3 r4c4"],
        }),
    );
    assert!(weak.contains("The hidden clues would not help"), "{weak}");
}

#[test]
fn a_proof_may_not_use_a_clue_before_it_is_lit() {
    let mut forged = proof(&["explain"], &misty(FIRST_ROW));
    forged["rules"][1] = json!("fog r1c1 r1c2 r1c3");
    assert!(words(&["verify"], &forged).starts_with("step 1 is wrong"));

    let clear = json!({"puzzle": "3...............", "rules": ["greater r2c3 r2c2"]});
    let mut early = proof(&["explain", "--next"], &clear);
    assert_eq!(words(&["verify"], &early), "valid");
    early["rules"].as_array_mut().unwrap().push(json!("fog r1c1"));
    assert!(words(&["verify"], &early).contains("it takes rule 1, which is still under fog"));
}

#[test]
fn the_fog_of_f_puzzles_becomes_a_rule() {
    let link = json!({
        "size": 4, "grid": vec![vec![json!({}); 4]; 4],
        "fogofwar": ["R1C1"], "foglight": ["R4C4"], "cage": [{"cells": ["R4C1"], "value": "FOGLIGHT"}],
    });
    let rules = json!(["fog r1c1 r1c2 r2c1 r2c2 r4c1 r4c4"]);
    assert_eq!(proof(&["convert"], &link)["rules"], rules);
    let again = xsolve(&["convert", "-f", "fpuzzles"], link.to_string()).out;
    assert_eq!(xsolve(&["convert", "-f", "json"], again).objects()[0]["rules"], rules);
}

#[test]
fn fog_changes_no_answer_about_the_solutions() {
    let grid = "1234567894.....23669....14521..7856..3..6...77.6..4..23..7...28......97197.....5.";
    let clear = json!({"puzzle": grid});
    let foggy = json!({"puzzle": grid, "rules": ["fog r1c1"]});
    for command in [
        &["solve", "--engine", "simd"][..],
        &["check", "--minimal"],
        &["count"],
        &["canon"],
        &["convert"],
        &["convert", "-f", "line"],
        &["convert", "-f", "svg"],
    ] {
        let [own, expected] = [&foggy, &clear].map(|it| xsolve(command, it.to_string()));
        assert!(!expected.out.is_empty(), "{command:?}");
        assert_eq!((own.out, own.err), (expected.out, expected.err), "{command:?}");
    }
    let spare = xsolve(&["check", "--minimal"], misty(FIRST_ROW).to_string()).err;
    assert!(spare.contains("can go") && !spare.contains("fog"), "{spare}");
}
