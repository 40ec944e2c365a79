//! Each name is earned: a step takes the simplest that fits it, and `verify` holds it to that form.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use super::verify::{changed, verdicts};
use super::{list, proof};
use crate::common::xsolve;

const CLAIMING: &str =
    ".5.1......1.6...3.7.3..8...94.36.........9.656...4..9.......7..3.8.9.......7538..";

fn open_steps(techniques: &str, puzzle: &str) -> Vec<Value> {
    let hint = xsolve(&["hint", "--all", "-f", "json", "--techniques", techniques, puzzle], "");
    hint.objects()[0]["available"].as_array().cloned().unwrap_or_default()
}

fn has_all(whole: &Value, part: &Value, field: &str) -> bool {
    list(&part[field]).iter().all(|it| list(&whole[field]).contains(it))
}

#[test]
fn no_pattern_is_only_locked_candidates() {
    let locked = open_steps("locked-candidates", CLAIMING);
    let patterns = open_steps("fish,finned-x-wing,franken-fish,aics", CLAIMING);
    assert!(!locked.is_empty() && !patterns.is_empty());
    for (step, simple) in patterns.iter().flat_map(|step| locked.iter().map(move |it| (step, it))) {
        assert!(
            !has_all(step, simple, "premises") || !has_all(simple, step, "eliminations"),
            "{step}"
        );
    }
    assert_eq!(open_steps("skyscraper", CLAIMING), Vec::<Value>::new());
}

#[test]
fn a_list_has_each_step_under_one_name() {
    let steps = open_steps("basics,wings,aics,chains,colouring,death-blossom", CLAIMING);
    let mut names = BTreeMap::new();
    for step in &steps {
        let facts = ["premises", "placements", "eliminations"].map(|it| step[it].to_string());
        assert_eq!(*names.entry(facts).or_insert(&step["technique"]), &step["technique"]);
    }
    assert!(steps.len() > 10);
}

#[test]
fn two_linked_sets_are_not_called_a_death_blossom() {
    let puzzle =
        "1.3..6..9....8....7..1...6.2....7.31...8.........6.8725....8..7.47.1.9....1..52.6";
    for step in list(&proof(&["--shortest", puzzle], "")["steps"]) {
        // Each petal takes three lines, and a blossom of two petals is a chain.
        assert!(
            step["technique"] != "death-blossom" || list(&step["argument"]).len() > 7,
            "{step}"
        );
    }
}

#[test]
fn a_chain_is_not_the_law_of_leftovers() {
    let outcome = xsolve(&["verify", "tests/samples/faults/label-leftovers.json"], "");
    assert!(outcome.code == 1 && outcome.out.contains("misnamed"), "{outcome:?}");
}

#[test]
fn a_step_by_a_rule_fits_no_name_of_another_kind() {
    // Each technique, with names that none of its steps can have.
    let misfits = [
        ("remainder", "partners bounds sole-combination blocked-combination innie-outie leftovers"),
        ("sole-combination", "remainder partners blocked-combination innies-outies leftovers"),
        ("partners", "remainder sole-combination combinations required-digit"),
        ("bounds", "remainder required-digit sole-class class-count class-colouring"),
        ("innie-outie", "remainder complex-innies-outies blocked-combination leftovers"),
        ("hidden-single", "remainder partners required-digit blocked-combination"),
    ];
    let (mut forged, mut seen) = (Vec::new(), BTreeSet::new());
    for name in ["killer", "dots", "thermos", "mixed"] {
        let whole = proof(&[&format!("puzzles/{name}.txt")], "");
        for (own, others) in misfits {
            let steps = list(&whole["steps"]);
            let Some(at) = steps.iter().position(|it| it["technique"] == own) else { continue };
            seen.insert(own);
            forged.extend(others.split(' ').map(|other| {
                changed(&whole, |proof| proof["steps"][at]["technique"] = json!(other))
            }));
        }
    }
    assert!(seen.len() >= 5, "{seen:?}");
    for verdict in verdicts(&forged) {
        assert!(verdict["reason"].as_str().is_some_and(|it| it.contains("misnamed")), "{verdict}");
    }
}

#[test]
fn a_step_of_classes_is_told_in_its_terms_and_cannot_be_forged() {
    let line = "whisper r1c1 r1c2 r1c3 r1c4 r1c5";
    let cases = [
        (
            "sole-class",
            ".......67",
            line.to_owned(),
            "So r1c1, r1c3 and r1c5 are low while r1c2 and r1c4 are high.",
        ),
        (
            "class-colouring",
            ".......67",
            line.to_owned(),
            "row 1 has only 8 and 9 for r1c1, r1c3 and r1c5.",
        ),
        (
            "class-count",
            ".........",
            format!("{line} r1c6 r1c7 r1c8"),
            "That uses up 1, 2, 3 and 4 in row 1.",
        ),
    ];
    for (name, row, rule, words) in cases {
        let puzzle = format!("{row}\n{}[Rules]\n{rule}\n", ".........\n".repeat(8));
        let whole = proof(&["--techniques", &format!("partners,{name}")], &puzzle);
        let at = list(&whole["steps"]).iter().position(|it| it["technique"] == name).unwrap();
        let text = whole["steps"][at]["text"].as_str().unwrap();
        assert!(text.contains(words), "{text}");
        let forge = |field: &str, value| {
            changed(&whole, |proof| proof["steps"][at][field] = serde_json::Value::clone(value))
        };
        let kept = json!([{"row": 1, "column": 1, "digit": 3}]);
        let without_rule = json!(Vec::from_iter(
            list(&whole["steps"][at]["premises"]).iter().filter(|it| it["rule"].is_null())
        ));
        let proofs =
            [whole.clone(), forge("eliminations", &kept), forge("premises", &without_rule)];
        let faults = Vec::from_iter(verdicts(&proofs).iter().map(|it| it["reason"].is_string()));
        assert_eq!(faults, [false, true, true], "{name}");
    }
}

#[test]
fn a_step_by_parity_or_by_totals_cannot_be_forged() {
    let cases = [
        ("sum-parity", "totals", "cage 15 r1c1 r1c2 r1c3\nwhite-dot r1c1 r1c2", (1, 3, 4)),
        ("totals", "sum-parity", "cage 7 r1c1 r1c2\ncage 8 r1c4 r1c5 r1c6", (1, 9, 9)),
    ];
    for (own, other, rules, (row, column, digit)) in cases {
        let puzzle = format!("{}\n[Rules]\n{rules}\n", ".".repeat(81));
        let whole = xsolve(&["explain", "-f", "json", "--techniques", own], &puzzle).objects();
        let whole = &whole[0];
        assert_eq!(whole["steps"][0]["technique"], own);
        let forge = |field: &str, change: &dyn Fn(&mut Vec<Value>)| {
            changed(whole, |proof| change(proof["steps"][0][field].as_array_mut().unwrap()))
        };
        let possible = json!({"row": row, "column": column, "digit": digit});
        let proofs = [
            whole.clone(),
            forge("eliminations", &|all| all.push(possible.clone())),
            forge("premises", &|all| drop(all.remove(0))),
            changed(whole, |proof| proof["steps"][0]["technique"] = json!(other)),
        ];
        for (at, verdict) in verdicts(&proofs).iter().enumerate() {
            assert_eq!(verdict["reason"].is_string(), at > 0, "{own} {at}: {verdict}");
        }
    }
}
