//! Gurth's symmetry, as it is told, drawn and checked.

use serde_json::{Value, json};

use super::verify::{assert_wrong, changed, verify};
use super::{candidates, list, proof, proofs, text, unwrapped};
use crate::common::xsolve;

/// Shining Mirror.
const MIRROR: &str =
    ".....1..2..3....4..5..6.7.....8...7...7..38..9...5...1..6.8.2...4.6....72....9.6.";
const ALONE: [&str; 2] = ["--techniques", "symmetry"];

fn techniques(proof: &Value) -> Vec<&str> {
    list(&proof["steps"]).iter().map(|step| step["technique"].as_str().unwrap()).collect()
}

#[test]
fn shining_mirror_needs_only_its_symmetry_and_the_basics() {
    let proof = proof(&["--techniques", "gurth,basics"], MIRROR);
    assert_eq!((&proof["status"], &proof["version"]), (&json!("solved"), &json!(4)));
    let told = text(&["--techniques", "all"], MIRROR);
    for told in [&told, &text(&["--shortest"], MIRROR)] {
        assert!(told.lines().count() < 150, "{told}");
    }
    let told = unwrapped(&told);
    assert!(told.contains("a reflection in the diagonal from the top left"), "{told}");
    assert!(told.contains("1 swaps with 9, 3 swaps with 5 and 6 swaps with 7"), "{told}");
    let nudge = xsolve(&["hint", "--nudge", "--techniques", "symmetry", MIRROR], "").out;
    assert!(unwrapped(&nudge).contains("the puzzle as it was given"), "{nudge}");
}

#[test]
fn a_shuffle_does_not_hide_the_symmetry() {
    let copies = xsolve(&["convert", "--shuffle", "--seed", "1"], format!("{MIRROR}\n").repeat(8));
    let proofs = proofs(&["--techniques", "symmetry,basics"], &copies.out);
    assert_eq!(proofs.iter().filter(|proof| proof["status"] == "solved").count(), 8);
}

#[test]
fn a_players_digit_keeps_the_symmetry_and_a_given_breaks_it() {
    let solved = xsolve(&["solve", MIRROR], "").out;
    let more = format!(".{}{}", &solved[1..2], &MIRROR[2..]);
    let arguments = ["hint", "-f", "json", "--techniques", "symmetry", "--played", &more, MIRROR];
    let played = xsolve(&arguments, "").objects().remove(0);
    assert_eq!(verify(&played).code, 0);
    assert_eq!(techniques(&played), ["symmetry"]);
    assert!(techniques(&proof(&ALONE, &more)).is_empty());
}

#[test]
fn a_rule_that_shares_the_symmetry_allows_it() {
    let rules = ["--rule", "different r1c6 r2c3", "--rule", "different r6c1 r3c2"];
    assert_eq!(techniques(&proof(&[&ALONE[..], &rules].concat(), MIRROR)), ["symmetry"]);
}

#[test]
fn symmetry_waits_until_no_fog_is_left() {
    // Only r9c9 is dark, so the clues that are lit keep the symmetry.
    let lit = (0..80).map(|at| format!(" r{}c{}", at / 9 + 1, at % 9 + 1));
    let fog = format!("fog{}", String::from_iter(lit));
    assert!(techniques(&proof(&["--techniques", "symmetry", "--rule", &fog], MIRROR)).is_empty());
    let early = changed(&proof(&ALONE, MIRROR), |it| it["rules"] = json!([fog]));
    assert_wrong(&early, "while there is still fog");
}

#[test]
fn a_forged_symmetry_is_refused() {
    let proof = proof(&ALONE, MIRROR);
    assert!(candidates(&proof["steps"][0]["eliminations"]).contains(&"r1c1=6".to_owned()));
    let refuses = |field: &str, value: Value, reason: &str| {
        let change = |it: &mut Value| *it.pointer_mut(field).unwrap() = value;
        assert_wrong(&changed(&proof, change), reason);
    };
    let no_symmetry = "its `symmetry` could change";
    refuses("/steps/0/symmetry/transposes", json!(false), no_symmetry);
    refuses("/steps/0/symmetry/digits", json!([1, 2, 3, 4, 5, 6, 7, 8, 9]), no_symmetry);
    refuses("/steps/0/symmetry/digits", json!([9, 2]), no_symmetry);
    refuses("/steps/0/symmetry/rows/0", json!(2), no_symmetry);
    refuses("/steps/0/symmetry/columns/8", json!(500), no_symmetry);
    refuses("/steps/0/symmetry", Value::Null, "do not show");
    refuses("/steps/0/eliminations/0", json!({"row": 1, "column": 1, "digit": 8}), "do not show");
    refuses("/steps/0/technique", json!("mixed-chain"), "misnamed");
    // The map keeps the empty grid too, but that has many solutions.
    refuses("/puzzle", json!(".".repeat(81)), "exactly one solution");
    // The solution keeps each of these rules, and the map keeps neither.
    let solved = xsolve(&["solve", MIRROR], "").out;
    let total: u32 = solved[..2].chars().map(|digit| digit.to_digit(10).unwrap()).sum();
    for rule in [format!("cage {total} r1c1 r1c2"), "different r1c6 r2c3".to_owned()] {
        assert_wrong(&changed(&proof, |it| it["rules"] = json!([rule])), no_symmetry);
        let ruled = super::proof(&["--techniques", "symmetry", "--rule", &rule], MIRROR);
        assert!(techniques(&ruled).is_empty(), "{rule}");
    }
}
