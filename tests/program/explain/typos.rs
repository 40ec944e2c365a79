//! A puzzle with no solution gets no hint, and its likely typos are named.

use serde_json::json;

use super::verify::{assert_wrong, changed};
use super::{candidates, list, proof, text, unwrapped};
use crate::common::{CLASHING, xsolve};

const MISTYPED: &str =
    "12.4.6...4.6.5..2.7.9.234652.16..9..6..2.1....4.5..6123...6.....6.....78....7.296";

/// The givens without which `solve` finds a solution.
fn removals_that_mend(puzzle: &str) -> Vec<String> {
    let givens = Vec::from_iter(puzzle.match_indices(|it| it != '.'));
    let without = |&(at, _): &(usize, _)| format!("{}.{}\n", &puzzle[..at], &puzzle[at + 1..]);
    let solved = xsolve(&["solve", "-f", "json"], givens.iter().map(without).collect::<String>());
    let mending = givens.iter().zip(solved.objects()).filter(|it| it.1["solution"].is_string());
    mending.map(|((at, digit), _)| format!("r{}c{}={digit}", at / 9 + 1, at % 9 + 1)).collect()
}

#[test]
fn each_goal_and_format_names_the_digits_whose_removal_mends_the_grid() {
    let typos = removals_that_mend(MISTYPED);
    assert!(!typos.is_empty());
    for goal in [&[MISTYPED][..], &["--next", MISTYPED], &["--why", "r1c3=5", MISTYPED]] {
        let proof = proof(goal, "");
        assert_eq!(proof["status"], "no-solution");
        assert_eq!(candidates(&proof["typos"]), typos);
        assert_eq!(list(&proof["steps"]).is_empty(), goal.len() > 1);
        for format in ["text", "html"] {
            let outcome = xsolve(&[&["explain", "-f", format], goal].concat(), "");
            assert!(outcome.code == 1 && typos.iter().all(|typo| outcome.out.contains(typo)));
        }
    }
}

#[test]
fn two_typos_apart_have_no_one_remedy() {
    let twice = format!("{}22", &CLASHING[..79]);
    assert_eq!(proof(&["--next", &twice], "")["typos"], json!([]));
    assert!(unwrapped(&text(&[&twice], "")).contains("removing one digit would not mend it"));
}

#[test]
fn the_typos_of_a_proof_are_checked() {
    let proof = proof(&[CLASHING], "");
    assert_eq!(candidates(&proof["typos"]), ["r1c1=1", "r1c2=1"]);
    let first = json!([proof["typos"][0]]);
    assert_wrong(&changed(&proof, |proof| proof["typos"] = first), "`typos`");
    assert_wrong(&changed(&proof, |proof| proof["typos"][1]["column"] = json!(3)), "`typos`");
}
