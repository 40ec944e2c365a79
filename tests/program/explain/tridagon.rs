//! The proofs of tridagons, whole and tampered with.

use serde_json::{Value, json};

use super::{candidates, list, proof};
use crate::common::xsolve;

/// Loki, by mith, after its singles.
const LOKI: &str =
    "57....9..........8.1.........168..42...1.28.9..2.9416.....26....6.9.82.4...41.6..";

/// Pencil marks with a tridagon of 1, 2 and 3, whose guardians 4 and 5 each put a 6 in column 9.
fn with_two_guardians() -> String {
    let marks_of = |cell: usize| match (cell / 9 + 1) * 10 + cell % 9 + 1 {
        22 | 33 | 14 | 25 | 36 | 41 | 52 | 63 | 46 | 64 => "123......",
        11 => "1234.....",
        55 => "123.5....",
        19 => "...4.6...",
        59 => "....56...",
        _ => "123456789",
    };
    (0..81).map(marks_of).collect()
}

fn is_refused(proof: &Value, field: &str, forged: Value) -> bool {
    let mut proof = proof.clone();
    *proof["steps"][0].pointer_mut(field).unwrap() = forged;
    xsolve(&["verify"], proof.to_string()).code == 1
}

#[test]
fn loki_opens_with_a_tridagon_that_cannot_be_forged() {
    let proof = proof(&["--next", "--techniques", "tridagon"], LOKI);
    let step = &proof["steps"][0];
    assert_eq!(candidates(&step["eliminations"]), ["r8c8=3", "r8c8=5", "r8c8=7"]);
    assert!(is_refused(&proof, "/eliminations/0/digit", json!(1)));
    assert!(is_refused(&proof, "/premises", json!(list(&step["premises"])[1..])));
    assert!(is_refused(&proof, "/premises/0", json!({"row": 1, "column": 3})));
}

#[test]
fn chains_must_start_from_every_guardian() {
    let proof = proof(&["--next", "--techniques", "tridagon-chains"], &with_two_guardians());
    let lines = list(&proof["steps"][0]["argument"]);
    let mut last = lines[lines.len() - 1].clone();
    let first_end = last["from"][0].as_u64().unwrap() as usize;
    last["from"] = json!([first_end]);
    let one_case = [&lines[..first_end], &[last]].concat();
    assert!(is_refused(&proof, "/argument", json!(one_case)));
    for other in ["tridagon", "dynamic-forcing-chains"] {
        assert!(is_refused(&proof, "/technique", json!(other)), "{other}");
    }
}
