//! A puzzle to a line.

use super::{OTHER, assert_reads, fields, fill, records};
use crate::common::{UNWIND, UNWIND_SOLUTION, xsolve};

const SMALL: &str = "3.2..........1.3";

#[test]
fn cells_can_be_set_apart_in_many_ways() {
    for (template, blank) in [
        ("@", "x"),
        ("@", "*"),
        ("@", "-"),
        ("@ ", "0"),
        ("@ ", "-1"),
        ("@,", ""),
        ("@;", "0"),
        ("@\t", ""),
        ("@, ", "0"),
        ("@@@ ", "."),
        ("@@@@@@@@@ ", "0"),
        ("@@@@@@@@@/", "."),
        ("@@@@@@@@@|", "_"),
        ("@@@@@@@@@,", "0"),
        ("(@, @, @, @, @, @, @, @, @), ", "None"),
        ("'@', ", "."),
    ] {
        for puzzle in [UNWIND, OTHER] {
            assert_reads(&fill(template, puzzle, blank), &[puzzle]);
        }
    }
}

#[test]
fn the_puzzle_is_found_among_other_fields() {
    let spaced = fill("@ ", UNWIND, "0");
    for (line, name) in [
        (format!("{UNWIND_SOLUTION},{UNWIND}"), "null"),
        (format!("{UNWIND} {UNWIND_SOLUTION} 7.2"), "null"),
        (format!("17. {UNWIND} 7.2 The Beast"), "The Beast"),
        (format!("Monday: {UNWIND}"), "Monday"),
        (format!("grid = \"{UNWIND}\";"), "grid"),
        (format!("{UNWIND} # Tuesday, late"), "Tuesday, late"),
        (format!("[code]{UNWIND}[/code]"), "null"),
        (format!("> {UNWIND}"), "null"),
        (format!("123e4567-e89b-12d3-a456-426614174000\t{UNWIND}"), "null"),
        (format!("{spaced}ED=7.2/1.5/1.5"), "null"),
        (format!("{spaced}7.2 The Beast"), "The Beast"),
        (format!("{spaced}{UNWIND_SOLUTION}"), "null"),
        (format!("{},{spaced}", fill("@ ", UNWIND_SOLUTION, "")), "null"),
        (format!("go: {spaced} and: {}", fill("@ ", UNWIND_SOLUTION, "")), "and:"),
        (format!("{} {UNWIND}", "0a1b2c3d".repeat(8)), "null"),
        (format!("Wednesday\n\n{UNWIND}"), "Wednesday"),
        (format!("See https://example.org/s?bd={UNWIND}&x=1 for this"), "for this"),
        (format!("https://example.org/?bd=S9B{}", fill("0@", UNWIND, "c")), "null"),
        (format!("From https://example.org/2024/0503.html\n{UNWIND}"), "null"),
    ] {
        assert_reads(&line, &[UNWIND]);
        assert_eq!(fields("name", &line), [name], "{line}");
    }
    assert_eq!(fields("name", [UNWIND.as_bytes(), b" Caf\xc3\xa9"].concat()), ["Café"]);
}

#[test]
fn one_bad_line_is_one_bad_record() {
    for (line, cause) in [
        (UNWIND[1..].to_owned(), "80 cells, expected 81"),
        (format!("{UNWIND}5"), "82 cells, expected 81"),
        (format!("{} 1.2", &UNWIND[3..]), "78 cells, expected 81"),
        (format!("{} 5", &UNWIND[1..]), "expected 81"),
        (format!("{} The Beast", &UNWIND[..50]), "50 cells, expected 81"),
        (UNWIND[..30].to_owned(), "30 cells, expected 81"),
        (UNWIND[..9].to_owned(), "9 cells, expected 81"),
        (format!("{} {}", &UNWIND[..40], &UNWIND[41..]), "expected 81"),
        (UNWIND.replacen('.', "$", 1), "symbol $ is out of range"),
        (UNWIND.replace('.', "$"), "symbol $ is out of range"),
        (UNWIND.replace('.', "O"), "symbol O is out of range"),
        (UNWIND.replace('.', " "), ""),
        (UNWIND.replacen('3', "é", 1), "symbol é is out of range"),
        (UNWIND.replacen('3', "\0", 1), "out of range"),
        (fill("@ ", &UNWIND[1..], "0"), "80 cells, expected 81"),
        (format!("{UNWIND} {OTHER}"), "more than one puzzle"),
        (fill("@ ", &format!("{UNWIND}{OTHER}"), "0"), "more than one puzzle"),
        (fill("@ ", &UNWIND.replacen('9', "?", 1), "0").replace('?', "n/a"), "expected 81"),
        (format!("{} is all I have", &UNWIND[..9]), "9 cells"),
        ("5.0013E+79".to_owned(), "scientific notation"),
        ("no solution".to_owned(), "no solution"),
        ("multiple solutions".to_owned(), "multiple solutions"),
        ("invalid".to_owned(), "invalid"),
        ("timeout".to_owned(), "timeout"),
        (format!("https://example.org/?bd={}", &UNWIND[1..]), "80 cells"),
        (format!("https://example.org/?bd={}", "g1".repeat(81)), "does not know"),
        (format!("https://example.org/?bd=S9B{}", "01".repeat(80)), "expected 162"),
        (format!(":0000:x:{UNWIND}:27::"), "three digits"),
    ] {
        let [first, second] = [2, 3].map(|number| format!("line {number}: {cause}"));
        assert_reads(&format!("{OTHER}\n{line}\n{UNWIND}\n"), &[OTHER, &first, UNWIND]);
        assert_reads(&format!("{OTHER}\n{line}\n{line}\n"), &[OTHER, &first, &second]);
    }
}

#[test]
fn a_slip_among_small_puzzles_does_not_make_them_rows() {
    for (slip, cause) in [(SMALL.replace('1', "5"), "symbol 5"), (SMALL[1..].into(), "15 cells")] {
        for count in [2, 16, 300] {
            let cause = format!("line 2: {cause}");
            let (mut lines, mut expected) = (vec![SMALL; count], vec![SMALL; count]);
            (lines[1], expected[1]) = (&slip, &cause);
            assert_reads(&lines.join("\n"), &expected);
        }
    }
}

#[test]
fn sizes_can_be_mixed() {
    let six = "6.1.....2..6...423.4..5.16....3....2";
    let puzzles = [SMALL, six, UNWIND, six, six, SMALL, six, SMALL, SMALL];
    assert_reads(&puzzles.join("\n"), &puzzles);
    assert_eq!(
        fields("name", format!("{SMALL} one\ntwo\n{SMALL}\n{six}\t3.5")),
        ["one", "two", "null"]
    );
}

#[test]
fn a_box_settles_what_lines_of_sixteen_are() {
    let input = format!("{SMALL}\n").repeat(16);
    assert_eq!(records(&["--box", "2x2"], &input).len(), 16);
    assert_eq!(
        records(&["--box", "4x4", "--symbols", "123456789ABCDEFG"], &input)[0]["puzzle"],
        SMALL.repeat(16)
    );
    assert_eq!(records(&["--box", "2x2"], UNWIND)[0]["status"], "invalid");
}

#[test]
fn a_doubtful_alphabet_is_refused_and_the_flag_is_named() {
    let blanks = ".".repeat(253);
    let refusals =
        |input: String| xsolve(&["convert", "-f", "json"], input).err.matches("--symbols").count();
    assert_eq!(refusals(format!("1AF{blanks}\n")), 1);
    assert_eq!(refusals(format!("1AG{blanks}\n0AF{blanks}\n")), 0);
    assert_eq!(refusals(format!("0AG{}\n", ".".repeat(622))), 1);
    assert_eq!(refusals(format!("1AF{blanks} symbols=0123456789ABCDEF\n")), 0);
}
