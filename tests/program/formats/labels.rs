//! What the words around a puzzle say about it.

use super::{OTHER, assert_reads, fields, fill, records, rows};
use crate::common::{UNWIND, UNWIND_SOLUTION, xsolve};

#[test]
fn a_labelled_state_or_solution_is_part_of_its_puzzle() {
    let state = format!("{}{}", &UNWIND_SOLUTION[..3], &UNWIND[3..]);
    for game in [
        format!("puzzle: {UNWIND}\nsolution: {UNWIND_SOLUTION}\n"),
        format!("{UNWIND}\nSolved in 3 ms\n{UNWIND_SOLUTION}\n"),
        format!("initial = \"{UNWIND}\"\ncurrent = \"{state}\"\nanswer = \"{UNWIND_SOLUTION}\"\n"),
        format!("- answer: {UNWIND_SOLUTION}\n  current: {state}\n  puzzle: {UNWIND}\n"),
        format!("Puzzle:\n{}\nSolution:\n{}", rows(UNWIND), rows(UNWIND_SOLUTION)),
    ] {
        assert_reads(&format!("{game}{OTHER}\n{game}"), &[UNWIND, OTHER, UNWIND]);
    }
    assert_reads(
        &format!("puzzle: {OTHER}\nsolution: {UNWIND_SOLUTION}"),
        &[OTHER, UNWIND_SOLUTION],
    );
    assert_reads(&format!("{UNWIND}\nSolved in 3 ms\n{UNWIND}"), &[UNWIND; 2]);
    let text = format!("puzzle: {UNWIND}\nstate: {state}");
    let record =
        xsolve::Reader::new(text.as_bytes(), xsolve::Hints::new()).next().unwrap().unwrap();
    assert_eq!(record.player_state().unwrap().placed().to_string(), state);
}

#[test]
fn a_log_is_no_puzzle() {
    for log in [
        "Finished_reading_input_at_<Step-412>\nout_of_memory_error",
        "backtracks=1234\n0.003s",
        "propagation_queue_empty",
        "SATISFIABLE\nSolving...\nnodes: 1042\n----------\n==========",
    ] {
        assert_reads(&format!("{UNWIND}\n{log}\n{OTHER}\n\n{log}\n"), &[UNWIND, OTHER]);
        assert_reads(&format!("{}{log}\n{}\n{log}\n", rows(UNWIND), rows(OTHER)), &[UNWIND, OTHER]);
    }
}

#[test]
fn labels_of_columns_are_no_name() {
    let sheet = fill("@,@,@,@,@,@,@,@,@\n", UNWIND, "");
    for label in ["c#", "col_#", "Column #", "V#"] {
        let labels = Vec::from_iter((1..=9).map(|at| label.replace('#', &at.to_string())));
        assert_eq!(fields("name", format!("{}\n{sheet}", labels.join(","))), ["null"], "{label}");
        assert_eq!(fields("name", format!("May\n{}\n{sheet}", labels.join(","))), ["May"]);
    }
    let labels = String::from_iter((0..81).map(|at| format!("r{}c{},", at / 9 + 1, at % 9 + 1)));
    assert_eq!(fields("name", format!("{labels}\n{}", fill("@,", UNWIND, "0"))), ["null"]);
}

#[test]
fn a_rating_is_carried_on_but_a_bound_is_not() {
    for (note, rating) in [
        ("ED=7.2/1.5/1.5", "7.2"),
        ("Beast ED=11.9/1.2/1.2", "11.9"),
        ("ED=7.2+/1.5/1.5", "null"),
        ("ED=7.2/1.5/1.5 timeout", "null"),
        ("ED=20.0/0.0/0.0", "null"),
    ] {
        let lines = format!("{UNWIND} {note}\n{} {note}\n", UNWIND.replace('.', "_"));
        assert_eq!(fields("rating", lines), [rating; 2], "{note}");
    }
}

#[test]
fn a_puzzle_twice_on_a_line_is_one() {
    for again in [UNWIND.replace('.', "0"), fill("@ ", UNWIND, "0")] {
        assert_reads(&format!("{UNWIND}\t{again}"), &[UNWIND]);
    }
}

#[test]
fn a_failed_formula_is_named_in_any_column() {
    for formula in ["#DIV/0!", "#N/A", "#NAME?", "#REF!", "Err:502"] {
        for (delimiter, cell) in [(",", "9"), ("\t", "4"), (";", "3")] {
            let sheet = fill("@,@,@,@,@,@,@,@,@\n", UNWIND, "").replace(',', delimiter);
            for bad in [sheet.replacen(cell, formula, 1), format!("{formula}{sheet}")] {
                let found = fields("puzzle", &bad);
                assert!(found.len() == 1 && found[0].contains(formula), "{bad}{found:?}");
            }
        }
    }
}

#[test]
fn a_sheet_of_ten_keeps_its_empty_last_column() {
    let sheet = include_str!("../../samples/formats/10x10-empty-last-column.csv");
    assert_eq!(fields("box", sheet), ["[2,5]"]);
}

#[test]
fn a_named_format_is_not_guessed_at() {
    let read = |format, input: &str| -> Vec<_> {
        records(&["--from", format], input)
            .iter()
            .map(|record| record["status"] != "invalid")
            .collect()
    };
    let sixteen = "3.2..........1.3\n".repeat(16);
    assert_eq!(read("line", &sixteen), [true; 16]);
    assert_eq!(read("grid", &format!("symbols 123456789ABCDEFG\n{sixteen}")), [true]);
    assert_eq!(read("line", &format!("<a>\n{UNWIND}\n")), [true]);
    assert_eq!(read("grid", &format!("{}{UNWIND}\n", rows(UNWIND))), [true, false]);
    assert_eq!(read("table", &format!("id,puzzle\n1,{UNWIND}\n2,{OTHER}\n")), [true; 2]);
    assert_eq!(read("hodoku", &format!("`:0000:x:{UNWIND}:::`\n{UNWIND}\n")), [true, false]);
    assert_eq!(read("json", &format!("\"{UNWIND}\"\n")), [true]);
    assert!(xsolve(&["convert", "--from", "link"], UNWIND).err.contains("--from"));
}

#[test]
fn a_stated_variant_is_applied_or_refused() {
    let (x, plain, empty) = (r#"["diagonals"]"#, "null", ".".repeat(81));
    for (text, expected) in [
        ("variant: x\n@\n@\n", [x, x]),
        ("# Type: Sudoku X\nOne\n@\nTwo\n@\n", [x, x]),
        ("type = \"x\"\n@\ntype = \"classic\"\n@\n", [x, plain]),
        ("puzzle: @\nvariant: classic\npuzzle: @\nvariant: x", [plain, x]),
        ("- variant: x\n  puzzle: @\n- puzzle: @\n", [x, plain]),
        ("- puzzle: @\n- variant: x\n  puzzle: @\n", [plain, x]),
        ("type: easy\nRules: fill each row, column and box with 1 to 9\n@\n@\n", [plain, plain]),
    ] {
        assert_eq!(fields("rules", text.replace('@', &empty)), expected, "{text}");
    }
    let killer = format!("variant: killer\npuzzle: {UNWIND}\nsolution: {UNWIND_SOLUTION}\n");
    assert_reads(&killer, &["line 2: `variant`"]);
    assert_reads(&format!("{}cages:\n", rows(UNWIND)), &["line 1: `cages`"]);
}

#[test]
fn prose_that_mentions_a_variant_is_unread() {
    for (text, is_unread) in [
        ("Killer Sudoku 12\n@\n", true),
        ("@ Windoku\n", true),
        ("@\nBoth diagonals hold 1 to 9.\n", true),
        ("Symmetry: diagonal\n@\n", false),
        ("Diagonal\n@\n[Rules]\ndiagonals\n", false),
    ] {
        let record = &records(&[], text.replace('@', UNWIND))[0];
        assert_eq!(record["unread"].is_array(), is_unread, "{text}");
    }
}
