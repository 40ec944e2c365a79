//! The setter's commands, and the matrix of a puzzle, under rules.

use std::collections::BTreeSet;

use serde_json::json;

use crate::common::xsolve;

const BLANK: &str = "................";
const FULL_WITH_DIAGONALS: &str = "1234341243212143";

#[test]
fn the_printed_matrix_has_as_many_solutions_as_the_puzzle() {
    let first_row = format!("{:.<36}", "123456");
    for (givens, rules) in [
        (BLANK, &["diagonals"][..]),
        (BLANK, &["anti-diagonal", "disjoint-groups"]),
        (BLANK, &["anti-knight"]),
        (BLANK, &["anti-king"]),
        ("1.........1.....", &["different r1c1 r3c3"]),
        (BLANK, &["different r1c1 r2c3 r3c2", "different r1c2 r2c4 r3c1 r4c3"]),
        (BLANK, &["regions 1112122233343444"]),
        (&first_row, &["anti-king"]),
    ] {
        let run = |command: &[&str]| {
            let flags = rules.iter().flat_map(|rule| ["--rule", rule]);
            xsolve(&Vec::from_iter(command.iter().copied().chain(flags)), givens)
        };
        let (count, matrix) = (run(&["count"]), run(&["convert", "-f", "dlx"]));
        assert_eq!((count.code, matrix.code), (0, 0), "{rules:?}");
        assert_eq!(xsolve(&["cover", "--count"], &matrix.out).out, count.out, "{rules:?}");
    }
}

#[test]
fn a_minimized_or_repaired_puzzle_keeps_its_rules() {
    for (command, givens) in [("minimize", FULL_WITH_DIAGONALS), ("repair", BLANK)] {
        for format in [&[][..], &["-f", "json"], &["-f", "grid"]] {
            let draft = format!("{givens}\n[Rules]\ndiagonals\n");
            let made = xsolve(&[&[command], format].concat(), draft);
            let checked =
                xsolve(&["check", "--minimal", "-f", "json"], &made.out).objects().remove(0);
            assert_eq!(checked["status"], "unique", "{made:?}");
            assert_eq!(checked["rules"], json!(["diagonals"]), "{made:?}");
        }
    }
}

#[test]
fn a_line_cannot_hold_the_rules_of_a_new_puzzle_unless_they_came_as_flags() {
    for command in ["minimize", "repair"] {
        let draft = format!("{FULL_WITH_DIAGONALS}\n[Rules]\ndiagonals\n");
        let refused = xsolve(&[command, "-f", "line"], draft);
        assert!(refused.code == 2 && refused.err.contains("would lose the rule diagonals"));
        let made = xsolve(&[command, "-f", "line", "--rule", "diagonals"], FULL_WITH_DIAGONALS);
        assert_eq!((made.code, made.out.len()), (0, 17), "{made:?}");
    }
}

/// Every set of one clue fewer is tried by `count`, which shares nothing with the repair.
#[test]
fn a_repair_under_rules_adds_the_fewest_clues() {
    for rule in
        ["diagonals", "thermo r1c1 r1c2 r2c2", "cage 6 r2c2 r2c3 r3c3", "arrow r1c1 r2c2 r3c3"]
    {
        let repaired = xsolve(&["repair", "-f", "json", "--rule", rule], BLANK).objects().remove(0);
        assert_eq!(repaired["fewest"], true, "{repaired}");
        assert_eq!(xsolve(&["check"], repaired.to_string()).out, "unique\n");
        let mut fewer = BTreeSet::from([BLANK.to_owned()]);
        for _ in 1..repaired["added"].as_array().unwrap().len() {
            let with_clue = |draft: &String, nth: usize| {
                format!("{}{}{}", &draft[..nth / 4], nth % 4 + 1, &draft[nth / 4 + 1..])
            };
            fewer =
                fewer.iter().flat_map(|it| (0..64).map(move |nth| with_clue(it, nth))).collect();
        }
        let drafts = Vec::from_iter(fewer).join("\n");
        let counts = xsolve(&["count", "--box", "2x2", "--limit", "2", "--rule", rule], drafts);
        assert!(counts.code == 0 && !counts.lines().contains(&"1"), "{repaired}");
    }
}

#[test]
fn rules_with_no_solution_are_beyond_repair() {
    let outcome = xsolve(&["repair", "--rule", "anti-king"], "1..2............");
    assert_eq!((outcome.code, outcome.lines()), (1, vec!["no solution"]));
    assert!(outcome.err.contains("even with no givens"), "{outcome:?}");
}

#[test]
fn canon_refuses_rules_by_name() {
    for flags in [&[][..], &["--dedupe"]] {
        let outcome = xsolve(&[&["canon", "--rule", "diagonals"], flags].concat(), BLANK);
        assert!(outcome.code == 2 && outcome.err.contains("the rule diagonals"), "{outcome:?}");
    }
}

#[test]
fn a_conflict_names_its_rules() {
    let draft = "4..............3\n[Rules]\ncage 7 r3c1 r3c2\ncage 3 r1c1 r1c2\n";
    let answer = xsolve(&["check", "-f", "json"], draft).objects().remove(0);
    assert_eq!(answer["conflict"].as_array().unwrap().len(), 1, "{answer}");
    assert_eq!(answer["conflict_rules"].as_array().unwrap().len(), 1, "{answer}");
    let note = xsolve(&["check"], draft).err;
    assert!(note.contains("together: r1c1=4; cage 3 r1c1 r1c2"), "{note}");
}

/// Without its dot, r1c1 and r1c2 would break the negative rule. That is no fault of the draft.
#[test]
fn leaving_out_a_dot_makes_no_new_conflict() {
    let draft = "12.............4\n[Rules]\nno-white-dots\nwhite-dot r1c1 r1c2\nodd r4c4\n";
    let answer = xsolve(&["check", "-f", "json"], draft).objects().remove(0);
    let is_first_row = |given: &serde_json::Value| given["row"] == 1;
    let both = answer["conflict"].as_array().unwrap().iter().filter(|it| is_first_row(it)).count();
    assert!(answer["status"] == "no-solution" && both < 2, "{answer}");
}

#[test]
fn a_rule_that_is_not_needed_is_named() {
    let draft = "3.2..........1.3\n[Rules]\ncage 7 r1c1 r1c2\n";
    let outcome = xsolve(&["check", "--minimal", "-f", "json"], draft);
    assert_eq!(outcome.objects()[0]["redundant_rules"], json!(["cage 7 r1c1 r1c2"]));
    assert_eq!(xsolve(&["check"], outcome.out).out, "unique\n");
}
