//! Case splits: their words, and their proofs, whole and tampered with.

use serde_json::{Value, json};

use super::verify::{assert_wrong, changed, verify};
use super::{candidates, list, proof, text, unwrapped};

const NEXT: [&str; 3] = ["--next", "--techniques", "case-split"];

/// Pencil marks in which only r1c1 is narrowed, to `digits`, with a black dot beside it.
fn beside_a_dot(digits: &str) -> String {
    format!("{digits:.<9}{}\n[Rules]\nblack-dot r1c1 r1c2\n", "123456789".repeat(80))
}

fn forged(proof: &Value, change: impl FnOnce(&mut Value)) -> Value {
    changed(proof, |proof| change(&mut proof["steps"][0]))
}

#[test]
fn one_step_has_all_that_the_cases_agree_on() {
    let puzzle = beside_a_dot("12");
    let gone = candidates(&proof(&NEXT, &puzzle)["steps"][0]["eliminations"]);
    for expected in ["r1c9=2", "r3c3=2", "r1c2=3", "r1c2=9"] {
        assert!(gone.iter().any(|it| it == expected), "{expected}: {gone:?}");
    }
    let told = unwrapped(&text(&NEXT, &puzzle));
    for words in ["Whichever digit r1c1 holds, ", "If r1c1 is 1: by the ", "If r1c1 is 2: by the "]
    {
        assert!(told.contains(words), "{told}");
    }
    let brief = text(&[&NEXT[..], &["--brief"]].concat(), &puzzle);
    assert!(brief.contains("Case split: cases of (12)r1c1 => "), "{brief}");
}

#[test]
fn an_impossible_case_goes_and_the_others_still_agree() {
    let puzzle = beside_a_dot("12..5");
    let gone = candidates(&proof(&NEXT, &puzzle)["steps"][0]["eliminations"]);
    assert!(["r1c1=5", "r1c9=2"].iter().all(|it| gone.contains(&it.to_string())), "{gone:?}");
    let told = unwrapped(&text(&NEXT, &puzzle));
    assert!(
        told.contains("5 leads to a contradiction. So r1c1 cannot be 5. Whichever other"),
        "{told}"
    );
}

#[test]
fn a_forged_split_fails() {
    let good = proof(&NEXT, &beside_a_dot("12"));
    assert_eq!(good["version"], 4);
    let lines = list(&good["steps"][0]["argument"]);
    let (last, stranger) = (lines.len() - 1, json!({"row": 9, "column": 9, "digit": 2}));
    let add_stranger =
        |step: &mut Value| step["eliminations"].as_array_mut().unwrap().push(stranger.clone());
    assert_wrong(&forged(&good, add_stranger), "r9c9 is not 2");

    let with_a_line_for_it = forged(&good, |step| {
        add_stranger(step);
        let line = changed(&lines[last], |line| line["candidate"] = stranger.clone());
        step["argument"].as_array_mut().unwrap().push(line);
    });
    let from_one_case = forged(&good, |step| {
        step["argument"][last]["from"].as_array_mut().unwrap().pop();
    });
    let overrated = forged(&good, |step| step["rating"] = json!(7.5));
    for proof in [with_a_line_for_it, from_one_case, overrated] {
        assert_eq!(verify(&proof).code, 1, "{proof}");
    }
}

#[test]
fn a_forcing_chain_on_a_wide_cell_is_no_case_split() {
    let arguments = ["--next", "--techniques", "dynamic-forcing-chains"];
    let chain = proof(&arguments, &beside_a_dot("123456789"));
    let renamed = forged(&chain, |step| {
        (step["technique"], step["rating"]) = (json!("case-split"), Value::Null);
    });
    assert_wrong(&renamed, "splits a premise of up to 5 candidates");
}
