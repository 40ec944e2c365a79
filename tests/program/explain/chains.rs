//! The proofs of alternating chains, whole and tampered with.

use serde_json::{Value, json};

use super::proof;
use crate::common::xsolve;

const POSITION: &str =
    "3.84.2..1..76.8...5.....8..78...4.2.........725..7.41.915.....46741.953.832.4.1.9";

fn first_step(technique: &str) -> Value {
    proof(&["--next", "--techniques", technique], POSITION)
}

#[test]
fn only_a_line_about_a_set_needs_version_2() {
    let versions = ["skyscraper", "empty-rectangle"].map(|it| first_step(it)["version"].clone());
    assert_eq!(versions, [1, 2]);
}

#[test]
fn a_chain_through_sets_is_refused_if_any_part_is_changed() {
    let wing = "(3=6)r6c6 - (6=7)r9c46 - (7=3)r67c6 => r3c6<>3, r5c6<>3";
    assert_eq!(first_step("als-xy-wing")["steps"][0]["eureka"], wing);
    let part = |row, column, digit| json!([{"row": row, "column": column, "digit": digit}]);
    for (technique, field, forged) in [
        ("als-xy-wing", "/eureka", json!(wing.replace("r9c46", "r9c6"))),
        ("als-xy-wing", "/argument/3/candidates", part(9, 4, 7)),
        ("als-xy-wing", "/technique", json!("als-xz")),
        ("empty-rectangle", "/argument/3/candidates", part(4, 5, 1)),
        ("skyscraper", "/technique", json!("two-string-kite")),
        ("death-blossom", "/argument/6/candidates", part(6, 6, 3)),
    ] {
        let mut proof = first_step(technique);
        *proof["steps"][0].pointer_mut(field).unwrap() = forged;
        assert_eq!(xsolve(&["verify"], proof.to_string()).code, 1, "{technique}: {field}");
    }
}
