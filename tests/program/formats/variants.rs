//! Fields that state rules, and saved games that stand beside their puzzles.

use std::fs;

use serde_json::{Value, json};

use super::structured::with_puzzles;
use super::{OTHER, assert_reads, fields, records};
use crate::common::{UNWIND, xsolve};

const JIGSAW: &str = "1112132233424344";

fn sample(name: &str) -> String {
    fs::read_to_string(format!("{}/tests/samples/apps/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// The rules of each record with `+` between them, or its error.
fn rules(input: &str) -> Vec<String> {
    let tidy = |text: &String| text.replace("\",\"", "+").replace(['[', ']', '"'], "");
    fields("rules", with_puzzles(input)).iter().map(tidy).collect()
}

/// The rules of the JSON objects that have each of these `members` beside `puzzle`.
fn rules_beside<'a>(puzzle: &str, members: impl Iterator<Item = &'a str>) -> Vec<String> {
    rules(&String::from_iter(members.map(|it| format!("{{\"grid\":\"{puzzle}\",{it}}}\n"))))
}

#[test]
fn a_field_applies_its_rule_or_changes_nothing() {
    let cases = [
        (r#""variant":"Sudoku X""#, "diagonals"),
        (r#""type":"Diagonal9x9""#, "diagonals"),
        (r#""isDiagonal":true,"hyper":false"#, "diagonals"),
        (r#""diagonal":true,"antiDiagonal":false"#, "diagonal"),
        (r#""diagonal+":true"#, "anti-diagonal"),
        (r#""meta":{"options":{"anti_knight":1}}"#, "anti-knight"),
        (r#""constraints":["rows","hyper",{"type":"antiKing"}]"#, "windoku+anti-king"),
        (r#""variant":"classic","rules":"Normal sudoku rules apply.""#, "null"),
        (r#""type":"easy","kind":"puzzle","mode":"Default9x9","tags":["X-Wing"]"#, "null"),
        (r#""cages":[],"thermos":null,"constraints":{},"diagonals":"no""#, "null"),
        (r#""x":1,"region":"Europe","boxes":9,"symmetry":{"type":"diagonal"}"#, "null"),
    ];
    assert_eq!(rules_beside("$A", cases.iter().map(|case| case.0)), cases.map(|case| case.1));
}

#[test]
fn a_rule_that_cannot_be_applied_is_refused_by_its_field() {
    let cases = [
        (r#""type":"Killer9x9""#, "`type`"),
        (r#""killerCages":[{"sum":3,"cells":[0,1]}]"#, "`killerCages`"),
        (r#""extra":{"thermos":[[0,1,2]]}"#, "`thermos`"),
        (r#""variant":"fortress""#, "`variant`"),
        (r#""constraints":{"fog":true}"#, "`constraints`"),
        (r#""gameType":"jigsaw""#, "`gameType`"),
        (r#""regions":[[0,1],[2]]"#, "`regions`"),
    ];
    let found = rules_beside("$A", cases.iter().map(|case| case.0));
    assert_eq!(found.len(), cases.len());
    for (found, (_, field)) in found.iter().zip(cases) {
        assert!(found.starts_with("line") && found.contains(field), "{found}");
    }
}

#[test]
fn regions_come_in_many_shapes() {
    let labels = Vec::from_iter(JIGSAW.bytes().map(|label| label - b'1'));
    let members = |cell: fn(usize) -> Value| -> Value {
        let cells =
            |region| (0..16).filter(|&at| labels[at] == region).map(cell).collect::<Value>();
        (0..4).map(cells).collect()
    };
    let layouts = [
        json!(JIGSAW),
        json!(labels),
        json!(Vec::from_iter(labels.chunks(4))),
        json!(["AAAB", "ACBB", "CCDB", "DCDD"]),
        members(|at| json!(at)),
        members(|at| json!([at / 4 + 1, at % 4 + 1])),
        members(|at| json!({"row": at / 4, "col": at % 4})),
        members(|at| json!(format!("R{}C{}", at / 4 + 1, at % 4 + 1))),
    ]
    .map(|layout| format!(r#""type":"jigsaw","regions":{layout}"#));
    let found = rules_beside("3.2..........1.3", layouts.iter().map(String::as_str));
    assert_eq!(found, vec![format!("regions {JIGSAW}"); layouts.len()]);
    assert_eq!(rules(r#"{"grid":"3.2..........1.3","regions":"0011001122332233"}"#), ["null"]);
    let table = format!("regions,cells\n{JIGSAW},3.2..........1.3\n");
    assert_eq!(rules(&table), [format!("regions {JIGSAW}")]);
}

#[test]
fn tables_links_and_xml_state_rules_too() {
    for name in ["variant-column.csv", "x-link.txt"] {
        assert!(rules(&sample(name)).iter().all(|rules| rules == "diagonals"), "{name}");
        assert_eq!(xsolve(&["check"], sample(name)).lines()[0], "unique", "{name}");
    }
    for input in [
        "puzzle,type\n$A,easy\n$A,windoku\n$A,killer\n",
        "https://example.org/sudoku.htm?bd=$A\nhttps://example.org/play?variant=hyper&puzzle=$A\n\
         https://example.org/KillerSudoku.aspx?bd=$A",
        "<all><sudoku>$A</sudoku><sudoku><grid>$A</grid><windoku/></sudoku>\n\n\n\
         <set type='killer'><sudoku>$A</sudoku></set></all>",
    ] {
        let found = rules(input);
        assert_eq!(found[..2], ["null", "windoku"], "{input}");
        assert!(found.len() == 3 && found[2].contains("names a variant"), "{found:?}");
    }
}

#[test]
fn a_saved_game_or_a_solution_is_no_second_puzzle() {
    let backup = sample("libre-saved-game.json");
    let solutions = xsolve(&["solve", "-f", "line"], &backup);
    let boards = &serde_json::from_str::<Value>(&backup).unwrap()["boards"];
    assert_eq!(solutions.lines(), [0, 1].map(|at| boards[at]["solvedBoard"].as_str().unwrap()));
    let killer = rules(&backup.replace("Default9x9", "Killer9x9"));
    assert!(killer.len() == 2 && killer[0].contains("`type`"), "{killer:?}");
    for json in [
        r#"{"initial":"$A","current":"$A"} {"current":"$B"}"#,
        r#"{"boards":["$A"],"saved":[{"board":"$S"},{"board":"$B"}]}"#,
        r#"[{"type":"puzzle","grid":"$A"},{"type":"solution","grid":"$S"},{"grid":"$B"}]"#,
    ] {
        assert_reads(&with_puzzles(json), &[UNWIND, OTHER]);
    }
}

#[test]
fn opensudoku_has_a_second_bar_after_notes() {
    assert_eq!(
        xsolve(&["solve", "-f", "line"], sample("opensudoku-v2-notes.opensudoku")).lines(),
        ["634915872125783946789246153296157384351428697478369215542691738813572469967834521"]
    );
}

#[test]
fn a_lower_bound_is_not_carried_on_as_a_rating() {
    let json = with_puzzles(r#"{"index":1,"status":"timeout","puzzle":"$A","rating":10.0}"#);
    let record = &records(&[], json)[0];
    assert_eq!((&record["puzzle"], &record["rating"]), (&json!(UNWIND), &Value::Null));
}

#[test]
fn sixteen_rows_of_sixteen_are_one_grid_if_their_digits_are_large() {
    let mut rows = vec![".".repeat(16); 16];
    rows[0] = "1234..789ABCDE.G".into();
    assert_reads(&json!(rows).to_string(), &[&rows.concat()]);
}

#[test]
fn every_rule_without_arguments_names_a_variant() {
    let bare = xsolve::Rule::names().filter(|name| name.parse::<xsolve::Rule>().is_ok());
    // As variants, `diagonal` is both diagonals, and `anti-diagonal` is a rule that xsolve lacks.
    // An `any-of` or an `all-of` may hold no rules, and is no variant.
    for name in bare.filter(|name| !name.ends_with("diagonal") && !name.ends_with("-of")) {
        let json = format!(r#"{{"variant":"{name}","puzzle":"{}"}}"#, crate::common::UNWIND);
        assert_eq!(super::fields("rules", json), [format!(r#"["{name}"]"#)]);
    }
}
