//! Inputs that invite an answer to another puzzle than the one given, each with its right result.

use std::fs;

use crate::common::{Outcome, xsolve};

const FOLDER: &str = "tests/samples/faults";

/// Whether `outcome` is the one that a row of `expected.tsv` asks for.
fn is_as_expected(outcome: &Outcome, expected: &str) -> bool {
    if let Some(answer) = expected.strip_suffix(" or error") {
        return is_as_expected(outcome, answer) || is_as_expected(outcome, "error");
    }
    let (kind, text) = expected.split_once(": ").unwrap_or((expected, ""));
    match kind {
        "error" => {
            let has_no_answer = outcome.lines().iter().all(|&line| line == "invalid");
            outcome.code == 2 && has_no_answer && outcome.err.contains(text)
        }
        "has" => outcome.code == 0 && outcome.out.contains(text),
        "wrong" => outcome.code == 1,
        _ => outcome.code == 0 && outcome.lines().join(";") == expected,
    }
}

#[test]
fn each_sample_gets_its_right_result() {
    let table = fs::read_to_string(format!("{FOLDER}/expected.tsv")).unwrap();
    let mut failures = Vec::new();
    for row in table.lines().skip(1) {
        let [file, command, expected] = Vec::from_iter(row.split('\t'))[..] else {
            panic!("{row}")
        };
        let path = format!("{FOLDER}/{file}");
        let outcome = xsolve(&Vec::from_iter(command.split(' ').chain(["-q", &path])), "");
        if !is_as_expected(&outcome, expected) {
            failures.push(format!("{file}: expected {expected}, but got {outcome:?}"));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}
