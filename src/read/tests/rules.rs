//! Rules from hints, from `[Rules]` and from JSON.

use std::io::{Cursor, Read, Write};

use flate2::Compression;
use flate2::write::GzEncoder;

use super::{PUZZLE, Trickle, Waiting, read_all, with_box};
use crate::puzzle::{Puzzle, Rule};
use crate::read::reader::CHUNK;
use crate::read::{HintKind, Hints, Parsed, Reader};

const SMALL: &str = "3.2.\n....\n....\n.1.3\n";
const REGIONS: &str = "regions 1112211322333324445544555";

/// The size, givens and rules of a record, or the line and cause of an error.
fn summary(entry: Parsed) -> String {
    match entry {
        Ok(record) => {
            let (size, givens) = (record.puzzle.shape().rows(), record.puzzle.givens().filled());
            let names: Vec<_> = record.puzzle.rules().iter().map(Rule::name).collect();
            format!("{size}/{} {}", givens.count(), names.join("+")).trim().to_owned()
        }
        Err(error) => format!("line {}: {}", error.line, error.cause),
    }
}

fn read_with(text: &str, hints: Hints) -> Vec<String> {
    let text = text.replace("<P>", PUZZLE).replace("<S>", SMALL).replace("<R>", REGIONS);
    read_all(Cursor::new(text), hints).into_iter().map(summary).collect()
}

/// Each expected text is all of a good record's summary, or the start of an error's.
#[track_caller]
fn check(text: &str, expected: &[&str]) {
    let found = read_with(text, Hints::new());
    let agree = |(found, expected): (&String, &&str)| {
        found == expected || expected.starts_with("line") && found.starts_with(expected)
    };
    assert!(found.len() == expected.len() && found.iter().zip(expected).all(agree), "{found:?}");
}

fn hinted(rules: &[&str]) -> Hints {
    Hints::new().rules(rules.iter().map(|rule| rule.parse().unwrap()))
}

#[test]
fn a_section_belongs_to_the_grid_above_it() {
    check("<P>\n[Rules]\ndiagonals\nanti-king", &["9/21 diagonals+anti-king"]);
    check("<P>\n<P>\n[Rules]\nwindoku\n<P>\n", &["9/21", "9/21 windoku", "9/21"]);
    check("<S>[Rules]\ndiagonal\n<S>[Rules]\nanti-king\n", &["4/4 diagonal", "4/4 anti-king"]);
    check("<S>[Rules]\ndiagonal\n1200\n3400\n2100\n4300\n", &["4/4 diagonal", "4/8"]);
    check("id,puzzle\n1,<P>\n[Rules]\nwindoku\n", &["9/21 windoku"]);
    check("<P>\n[Rules]\n", &["9/21"]);
    check(r#"{"puzzle":"<P>\n[Rules]\nwindoku"}"#, &["9/21 windoku"]);
    check("id,puzzle\n1,\"<P>\n[Rules]\nwindoku\"\n", &["9/21 windoku"]);
}

#[test]
fn a_section_is_read_as_people_type_it() {
    let typed = "[code]\r\n<P>\r\n\r\n# mine\r\n [ rules ]: windoku # four\r\n-----\r\n\r\n  \
                 Diagonals // both\r\n% no\r\n\r\nAnti-King\r\n\r\n[/code]\r\n";
    check(typed, &["9/21 windoku+diagonals+anti-king"]);
}

#[test]
fn a_title_needs_an_empty_line_above_and_its_grid_below() {
    let text = format!("{SMALL}[Rules]\ndiagonal\n\nPuzzle 2\n{SMALL}");
    let entries = read_all(Cursor::new(text), Hints::new());
    assert_eq!(entries[1].as_ref().unwrap().name(), Some("Puzzle 2"));
    check("<S>[Rules]\ndiagonal\n[Puzzle]\nsecond\n\n<S>", &["4/4 diagonal", "4/4"]);
    for rest in ["Killer\n<S>", "\nkiller\n<S>", "\nKiller\n\n<S>", "\nSnake r1c1 r1c2\n<S>"] {
        let line = 7 + usize::from(rest.starts_with('\n'));
        let error = format!("line {line}: there is no rule");
        check(&format!("<S>[Rules]\ndiagonal\n{rest}"), &[&error, "4/4"]);
    }
    check("<S>[Rules]\ndiagonal\n\nAnti-King\n<S>", &["line 8: this could be a rule", "4/4"]);
    check("<S>[Rules]\nall-of\n\n(odd r1c1)\n<S>", &["line 8: this could be a rule", "4/4"]);
}

#[test]
fn a_bad_rule_spoils_its_own_puzzle() {
    let labels = "123456789".repeat(9);
    for bad in ["snake 1 2 3 4", "q r1c1 r1c2", "15", &format!("regoins {labels}"), "- windoku"] {
        let text = format!("<P>\n[Rules]\n{bad}\nwindoku\n<P>\n");
        check(&text, &["line 3: there is no rule", "9/21"]);
    }
    check(&format!("<P>\n[Rules]\nregions: {labels}1\n"), &["line 3: regions: expected a label"]);
    check("<S>[Rules]\ndiagonal\ndifferent r1c1 r9c9\n", &["line 7: different: a 4x4 grid has no"]);
    check("<P>\n[Rules]\n<R>\n", &["line 3: regions: these are for a 5x5 grid"]);
    check("<P>1\n[Rules]\nwindoku\n", &["line 1: this puzzle has 82 cells"]);
}

#[test]
fn rules_without_a_grid_are_for_an_empty_one() {
    check("[Rules]\nwindoku\n[Rules]\n<R>", &["9/0 windoku", "5/0 regions"]);
    check("<P>\n[Puzzle]\n[Rules]\nwindoku\n", &["9/21", "9/0 windoku"]);
    check(
        r#"{"rules":["windoku"]} {"box":[2,3],"rules":"diagonal"}"#,
        &["9/0 windoku", "6/0 diagonal"],
    );
    check(r#"{"rules":["windoku"],"cells":[{"digit":1}]}"#, &["line 1: no puzzle found"]);
    assert_eq!(read_with("[Rules]\ndiagonals\n", with_box("2x2")), ["4/0 diagonals"]);
}

#[test]
fn rules_above_a_grid_are_its_own() {
    check("[Rules]\nwindoku\n<P>\n", &["9/21 windoku"]);
    check("[Rules]\nwindoku\n<P>\n[Rules]\ndiagonals\n<P>\n", &["9/21 windoku", "9/21 diagonals"]);
    check(
        "[Rules]\nwindoku\n<P>\n[Rules]\ndiagonals\n",
        &["9/21 windoku", "line 4: no grid follows"],
    );
}

#[test]
fn a_saved_game_can_have_rules_in_the_middle() {
    let state = SMALL.replacen('.', "4", 1);
    let text = format!("[Puzzle]\n{SMALL}[Rules]\ndiagonal\n[State]\n{state}");
    let [Ok(record)] = &read_all(Cursor::new(text), Hints::new())[..] else { panic!("not one") };
    assert_eq!(record.puzzle.rules().iter().len(), 1);
    assert_eq!(record.player_state().unwrap().placed().filled().count(), 5);
}

#[test]
fn a_size_without_boxes_needs_regions() {
    let rows = "1....\n.2...\n..3..\n.....\n.....\n";
    for grid in [rows.to_owned(), rows.replace('\n', "") + "\n"] {
        check(&grid, &["line 1"]);
        check(&format!("{grid}[Rules]\ndiagonal\n"), &["line 1"]);
        let text = format!("<P>\n{grid}[Rules]\n<R>\n\n{grid}\n[Rules]\ndiagonal\n<R>\n");
        check(&text, &["9/21", "5/3 regions", "5/3 diagonal+regions"]);
        check(&format!("{grid}\n{grid}[Rules]\n<R>\n"), &["line 1", "5/3 regions"]);
        assert_eq!(read_with(&grid.repeat(2), hinted(&[REGIONS])), ["5/3 regions"; 2]);
        check(&format!(r#"{{"rules":["<R>"],"grid":{grid:?}}}"#), &["5/3 regions"]);
    }
    check(&format!("{}[Rules]\n<R>\n", rows.replace('3', "6")), &["line 3: symbol 6 is out of"]);
    check(r#"{"box":[1,5],"puzzle":"1........................"}"#, &["line 1: bad `box`"]);
    let lettered =
        r#"{"box":[1,5],"symbols":"VWXYZ","rules":["<R>"],"puzzle":"Z........................"}"#;
    check(lettered, &["5/1 regions"]);
}

#[test]
fn json_rules_reach_every_puzzle_of_their_object() {
    check(r#"{"puzzle":"<P>","Rules":["windoku"]}"#, &["9/21 windoku"]);
    check(r#"{"puzzle":"<P>","rules":[]} {"puzzle":"<P>","rules":null}"#, &["9/21"; 2]);
    let nested = r#"{"rules":["windoku"],"puzzles":["<P>",{"puzzle":"<P>","rules":["diagonal"]}]}"#;
    check(nested, &["9/21 windoku", "9/21 diagonal+windoku"]);
    check(
        "{\"puzzle\":\"<P>\",\n\"rules\":[\"windoku\",\n\"snake\"]}",
        &["line 3: there is no rule"],
    );
    check(r#"{"puzzle":"<P>","rules":{"x":true}}"#, &["line 1: `rules` is not a list"]);
    check(r#"{"puzzle":"<P>","rules":["windoku"],"rules":[]}"#, &["line 1: bad JSON: duplicate"]);
}

#[test]
fn the_puzzles_of_an_object_keep_their_order() {
    check(r#"{"z":"<P>","a":"3.2..........1.3"}"#, &["9/21", "4/4"]);
}

#[test]
fn hinted_rules_are_shared_and_known_for_what_they_are() {
    let text =
        format!("{PUZZLE}\n{PUZZLE}\n[Rules]\ndiagonal\n{PUZZLE}\n[Rules]\nwindoku\n{PUZZLE}");
    let records: Vec<_> = Reader::new(text.as_bytes(), hinted(&["diagonal"])).flatten().collect();
    let own: Vec<_> = records.iter().map(|record| record.has_own_rules()).collect();
    assert_eq!(own, [false, false, true, false]);
    assert_eq!(summary(Ok(records[2].clone())), "9/21 windoku+diagonal");
    assert!(std::sync::Arc::ptr_eq(records[0].puzzle.model(), records[3].puzzle.model()));

    let error = read_all(SMALL.as_bytes(), hinted(&["different r1c1 r9c9"])).remove(0).unwrap_err();
    assert_eq!((error.line(), error.hint()), (1, Some(HintKind::Rules)));
}

#[test]
fn pencil_marks_are_weighed_against_the_rules() {
    // These say no more than the 1 does in its box, but r2c2 is outside its region.
    let marks = "1 234 234 234\n234 234 1234 1234\n234 1234 1234 1234\n234 1234 1234 1234\n";
    assert_eq!(marks.parse::<Puzzle>().unwrap().marks(), None);
    let jigsaw: Puzzle = format!("{marks}[Rules]\nregions 1112132233424344").parse().unwrap();
    assert_eq!(jigsaw.candidates()[jigsaw.shape().cell(1, 1).unwrap()].len(), 3);
}

#[test]
fn a_file_keeps_its_rules_wherever_a_chunk_ends() {
    let last = format!("{PUZZLE}\n\n[Rules]\ndiagonal\n\nwindoku\n");
    for cut in (0..last.len()).skip(80) {
        let text = format!("#{}\n{last}", " ".repeat(CHUNK - cut - 2));
        check(&text, &["9/21 diagonal+windoku"]);
    }
    let text = last.repeat(2000);
    let utf16: Vec<u8> =
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let mut gzip = GzEncoder::new(Vec::new(), Compression::none());
    gzip.write_all(text.as_bytes()).unwrap();
    for bytes in [utf16, gzip.finish().unwrap()] {
        let found = read_all(Cursor::new(bytes), Hints::new()).into_iter().map(summary);
        assert!(found.eq(["9/21 diagonal+windoku"; 2000]));
    }
}

#[test]
fn a_pipe_that_is_written_in_blocks_keeps_its_rules() {
    let text = format!("{PUZZLE}\n[Rules]\ndiagonal\nwindoku\n").repeat(5000);
    let found = read_all(Trickle(Cursor::new(text.into_bytes()), 4096), Hints::new());
    assert!(found.into_iter().map(summary).eq(["9/21 diagonal+windoku"; 5000]));
}

#[test]
fn an_empty_line_gets_a_waiting_writer_its_answer() {
    let first = Cursor::new(format!("{PUZZLE}\n[Rules]\nwindoku\n\n"));
    let second = Cursor::new(format!("Second\n{PUZZLE}\n"));
    let reader = Reader::new(first.chain(second).chain(Waiting), Hints::new());
    assert!(reader.take(2).map(|read| summary(Ok(read.unwrap()))).eq(["9/21 windoku", "9/21"]));
}

#[test]
fn a_rule_that_comes_after_the_answer_is_an_error() {
    for (first, rest, answered, line) in [
        ("\n", "[Rules]\nwindoku\n", "9/21", 3),
        ("\n[Rules]\ndiagonal\n\n", "windoku", "9/21 diagonal", 5),
    ] {
        let source = Cursor::new(format!("{PUZZLE}{first}")).chain(rest.as_bytes());
        let found: Vec<_> = read_all(source, Hints::new()).into_iter().map(summary).collect();
        assert_eq!((found.len(), &*found[0]), (2, answered));
        assert!(found[1].starts_with(&format!("line {line}: this rule came too late")));
    }
}

#[test]
fn a_puzzle_whose_rules_are_cut_short_is_not_answered() {
    let text = format!("{PUZZLE}\n[Rules]\nwindoku\n{}", "#\n".repeat(40_000));
    let mut reader = Reader::new(text.as_bytes(), Hints::new());
    assert!(reader.next().unwrap().is_err());
    assert!(reader.next().is_none());
}

#[test]
fn a_general_rule_may_run_over_several_lines() {
    let custom = "custom \"No. #1, <b>\" \"50 % of it // see [i]\" line ( # why\n  # a comment\n  \
                  regex \"1..\" r1c1 r1c2 r1c3)";
    let record =
        read_all(Cursor::new(format!("{SMALL}[Rules]\n{custom}\n")), Hints::new()).remove(0);
    assert_eq!(
        record.unwrap().puzzle.rules().iter().next().unwrap().to_string(),
        r#"custom "No. #1, <b>" "50 % of it // see [i]" line (regex "1.." r1c1 r1c2 r1c3)"#
    );
    check(
        "<S>[Rules]\nany-of\n  (odd r1c2) # one\n  (odd r1c4)\nautomaton \"start a;\n accept a;\n a \
         1-4>a\" r2c1\nodd r2c2\n\n<S>",
        &["4/4 any-of+automaton+odd", "4/4"],
    );
    check(
        "<S>[Rules]\nodd r2c2\nany-of (\nodd r1c2\n\n<S>",
        &["line 7: any-of: a bracket is", "4/4"],
    );
    check(
        "<S>[Rules]\nall-of\n(odd r1c2)\n(odd r5c5)\n",
        &["line 6: all-of: a 4x4 grid has no r5c5"],
    );
}
