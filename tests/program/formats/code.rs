//! Grids written as source code or data.

use super::{OTHER, assert_reads, fields, fill};
use crate::common::{UNWIND, UNWIND_SOLUTION};

#[test]
fn a_list_is_read_in_any_language() {
    let row = "@, @, @, @, @, @, @, @, @";
    for (start, template, blank, end) in [
        ("n = 9;\nstart = [|", format!("{row} |\n"), "_", "|];"),
        ("x = array2d(1..9, 1..9, [\n", format!("{row},\n"), "0", "]);"),
        ("problem(1, [", format!("[{row}],\n"), "_", "])."),
        ("#include <stdio.h>\nint grid[9][9] = {\n", format!("{{{row}}}, // row\n"), "0", "};"),
        ("import numpy as np\ngrid = np.array([", format!("[{row}],\n"), "None", "], dtype=int)"),
        ("A = [", "@ @ @ @ @ @ @ @ @; ...\n".into(), "NaN", "];"),
        ("const board = [\n", "['@','@','@','@','@','@','@','@','@'],\n".into(), "", "];"),
        ("m <- matrix(c(", "@, ".repeat(27) + "\n", "NA", "), nrow = 9, byrow = TRUE)"),
        ("m <- matrix(c(", "@,".into(), "0", "), 9, 9)"),
        ("m <- rbind(\n", format!("c({row}),\n"), "0", ")"),
        ("let grid = vec![\n", format!("vec![{row}],\n"), "0", "];"),
        ("(def grid '(", "(@ @ @ @ @ @ @ @ @)\n".into(), "nil", "))"),
        ("[sudoku]\nsize = 9\ngrid = [\n", format!("  [{row}],\n"), "0", "]"),
        ("---\ngrid:\n", format!("  - [{row}]\n"), "0", ""),
        ("grid:\n", format!("  - [{row}]\n"), "null", "level: easy"),
        ("grid:\n", "  - \"@@@@@@@@@\"\n".into(), ".", ""),
        ("grid: |\n", "  @@@@@@@@@\n".into(), ".", ""),
        ("grid:\n", format!("- - @\n{}", "  - @\n".repeat(8)), "0", "size: 9"),
        ("grid:\n", "- @\n".into(), "null", ""),
    ] {
        let [first, second] = [UNWIND, OTHER]
            .map(|puzzle| format!("{start}{}{end}\n", fill(&template, puzzle, blank)));
        assert_reads(&first, &[UNWIND]);
        assert_reads(&format!("{first}{second}"), &[UNWIND, OTHER]);
    }
}

#[test]
fn a_list_with_a_slip_is_a_bad_record() {
    let good = format!("grid = [\n{}];\n", fill("@, @, @, @, @, @, @, @, @,\n", UNWIND, "0"));
    let moved = good.replacen("0, ", "", 1).replace(",\n]", ", 0\n]");
    assert_reads(&(moved + &good), &["line 2: 8 cells, expected 9", UNWIND]);
    assert_reads(&good.replacen('3', "33", 1), &["line 2: symbol 33"]);
}

#[test]
fn a_bracket_that_never_closes_loses_nothing() {
    let grid = fill("@ @ @ @ @ @ @ @ @\n", UNWIND, "0");
    assert_reads(&format!("Too hard :(\n{grid}\n{grid}{OTHER}"), &[UNWIND, UNWIND, OTHER]);
}

#[test]
fn a_list_that_is_called_the_solution_is_no_second_puzzle() {
    let list = |grid| fill("[@, @, @, @, @, @, @, @, @],\n", grid, "0");
    let text = format!("puzzle = [{}]\nsolution = [{}]\n", list(UNWIND), list(UNWIND_SOLUTION));
    assert_eq!(fields("puzzle", text), [UNWIND]);
}
