//! `minimize --rules`, against `check --minimal`.

use serde_json::{Value, json};

use crate::common::xsolve;

const FULL: &str = "1234341221434321";

fn draft(rules: &[&str]) -> String {
    format!("{FULL}\n[Rules]\n{}\n", rules.join("\n"))
}

fn minimized(options: &[&str], rules: &[&str]) -> Value {
    let arguments = [&["minimize", "--rules", "-f", "json"], options].concat();
    xsolve(&arguments, draft(rules)).objects().remove(0)
}

#[test]
fn the_result_is_minimal_and_keeps_its_solution_in_each_format() {
    for rules in [
        &["thermo r1c1-r1c4", "cage 3 r1c1-r1c2", "sum 10 r2c1-r2c4"][..],
        &[
            "no-xv",
            "v r1c2-r1c3",
            "v r2c2-r2c3",
            "v r3c2-r3c3",
            "v r4c2-r4c3",
            "v r2c1-r3c1",
            "v r2c2-r3c2",
            "v r2c3-r3c3",
            "v r2c4-r3c4",
            "odd r1c1",
        ],
        &["regions 1122112233443344", "fog r1c1-r2c2", "sum 10 r1c1-r1c4"],
        &["sum 10 r1c1-r1c4"],
    ] {
        for format in ["grid", "json"] {
            let made = xsolve(&["minimize", "--rules", "-f", format], draft(rules));
            let checked = xsolve(&["check", "--minimal"], &made.out);
            assert_eq!((&*checked.out, &*checked.err), ("unique\n", ""), "{made:?}");
            assert_eq!(xsolve(&["solve", "-f", "line"], &made.out).lines(), [FULL]);
        }
    }
}

#[test]
fn regions_and_fog_stay() {
    let made = minimized(&[], &["regions 1122112233443344", "fog r1c1", "sum 10 r1c1-r1c4"]);
    assert_eq!(made["removed_rules"], json!(["sum 10 r1c1 r1c2 r1c3 r1c4"]));
    assert_eq!(made["minimal"], true);
}

#[test]
fn rules_that_a_symmetry_pairs_go_together() {
    // The thermometer is needed, and the sum says nothing.
    let rules = ["thermo r1c1-r1c4", "sum 10 r4c1-r4c4", "sum 10 r2c1-r2c4"];
    let removed = |options| minimized(options, &rules)["removed_rules"].clone();
    assert_eq!(removed(&[]).as_array().unwrap().len(), 2);
    assert_eq!(removed(&["--symmetry", "flip"]), json!(["sum 10 r2c1 r2c2 r2c3 r2c4"]));
}

#[test]
fn once_a_flag_loses_its_rule_the_others_are_written_out() {
    let flags = ["minimize", "--rules", "--rule", "thermo r1c1-r1c4", "--rule", "odd r1c1", FULL];
    let made = xsolve(&flags, "");
    assert!(made.out.ends_with("[Rules]\nthermo r1c1 r1c2 r1c3 r1c4\n"), "{made:?}");
    assert!(made.err.contains("odd r1c1"), "{made:?}");
    let refused = xsolve(&[&flags[..], &["-f", "line"]].concat(), "");
    assert!(refused.code == 2 && refused.err.contains("would lose the rule thermo"), "{refused:?}");
}

#[test]
fn a_draft_that_is_not_unique_is_not_changed() {
    let made = xsolve(&["minimize", "--rules", "--rule", "odd r1c1", "................"], "");
    assert_eq!((made.code, made.lines()), (1, vec!["multiple solutions"]));
}
