//! Tables, JSON and XML.

use super::{OTHER, assert_reads, fields, fill, records, rows};
use crate::common::{UNWIND, UNWIND_SOLUTION, xsolve};

/// `text` with the two puzzles in the place of `$A` and `$B`, and the first's solution for `$S`.
pub(super) fn with_puzzles(text: &str) -> String {
    text.replace("$A", UNWIND).replace("$B", OTHER).replace("$S", UNWIND_SOLUTION)
}

fn nested(puzzle: &str, blank: &str) -> String {
    format!("[{}]", fill("[@,@,@,@,@,@,@,@,@],", puzzle, blank).trim_end_matches(','))
}

#[test]
fn a_header_picks_the_column() {
    for table in [
        "id,puzzle,solution,clues,difficulty\n1,$A,$S,24,2.2\n2,$B,$S,30,0.0",
        "Solution;Puzzle\n$S;$A\n$S;$B",
        "source\tquestion\tanswer\nweb\t$A\t$S\nweb\t$B\t$S",
        "\"note\",\"quiz\"\n\"a, \"\"b\"\"\",\"$A\"\n\"two\nlines\",\"$B\"",
        "state,givens\n$B,$A\n$A,$B",
        "a,b,c\n1,$S,$A\n2,$S,$B",
        "puzzle,solution\n$A,$S\n\n,\npuzzle,solution\n$B,",
        "My puzzles, 2024\nquizzes,solutions\n$A,$S\n# later\n$B",
        "```\nid,puzzle\n1,$A\n2,$B\n```",
        "Sudoku, easy\n$A\n$B",
        "| Day | Grid |\n|---|---|\n| 1 | $A |\n| 2 | $B |",
    ] {
        assert_reads(&with_puzzles(table), &[UNWIND, OTHER]);
    }
    let fields_of_rows = format!("id,puzzle\n1,\"{}\"\n2,\"{}\"", rows(UNWIND), nested(OTHER, "0"));
    assert_reads(&fields_of_rows, &[UNWIND, OTHER]);
    let names = Vec::from_iter((0..81).map(|cell| format!("r{}c{}", cell / 9 + 1, cell % 9 + 1)));
    assert_reads(&format!("{}\n{}", names.join(","), fill("@,", UNWIND, "0")), &[UNWIND]);
    let named = with_puzzles("title,puzzle,level\nFirst,$A,easy\n\"Two, too\",$B,hard");
    assert_eq!(fields("name", named), ["First", "Two, too"]);
}

#[test]
fn one_bad_row_is_one_bad_record() {
    for (row, cause) in [
        ("2,,$S", "no puzzle"),
        ("2,$S", "3 fields"),
        ("2", "3 fields"),
        ("2,oops,$S", "no puzzle"),
        ("2,5.0E+79,$S", "scientific"),
        ("2,\"12345,$S", "3 fields"),
        ("2,$A1,$S", "82 cells"),
    ] {
        let table = with_puzzles(&format!("id,puzzle,solution\n1,$A,$S\n{row}\n3,$B,$S\n"));
        assert_reads(&table, &[UNWIND, &format!("line 3: {cause}"), OTHER]);
    }
    assert_reads(&with_puzzles("id,puzzle\n1,oops\n2,$A"), &["line 2: no puzzle", UNWIND]);
}

#[test]
fn json_holds_puzzles_in_many_shapes() {
    let flat = |puzzle| format!("[{}]", fill("@,\n", puzzle, "0").trim_end_matches([',', '\n']));
    let strings = |puzzle| serde_json::to_string(&Vec::from_iter(rows(puzzle).lines())).unwrap();
    let quoted = |puzzle| {
        format!(
            "[{}]",
            fill(r#"["@","@","@","@","@","@","@","@","@"],"#, puzzle, "").trim_end_matches(',')
        )
    };
    let line = |puzzle| format!("\"{puzzle}\"");
    let forms: [&dyn Fn(&'static str) -> String; 6] = [
        &|puzzle| nested(puzzle, "null"),
        &|puzzle| nested(puzzle, "-1"),
        &flat,
        &strings,
        &quoted,
        &line,
    ];
    for form in forms {
        let [first, second, solution] = [UNWIND, OTHER, UNWIND_SOLUTION].map(form);
        for json in [
            "[$1, $2]",
            "// Saved today\n```json\n{\"a\": $1, \"solution\": $3}\n{\"b\": $2}\n```",
            "{\"puzzle\": $1}\n{\"solution\": $3, \"board\": $2, \"clues\": 30}",
            "{\"puzzles\": [$1, $2], \"count\": 2}",
            "{\"grid\": $1, \"more\": [{\"p\": $2}]}",
            "{\"monday\": $1, \"friday\": $2}",
            "[{\"a\": $3, \"b\": $1}, {\"id\": \"0123456789abcdef\", \"data\": {\"grid\": $2}}]",
        ] {
            let json = json.replace("$1", &first).replace("$2", &second).replace("$3", &solution);
            assert_reads(&json, &[UNWIND, OTHER]);
        }
    }
    let small = "3.2..........1.3";
    for count in [1, 4, 16, 100] {
        assert_reads(&serde_json::to_string(&vec![small; count]).unwrap(), &vec![small; count]);
    }
}

#[test]
fn one_bad_line_of_json_is_one_bad_record() {
    let grid = nested(UNWIND, "0");
    for (line, cause) in [
        (r#"{"puzzle":"$A"#, "bad JSON"),
        (r#"{"puzzle":"$A","#, "bad JSON"),
        (r#"{"puzzle":["#, "bad JSON"),
        (r#""puzzle":"$A"}"#, "bad JSON"),
        (r#"{"puzzle":"123","other":"$S"}"#, "no puzzle"),
        (r#"{"solution":"$S"}"#, "no puzzle"),
        (r#"{"puzzle":5.0013e79}"#, "saved as a number"),
        (r#"{"puzzle":"$A","box":[2,3]}"#, "expected 36"),
        (r#"{"puzzle":"$A","box":[1,9]}"#, "`box`"),
        (r#"{"puzzle":"$A","candidates":[[1]]}"#, "`candidates`"),
        (r#"{"index":2,"status":"invalid","error":"why"}"#, "why"),
        (&grid.replacen('3', "12", 1), "symbol 12"),
        (&grid.replacen("3,", "", 1), "row 1 has 8 cells"),
        (&grid[..100], "cut short"),
    ] {
        let json = with_puzzles(&format!("{{\"puzzle\":\"$B\"}}\n{line}\n{{\"puzzle\":\"$A\"}}\n"));
        assert_reads(&json, &[OTHER, &format!("line 2: {cause}"), UNWIND]);
    }
}

#[test]
fn our_own_json_carries_its_fields_on() {
    let json = r#"{"index":1,"status":"done","name":"N","box":[2,2],"symbols":"WORD","puzzle":"W...............","result":"D...............","rating":1.5}"#;
    let record = &records(&[], json)[0];
    assert_eq!(
        [&record["name"], &record["symbols"], &record["puzzle"]],
        ["N", "WORD", "D..............."]
    );
    assert_eq!(record["rating"], 1.5);
}

#[test]
fn xml_holds_games_and_saved_games() {
    let saved: String = UNWIND
        .chars()
        .map(|cell| if cell == '.' { "4|1,2,|1|".into() } else { format!("{cell}|-|0|") })
        .collect();
    let xml = format!(
        "<opensudoku version='2'><!-- <game data='$B'/> -->\n<folder name='F'>\n\
         <game data='version: 1&#10;{saved}'/>\n<game data='123'/>\n<game data='$B'/></folder></opensudoku>"
    );
    assert_reads(&with_puzzles(&xml), &[UNWIND, "line 4: no puzzle", OTHER]);
    assert_reads(&with_puzzles("<set><puzzle>$A</puzzle><solution>$S</solution></set>"), &[UNWIND]);
}

#[test]
fn an_error_in_a_field_points_into_the_file() {
    let bad = UNWIND.replacen('3', "$", 1);
    for (input, place) in [
        (format!("id,puzzle\n17,{bad}"), "line 2, column 9"),
        (format!("[\n  {{\"é\": 1,\n   \"puzzle\": \"{bad}\"}}]"), "line 3, column 20"),
        (format!("<a>\n  <game data=\"{bad}\"/></a>"), "line 2, column 20"),
    ] {
        let message = xsolve(&["convert"], input).err;
        assert!(message.contains(place) && message.contains(&bad[..20]), "{message}");
    }
}
