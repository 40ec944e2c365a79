//! `xsolve verify` accepts what `explain` writes, and nothing that has been tampered with.

use serde_json::{Value, json};

use crate::common::{AMBIGUOUS, CLASHING, Outcome, UNWIND, UNWIND_SOLUTION, xsolve};

const STORED: &str = "tests/samples/proofs/version-1.jsonl";

fn proof_of(puzzle: &str) -> Value {
    xsolve(&["explain", "-f", "json", puzzle], "").objects().remove(0)
}

pub fn verify(proof: &Value) -> Outcome {
    xsolve(&["verify"], proof.to_string())
}

/// Verifies many proofs in one run.
pub fn verdicts(proofs: &[Value]) -> Vec<Value> {
    let lines: String = proofs.iter().map(|proof| format!("{proof}\n")).collect();
    let verdicts = xsolve(&["verify", "-f", "json"], lines).objects();
    assert_eq!(verdicts.len(), proofs.len());
    verdicts
}

pub fn changed(proof: &Value, change: impl FnOnce(&mut Value)) -> Value {
    let mut proof = proof.clone();
    change(&mut proof);
    proof
}

fn list(value: &mut Value) -> &mut Vec<Value> {
    value.as_array_mut().expect("a list")
}

#[track_caller]
pub fn assert_wrong(proof: &Value, reason: &str) {
    let outcome = verify(proof);
    assert!(outcome.code == 1 && outcome.out.contains(reason), "{outcome:?}");
}

/// Makes the copies of a step that `tamper` gives, and expects each to be the first wrong step.
fn assert_each_step_is_guarded(tamper: impl Fn(&Value) -> Vec<Value>) {
    let proof = proof_of(UNWIND);
    let (mut forged, mut numbers) = (Vec::new(), Vec::new());
    for (position, step) in proof["steps"].as_array().unwrap().iter().enumerate() {
        for step in tamper(step) {
            forged.push(changed(&proof, |proof| proof["steps"][position] = step));
            numbers.push(json!(position + 1));
        }
    }
    assert!(forged.len() > 50);
    let found: Vec<_> = verdicts(&forged).iter().map(|verdict| verdict["step"].clone()).collect();
    assert_eq!(found, numbers);
}

#[test]
fn a_proof_is_valid_on_a_line_spread_out_or_in_a_list() {
    let proof = proof_of(UNWIND);
    let outcome = xsolve(&["verify", "-q"], format!("{proof}\r\n{proof:#}\n[{proof},\n{proof}]"));
    assert_eq!((outcome.code, outcome.lines(), &*outcome.err), (0, vec!["valid"; 4], ""));
}

/// A file that is named after a commit holds what the release of that commit wrote.
#[test]
fn stored_proofs_are_valid() {
    for name in ["version-1", "version-2", "5b5879c", "734cc51"] {
        let path = format!("tests/samples/proofs/{name}.jsonl");
        let count = std::fs::read_to_string(&path).unwrap().lines().count();
        let outcome = xsolve(&["verify", &path], "");
        assert_eq!((outcome.code, outcome.lines()), (0, vec!["valid"; count]), "{name}");
    }
}

#[test]
fn a_changed_digit_is_rejected() {
    assert_each_step_is_guarded(|step| {
        let shifted = |field: &str| {
            let digit = step[field].get(0)?["digit"].as_u64()?;
            Some(changed(step, |step| step[field][0]["digit"] = json!(digit % 9 + 1)))
        };
        // A subset may well rule out the next digit too.
        let has_set = step["premises"].as_array().unwrap().len() > 1;
        shifted("placements")
            .into_iter()
            .chain(shifted("eliminations").filter(|_| !has_set))
            .collect()
    });
}

#[test]
fn a_missing_premise_is_rejected() {
    assert_each_step_is_guarded(|step| {
        let without =
            |premise| changed(step, |step| _ = list(&mut step["premises"]).remove(premise));
        (0..step["premises"].as_array().unwrap().len()).map(without).collect()
    });
}

#[test]
fn a_covered_repeated_or_spare_premise_is_rejected() {
    let proof = proof_of(UNWIND);
    let with =
        |premise| changed(&proof, |proof| list(&mut proof["steps"][0]["premises"]).push(premise));
    assert_wrong(
        &with(json!({"row": 1, "column": 6})),
        "step 1 is wrong: the premise r1c6 is already covered",
    );
    assert_wrong(
        &with(json!({"house": "box", "number": 2, "digit": 3})),
        "3 in box 2 is already covered",
    );
    assert_wrong(&with(proof["steps"][0]["premises"][0].clone()), "is repeated");
    assert_wrong(&with(json!({"row": 1, "column": 1})), "takes at most 1 premise");
}

#[test]
fn a_skipped_step_is_rejected() {
    let proof = proof_of(UNWIND);
    let steps = proof["steps"].as_array().unwrap();
    let colouring = steps.iter().position(|step| step["technique"] == "multi-colouring").unwrap();
    let skipped = changed(&proof, |proof| _ = list(&mut proof["steps"]).remove(colouring));
    assert_wrong(&skipped, &format!("step {} is wrong", colouring + 1));
}

#[test]
fn a_false_claim_is_rejected() {
    let proof = proof_of(UNWIND);
    let with = |field: &str, value: Value| changed(&proof, |proof| proof[field] = value);
    assert_wrong(&changed(&proof, |proof| _ = list(&mut proof["steps"]).pop()), "do not solve");
    assert_wrong(&with("status", json!("no-solution")), "there is a solution");
    assert_wrong(&with("status", json!("multiple")), "not several");
    assert_wrong(&with("status", json!("mistake")), "no mistake");
    assert_wrong(&with("solution", json!(UNWIND_SOLUTION.replace('1', "2"))), "`solution`");
    assert_wrong(&changed(&proof, |proof| proof["remaining"][0] = json!([2])), "`remaining`");
    for puzzle in [AMBIGUOUS, CLASHING] {
        assert_eq!(verify(&proof_of(puzzle)).out, "valid\n");
        assert_wrong(
            &changed(&proof_of(puzzle), |proof| proof["status"] = json!("solved")),
            "do not solve",
        );
    }
    let full_but_clashing = json!({
        "version": 1, "status": "solved", "box": [2, 2], "puzzle": "1234123412341234", "steps": [],
    });
    assert_wrong(&full_but_clashing, "do not solve");
}

#[test]
fn a_false_contradiction_is_rejected() {
    let bare = changed(&proof_of(UNWIND), |proof| proof["steps"][0]["placements"] = json!([]));
    assert_wrong(&bare, "step 1 is wrong: its premises can all be covered");
}

/// A step for a puzzle in which r1c1, r1c2 and r3c1 are 1 or 2, and r3c2 is 1, 2 or 3.
pub fn rectangle(puzzle: &str, pattern: &[(u8, u8)]) -> Value {
    let cells = |cells: &[(u8, u8)]| {
        Value::from_iter(cells.iter().map(|(row, column)| json!({"row": row, "column": column})))
    };
    json!({
        "version": 1, "status": "partial", "box": [2, 2], "puzzle": puzzle,
        "steps": [{
            "technique": "unique-rectangle", "placements": [],
            "eliminations": [{"row": 3, "column": 2, "digit": 1}],
            "premises": cells(&[(1, 1), (1, 2), (3, 1), (3, 2)]), "pattern": cells(pattern),
        }],
    })
}

#[test]
fn a_pattern_counts_only_if_it_is_deadly_and_the_puzzle_has_one_solution() {
    const CORNERS: &[(u8, u8)] = &[(1, 1), (1, 2), (3, 1), (3, 2)];
    const UNIQUE: &str = "..343.1...4....3";
    assert_eq!(verify(&rectangle(UNIQUE, CORNERS)).out, "valid\n");
    assert_wrong(&rectangle(UNIQUE, &[]), "do not show that r3c2 is not 1");
    assert_wrong(&rectangle(UNIQUE, &CORNERS[..2]), "do not show that r3c2 is not 1");
    assert_wrong(&rectangle(UNIQUE, &[(1, 1), (1, 1)]), "r1c1 twice");
    assert_wrong(&rectangle("..343.....4.....", CORNERS), "assumes exactly one solution");
}

#[test]
fn it_says_when_it_relied_on_a_players_marks() {
    let proof =
        xsolve(&["explain", "-f", "json", "tests/samples/formats/sudocue-progress.sdx"], "");
    let outcome = xsolve(&["verify", "-f", "json"], &proof.out);
    assert_eq!((outcome.code, &outcome.objects()[0]["relies_on_marks"]), (0, &json!(true)));
    assert!(outcome.err.contains("relies on a player's"), "{outcome:?}");
    assert_eq!(verdicts(&[proof_of(UNWIND)])[0]["relies_on_marks"], false);
}

#[test]
fn a_bad_record_is_named_and_the_rest_are_still_checked() {
    let proof = proof_of(UNWIND);
    let with =
        |field: &str, value: Value| changed(&proof, |proof| proof[field] = value).to_string();
    let cases = [
        (proof.to_string()[..700].to_owned(), "bad JSON"),
        (UNWIND.to_owned(), "not a proof"),
        (xsolve(&["solve", "-f", "json", UNWIND], "").out.trim().to_owned(), "no `version`"),
        (json!({"version": 2, "steps": "other"}).to_string(), "version 2"),
        (with("box", json!([1, 9])), "`box`"),
        (with("puzzle", json!("123")), "expected 81 cells"),
        (with("symbols", json!("ABCD")), "need 9 symbols"),
        (with("placed", json!(".".repeat(81))), "lacks the given in r1c6"),
        (with("candidates", json!([[10]])), "`candidates`"),
        (with("status", json!("proved")), "not a status"),
        (
            changed(&proof, |proof| proof["steps"][1]["placements"][0]["row"] = json!(10))
                .to_string(),
            "step 2: `placements`: row 10 is not from 1 to 9",
        ),
    ];
    for (bad, cause) in cases {
        let outcome = xsolve(&["verify"], format!("{proof}\n{bad}\n{proof}\n"));
        assert_eq!(
            (outcome.code, outcome.lines()),
            (2, vec!["valid", "invalid", "valid"]),
            "{cause}"
        );
        assert!(outcome.err.contains("line 2") && outcome.err.contains(cause), "{outcome:?}");
    }
}

#[test]
fn an_empty_or_endlessly_nested_input_is_refused() {
    for (input, cause) in [(String::new(), "no proof found"), ("{\"a\":".repeat(99), "32 deep")] {
        let outcome = xsolve(&["verify"], input);
        assert!(outcome.code == 2 && outcome.err.contains(cause), "{outcome:?}");
    }
}

#[test]
fn shards_share_out_the_proofs() {
    let outcome = xsolve(&["verify", "--shard", "2/3", "-f", "json", STORED], "");
    let indices = outcome.objects().into_iter().map(|verdict| verdict["index"].clone());
    assert_eq!(Vec::from_iter(indices.take(2)), [2, 5]);
}
