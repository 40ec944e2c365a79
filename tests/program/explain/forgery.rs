//! `xsolve verify` checks every field that states a fact, and holds each technique to its form.

use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};

use super::verify::{assert_wrong, changed, verdicts, verify};
use super::{list, proof};
use crate::common::{CLASHING, UNWIND, UNWIND_SOLUTION, xsolve};

const FORCING: &str =
    "....3.6.9..94..8.53......1...7.15.4.4.1.......9......6.1.5.7....5.......6.32..4..";

fn with_status(proof: &Value, status: &str) -> Value {
    changed(proof, |proof| proof["status"] = json!(status))
}

/// The path of each value within `value` that is not prose, a list or an object.
fn facts(value: &Value, path: String, paths: &mut Vec<String>) {
    match value {
        Value::Array(list) => {
            list.iter().enumerate().for_each(|(at, it)| facts(it, format!("{path}/{at}"), paths));
        }
        Value::Object(fields) => {
            for (name, field) in fields.iter().filter(|(name, _)| *name != "text") {
                facts(field, format!("{path}/{name}"), paths);
            }
        }
        _ => paths.push(path),
    }
}

fn mutate(value: &mut Value) {
    *value = match &*value {
        Value::Bool(holds) => json!(!holds),
        Value::Number(rating) if rating.is_f64() => json!(rating.as_f64().unwrap() - 1.0),
        Value::Number(number) => json!(number.as_u64().unwrap() % 9 + 1),
        Value::String(eureka) if eureka.contains("=>") => json!(eureka.replacen('=', "-", 1)),
        Value::String(colour) if colour.ends_with('a') => json!(colour.replace('a', "b")),
        Value::String(colour) => json!(format!("{}a", &colour[..1])),
        other => panic!("{other}"),
    };
}

#[test]
fn a_change_to_any_field_of_a_step_is_found() {
    let good = [proof(&["--matrix", UNWIND], ""), proof(&["--techniques", "se", FORCING], "")];
    let mut places = Vec::new();
    for proof in &good {
        let mut paths = Vec::new();
        facts(&proof["steps"], "/steps".to_owned(), &mut paths);
        places.extend(paths.into_iter().map(|path| (proof, path)));
    }
    let fields = "placements rating eureka candidate holds depth from colours direct closure false";
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let (mut forged, mut paths) = (Vec::new(), Vec::new());
    for field in fields.split(' ') {
        let own = places.iter().filter(|(_, path)| path.split('/').any(|part| part == field));
        let own = Vec::from_iter(own);
        assert!(!own.is_empty(), "{field}");
        for (proof, path) in own.sample(&mut random, 6) {
            forged.push(changed(proof, |proof| mutate(proof.pointer_mut(path).unwrap())));
            paths.push(path);
        }
    }
    for (verdict, path) in verdicts(&forged).iter().zip(paths) {
        let position: usize = path.split('/').nth(2).unwrap().parse().unwrap();
        assert_eq!(verdict["step"], position + 1, "{path}: {verdict}");
    }
}

#[test]
fn the_stored_forgeries_are_wrong() {
    for (name, reason) in [
        ("argument-negated", "is wrong"),
        ("mistake-wrong-cell", "`mistakes` is wrong"),
        ("onestep-x-chain", "x-chain has one conclusion"),
    ] {
        let outcome = xsolve(&["verify", &format!("tests/samples/proofs/proof-{name}.json")], "");
        assert!(outcome.code == 1 && outcome.out.contains(reason), "{outcome:?}");
    }
}

#[test]
fn a_step_fits_no_other_name_but_an_unknown_or_more_general_one() {
    let names = "contradiction naked-single hidden-single pointing claiming naked-pair hidden-pair \
        x-wing xy-wing unique-rectangle bug x-cycle mixed-chain cell-forcing-chains \
        house-forcing-chains";
    let good = proof(&["--techniques", "se", FORCING], "");
    let mut forged = Vec::new();
    for own in names.split(' ') {
        let Some(at) = list(&good["steps"]).iter().position(|it| it["technique"] == own) else {
            continue;
        };
        forged.extend(names.split(' ').filter(|&other| other != own).map(|other| {
            let mut steps = list(&good["steps"])[..=at].to_vec();
            (steps[at]["technique"], steps[at]["rating"]) = (json!(other), Value::Null);
            json!({"version": 1, "status": "partial", "box": [3, 3], "puzzle": FORCING, "steps": steps})
        }));
    }
    assert!(forged.len() > 50);
    for verdict in verdicts(&forged) {
        assert!(verdict["reason"].as_str().is_some_and(|it| it.contains("misnamed")), "{verdict}");
    }

    let unknown = changed(&good, |proof| proof["steps"][1]["technique"] = json!("hunch"));
    let outcome = verify(&unknown);
    assert!(outcome.code == 0 && outcome.err.contains("step 2 is unknown"), "{outcome:?}");
    assert_eq!(verdicts(&[unknown])[0]["unknown_steps"], json!([2]));
}

#[test]
fn a_status_must_suit_the_position() {
    let (solved, clashing) = (proof(&[UNWIND], ""), proof(&[CLASHING], ""));
    for status in ["stuck", "partial", "timeout"] {
        assert_wrong(&with_status(&solved, status), "the grid is solved");
        assert_wrong(&with_status(&clashing, status), "is a contradiction");
    }
    assert_wrong(&with_status(&proof(&["--next", UNWIND], ""), "stuck"), "a single is left");
    let last_cell = format!(".{}", &UNWIND_SOLUTION[1..]);
    assert_eq!(proof(&["--next", &last_cell], "")["status"], "partial");
}

#[test]
fn the_mistakes_are_all_and_only_those_that_were_made() {
    let game = json!({
        "version": 1, "status": "mistake", "box": [3, 3], "puzzle": UNWIND, "steps": [],
        "placed": format!("284{}", &UNWIND[3..]),
    });
    let with = |columns: &[usize]| {
        let mistake = |&column: &usize| {
            let digit = [2, 8, 4][column - 1];
            json!({"row": 1, "column": column, "kind": "wrong-digit", "digit": digit})
        };
        changed(&game, |game| game["mistakes"] = columns.iter().map(mistake).collect())
    };
    assert_eq!(verify(&with(&[1, 3])).out, "valid\n");
    for columns in [&[][..], &[1], &[1, 2, 3], &[1, 1, 3]] {
        assert_wrong(&with(columns), "`mistakes` is wrong");
    }
    assert_wrong(&with_status(&game, "partial"), "digits and marks have no solution");
    assert_wrong(&with_status(&game, "no-solution"), "there is a solution");
}

#[test]
fn a_proof_that_names_other_rules_is_not_checked_as_plain_sudoku() {
    let plain = proof(&["--next", UNWIND], "");
    let with = |field: &str, value| verify(&changed(&plain, |proof| proof[field] = value));
    assert_eq!(with("variant", json!("classic")).out, "valid\n");
    for (field, value) in [
        ("constraints", json!([{"type": "diagonal"}])),
        ("variant", json!("killer")),
        ("options", json!({"diagonals": true})),
    ] {
        let outcome = with(field, value);
        assert!(outcome.code == 2 && outcome.err.contains(&format!("`{field}`")), "{outcome:?}");
    }
}

#[test]
fn a_proof_that_would_swell_in_memory_is_refused() {
    let start =
        format!(r#"{{"version":1,"status":"partial","box":[3,3],"puzzle":"{UNWIND}","steps":"#);
    for (steps, cause) in [
        (format!("[{}0]", "0,".repeat(1 << 20)), "a list has over"),
        (
            format!("[{}]", [r#"["","",[],[],[],[],[],null,null,null,[],null]"#; 731].join(",")),
            "more steps than",
        ),
    ] {
        let outcome = xsolve(&["verify"], format!("{start}{steps}}}"));
        assert!(outcome.code == 2 && outcome.err.contains(cause), "{}", outcome.err);
    }
}
