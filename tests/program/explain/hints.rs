//! `xsolve hint`, used as a player uses it.

use std::fs;

use serde_json::Value;

use super::{candidates, list, unwrapped};
use crate::common::{AMBIGUOUS, Outcome, UNWIND, UNWIND_SOLUTION, xsolve};

/// The digits of 48-Unwind that the basics place.
const STUCK: &str =
    ".+8...3.6..+3.....1..975..+38.....9.2....8.7.4....3.6.....1+6..289..4+9....+2..5+21.+9+6+4.";

fn hint(arguments: &[&str], input: &str) -> Outcome {
    xsolve(&[&["hint"], arguments].concat(), input)
}

/// The JSON of a hint, which has passed `verify`.
#[track_caller]
fn verified(arguments: &[&str], input: &str) -> Value {
    let hint = hint(&[&["-f", "json"], arguments].concat(), input);
    assert_eq!(xsolve(&["verify"], &hint.out).out, "valid\n", "{hint:?}");
    hint.objects().remove(0)
}

/// Passes each hint's last line to the next, and returns the line of the finished game.
fn play_by_pasting(puzzle: &str) -> String {
    let mut position = puzzle.to_owned();
    for _ in 0..81 {
        let hint = hint(&[&position], "");
        assert_eq!((hint.code, &*hint.err), (0, ""), "{position}: {}", hint.out);
        assert!(!hint.out.contains("more than one solution"), "{position}");
        position = hint.lines().pop().unwrap().to_owned();
        if hint.out.contains("The finished game is") {
            return position;
        }
    }
    panic!("each hint places a digit, but {position} is not finished");
}

#[test]
fn pasted_hints_play_a_puzzle_to_its_end_and_keep_the_givens_apart() {
    let cells = UNWIND.chars().zip(UNWIND_SOLUTION.chars());
    let finished: String = cells
        .map(|(given, digit)| if given == '.' { format!("+{digit}") } else { digit.to_string() })
        .collect();
    assert_eq!(play_by_pasting(UNWIND), finished);
    assert!(hint(&[&finished], "").out.starts_with("The grid is already solved."));
}

#[test]
fn the_position_keeps_rules_symbols_boxes_and_the_marks_of_a_puzzle() {
    let all = "[1,2,3,4]";
    let marks = format!(
        r#"{{"puzzle":"................","candidates":[[1,3],[3,4],[2,3],[1,3],[1,3],[2,3],{all},{all},[1,4],[1,3],[1,2],[1,2],[1,2],[1,3],[1,4],[1,3]]}}"#
    );
    let jigsaw = fs::read_to_string("puzzles/jigsaw.txt").unwrap();
    for puzzle in [r#"{"symbols":"WORD","puzzle":"R.O..........W.R"}"#, &marks, &jigsaw] {
        let solved = xsolve(&["solve", "-f", "json"], puzzle).objects().remove(0);
        let finished: Value = serde_json::from_str(&play_by_pasting(puzzle)).unwrap();
        assert_eq!(finished["placed"], solved["solution"]);
        assert_eq!(finished["puzzle_candidates"], solved["candidates"]);
        for field in ["puzzle", "box", "symbols", "rules"] {
            assert_eq!(finished[field], solved[field], "{field}");
        }
    }
}

#[test]
fn the_line_and_the_json_both_go_on_from_what_remains() {
    let first = verified(&[], STUCK);
    assert!(list(&first["steps"]).iter().any(|step| !list(&step["eliminations"]).is_empty()));
    let line = hint(&[], STUCK).lines().pop().unwrap().to_owned();
    for input in [first.to_string(), line] {
        let second = verified(&[], &input);
        assert_eq!(second["candidates"], first["remaining"]);
        assert_eq!(second["puzzle"], UNWIND);
    }
}

#[test]
fn explain_still_starts_a_proof_again_and_only_hint_minds_a_bad_end() {
    let mut proof = verified(&[], UNWIND);
    proof["remaining"] = Value::from(3);
    let again = xsolve(&["explain", "--next"], proof.to_string());
    assert_eq!(again.out, xsolve(&["explain", "--next"], UNWIND).out);
    let refused = hint(&[], &proof.to_string());
    assert!(refused.code == 2 && refused.err.contains("`remaining` is not"), "{refused:?}");
}

#[test]
fn played_digits_may_leave_out_the_givens_and_a_wrong_one_is_named_first() {
    let alone = format!("18{}", ".".repeat(79));
    let with_givens = format!("18{}", &UNWIND[2..]);
    for played in [&alone, &with_givens] {
        assert_eq!(verified(&["--played", played], UNWIND)["placed"], with_givens);
    }

    let wrong = format!("28{}", &UNWIND[2..]);
    for extent in [&[][..], &["--nudge"], &["--all"]] {
        let told = hint(&[&["--played", &wrong], extent].concat(), UNWIND);
        assert_eq!(
            (told.code, told.out.lines().last().unwrap()),
            (1, "r1c1 is wrong: it cannot be 2.")
        );
    }
    assert_eq!(verified(&["--played", &wrong], UNWIND)["status"], "mistake");
}

#[test]
fn a_played_grid_that_does_not_fit_is_refused_with_the_cause() {
    for (played, cause) in [
        (&*UNWIND.replacen('3', "4", 1), "r1c6 is given as 3, but the played grid has 4 there"),
        (&UNWIND[1..], "80 cells"),
        ("no-such-file.txt", "--played no-such-file.txt"),
        ("-", "cannot both come from standard input"),
    ] {
        let refused = hint(&["--played", played], UNWIND);
        assert!(refused.code == 2 && refused.err.contains(cause), "{refused:?}");
    }
}

#[test]
fn a_nudge_names_no_cell_and_takes_no_step() {
    assert_eq!(hint(&["--nudge"], UNWIND).out, "Hidden single: look in column 2.\n");
    let nudge = hint(&["--nudge", "-f", "json"], STUCK).objects().remove(0);
    let full = verified(&[], STUCK);
    assert_eq!(nudge["technique"], full["steps"][0]["technique"]);
    assert!(nudge.get("steps").is_none() && nudge.get("remaining").is_none());
    let words = nudge["text"].as_str().unwrap();
    assert!(!(1..=9).any(|row| words.contains(&format!("r{row}c"))), "{words}");
    assert_eq!(verified(&[], &nudge.to_string())["steps"], full["steps"]);
}

#[test]
fn every_open_step_is_a_proof_by_itself() {
    let past_basics = xsolve(&["explain", "-f", "json", "--techniques", "basics"], UNWIND).out;
    let techniques = "colouring,chains,nishio,house-forcing-chains,aligned-triple-exclusion";
    let mut proof = verified(&["--all", "--techniques", techniques], &past_basics);
    let fields = proof.as_object_mut().unwrap();
    let available = fields.remove("available").unwrap();
    fields.remove("remaining");
    let mut proofs = String::new();
    for step in list(&available) {
        proof["steps"] = Value::from([step.clone()]);
        proofs += &format!("{proof}\n");
    }
    assert_eq!(xsolve(&["verify"], proofs).lines(), vec!["valid"; list(&available).len()]);
    for technique in ["multi-colouring", "mixed-chain", "house-forcing-chains"] {
        assert!(list(&available).iter().any(|step| step["technique"] == technique), "{technique}");
    }
}

#[test]
fn the_list_has_each_single_once_for_each_technique() {
    let proof = verified(&["--all", "--techniques", "singles"], "342.123443.....3");
    let told = |step: &Value| {
        format!("{} {}", step["technique"].as_str().unwrap(), candidates(&step["placements"])[0])
    };
    let told: Vec<_> = list(&proof["available"]).iter().map(told).collect();
    assert_eq!(told[0], "full-house r1c4=1");
    assert_eq!(told.iter().filter(|step| step.ends_with("r1c4=1")).count(), 3);
}

#[test]
fn a_typo_a_second_solution_or_too_few_techniques_give_no_digit() {
    let typo = format!("2{}", &UNWIND[1..]);
    assert_eq!(hint(&[], &typo).out, xsolve(&["explain", "--next"], &typo).out);
    assert_eq!(verified(&["--all"], &typo)["status"], "no-solution");

    let empty = ".".repeat(16);
    assert_eq!(verified(&[], &empty)["status"], "multiple");
    assert!(unwrapped(&hint(&[], &empty).out).contains("has more than one solution"));
    assert!(unwrapped(&hint(&[], AMBIGUOUS).out).contains("has more than one solution"));

    assert_eq!(verified(&["--techniques", "basics"], STUCK)["status"], "stuck");
}
