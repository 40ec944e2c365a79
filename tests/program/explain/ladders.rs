//! Lists of techniques that leave some out, or use other names.

use std::collections::BTreeSet;

use super::{list, proof};
use crate::common::UNWIND;

fn used(arguments: &[&str]) -> BTreeSet<String> {
    let proof = proof(arguments, "");
    list(&proof["steps"]).iter().map(|it| it["technique"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn what_is_left_out_is_not_used() {
    assert!(used(&[UNWIND]).contains("multi-colouring"));
    let rest = used(&["--techniques", "default,-colouring,3d-medusa", UNWIND]);
    assert!(!rest.contains("multi-colouring") && rest.contains("extended-colouring"), "{rest:?}");
}

#[test]
fn a_variant_keeps_its_techniques_unless_those_are_left_out() {
    let killer = concat!(env!("CARGO_MANIFEST_DIR"), "/puzzles/killer.txt");
    let uses_rules = |techniques: &str, flag: &str| {
        let is_of_rules =
            |name: &String| format!("rules,{name}").parse::<xsolve::Ladder>() == "rules".parse();
        used(&["--techniques", techniques, flag, killer]).iter().any(is_of_rules)
    };
    for flag in ["--next", "--shortest"] {
        assert!(uses_rules("all,-forcing-chains", flag));
        assert!(!uses_rules("-rules,-forcing-chains", flag));
    }
}
