//! What `solve`, `check`, `count` and `convert` say.

use std::collections::HashSet;

use serde_json::json;

use crate::common::*;

const EMPTY_4X4: &str = "................";

#[test]
fn a_lone_puzzle_is_solved_by_the_core_and_a_collection_by_the_kernel() {
    let lone = xsolve(&["solve", "--stats", UNWIND], "");
    assert_eq!((lone.code, lone.lines()), (0, vec![UNWIND_SOLUTION]));
    assert!(lone.err.starts_with("engine: dict\n"), "{lone:?}");

    let many = xsolve(&["solve", "--stats", "-q"], format!("{UNWIND}\n").repeat(3));
    assert_eq!(many.lines(), [UNWIND_SOLUTION; 3]);
    assert!(many.err.starts_with("engine: simd\n"), "{many:?}");
}

#[test]
fn every_record_gets_its_line_and_the_worst_sets_the_exit_code() {
    let input = [UNWIND, IMPOSSIBLE, AMBIGUOUS, CLASHING].join("\n");
    let check = xsolve(&["check"], &input);
    assert_eq!(check.lines(), ["unique", "no solution", "multiple solutions", "no solution"]);
    assert_eq!(check.code, 1);
    assert!(check.err.contains("line 4: r1c1 and r1c2 are both 1 in row 1"), "{check:?}");
    assert!(check.err.ends_with(": 1 unique, 1 multiple solutions, 2 no solution\n"), "{check:?}");

    for limit in ["3", "1000"] {
        let count = xsolve(&["count", "--limit", limit], &input);
        assert_eq!((count.code, count.lines()), (0, vec!["1", "0", &format!("{limit}+"), "0"]));
    }

    let solve = xsolve(&["solve", "-q"], &input);
    assert_eq!((solve.code, solve.lines()[1], &*solve.err), (1, "no solution", ""));
    assert!(completes(AMBIGUOUS, solve.lines()[2]));
}

#[test]
fn puzzles_that_trap_plain_search_are_answered_alone_too() {
    assert_eq!(xsolve(&["solve", IMPOSSIBLE], "").out, "no solution\n");
    assert!(xsolve(&["solve", CLASHING], "").err.contains("r1c1 and r1c2"));
    for outcome in [xsolve(&["solve", AMBIGUOUS], ""), xsolve(&["solve"], AMBIGUOUS)] {
        assert!(completes(AMBIGUOUS, outcome.out.trim()));
        assert!(outcome.err.contains("more than one solution"), "{outcome:?}");
    }
}

#[test]
fn all_solutions_are_listed_once() {
    assert_eq!(xsolve(&["count", EMPTY_4X4], "").out, "288\n");
    let all = xsolve(&["solve", "--all", EMPTY_4X4], "");
    assert_eq!((all.lines().len(), HashSet::<&str>::from_iter(all.lines()).len()), (288, 288));

    // Each answer is long enough to be sent in parts.
    let some = xsolve(&["solve", "--limit", "5000", "-j2", EMPTY, AMBIGUOUS], "");
    assert_eq!(HashSet::<&str>::from_iter(some.lines()).len(), 10_000);
    assert!(some.lines()[5000..].iter().all(|solution| completes(AMBIGUOUS, solution)));
}

#[test]
fn json_has_one_object_for_each_record() {
    let outcome = xsolve(&["solve", "-f", "json"], format!("{UNWIND} Unwind\n{}\n", &UNWIND[1..]));
    let objects = outcome.objects();
    let solved = json!({
        "index": 1, "status": "solved", "source": "<stdin>", "line": 1, "name": "Unwind",
        "box": [3, 3], "puzzle": UNWIND, "solution": UNWIND_SOLUTION,
    });
    assert_eq!((objects.len(), &objects[0]), (2, &solved));
    assert_eq!((&objects[1]["index"], &objects[1]["status"]), (&json!(2), &json!("invalid")));
    assert!(objects[1]["error"].as_str().unwrap().contains("80"));
}

#[test]
fn a_timeout_keeps_its_count_and_the_batch_goes_on() {
    let outcome = xsolve(&["count", "--timeout", "0.2", "-f", "json", EMPTY, UNWIND, CLASHING], "");
    let [endless, unique, _] = &outcome.objects()[..] else { panic!("{outcome:?}") };
    assert_eq!(
        (outcome.code, &endless["status"], &endless["complete"]),
        (3, &json!("timeout"), &json!(false))
    );
    assert!(endless["count"].as_u64() > Some(0));
    assert_eq!((&unique["count"], &unique["complete"]), (&json!(1), &json!(true)));
    assert_eq!(xsolve(&["count", "--timeout", "0.01", EMPTY, "no-such-file"], "").code, 2);
}

#[test]
fn a_drawn_puzzle_gets_a_drawn_answer() {
    let outcome = xsolve(&["solve"], "3.2.\n....\n....\n.1.3\n\n".repeat(2));
    let grid = "+-----+-----+\n| 3 4 | 2 1 |\n| 1 2 | 3 4 |\n+-----+-----+\n| 4 3 | 1 2 |\n| 2 1 | 4 3 |\n+-----+-----+\n";
    assert_eq!(outcome.out, format!("{grid}\n{grid}"));
    assert!(
        xsolve(&["solve", "-f", "grid", "--color", "always", UNWIND], "")
            .out
            .contains("\x1b[1m3\x1b[0m")
    );
}

#[test]
fn turned_boxes_are_suggested() {
    let tall = "6.1.....2..6...423.4..5.16....3....2";
    let guessed = xsolve(&["solve", tall], "");
    assert_eq!((guessed.code, &*guessed.out), (1, "no solution\n"));
    assert!(guessed.err.contains("try --box 3x2"), "{guessed:?}");

    let told = xsolve(&["solve", "--box", "3x2", tall, tall], "");
    assert_eq!((told.code, told.lines()[0].len()), (0, 36));
}

#[test]
fn the_matrix_has_four_items_in_each_option() {
    let dlx = xsolve(&["convert", "-f", "dlx", "3.2..........1.3"], "");
    let [_comment, items, options @ ..] = &dlx.lines()[..] else { panic!("{dlx:?}") };
    assert_eq!(HashSet::<&str>::from_iter(items.split(' ')).len(), 64);
    assert_eq!(options[..2], ["r1c1 r1d3 c1d3 b1d3", "r1c2 r1d4 c2d4 b1d4"]);
    assert_eq!(xsolve(&["convert", "-f", "dlx", EMPTY], "").lines().len(), 2 + 729);
    assert_eq!(xsolve(&["convert", "-f", "dlx", EMPTY, EMPTY], "").code, 2);
}

#[test]
fn the_kernel_refuses_other_shapes() {
    let outcome = xsolve(&["check", "--engine", "simd", EMPTY_4X4, UNWIND], "");
    assert_eq!((outcome.code, outcome.lines()), (2, vec!["invalid", "unique"]));
}

#[test]
fn completions_know_the_flags() {
    assert!(xsolve(&["completions", "bash"], "").out.contains("--shard"));
}

#[test]
fn every_sample_puzzle_has_one_solution() {
    let files = std::fs::read_dir("puzzles")
        .unwrap()
        .map(|file| file.unwrap().path().display().to_string());
    let files: Vec<_> = files.filter(|file| file.ends_with(".txt")).collect();
    let outcome = xsolve(&[vec!["check"], files.iter().map(String::as_str).collect()].concat(), "");
    assert!(outcome.code == 0 && outcome.lines().len() > files.len(), "{outcome:?}");
}
