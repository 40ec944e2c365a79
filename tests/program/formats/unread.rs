//! What stands beside a puzzle: parts that may be rules, solutions, games and settings.

use super::{OTHER, assert_reads, fields, fill, records, rows};
use crate::common::{UNWIND, xsolve};
use xsolve::{Hints, Reader};

/// The names of the unread parts of each record. `<P>` stands for a puzzle.
fn unread(input: &str) -> Vec<String> {
    let input = input.replace("<P>", UNWIND);
    let names = |record: xsolve::Record| {
        Vec::from_iter(record.unread().iter().map(|it| it.name())).join(" ")
    };
    Reader::new(input.as_bytes(), Hints::new()).map(|record| names(record.unwrap())).collect()
}

fn solution() -> String {
    xsolve(&["solve", "-f", "line"], UNWIND).out.trim().to_owned()
}

#[test]
fn what_may_be_a_rule_travels_with_its_record() {
    assert_eq!(unread("Touching cells never add up to ten\n<P>\nMonday\n<P>"), ["prose", ""]);
    assert_eq!(unread("<P>\nTouching cells never add up to ten\n\n<P>"), ["prose", ""]);
    assert_eq!(unread("# Killer puzzles\n<P>\n<P>"), ["title", "title"]);
    assert_eq!(unread("<P> Monday\n<P> Thermo 3"), ["", "title"]);
    assert_eq!(unread(r#"{"puzzle":"<P>","extra":{"top":[1,2,3]}}"#), ["extra"]);
    assert_eq!(
        unread(r#"{"puzzle":"<P>","rules":"Normal sudoku rules do not apply."}"#),
        ["rules"]
    );
    assert_eq!(unread("puzzle,shaded\n<P>,\n<P>,\"[[1,2]]\"\n"), ["", "shaded"]);
    assert_eq!(unread(r#"<s><grid><P></grid><dot a="r1c1" b="r1c2"/></s>"#), ["dot"]);
    assert_eq!(unread(&format!("{}\n{}", rows(UNWIND), "100010010\n".repeat(9))), ["second grid"]);
    let mask = "100010010\n".repeat(9);
    assert_eq!(unread(&format!("{mask}\n{}", rows(UNWIND))), ["", "second grid"]);
    assert_eq!(unread("对角线上的数字也不能重复。\n<P>"), ["prose"]);
    assert_eq!(
        unread("puzzle,extra\n<P>,\n<P>,\n<P>,no two cells add up to ten\n"),
        ["", "", "extra"]
    );
}

#[test]
fn a_remark_that_ends_a_pipe_is_about_the_last_puzzle() {
    let input = format!("{}\nTouching cells never add up to ten\n", ".".repeat(81));
    let outcome = xsolve(&["solve"], input);
    assert!(outcome.code == 2 && outcome.err.contains("Touching cells"), "{outcome:?}");
}

#[test]
fn regions_may_stand_above_or_below_their_puzzle() {
    let regions = rows(&String::from_iter(('1'..='9').flat_map(|label| [label; 9])));
    let rules = fields("rules", format!("{}\n{regions}", rows(UNWIND)));
    assert!(rules.len() == 1 && rules[0].contains("regions"), "{rules:?}");
    assert_eq!(fields("rules", format!("{UNWIND}\n{regions}")), rules);
    let list = |name: &str, cells: &str| {
        format!("{name} = [\n{}]\n", fill("[@,@,@,@,@,@,@,@,@],\n", cells, "0"))
    };
    let code = list("a", UNWIND) + &list("b", &regions.replace('\n', ""));
    assert_eq!(fields("rules", code), rules);
    let above = format!("{regions}\n{}\n", rows(UNWIND));
    assert_eq!(fields("rules", above.repeat(2)), [&*rules[0]; 2]);
}

#[test]
fn a_map_of_cages_is_refused_with_what_to_do() {
    for file in ["killer-letter-map.txt", "killer-two-grids.txt"] {
        let outcome = xsolve(&["solve", &format!("tests/samples/faults/{file}")], "");
        assert!(outcome.code == 2 && outcome.err.contains("[Rules]"), "{outcome:?}");
    }
}

#[test]
fn a_solution_on_the_same_line_is_the_stored_one() {
    let mut other = solution();
    let blank = UNWIND.find('.').unwrap();
    other.replace_range(blank..=blank, if other[blank..].starts_with('1') { "2" } else { "1" });
    for input in [
        format!("Touching cells never add up to ten\n{UNWIND} {other}\n"),
        format!("{UNWIND} Thermo {other}\n"),
        format!("name,puzzle,solution\nOne,{OTHER},\nThermo,{UNWIND},{other}\n"),
    ] {
        let outcome = xsolve(&["solve"], &input);
        assert!(outcome.code == 2 && outcome.err.contains("not read"), "{input}\n{outcome:?}");
    }
}

#[test]
fn ordinary_collections_have_nothing_unread() {
    for input in [
        "# Found by a long search on my own machine\n<P> ED=7.2/1.5/1.5",
        "<P>\nThe solution to the puzzle is unique.\nNumber of Givens: 21",
        "Fill the grid so that each row, column and 3x3 box contains the digits 1-9.\n<P>",
        r#"{"id":7,"puzzle":"<P>","tags":["hard"],"size":[9,9],"meta":{"by":"Ann"}}"#,
        "id,puzzle,comment\n1,<P>,one of the best that I have seen",
    ] {
        assert_eq!(unread(input), [""], "{input}");
    }
    for command in ["solve", "check", "count", "rate", "hint", "candidates", "minimize", "canon"] {
        assert_eq!(unread(&xsolve(&[command, "-f", "json"], OTHER).out), [""], "{command}");
    }
}

#[test]
fn a_solution_beside_its_puzzle_is_no_second_puzzle() {
    let solution = solution();
    assert_reads(&format!("{UNWIND}\n{solution}\n{OTHER}"), &[UNWIND, OTHER]);
    assert_reads(&format!("{}\n{}", rows(UNWIND), rows(&solution)), &[UNWIND]);
    assert_reads(&format!("{solution}\n{solution}"), &[&solution, &solution]);
    assert_reads(&format!("id,puzzle\n1,{UNWIND}\n2,{solution}"), &[UNWIND, &solution]);
    let wrong = solution.replace('1', "2");
    let chat = format!(
        r#"[{{"role":"user","content":"{UNWIND}"}},{{"role":"assistant","content":"{wrong}"}}]"#
    );
    assert_reads(&format!(r#"{{"messages":{chat}}}"#), &[UNWIND]);
}

#[test]
fn a_game_is_kept_unless_it_changes_a_given() {
    let solution = solution();
    let hint = xsolve(&["hint"], format!("puzzle,placed\n{UNWIND},{solution}\n"));
    assert!(hint.out.contains("already solved"), "{}", hint.out);
    let changed = UNWIND.replacen('7', "8", 1);
    assert_reads(&format!("puzzle,placed\n{UNWIND},{changed}\n"), &["line 2: is given as 7"]);
    assert_reads(&format!("{UNWIND}\nstate: {changed}\n"), &["line 1: is given as 7"]);
    assert_reads(
        &format!("{}[State]\n{}", rows(UNWIND), rows(&changed)),
        &["line 1: is given as 7"],
    );
}

#[test]
fn settings_hold_for_one_puzzle() {
    let upright = ".4.1..3.4......5.3....5.6......31...";
    assert_reads(upright, &["line 1: fit boxes of 3x2"]);
    let input = format!("Title: One\nbox 3x2\n{upright}\n{upright} box=3x2 Two\n{UNWIND}");
    assert_eq!(fields("box", &input), ["[3,2]", "[3,2]", "[3,3]"]);
    assert_eq!(fields("name", &input), ["One", "Two", "null"]);
    assert_eq!(records(&[], format!("{UNWIND} symbols=987654321"))[0]["symbols"], "987654321");
}

#[test]
fn cells_may_be_objects_holes_or_question_marks() {
    assert_reads(&UNWIND.replace('.', "?"), &[UNWIND]);
    assert_reads(&format!("x = [{}]", fill("@,@,@,@,@,@,@,@,@,\n", UNWIND, "")), &[UNWIND]);
    let cells = fill(r#"{"value":@},"#, UNWIND, "null");
    assert_reads(&format!(r#"{{"cells":[{}]}}"#, cells.trim_end_matches(',')), &[UNWIND]);
    let cells = cells.replace("null", "NaN");
    assert_reads(&format!("[{}]", cells.trim_end_matches(',')), &[UNWIND]);
    let sparse = [r#"{"row":8,"col":8,"value":1}"#; 16].join(",");
    assert_reads(&format!("[{sparse}]"), &["line 1: not all there"]);
}
