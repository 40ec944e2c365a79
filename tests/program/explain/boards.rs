//! A samurai and a grid with digits from 0: their drawings, their explanations and their proofs.

use serde_json::{Value, json};

use super::verify::{assert_wrong, changed, verify};
use super::{list, proof, text, unwrapped};
use crate::common::{EMPTY, UNWIND, UNWIND_SOLUTION, xsolve};

pub const SAMURAI: &str = "\
..9.6..5.###5....16..
...23....###......9.3
8.....2.4###.7.......
46835....###...9.....
.........###9.6.2478.
9........###..76..3.1
..........1........7.
.3.7....1.........2..
7....9.6.8....2....6.
######.9...3...######
######......29.######
######2.3....4.######
...8.....6....4.....1
.....1.........8.....
2.....8...5......97.8
.1..85...###6....73..
.954....8###...9...56
...9..3..###.....341.
.7.......###....2.64.
.5.3..74.###...1.....
..8..4..5###....3..7.
";

/// `grid` with each digit one lower.
fn lowered(grid: &str) -> String {
    grid.bytes().map(|it| char::from(it - u8::from(it.is_ascii_digit()))).collect()
}

fn from_zero() -> String {
    format!("digits 0-8\n{}\n", lowered(UNWIND))
}

fn converted(format: &str, input: &str) -> String {
    let outcome = xsolve(&["convert", "-f", format], input);
    assert_eq!(outcome.code, 0, "{outcome:?}");
    outcome.out
}

#[test]
fn a_drawing_of_either_board_reads_back() {
    for puzzle in [SAMURAI, &from_zero()] {
        let (grid, pencil) = (converted("grid", puzzle), converted("pencil", puzzle));
        assert_eq!(converted("grid", &grid), grid);
        let solved = |input: &str| xsolve(&["solve", "-f", "grid"], input).out;
        assert_eq!([solved(&grid), solved(&pencil)], [solved(puzzle), solved(puzzle)]);
    }
    assert!(
        converted("grid", SAMURAI).contains("\n| # # #   # # # | . 9 . | . . 3 | . . . | # # #")
    );
    assert!(converted("grid", &from_zero()).starts_with("digits 0-8\n+---"));
}

#[test]
fn other_programs_formats_hold_a_board_or_refuse_it_by_name() {
    let puzzle = from_zero() + "[Rules]\ncage 7 r1c1 r1c2\nquadruple 0 r1c1 r1c2 r2c1 r2c2\n";
    let iss = converted("iss", &puzzle);
    assert!(iss.starts_with(".Shape~9x9~0-8.Cage~7~") && iss.contains("~R2C8_0"), "{iss}");
    assert_eq!(converted("grid", &iss), converted("grid", &puzzle));
    let clues = from_zero() + "[Rules]\nx-sum 9 r2\nskyscraper 3 c4\n";
    assert_eq!(converted("grid", &converted("iss", &clues)), converted("grid", &clues));
    assert!(converted("dlx", &from_zero()).contains("\nr2c8 r2d0 c8d0 b3d0\n"));
    assert!(converted("dlx", SAMURAI).contains("\nr8c13 g2r8d3 g3r8d3 g2c13d3 g3c13d3 b17d3\n"));

    for (format, puzzle, board) in [
        ("iss", SAMURAI, "a samurai"),
        ("fpuzzles", SAMURAI, "a samurai"),
        ("fpuzzles", &puzzle, "digits from 0"),
    ] {
        let outcome = xsolve(&["convert", "-f", format], puzzle);
        assert!(outcome.code == 2 && outcome.err.contains(board), "{outcome:?}");
    }
}

#[test]
fn every_row_and_column_of_a_samurai_is_named_with_its_grid() {
    let proof = proof(&[], SAMURAI);
    let head = ["status", "version", "layout"].map(|field| proof[field].clone());
    assert_eq!(head, [json!("solved"), json!(3), json!("samurai")]);
    let mut lines = 0;
    for step in list(&proof["steps"]) {
        for premise in list(&step["premises"]) {
            let is_line = premise["house"] == "row" || premise["house"] == "column";
            assert_eq!(premise["grid"].is_u64(), is_line, "{premise}");
        }
        let sentence = step["text"].as_str().unwrap();
        for (at, _) in sentence.match_indices(" row ").chain(sentence.match_indices(" column ")) {
            assert!(sentence[at..].split(' ').skip(3).take(2).eq(["of", "grid"]), "{sentence}");
            lines += 1;
        }
    }
    assert!(lines > 0);
    assert!(unwrapped(&text(&["--next"], SAMURAI)).contains("grid 3 is in the middle"));
}

/// r7c1 is the last place for 1 in row 7 of grid 1, but row 7 of grid 3 is another house.
#[test]
fn a_forged_step_on_a_samurai_is_found() {
    let open = SAMURAI.replace(|it: char| it.is_ascii_digit(), ".");
    let mut rows = Vec::from_iter(open.lines().map(str::to_owned));
    rows[6].replace_range(..9, ".23456789");
    let good = json!({
        "version": 3, "status": "partial", "box": [3, 3], "layout": "samurai",
        "puzzle": rows.join("/"),
        "steps": [{
            "technique": "hidden-single", "eliminations": [],
            "placements": [{"row": 7, "column": 1, "digit": 1}],
            "premises": [{"house": "row", "number": 7, "grid": 1, "digit": 1}],
        }],
    });
    assert_eq!(verify(&good).out, "valid\n");
    let with = |path, value: Value| changed(&good, |it| *it.pointer_mut(path).unwrap() = value);
    assert_wrong(&with("/steps/0/premises/0/grid", json!(3)), "do not show that r7c1 is 1");

    for (forged, cause) in [
        (with("/steps/0/premises/0/grid", json!(4)), "no row 7 of grid 4"),
        (with("/steps/0/premises/0/grid", Value::Null), "without a `grid`"),
        (with("/steps/0/placements/0/row", json!(10)), "a samurai has no r10c1"),
        (with("/puzzle", json!(rows.join("/").replacen('#', "5", 1))), "expected 369 cells"),
        (with("/layout", json!("butterfly")), "version 3 cannot hold a butterfly"),
        (with("/version", json!(2)), "version 2 cannot hold a samurai"),
    ] {
        let outcome = verify(&forged);
        assert!(outcome.code == 2 && outcome.err.contains(cause), "{outcome:?}");
    }
}

#[test]
fn digits_from_zero_are_explained_by_value() {
    let proof = proof(&[], &from_zero());
    assert_eq!((&proof["version"], &proof["digits"]), (&json!(3), &json!("0-8")));
    assert_eq!(proof["solution"], lowered(UNWIND_SOLUTION));
    assert_eq!(proof["remaining"][0], json!([0]));
    for step in list(&proof["steps"]).iter().filter(|it| it["technique"] == "hidden-single") {
        let it = &step["placements"][0];
        let start = format!("r{}c{} is {}", it["row"], it["column"], it["digit"]);
        assert!(step["text"].as_str().unwrap().starts_with(&start), "{step}");
    }
    let told = text(&[], &from_zero());
    assert!(told.starts_with("The digits are 0 to 8.") && !told.contains("=9"), "{told}");
}

/// A row makes 36, so a cage of 35 leaves 0 and 1 for the other two cells.
#[test]
fn a_sum_of_digits_from_zero_is_checked_by_value() {
    let cell = |column| json!({"row": 1, "column": column, "weight": 1});
    let good = json!({
        "version": 3, "status": "partial", "box": [3, 3], "digits": "0-8", "puzzle": EMPTY,
        "rules": ["cage 35 r1c1 r1c2 r1c3 r1c4 r1c5 r1c6 r1c7"],
        "steps": [{
            "technique": "innies-outies", "placements": [],
            "eliminations": [{"row": 1, "column": 8, "digit": 2}],
            "premises": [{"row": 1, "column": 8}, {"row": 1, "column": 9}, {"rule": 1}],
            "balances": [{
                "houses": [{"house": "row", "number": 1, "weight": 1}],
                "rules": [{"rule": 1, "sum": 1, "weight": -1}],
                "cells": [cell(8), cell(9)], "total": 1,
            }],
        }],
    });
    assert_eq!(verify(&good).out, "valid\n");
    let with = |path, value: Value| changed(&good, |it| *it.pointer_mut(path).unwrap() = value);
    assert_wrong(&with("/steps/0/balances/0/total", json!(10)), "does not add up");
    assert_wrong(&with("/steps/0/eliminations/0/digit", json!(0)), "that r1c8 is not 0");
    let outcome = verify(&with("/steps/0/eliminations/0/digit", json!(9)));
    assert!(outcome.err.contains("digit 9 is not from 0 to 8"), "{outcome:?}");
}
