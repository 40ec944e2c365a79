//! Hints, questions, mistakes, and puzzles that do not have one solution.

use serde_json::{Value, json};

use super::{candidates, list, proof, text, unwrapped};
use crate::common::{AMBIGUOUS, CLASHING, EMPTY, IMPOSSIBLE, UNWIND, UNWIND_SOLUTION, xsolve};

/// `grid` with `digit` in the cell at `index`.
fn with(grid: &str, index: usize, digit: char) -> String {
    format!("{}{digit}{}", &grid[..index], &grid[index + 1..])
}

/// A saved game, in which `marks` limit some cells, by index.
fn game(puzzle: &str, placed: &str, marks: &[(usize, &[u8])]) -> String {
    let mut candidates = vec![Vec::from_iter(1..=9); 81];
    marks.iter().for_each(|&(cell, digits)| candidates[cell] = digits.to_vec());
    json!({"puzzle": puzzle, "placed": placed, "candidates": candidates}).to_string()
}

#[test]
fn next_gives_one_step_and_no_solution() {
    let proof = proof(&["--next"], UNWIND);
    assert_eq!((&proof["status"], list(&proof["steps"]).len()), (&json!("partial"), 1));
    assert_eq!(proof.get("solution"), None);
    let outcome = xsolve(&["explain", "--next", UNWIND], "");
    assert_eq!((outcome.code, outcome.lines().len()), (0, 1));
}

#[test]
fn next_goes_on_from_pencil_marks() {
    let stuck = text(&["--techniques", "basics"], UNWIND);
    let (_, ending) = stuck.split_once("Stuck").unwrap();
    let marks: Vec<_> = ending.lines().filter(|line| line.starts_with(['+', '|'])).collect();
    assert_eq!(proof(&["--next"], &marks.join("\n"))["steps"][0]["technique"], "multi-colouring");
}

#[test]
fn why_keeps_only_steps_that_are_needed() {
    for (question, answer) in [
        ("r4c8=3", "That is why r4c8 is not 3"),
        ("R4C4=3", "That is why r4c4 is 3."),
        ("r1c1=1", "That is why r1c1 is 1."),
    ] {
        assert!(text(&["--why", question], UNWIND).contains(answer));
        let proof = proof(&["--why", question], UNWIND);
        let count = list(&proof["steps"]).len();
        assert!(proof["status"] == "partial" && (2..50).contains(&count), "{proof}");
    }

    let mut proof = proof(&["--why", "r4c8=3"], UNWIND);
    proof.as_object_mut().unwrap().remove("remaining");
    let without = |position| {
        let mut proof = proof.clone();
        proof["steps"].as_array_mut().unwrap().remove(position);
        format!("{proof}\n")
    };
    let shorter: String = (0..list(&proof["steps"]).len() - 1).map(without).collect();
    let verdicts = xsolve(&["verify"], shorter);
    assert!(verdicts.lines().iter().all(|line| line.contains("is wrong")), "{verdicts:?}");
}

#[test]
fn why_needs_no_step_for_what_the_givens_settle() {
    for (question, answer) in [
        ("r1c6=3", "r1c6 is 3, as that is a given.\n"),
        ("r1c6=4", "r1c6 is not 4, as it is 3.\n"),
        ("r1c1=6", "r1c1 is not 6, as row 1 has 6 in r1c8.\n"),
    ] {
        assert_eq!(text(&["--why", question], UNWIND), answer);
    }
}

#[test]
fn bad_options_are_refused_with_their_cause() {
    for (options, cause) in [
        (&["--why", "r4c8="][..], "such as r4c8=3"),
        (&["--why", "r0c1=1"], "such as r4c8=3"),
        (&["--why", "r10c1=1"], "has no r10c1"),
        (&["--why", "r1c1=A"], "has no digit A"),
        (&["--why", "r1c1=1", "--next"], "cannot be used with"),
        (&["--techniques", "guessing"], "there is no technique"),
    ] {
        let outcome = xsolve(&[&["explain", UNWIND], options].concat(), "");
        assert!(outcome.code == 2 && outcome.err.contains(cause), "{outcome:?}");
    }
}

#[test]
fn it_starts_from_a_players_digits_and_marks() {
    let proof = proof(&[], &game(UNWIND, &with(UNWIND, 0, '1'), &[(2, &[5])]));
    assert_eq!([&proof["puzzle"], &proof["solution"]], [UNWIND, UNWIND_SOLUTION]);
    let placed: Vec<_> =
        list(&proof["steps"]).iter().flat_map(|it| candidates(&it["placements"])).collect();
    assert!(placed.contains(&"r1c3=5".to_owned()) && !placed.contains(&"r1c1=1".to_owned()));
    assert_eq!(proof["candidates"][2], json!([5]));
}

#[test]
fn each_wrong_cell_is_named_and_no_right_digit_is_told() {
    let placed = with(&with(&with(UNWIND, 0, '2'), 1, '8'), 80, '1');
    let saved = game(UNWIND, &placed, &[(2, &[1, 4]), (3, &[4, 9])]);
    let proof = proof(&[], &saved);
    let summary = |it: &Value| json!([it["row"], it["column"], it["kind"], it["digit"]]);
    assert_eq!(
        Value::from_iter(list(&proof["mistakes"]).iter().map(summary)),
        json!([
            [1, 1, "wrong-digit", 2],
            [1, 3, "missing-candidate", null],
            [9, 9, "wrong-digit", 1]
        ])
    );
    assert_eq!((&proof["status"], &proof["steps"]), (&json!("mistake"), &json!([])));

    let outcome = xsolve(&["explain", "--next"], &saved);
    let said = "r1c1 is wrong: it cannot be 2.\n\
        r1c3 is wrong: its pencil marks leave out the right digit.\n\
        r9c9 is wrong: row 9 also has 1 in r9c4.\n";
    assert!(outcome.code == 1 && outcome.out.ends_with(said), "{outcome:?}");
}

#[test]
fn an_entry_that_fits_any_one_of_several_solutions_is_no_mistake() {
    for digit in ['1', '9'] {
        assert_eq!(
            proof(&["--next"], &game(EMPTY, &with(EMPTY, 0, digit), &[]))["status"],
            "multiple"
        );
    }
    let proof = proof(&[], &game(EMPTY, &with(&with(EMPTY, 0, '1'), 1, '1'), &[]));
    assert_eq!(candidates(&proof["mistakes"]), ["r1c2=1"]);
}

#[test]
fn a_puzzle_with_no_solution_ends_in_a_contradiction() {
    for puzzle in [CLASHING, IMPOSSIBLE, &with(UNWIND, 0, '2')] {
        let proof = proof(&[], puzzle);
        let last = list(&proof["steps"]).last().unwrap();
        assert_eq!([&proof["status"], &last["technique"]], ["no-solution", "contradiction"]);
        assert!(text(&[], puzzle).ends_with("So the puzzle has no solution.\n"));
    }
    assert!(text(&[], CLASHING).contains("r1c1 and r1c2 are both 1 in row 1"));
    let beyond = ["--techniques", "full-house"];
    assert_eq!(proof(&beyond, IMPOSSIBLE)["status"], "no-solution");
    assert!(text(&beyond, IMPOSSIBLE).contains("A search shows"));
}

#[test]
fn a_puzzle_with_several_solutions_goes_as_far_as_logic_can() {
    let proof = proof(&["--techniques", "se"], AMBIGUOUS);
    assert!(proof["status"] == "multiple" && !list(&proof["steps"]).is_empty());
    let outcome = xsolve(&["explain", "3..............."], "");
    let reason = "more than one solution, and each candidate that is left is in one of them";
    assert!(outcome.code == 1 && unwrapped(&outcome.out).contains(reason), "{outcome:?}");
}

#[test]
fn a_timeout_is_a_status_and_still_a_proof() {
    let outcome = xsolve(&["explain", "-f", "json", "--timeout", "1e-9", UNWIND], "");
    assert_eq!((outcome.code, &outcome.objects()[0]["status"]), (3, &json!("timeout")));
    assert_eq!(xsolve(&["verify"], outcome.out).out, "valid\n");
}

#[test]
fn a_title_stays_text() {
    let named = json!({"puzzle": UNWIND, "name": "\x1b[2J</script><b>"}).to_string();
    assert!(text(&["--next"], &named).starts_with("␛[2J</script><b>\n"));
    assert!(!text(&["-f", "html"], &named).contains("</script><b>"));
}
