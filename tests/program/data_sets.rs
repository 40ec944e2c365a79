//! What a data set needs: scores, shuffles, tables and formulas.

use serde_json::json;

use crate::common::*;

const SMALL: &str = "3.2..........1.3";
const SOLVED: &str = "3421123443122143";

#[test]
fn an_answer_is_scored_however_it_was_given() {
    let thinking = "Let me try.\n\n3 4 2 1\n1 2 3 4\n4 3 2 1\n2 1 4 3\n\nNo, it is this:\n\n\
                    3 4 2 1\n1 2 3 4\n4 3 1 2\n2 1 4 3\n";
    let records = [
        json!({"puzzle": SMALL, "answer": SOLVED, "response": "3421123443212143"}),
        json!({"puzzle": SMALL, "placed": ".4.1............"}),
        json!({"input": SMALL, "output": thinking}),
        json!({"puzzle": SMALL, "response": "I am afraid that I cannot solve this one."}),
        json!({"puzzle": SMALL, "placed": "4421123443122143"}),
        json!({"puzzle": "1...............", "answer": "1342421331242431"}),
        json!({"puzzle": SMALL}),
    ];
    let outcome = xsolve(&["score"], records.map(|record| format!("{record}\n")).concat());
    let expected = [
        "wrong: 10 right, 2 wrong, 0 blank",
        "partial: 2 right, 0 wrong, 10 blank",
        "correct: 12 right, 0 wrong, 0 blank",
        "wrong: 0 right, 0 wrong, 12 blank; the answer holds no grid of this size",
        "wrong: 12 right, 0 wrong, 0 blank; the answer changes the given 3 in r1c1",
        "correct: 15 right, 0 wrong, 0 blank",
        "invalid",
    ];
    assert_eq!(outcome.lines(), expected, "{}", outcome.err);
    assert_eq!(xsolve(&["score", UNWIND, "--played", UNWIND_SOLUTION], "").code, 0);
}

#[test]
fn a_table_keeps_its_own_columns_and_its_bad_rows() {
    let table = format!("id,puzzle,solution\n7,{UNWIND},x\n\"a,b\",{CLASHING},\n9,123,\n");
    let outcome = xsolve(&["solve", "-f", "csv"], table);
    let lines = outcome.lines();
    assert_eq!(lines[0], "id,puzzle,solution,status,xsolve_solution,error");
    assert_eq!(lines[1], format!("7,{UNWIND},x,solved,{UNWIND_SOLUTION},"));
    assert_eq!(lines[2], format!("\"a,b\",{CLASHING},,no-solution,,"));
    assert!(lines[3].starts_with("9,123,,invalid,,\"line 4") && outcome.code == 2, "{}", lines[3]);
}

#[test]
fn a_table_reads_back_and_runs_no_formula() {
    let named = json!({"puzzle": SMALL, "name": "=1+cmd()"}).to_string();
    let killers = xsolve(&["generate", "2", "--killer", "--size", "6", "--seed", "1"], "").out;
    for input in [named, killers] {
        let table = xsolve(&["convert", "-f", "csv"], &input).out;
        assert!(!table.contains(",=") && !table.contains("\"+"), "{table}");
        let read = |text: &str| xsolve(&["convert", "-f", "grid"], text).out;
        assert_eq!(read(&table), read(&input));
    }
}

#[test]
fn a_shuffle_is_equivalent_and_follows_its_seed() {
    for shape in ["3x3", "2x3", "3x2"] {
        let puzzles = xsolve(&["generate", "20", "--box", shape, "--seed", "1"], "").out;
        let shuffle = |seed| xsolve(&["convert", "--shuffle", "--seed", seed], &puzzles).out;
        assert!(shuffle("1") == shuffle("1") && shuffle("1") != shuffle("2"));
        let forms = |text: &str| xsolve(&["canon", "--box", shape], text).out;
        assert_eq!(forms(&shuffle("1")), forms(&puzzles));
    }
    assert_eq!(xsolve(&["convert", "--shuffle", "--rule", "diagonals", UNWIND], "").code, 2);
}

#[test]
fn the_formula_holds_for_the_solution_and_for_no_near_miss() {
    let formula = xsolve(&["convert", "-f", "cnf", SMALL], "").out;
    let (legend, rest) = formula.split_once("p cnf ").unwrap();
    let (header, clauses) = rest.split_once('\n').unwrap();
    assert_eq!(header, format!("{} {}", legend.lines().count(), clauses.lines().count()));
    let holds = |grid: &str| {
        let is_true = |variable: i32| {
            let name = legend.lines().nth(variable as usize - 1).unwrap().as_bytes();
            let &[row, _, column, _, digit] = name.last_chunk().unwrap();
            grid.as_bytes()[usize::from((row - b'1') * 4 + column - b'1')] == digit
        };
        let is_met = |literal: i32| literal != 0 && is_true(literal.abs()) == (literal > 0);
        clauses.lines().all(|clause| clause.split(' ').any(|it| is_met(it.parse().unwrap())))
    };
    assert!(holds(SOLVED) && !holds("3421123443212143") && !holds("1234341221434321"));
}

#[test]
fn a_game_gets_the_solution_the_parts_of_a_step_and_where_to_look() {
    let made = &xsolve(&["generate", "--seed", "1", "-f", "json"], "").objects()[0];
    assert!(completes(made["result"].as_str().unwrap(), made["solution"].as_str().unwrap()));
    let nudge = &xsolve(&["hint", "--nudge", "-f", "json", UNWIND], "").objects()[0];
    assert_eq!(nudge["look"], json!([{"house": "column", "number": 2}]));
    let winged =
        ".....6..9.5.7..1..789....4.2....7.6......43.1......8...4.......5..3..6....824..3.";
    let proof = &xsolve(&["explain", "--techniques", "all", "-f", "json", winged], "").objects()[0];
    let steps = proof["steps"].as_array().unwrap();
    let wing = steps.iter().find(|step| step["technique"] == "xy-wing").unwrap();
    let names = wing["parts"].as_array().unwrap().iter().map(|part| &part["name"]);
    assert_eq!(Vec::from_iter(names), ["pivot", "pincer", "pincer"]);
}

#[test]
fn the_last_grid_of_a_response_is_the_answer() {
    let (right, wrong) = (SOLVED, "3421123443212143");
    let labelled = "**Row 1:** 3 4 2 1\nRow 2: 1 2 3 4\nRow 3: 4 3 1 2\nRow 4: 2 1 4 3";
    for (response, status) in [
        (format!("{SMALL}\n{right}\nOops, final:\n{wrong}"), "wrong"),
        (format!("{SMALL}\n{wrong}\n{right}"), "correct"),
        (format!("I had {wrong}, but in step 2: the answer is {right}."), "correct"),
        (format!("<think>{SMALL}</think><answer>**{right}**</answer>"), "correct"),
        (format!("{}{labelled}", "Hmm.\n".repeat(300)), "correct"),
        (
            format!("I had {wrong}. Let me see...\nAnswer (4x4)\n{right}\n\n1. Rows are fine"),
            "correct",
        ),
        ("Row 1: 3421.\nRow 2: 1234.\nRow 3: 4312.\nRow 4: 2143.".to_owned(), "correct"),
        ("Done. 34211234431221..".to_owned(), "partial"),
        ("[[3,4,2,1],[1,2,3,4],[4,3,1,2],[2,1,4,3]]".to_owned(), "correct"),
    ] {
        let table = format!("puzzle,answer,completion\n{SMALL},{right},\"{response}\"\n");
        let turn = |role, content: &str| json!({"role": role, "content": content});
        let chat =
            [("user", SMALL), ("assistant", wrong), ("user", "No"), ("assistant", &response)];
        let chat = json!({"messages": chat.map(|(role, content)| turn(role, content))});
        for input in [table, chat.to_string()] {
            let scores = xsolve(&["score", "-f", "json"], &input).objects();
            assert!(scores.len() == 1 && scores[0]["status"] == status, "{input}: {scores:?}");
        }
    }
}

#[test]
fn a_table_has_its_header_for_a_lone_puzzle_and_after_a_bad_record() {
    assert!(
        xsolve(&["rate", "-f", "csv", UNWIND], "").out.starts_with("name,puzzle,status,rating")
    );
    let records = format!("{{\"puzzle\":null}}\n{{\"id\":2,\"puzzle\":\"{SMALL}\"}}\n");
    let outcome = xsolve(&["solve", "-f", "csv"], records);
    assert!(outcome.lines().len() == 3 && outcome.lines()[2].starts_with("2,"), "{}", outcome.out);
}
