//! `--brief`: one line for each advanced step.

use std::collections::BTreeSet;

use xsolve::report::{self, Settings};

use super::{candidates, list, proof, text};
use crate::common::{CLASHING, UNWIND};

const LONG: &str =
    ".....6..9.5.7..1..789....4.2....7.6......43.1......8...4.......5..3..6....824..3.";

/// `r2c7=4` and `r2c8=4` for `-4r2c78`.
fn unmerged(term: &str) -> Vec<String> {
    let (digits, blocks) = term.split_at(term.find('r').unwrap());
    let mut all = Vec::new();
    for block in blocks.split(',') {
        let (rows, columns) = block[1..].split_once('c').unwrap();
        for (row, column) in rows.chars().flat_map(|row| columns.chars().map(move |it| (row, it))) {
            all.extend(digits[1..].chars().map(|digit| format!("r{row}c{column}={digit}")));
        }
    }
    all
}

#[test]
fn each_advanced_step_has_one_line_with_all_its_conclusions() {
    let is_basic =
        |name: &str| format!("basics,{name}").parse::<xsolve::Ladder>() == "basics".parse();
    for techniques in ["default", "all", "se", "basics,forcing-chains"] {
        let arguments = ["--techniques", techniques, LONG];
        let proof = proof(&arguments, "");
        let brief = text(&[&["--brief"], &arguments[..]].concat(), "");
        let mut lines = brief.lines();
        for (number, step) in (1..).zip(list(&proof["steps"])) {
            if is_basic(step["technique"].as_str().unwrap()) {
                continue;
            }
            let line = lines.next().unwrap();
            assert!(line.starts_with(&format!("{number}. ")), "{line}");
            let terms = line.split_once(" => ").unwrap().1.split(", ");
            let (removed, placed): (Vec<_>, Vec<_>) = terms.partition(|it| it.starts_with('-'));
            let stated = |field: &str| BTreeSet::from_iter(candidates(&step[field]));
            let removed = BTreeSet::from_iter(removed.into_iter().flat_map(unmerged));
            assert_eq!(removed, stated("eliminations"), "{line}");
            let placed = BTreeSet::from_iter(placed.into_iter().map(str::to_owned));
            assert_eq!(placed, stated("placements"), "{line}");
        }
        let steps = list(&proof["steps"]).len();
        assert_eq!(Vec::from_iter(lines), [format!("Solved in {steps} steps.")]);
    }
}

#[test]
fn each_kind_of_step_has_its_notation() {
    let puzzle =
        "3.84.2..1..76.8...5.....8..78...4.2.........725..7.41.915.....46741.953.832.4.1.9";
    for (technique, line) in [
        ("pointing", r"(7)b2\r3 => -7r3c8"),
        ("finned-x-wing", r"(1)r34\c35 fr3c6 => -1r2c5"),
        ("skyscraper", "(1)r2c1 = (1)r5c1 - (1)r5c6 = (1)r3c6 => -1r2c5,r3c3"),
        ("sue-de-coq", "(3567)r67c6,r9c46 => -3r35c6, -6r5c6, -7r7c4"),
        ("death-blossom", "(5)r9c4 - (5=3)r679c6 || (7)r9c4 - (7=3)r67c6 => -3r35c6"),
        ("cell-forcing-chains", "each case of (59)r1c5 => -5r4c5"),
    ] {
        let brief = text(&["--brief", "--next", "--techniques", technique, puzzle], "");
        assert_eq!(brief.trim_end().split_once(": ").unwrap().1, line);
    }
}

#[test]
fn a_board_with_few_rows_and_ten_columns_has_each_cell_named() {
    let wide = ". 6 . 8 7 3 . . . . / 4 . 2 . . 7 . . 5 . / . . 8 . 9 . . 6 . . / \
        . . . 2 . . . . 10 1 / . . . 10 . 8 3 . . . / 9 . . . 5 1 . . 2 4 / \
        7 1 4 . . 5 . . 9 . / 2 . 5 . . . 1 3 . . layout=8x10";
    assert_eq!(proof(&["--techniques", "all"], wide)["status"], "solved");
    let brief = text(&["--brief", "--techniques", "all"], wide);
    let cells = brief.split([' ', ',', ')', '\n']).filter(|it| it.starts_with('r'));
    let columns = Vec::from_iter(cells.filter_map(|it| it.split_once('c')?.1.parse::<u32>().ok()));
    assert_eq!(columns.iter().max(), Some(&10), "{brief}");
}

#[test]
fn a_basic_step_or_a_contradiction_is_given_where_it_is_the_answer() {
    assert_eq!(text(&["--brief", "--next", UNWIND], ""), "1. Hidden single: (3)c2 => r2c2=3\n");
    let clash = text(&["--brief", CLASHING], "");
    assert!(clash.starts_with("1. Contradiction: ") && clash.contains("no solution"), "{clash}");
}

#[test]
fn a_call_by_name_gives_the_programs_text() {
    let (options, mut out) = (r#"{"brief": true, "format": "text"}"#, Vec::new());
    report::run("explain", options, UNWIND.as_bytes(), &Settings::new(), &mut out).unwrap();
    let brief = String::from_utf8(out).unwrap();
    assert_eq!(brief, text(&["--brief", UNWIND], ""));
    assert!(brief.contains("Multi-colouring: (2)r5c4 = (2-6)r5c2 = "), "{brief}");
}
