//! `xsolve verify` checks steps that take rules as premises, and finds what is forged in them.

use serde_json::{Value, json};

use super::verify::{assert_wrong, changed, rectangle, verify};
use crate::common::EMPTY;

/// `14` is r1c4.
fn cell(place: u32) -> Value {
    json!({"row": place / 10, "column": place % 10})
}

/// `149` is r1c4=9.
fn candidate(number: u32) -> Value {
    changed(&cell(number / 10), |it| it["digit"] = json!(number % 10))
}

fn step(technique: &str, victims: &[u32], cells: &[u32], rules: &[u32]) -> Value {
    let rules = rules.iter().map(|rule| json!({"rule": rule}));
    json!({
        "technique": technique, "placements": [],
        "eliminations": Value::from_iter(victims.iter().copied().map(candidate)),
        "premises": Value::from_iter(cells.iter().copied().map(cell).chain(rules)),
    })
}

/// A proof of one step from an empty grid.
fn proof(rules: &[&str], step: Value) -> Value {
    json!({
        "version": 2, "status": "partial", "box": [3, 3], "puzzle": EMPTY, "rules": rules,
        "steps": [step],
    })
}

/// `proof`, with `value` at `path`.
fn with(proof: &Value, path: &str, value: Value) -> Value {
    changed(proof, |proof| *proof.pointer_mut(path).unwrap() = value)
}

/// `proof`, without the member at `position` of the list at `path`.
fn without(proof: &Value, path: &str, position: usize) -> Value {
    changed(proof, |it| _ = it.pointer_mut(path).unwrap().as_array_mut().unwrap().remove(position))
}

#[track_caller]
fn assert_valid(proof: &Value) {
    let outcome = verify(proof);
    assert_eq!(outcome.out, "valid\n", "{outcome:?}");
}

#[track_caller]
fn assert_bad(proof: &Value, cause: &str) {
    let outcome = verify(proof);
    assert!(outcome.code == 2 && outcome.err.contains(cause), "{outcome:?}");
}

fn cage_proof() -> Value {
    let rules = ["thermo r5c5 r5c6", "cage 17 r1c1 r1c2"];
    proof(&rules, step("combinations", &[117, 127], &[11, 12], &[2]))
}

#[test]
fn a_step_by_a_cage_needs_its_sum_its_rule_and_each_premise() {
    let good = cage_proof();
    assert_valid(&good);
    assert_wrong(&with(&good, "/rules/1", json!("cage 16 r1c1 r1c2")), "r1c1 is not 7");
    assert_wrong(&without(&good, "/rules", 1), "it takes rule 2, which the proof lacks");
    for position in 0..3 {
        assert_wrong(&without(&good, "/steps/0/premises", position), "premises do not show");
    }
    let one_victim = without(&good, "/steps/0/eliminations", 1);
    assert_wrong(&without(&one_victim, "/steps/0/premises", 0), "only in cells that are premises");
    let citing = |rule: Value| with(&good, "/steps/0/premises/2/rule", rule);
    assert_wrong(&citing(json!(1)), "premises do not show");
    assert_wrong(&citing(json!(u32::MAX)), "which the proof lacks");
    assert_bad(&citing(json!(0)), "nonzero");
    assert_bad(&changed(&good, |it| it["steps"][0]["premises"][0]["rule"] = json!(2)), "by itself");
    for technique in ["naked-single", "naked-pair", "innie-outie", "leftovers"] {
        assert_wrong(&with(&good, "/steps/0/technique", json!(technique)), "misnamed");
    }
}

#[test]
fn a_rule_that_is_stated_twice_keeps_the_later_numbers() {
    let rules = json!(["thermo r5c5 r5c6", "thermo r5c5 r5c6", "cage 17 r1c1 r1c2"]);
    let repeated = with(&cage_proof(), "/rules", rules);
    assert_wrong(&repeated, "premises do not show");
    assert_valid(&with(&repeated, "/steps/0/premises/2/rule", json!(3)));
}

/// Row 1 less two cages leaves 3 for r1c8 and r1c9.
fn balance_proof() -> Value {
    let mut step = step("innies-outies", &[183], &[18, 19], &[1, 2]);
    step["balances"] = json!([{
        "houses": [{"house": "row", "number": 1, "weight": 1}],
        "rules": [{"rule": 1, "sum": 1, "weight": -1}, {"rule": 2, "sum": 1, "weight": -1}],
        "cells": [{"row": 1, "column": 8, "weight": 1}, {"row": 1, "column": 9, "weight": 1}],
        "total": 3,
    }]);
    proof(&["cage 20 r1c1 r1c2 r1c3", "cage 22 r1c4 r1c5 r1c6 r1c7"], step)
}

#[test]
fn a_balance_must_add_up_exactly() {
    let good = balance_proof();
    assert_valid(&good);
    for (field, value) in [
        ("total", json!(2)),
        ("houses/0/number", json!(2)),
        ("houses/0/weight", json!(i32::MAX)),
        ("rules/0/weight", json!(i32::MIN)),
        ("rules/0/sum", json!(2)),
        ("rules/0/rule", json!(2)),
        ("cells/0/weight", json!(2)),
        ("cells/1/column", json!(8)),
    ] {
        let forged = with(&good, &format!("/steps/0/balances/0/{field}"), value);
        assert_wrong(&forged, "its balance 1 does not add up");
    }
    assert_wrong(&with(&good, "/rules/0", json!("cage 19 r1c1 r1c2 r1c3")), "does not add up");
    assert_wrong(&with(&good, "/rules/0", json!("cage r1c1 r1c2 r1c3")), "does not add up");
    assert_wrong(&without(&good, "/steps/0/premises", 3), "a rule that is not a premise");
    assert_wrong(&without(&good, "/steps/0/premises", 1), "premises do not show");
    assert_wrong(&without(&good, "/steps/0/balances", 0), "premises do not show");
    assert_bad(&with(&good, "/steps/0/balances/0/total", json!(1_u64 << 32)), "expected i32");
    assert_bad(&with(&good, "/steps/0/balances/0/houses/0/number", json!(10)), "no row 10");
}

#[test]
fn a_long_sum_is_bounded_by_which_of_its_cells_differ() {
    // Four cells in each of five rows make at least 50, so 6 or more in r9c9 would leave too little.
    let cells = Vec::from_iter((1..=5).flat_map(|row| (1..=4).map(move |at| 10 * row + at)));
    let names = cells.iter().map(|place| format!(" r{}c{}", place / 10, place % 10));
    let rule = format!("sum 55 r9c9{}", String::from_iter(names));
    let premises = [&cells[..], &[99]].concat();
    assert_valid(&proof(&[&rule], step("bounds", &[996, 997, 998, 999], &premises, &[1])));
}

fn line(number: u32, holds: bool, depth: u32, from: &[u32]) -> Value {
    json!({"candidate": candidate(number), "holds": holds, "depth": depth, "from": from})
}

fn by_rule(rule: u32, cells: &[u32], mut line: Value) -> Value {
    line["rule"] = json!(rule);
    line["cells"] = cells.iter().copied().map(cell).collect();
    line
}

/// With 4 in r1c1, the first cage puts 3 in r1c2, and the second rules that out.
fn tree_proof() -> Value {
    let mut step = step("dynamic-forcing-chains", &[114], &[11, 12, 13, 14], &[1, 2]);
    step["argument"] = json!([
        line(114, true, 1, &[]),
        by_rule(1, &[11, 12], line(123, true, 1, &[1])),
        by_rule(2, &[13, 14], line(123, false, 1, &[1])),
        line(114, false, 0, &[2, 3]),
    ]);
    proof(&["cage 7 r1c1 r1c2", "cage 5 r1c3 r1c4"], step)
}

#[test]
fn each_line_of_a_tree_follows_by_its_own_rule_from_lines_in_force() {
    let good = tree_proof();
    assert_valid(&good);
    let line_3 = "line 3 of its argument does not follow";
    for (field, value) in [
        ("rule", json!(1)),
        ("rule", json!(3)),
        ("from", json!([])),
        ("cells", json!([cell(13)])),
        ("cells", json!([cell(13), cell(14), cell(15)])),
    ] {
        assert_wrong(&with(&good, &format!("/steps/0/argument/2/{field}"), value), line_3);
    }
    assert_wrong(&with(&good, "/rules/1", json!("cage 7 r1c3 r1c4")), line_3);
    assert_wrong(&without(&good, "/steps/0/premises", 3), line_3);
    assert_wrong(&without(&good, "/steps/0/premises", 5), line_3);

    // The branch is over, so its assumption proves nothing more.
    let late = changed(&good, |proof| {
        let lines = proof["steps"][0]["argument"].as_array_mut().unwrap();
        lines.push(by_rule(1, &[11, 12], line(123, true, 0, &[1])));
    });
    assert_wrong(&late, "line 5 of its argument does not follow");
    // The tree proves only its last line.
    let greedy = with(&good, "/steps/0/eliminations", json!([candidate(114), candidate(551)]));
    assert_wrong(&greedy, "do not show that r5c5 is not 1");

    let as_set = |numbers: &[u32]| {
        changed(&good, |proof| {
            let line = &mut proof["steps"][0]["argument"][2];
            line["candidate"] = Value::Null;
            line["candidates"] = numbers.iter().copied().map(candidate).collect();
        })
    };
    assert_valid(&as_set(&[122, 123]));
    assert_wrong(&as_set(&[123, 121]), line_3);
}

#[test]
fn a_weak_link_by_a_rule_needs_that_rule() {
    // Either r1c1 or r1c2 is 4, and r2c1 can have 5 beside neither.
    let mut step = step("aic", &[215], &[], &[1]);
    step["premises"] = json!([{"house": "row", "number": 1, "digit": 4}, {"rule": 1}]);
    step["argument"] = json!([line(114, false, 0, &[]), line(124, true, 0, &[1])]);
    step["eureka"] = json!("(4)r1c1 = (4)r1c2 => r2c1<>5");
    let mut good = proof(&["nabner r1c1 r2c1 r1c2"], step);
    let marks = |at| Value::from_iter((1..=9).filter(|&digit| digit != 4 || !(2..9).contains(&at)));
    good["candidates"] = (0..81).map(marks).collect();
    assert_valid(&good);
    assert_wrong(&without(&good, "/steps/0/premises", 1), "do not show that r2c1 is not 5");
    assert_wrong(&with(&good, "/rules/0", json!("nabner r1c1 r2c1")), "do not show");
}

#[test]
fn a_step_from_uniqueness_is_wrong_if_its_swap_breaks_a_rule() {
    let under = |rule: &str| {
        let mut proof = rectangle("..343.1...4....3", &[(1, 1), (1, 2), (3, 1), (3, 2)]);
        (proof["version"], proof["rules"]) = (json!(2), json!([rule]));
        proof
    };
    for rule in ["cage 3 r1c1 r1c2", "white-dot r1c3 r1c4", "sum 6 r1c1 r1c2 r1c3"] {
        assert_valid(&under(rule));
    }
    for rule in ["sum 4 r1c1 r1c3", "thermo r1c1 r1c2", "weighted-sum 5 1 2 r1c1 r1c2"] {
        assert_wrong(&under(rule), "a swap of digits could break a rule");
    }
}
