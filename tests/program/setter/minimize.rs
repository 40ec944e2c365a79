use super::draft::{Draft, SYMMETRIES};
use crate::common::{AMBIGUOUS, CLASHING, UNWIND, UNWIND_SOLUTION, xsolve};

#[test]
fn orbits_go_until_none_can() {
    for (shape, clues) in [("2x2", "12"), ("2x3", "24"), ("3x3", "48")] {
        for symmetry in SYMMETRIES {
            let drafts = Draft::generated(shape, 2, &["--clues", clues, "--symmetry", symmetry]);
            for (draft, answer) in
                drafts.iter().zip(Draft::answers(&["minimize", "--symmetry", symmetry], &drafts))
            {
                let result = Draft::result(&answer);
                result.assert_minimal(symmetry);
                assert_eq!(result, draft.without(&draft.places(&answer["removed"])));
                assert_eq!(answer["minimal"], true);
            }
        }
    }
}

#[test]
fn a_draft_without_the_symmetry_gains_it() {
    let drafts = Draft::generated("3x3", 3, &[]);
    for (draft, answer) in
        drafts.iter().zip(Draft::answers(&["minimize", "--symmetry", "mirror"], &drafts))
    {
        let result = Draft::result(&answer);
        result.assert_minimal("mirror");
        assert_eq!(result.solutions(), draft.solutions());
    }
}

#[test]
fn each_record_gets_its_line_alone_or_in_company() {
    let outcome = xsolve(&["minimize"], [AMBIGUOUS, UNWIND_SOLUTION, CLASHING, UNWIND].join("\n"));
    let alone = |puzzle| xsolve(&["minimize", puzzle], "").out;
    let expected =
        format!("multiple solutions\n{}no solution\n{}", alone(UNWIND_SOLUTION), alone(UNWIND));
    assert_eq!((outcome.code, outcome.out), (1, expected));
}

#[test]
fn the_rating_of_a_changed_puzzle_is_dropped() {
    let draft = format!(r#"{{"puzzle":"{UNWIND_SOLUTION}","name":"Full","rating":1.0}}"#);
    let answer = &xsolve(&["minimize", "-f", "json"], draft).objects()[0];
    assert_eq!((&answer["name"], answer.get("rating")), (&"Full".into(), None));
}

#[test]
fn a_timeout_keeps_the_best_puzzle_so_far_in_the_json() {
    // The 9×9 kernel has the verdict before the clock is first read.
    let run = |command, format, draft| xsolve(&[command, "--timeout", "1e-9", "-f", format], draft);
    let outcome = run("minimize", "json", UNWIND_SOLUTION);
    let answer = &outcome.objects()[0];
    assert_eq!((outcome.code, &answer["minimal"]), (3, &false.into()));
    assert!(answer["status"] == "timeout" && answer["result"] == UNWIND_SOLUTION, "{answer}");
    assert_eq!(run("minimize", "line", UNWIND_SOLUTION).lines(), ["timeout"]);

    // Each of these finds a solution at once, and would then work for seconds.
    let digit = |cell: usize| (cell / 25 % 5 * 5 + cell / 125 + cell) % 25 + 1;
    let full = Vec::from_iter((0..625).map(|cell| digit(cell).to_string())).join(" ");
    for (command, draft) in [("minimize", full), ("repair", ".".repeat(81))] {
        let outcome = xsolve(&[command, "--timeout", "0.3", "-f", "json"], draft);
        let answer = &outcome.objects()[0];
        assert!(answer["status"] == "timeout" && answer["result"].is_string(), "{answer}");
        assert_eq!(xsolve(&["check"], &outcome.out).lines(), ["unique"]);
    }
}
