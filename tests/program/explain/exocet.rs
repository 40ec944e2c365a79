//! The junior exocet, as it is told, drawn and checked.

use std::fs;

use serde_json::{Value, json};

use super::verify::{assert_wrong, changed};
use super::{candidates, list, proof, proofs, text, unwrapped};
use crate::common::corpus;

/// Fata Morgana, by tarek.
const FATA_MORGANA: &str =
    "........3..1..56...9..4..7......9.5.7.......8.5.4.2....8..2..9...35..1..6........";
const LADDER: [&str; 2] = ["--techniques", "singles,junior-exocet"];

/// The proof of Fata Morgana as far as it goes, and the position of its first exocet.
fn opening() -> (Value, usize) {
    let proof = proof(&LADDER, FATA_MORGANA);
    let at = list(&proof["steps"]).iter().position(|step| step["technique"] == "junior-exocet");
    (proof, at.expect("an exocet"))
}

#[test]
fn fata_morgana_opens_with_an_exocet() {
    let (proof, at) = opening();
    let step = &proof["steps"][at];
    assert_eq!(candidates(&step["eliminations"]), ["r4c2=2", "r4c2=4"]);
    let parts = Vec::from_iter(list(&step["parts"]).iter().map(|part| &part["name"]));
    assert_eq!(parts, ["base", "target", "target", "cross line", "cross line", "cross line"]);
    let told = unwrapped(&text(&LADDER, FATA_MORGANA));
    assert!(told.contains("The base cells r5c4 and r5c6 hold two of 1, 3 and 6."), "{told}");
    assert!(told.contains("only the targets r4c2 and r6c8 are left"), "{told}");
}

#[test]
fn a_forged_exocet_is_refused() {
    let (proof, at) = opening();
    let forged = |change: &dyn Fn(&mut Value)| changed(&proof, |it| change(&mut it["steps"][at]));
    let place = format!("step {}", at + 1);
    assert_wrong(&forged(&|step| step["eliminations"][0]["digit"] = json!(1)), &place);
    assert_wrong(&forged(&|step| drop(step["premises"].as_array_mut().unwrap().remove(0))), &place);

    let single = list(&proof["steps"]).iter().position(|it| it["technique"] != "junior-exocet");
    let misnamed =
        changed(&proof, |it| it["steps"][single.unwrap()]["technique"] = json!("junior-exocet"));
    assert_wrong(&misnamed, "takes two cells of a box and a line");
}

#[test]
#[ignore = "needs XSOLVE_CORPUS"]
fn corpus_mirrors_and_double_exocets_are_verified() {
    let puzzles = fs::read_to_string(corpus("hardest-1106.txt")).unwrap();
    let all = proofs(&LADDER, &puzzles);
    let steps = Vec::from_iter(all.iter().flat_map(|proof| list(&proof["steps"])));
    let with = |name: &str, count: usize| {
        let parts = steps.iter().filter_map(|step| step["parts"].as_array());
        parts.filter(|parts| parts.iter().filter(|it| it["name"] == name).count() >= count).count()
    };
    assert!(with("mirror", 1) > 0 && with("base", 2) > 0);
}
