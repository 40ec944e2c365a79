//! Links that are ready to post.

use serde_json::{Value, json};

use super::{fields, records};
use crate::common::xsolve;

const UNIQUE: &str = "3.2..........1.3";
const SOLUTION: [u8; 16] = [3, 4, 2, 1, 1, 2, 3, 4, 4, 3, 1, 2, 2, 1, 4, 3];

/// The JSON in the link that `command` writes for `input`.
fn link(command: &[&str], input: &str) -> Value {
    let outcome = xsolve(&[command, &["-f", "fpuzzles"]].concat(), input);
    let payload = outcome.out.trim().strip_prefix("https://sudokupad.app/fpuzzles");
    let payload = payload.unwrap_or_else(|| panic!("{outcome:?}"));
    let payload = format!("{payload}==").replace("%2F", "/").replace("%2B", "+");
    let json = String::from_utf16(&lz_str::decompress_from_base64(&payload).unwrap()).unwrap();
    serde_json::from_str(&json).unwrap()
}

fn prose(rules: &str) -> Vec<String> {
    let link = link(&["convert"], &format!("{}\n[Rules]\n{rules}\n", ".".repeat(16)));
    link["ruleset"].as_str().unwrap().lines().map(str::to_owned).collect()
}

/// A setter's puzzle with a needless renban, in a colour and in words of their own.
fn setters() -> Value {
    let cell =
        |sign: char| sign.to_digit(10).map_or(json!({}), |it| json!({"value": it, "given": true}));
    let cells = Vec::from_iter(UNIQUE.chars().map(cell));
    let lines = json!([["R1C1", "R1C2"]]);
    json!({
        "size": 4, "grid": Vec::from_iter(cells.chunks(4)), "solution": SOLUTION,
        "title": "Run", "author": "A setter", "ruleset": "Brown lines hold runs of digits.",
        "renban": [{"lines": lines}], "foglight": ["R1C1"],
        "line": [{"lines": lines, "outlineC": "#884400", "fromConstraint": "Renban"}],
        "circle": [{"cells": ["R4C4"]}],
    })
}

#[test]
fn a_title_and_an_author_come_from_the_file_or_from_flags() {
    let file = format!("Title: First\nAuthor: A setter\n{UNIQUE}\n[Rules]\nodd r1c1\n");
    for input in [&file, "Author: A setter\nTitle: First\n[Rules]\nodd r1c1\n"] {
        let written = link(&["convert", "--box", "2x2"], input);
        assert_eq!([&written["title"], &written["author"]], ["First", "A setter"]);
    }
    let written = link(&["convert", "--title", "Second", "--author", "Another"], &file);
    assert_eq!([&written["title"], &written["author"]], ["Second", "Another"]);
    let grids = xsolve(&["convert", "-f", "grid"], format!("{file}\n{file}\n{UNIQUE}\n")).out;
    assert_eq!(fields("author", &grids), ["A setter", "A setter", "null"]);
    assert_eq!(fields("name", &grids), ["First", "First", "null"]);
}

#[test]
fn a_link_has_the_solution_only_if_there_is_just_one() {
    assert_eq!(link(&["convert"], UNIQUE)["solution"], json!(SOLUTION));
    let open = ".".repeat(16);
    let stale = json!({"puzzle": open, "solution": "3421123443122143"}).to_string();
    for input in [&open, &stale, "33.............."] {
        assert_eq!(link(&["convert"], input).get("solution"), None);
        assert!(xsolve(&["convert", "-f", "fpuzzles"], input).err.contains("no solution check"));
    }
    assert!(link(&["repair"], &open)["solution"].is_array());
    let changed = link(&["convert", "--rule", "even r1c1"], &setters().to_string());
    assert_eq!(changed.get("solution"), None);
}

#[test]
fn each_kind_of_rule_is_said_once() {
    let rules = "thermo r1c1 r1c2\nthermo r2c1 r2c2\nparity r3c1 r3c2\nparity r4c1 r4c2";
    let expected = [
        "Normal sudoku rules apply.",
        "Digits rise along a thermometer, from its bulb.",
        "Red line: Odd and even digits alternate on a parity line.",
    ];
    assert_eq!(prose(rules), expected);
}

#[test]
fn a_rule_is_spelt_out_where_its_sign_would_mislead() {
    let lines = prose("cage 3 r1c1 r1c2\ncage 7 r1c3 r1c4\nsum 6 r2c2 r3c2 r3c3");
    assert!(lines[1].ends_with("named below.") && lines[2].contains("r3c3"), "{lines:?}");
    assert!(prose("thermo r1c1 r4c4")[1].contains("r4c4"));
}

#[test]
fn a_setters_link_comes_back_whole_and_also_by_way_of_json() {
    let given = setters();
    let stored = records(&[], given.to_string())[0].to_string();
    assert_eq!(link(&["convert"], &given.to_string()), given);
    assert_eq!(link(&["convert"], &stored), given);
    let minimized = xsolve(&["minimize", "-f", "json"], given.to_string()).out;
    for written in [link(&["minimize"], &given.to_string()), link(&["convert"], &minimized)] {
        for key in ["title", "author", "ruleset", "line", "circle", "foglight", "solution"] {
            assert_eq!(written[key], given[key], "{key}");
        }
    }
}

#[test]
fn words_and_drawings_follow_the_rules_that_come_and_go() {
    let given = setters().to_string();
    let flags = ["convert", "--rule", "renban r4c3 r4c4", "--rule", "odd r1c1"];
    let more = link(&flags, &given);
    let expected = "Brown lines hold runs of digits.\nA grey circle holds an odd digit.";
    assert_eq!(more["ruleset"], expected);
    assert_eq!([&more["line"][0]["outlineC"], &more["line"][1]["outlineC"]], ["#884400"; 2]);
    assert_eq!(link(&["convert"], &more.to_string())["ruleset"], expected);

    let mut stored = records(&[], &given).remove(0);
    stored["rules"] = json!(["fog r1c1"]);
    let fewer = link(&["convert"], &stored.to_string());
    assert_eq!((fewer.get("line"), &fewer["circle"]), (None, &setters()["circle"]));
    assert!(!fewer["ruleset"].to_string().contains("Brown"), "{fewer}");
}

#[test]
fn a_removed_rule_takes_its_wording_and_its_drawings_with_it() {
    let mut given = setters();
    let by_hand = json!({"lines": [["R1C2", "R1C1"], ["R3C1", "R4C1"]], "outlineC": "#000000"});
    given["line"] = json!([by_hand]);
    // The row already keeps these digits apart, so the cage must go.
    given["renban"].take();
    given["killercage"] = json!([{"cells": ["R1C1", "R1C2"]}]);
    let given = given.to_string();
    let outcome = xsolve(&["minimize", "--rules", "-f", "json"], &given);
    assert!(outcome.err.contains("wording is left out"), "{outcome:?}");
    for written in [link(&["minimize", "--rules"], &given), link(&["convert"], &outcome.out)] {
        let prose = written["ruleset"].as_str().unwrap();
        assert!(prose.contains("fog") && !prose.contains("Brown"), "{prose}");
        assert_eq!(written["line"], json!([{"lines": [["R3C1", "R4C1"]], "outlineC": "#000000"}]));
        assert_eq!(written["solution"], json!(SOLUTION));
    }
}

#[test]
fn a_shuffled_puzzle_keeps_only_its_title_and_its_author() {
    let mut given = setters();
    for key in ["renban", "line", "foglight"] {
        given[key].take();
    }
    let (given, shuffle) = (given.to_string(), ["convert", "--shuffle", "--seed", "1"]);
    let written = link(&shuffle, &given);
    assert_eq!([&written["title"], &written["author"]], ["Run", "A setter"]);
    assert_eq!(written["ruleset"], "Normal sudoku rules apply.");
    assert!(written.get("circle").is_none() && written["solution"] != json!(SOLUTION));
    assert_eq!(records(&shuffle[1..], given)[0].get("drawings"), None);
}

#[test]
fn fog_keeps_a_stored_solution_and_is_warned_of_without_one() {
    let mut foggy = json!({"size": 4, "grid": vec![vec![json!({}); 4]; 4], "foglight": ["R1C1"]});
    let outcome = xsolve(&["convert", "-f", "fpuzzles"], foggy.to_string());
    assert!(outcome.err.contains("clear the fog"), "{outcome:?}");
    foggy["solution"] = json!(SOLUTION);
    assert_eq!(link(&["convert"], &foggy.to_string())["solution"], json!(SOLUTION));
}

#[test]
fn a_stored_solution_that_does_not_fit_is_replaced_unless_something_is_unread() {
    let mut given = setters();
    let other = json!([3, 1, 2, 4, 2, 4, 3, 1, 1, 3, 4, 2, 4, 1, 2, 3]);
    given["solution"] = other.clone();
    assert_eq!(link(&["convert"], &given.to_string())["solution"], other);
    for key in ["ruleset", "circle"] {
        given[key].take();
    }
    assert_eq!(link(&["convert"], &given.to_string())["solution"], json!(SOLUTION));
    assert!(xsolve(&["convert", "-f", "fpuzzles"], given.to_string()).err.contains("does not fit"));
}

#[test]
fn a_setters_pictures_are_kept_and_named_by_their_colour() {
    let mut given = setters();
    given["ruleset"].take();
    given["line"][0]["outlineC"] = json!("#F067F0");
    given["rowindexer"] = json!([{"cells": ["R2C1"]}, {"cells": ["R2C2"]}]);
    given["cage"] = json!([{"cells": ["R2C1", "R2C2"], "fromConstraint": "Row Indexer"}]);
    let written = link(&["convert"], &given.to_string());
    assert_eq!([&written["cage"], &written["line"]], [&given["cage"], &given["line"]]);
    let prose = written["ruleset"].as_str().unwrap();
    assert!(prose.contains("Purple line: ") && prose.contains("A green cell"), "{prose}");
}

#[test]
fn a_title_and_an_author_stay_text() {
    for text in [r#"<b>"It's" \ & %2F</b>"#, "数独 Ω 🧩", "false", "solution: 1234"] {
        let written = link(&["convert", "--title", text, "--author", text], UNIQUE).to_string();
        let grid = xsolve(&["convert", "-f", "grid"], &written).out;
        for read in [records(&[], written).remove(0), records(&[], grid).remove(0)] {
            assert_eq!([&read["name"], &read["author"]], [text; 2]);
        }
    }
}
