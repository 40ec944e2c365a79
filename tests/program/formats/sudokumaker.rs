//! SudokuMaker's saved files and links.

use std::fs;

use serde_json::{Value, json};

use super::{fields, records};
use crate::common::{corpus, xsolve};

const SOLUTION: &str = "1234341221434321";

/// A 4×4 with boxes, whose cells hold [`SOLUTION`] and no givens.
fn file(constraints: Value) -> Value {
    let boxes = json!({"type": 1, "regions": [0, 0, 1, 1, 0, 0, 1, 1, 2, 2, 3, 3, 2, 2, 3, 3]});
    let constraints = [&[json!({"type": 0}), boxes], &constraints.as_array().unwrap()[..]].concat();
    let cells = Vec::from_iter(SOLUTION.bytes().map(|digit| json!({"value": digit - b'0'})));
    json!({"formatVersion": "1.5.0", "puzzle": {"size": 4, "cells": cells, "constraints": constraints}})
}

fn rules(file: &Value) -> String {
    fields("rules", file.to_string())[0].replace("\",\"", "+").replace(['[', ']', '"'], "")
}

fn count(file: &Value) -> String {
    let outcome = xsolve(&["count"], file.to_string());
    assert_eq!(outcome.code, 0, "{outcome:?}");
    outcome.out.trim().to_owned()
}

#[test]
fn a_file_and_its_link_give_the_puzzle_with_its_title_and_solution() {
    let mut file = file(json!([
        {"type": 300, "thermometers": [[0, 1, 2, 3]], "slow": false, "style": {}},
        {"type": 301, "cages": [{"cells": [4, 8], "value": 5}]},
        {"type": 13, "disabled": true},
        {"type": 4000, "cells": [15]},
    ]));
    for cell in [5, 6, 9, 10] {
        file["puzzle"]["cells"][cell]["given"] = json!(true);
    }
    for (key, text) in [("name", "Rise"), ("author", "Anon"), ("comment", "Cages show sums.")] {
        file["puzzle"][key] = json!(text);
    }
    let packed = lz_str::compress_to_encoded_uri_component(&file.to_string());
    for input in [format!("{file:#}"), format!("https://sudokumaker.app/?puzzle={packed}")] {
        let record = &records(&[], &input)[0];
        assert_eq!(record["puzzle"], ".....41..14.....");
        assert_eq!(record["rules"], json!(["thermo r1c1 r1c2 r1c3 r1c4", "cage 5 r2c1 r3c1"]));
        for kept in ["Rise", "Anon", "Cages show sums.", SOLUTION] {
            assert!(record.to_string().contains(kept), "{record}");
        }
        assert_eq!(xsolve(&["solve", "-f", "line"], &input).lines(), [SOLUTION]);
    }
}

#[test]
fn each_form_of_constraint_is_read() {
    let dot = json!([{"edge": 1, "value": 1}, {"edge": 4, "value": 2}]);
    for (constraint, expected) in [
        (json!({"type": 11}), "anti-diagonal"),
        (json!({"type": 16, "groups": [6, 24]}), "global-sets 1-2 3-4"),
        (json!({"type": 100, "cells": [1, 3]}), "even r1c2 r1c4"),
        (
            json!({"type": 200, "clues": dot, "negative": [1]}),
            "white-dot r1c1 r1c2+white-dot 2 r1c1 r2c1+no-white-dots",
        ),
        (
            json!({"type": 202, "clues": [{"edge": 9, "value": 7}], "negative": []}),
            "sum 7 r2c1 r2c2",
        ),
        (json!({"type": 302, "groups": [[0, 6, 9]]}), "clone r1c1 r2c3+clone r2c3 r3c2"),
        (
            json!({"type": 303, "clues": [{"corner": 7, "digits": [1]}]}),
            "quadruple 1 r1c2 r1c3 r2c2 r2c3",
        ),
        (
            json!({"type": 304, "cages": [{"cells": [0, 1], "value": "1204"}]}),
            "look-and-say 1 2 0 4 r1c1 r1c2",
        ),
        (json!({"type": 401, "lines": [[0, 4], [5]], "minDifference": 2}), "whisper 2 r1c1 r2c1"),
        (
            json!({"type": 404, "lines": [[1, 2]], "singleRegionTotals": true}),
            "region-total r1c2 r1c3",
        ),
        (json!({"type": 406, "lines": [[0, 1]], "groups": [20, 10]}), "parity r1c1 r1c2"),
        (json!({"type": 406, "lines": [[0, 4]], "groups": [24, 6]}), "set-line 1-2 3-4 r1c1 r2c1"),
        (
            json!({"type": 408, "bulbsWithArrows": [{"bulbCells": [2], "arrows": [[2, 1, 0]]}]}),
            "arrow r1c3 r1c2 r1c1",
        ),
        (
            json!({"type": 500, "clues": [{"outerCell": 3, "diagonal": 1, "value": 5}]}),
            "little-killer 5 r1c2 r2c1",
        ),
        (
            json!({"type": 504, "clues": [{"outerCell": 11, "value": 1}, {"outerCell": 1}]}),
            "numbered-room 1 r1 right",
        ),
    ] {
        assert_eq!(rules(&file(json!([constraint]))), expected);
    }
}

#[test]
fn a_black_dot_is_freed_from_the_white_negative_only_if_it_says_so() {
    // Only 1 and 2 are both consecutive and in the ratio 2, and the row has no other neighbours.
    let row = |is_freed: bool| {
        let constraints = json!([
            {"type": 2003},
            {"type": 200, "clues": [], "negative": [1]},
            {"type": 201, "clues": [{"edge": 1, "value": 2}], "overrideNegativeDifferences": is_freed},
        ]);
        let puzzle = json!({"type": "custom", "width": 2, "height": 1, "maxDigit": 4, "cells": [{}, {}], "constraints": constraints});
        json!({"formatVersion": "1.6.0", "puzzle": puzzle})
    };
    assert_eq!([count(&row(true)), count(&row(false))], ["4", "2"]);
}

#[test]
fn only_the_houses_that_a_file_states_are_on_its_board() {
    let board = |mut puzzle: Value, cell_count: usize, constraints: Value| {
        puzzle["cells"] = json!(vec![json!({}); cell_count]);
        puzzle["constraints"] = constraints;
        count(&json!({"formatVersion": "1.5.0", "puzzle": puzzle}))
    };
    let custom = json!({"type": "custom", "width": 3, "height": 2, "minDigit": 0, "maxDigit": 2});
    let top_row = json!([{"type": 2003, "areas": [{"x": 0, "y": 0, "width": 3, "height": 1}]}]);
    assert_eq!(board(json!({"size": 4}), 16, json!([])), "576");
    assert_eq!(board(custom.clone(), 6, json!([])), "729");
    assert_eq!(board(custom.clone(), 6, json!([{"type": 2003}])), "12");
    assert_eq!(board(custom.clone(), 6, top_row), "162");
    assert_eq!(board(custom, 6, json!([{"type": 1, "regions": [0, 0, -1, -1, -1, -1]}])), "486");
}

#[test]
fn what_cannot_be_read_is_named() {
    for (constraint, cause) in [
        (json!({"type": 1000, "definition": {"name": "Doublers"}}), "\"Doublers\" is a script"),
        (json!({"type": 777}), "the type 777"),
        (json!({"type": 100, "cells": [16]}), "16 in SudokuMaker's `cells` is off the grid"),
        (json!({"type": 200, "clues": [{"edge": 0, "value": 1}]}), "`edge` is off the grid"),
        (json!({"type": 400, "lines": 3}), "expected a list in SudokuMaker's `lines`"),
        (json!({"type": 2000, "lines": [[{"x": 0.5, "y": 0.5}]]}), "lines"),
        (json!({"type": 13, "wraps": true}), "wraps"),
    ] {
        let outcome = xsolve(&["count"], file(json!([constraint])).to_string());
        assert!(outcome.code != 0 && outcome.err.contains(cause), "{cause}: {outcome:?}");
    }
}

#[test]
#[ignore = "needs XSOLVE_CORPUS"]
fn real_links_are_unique_only_if_they_state_all_their_rules() {
    let table = fs::read_to_string(corpus("../variants/sudokumaker.tsv")).unwrap();
    let mut unique = 0;
    for row in table.lines().skip(1) {
        let [name, _, solution, stated, link] = Vec::from_iter(row.split('\t'))[..] else {
            panic!("{row}")
        };
        let checked = xsolve(&["check"], link);
        if stated == "unique" {
            assert_eq!(checked.lines(), ["unique"], "{name}: {checked:?}");
            assert_eq!(xsolve(&["solve", "-f", "line"], link).lines(), [solution], "{name}");
            unique += 1;
        } else {
            let is_refused = checked.err.contains("--only-stated-rules");
            assert!(is_refused || checked.lines() == ["multiple solutions"], "{name}: {checked:?}");
            let stated_only = xsolve(&["check", "--only-stated-rules"], link);
            assert_eq!(stated_only.lines(), ["multiple solutions"], "{name}");
        }
    }
    assert_eq!((unique, table.lines().count() - 1), (39, 77));
}
