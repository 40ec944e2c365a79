//! `--size`, which means the same to every command.

use serde_json::json;

use crate::common::{UNWIND, xsolve};

#[test]
fn a_size_lays_out_rules_that_have_no_grid() {
    assert_eq!(xsolve(&["count", "--size", "4"], "[Rules]\ndiagonals\n").out, "48\n");
    let refused = xsolve(&["count", "--size", "7"], "[Rules]\ndiagonals\n");
    assert!(refused.code == 2 && refused.err.contains("needs `regions`"), "{refused:?}");
}

#[test]
fn a_size_leaves_the_boxes_and_the_digits_to_the_input() {
    for options in [["--box", "3x2"], ["--digits", "0-5"]] {
        let made = xsolve(&[&["generate", "--seed", "1", "-f", "grid"], &options[..]].concat(), "");
        let read = |size: &[&str]| xsolve(&[&["check", "-f", "json"], size].concat(), &made.out);
        assert_eq!(read(&["--size", "6"]).objects(), read(&[]).objects());
    }
}

#[test]
fn a_grid_of_another_size_is_refused_in_any_format() {
    for format in ["line", "grid", "json", "iss", "fpuzzles"] {
        let written = xsolve(&["convert", "-f", format, UNWIND], "").out;
        let refused = xsolve(&["check", "--size", "6"], &written);
        assert!(refused.code == 2 && refused.err.contains("6x6"), "{format}: {refused:?}");
        assert_eq!(xsolve(&["check", "--size", "9"], &written).out, "unique\n");
    }
    for other in [["--box", "3x3"], ["--layout", "9x9"], ["--symbols", "WORD"]] {
        assert_eq!(xsolve(&[&["check", "--size", "9"], &other[..]].concat(), UNWIND).code, 2);
    }
}

#[test]
fn generating_and_reading_agree_on_a_board_with_spare_digits() {
    assert_eq!(xsolve(&["generate", "--size", "7", "--digits", "1-9"], "").code, 2);
    for board in [["--size", "4"], ["--box", "2x2"], ["--layout", "4x4"]] {
        let options = [&board[..], &["--digits", "1-5", "-f", "json"]].concat();
        let made = &xsolve(&[&["generate", "--seed", "1"], &options[..]].concat(), "").objects()[0];
        let cells = made["result"].as_str().unwrap();
        let read = &xsolve(&[&["check"], &options[..]].concat(), cells).objects()[0];
        assert_eq!([&read["status"], &read["digits"]], [&json!("unique"), &json!("1-5")]);
        assert_eq!([&read["layout"], &read["box"]], [&made["layout"], &made["box"]]);
    }
}
