//! Each command of the library gives the JSON that the program prints.

use std::num::NonZero;

use serde_json::Value;
use xsolve::report::{self, Boards, COMMANDS, Collection, Command, Settings, Solve, Status};
use xsolve::{Cancel, Puzzle};

use crate::common::{AMBIGUOUS, CLASHING, UNWIND, UNWIND_SOLUTION, xsolve};

const FROM_ZERO: &str = ".Shape~9x9~0-8.~R1C1_0";

fn mixed_input() -> String {
    let variant = "1...............\n[Rules]\ndiagonals";
    [UNWIND, AMBIGUOUS, CLASHING, &UNWIND[1..], UNWIND_SOLUTION, variant].join("\n")
}

fn run(name: &str, options: &str, input: &str) -> Result<Vec<Value>, String> {
    let mut json = Vec::new();
    report::run(name, options, input, &Settings::new(), &mut json).map_err(|it| it.to_string())?;
    Ok(serde_json::Deserializer::from_slice(&json).into_iter().map(Result::unwrap).collect())
}

#[test]
fn a_collection_gets_the_json_of_the_program() {
    let (input, mut json) = (mixed_input(), Vec::new());
    let solve = Solve { limit: NonZero::new(3), ..Solve::new() };
    let collection = Collection::read(input.as_bytes()).name("<stdin>");
    assert_eq!(collection.write_json(&solve, &mut json).unwrap().total(), 6);
    let printed = xsolve(&["solve", "--limit", "3", "-f", "json"], &input).out;
    assert_eq!(String::from_utf8(json).unwrap(), printed);
}

#[test]
fn a_command_that_is_run_by_name_gets_the_json_of_the_program() {
    let (puzzles, small) = (&*mixed_input(), "3.2..........1.3");
    let proofs = xsolve(&["explain", "-f", "json"], puzzles).out;
    for (line, options, input) in [
        ("solve", "{}", puzzles),
        ("solve --limit 3 --engine dict", r#"{"limit":3,"engine":"dict","jobs":1}"#, puzzles),
        ("check --minimal", r#"{"minimal":true,"timeout":1000}"#, puzzles),
        ("count --limit 3 --shard 2/3", r#"{"limit":3,"shard":"2/3"}"#, puzzles),
        ("count --estimate --rule diagonals", r#"{"estimate":true,"rule":["diagonals"]}"#, small),
        ("candidates", "{}", puzzles),
        ("explain --why r1c2=4", r#"{"why":"r1c2=4"}"#, small),
        ("hint --nudge --techniques basics", r#"{"nudge":true,"techniques":"basics"}"#, puzzles),
        ("verify", "{}", &proofs),
        ("rate", "{}", puzzles),
        (
            "generate 3 --size 6 --seed 2 --clues 12",
            r#"{"count":3,"size":6,"seed":2,"clues":12}"#,
            "",
        ),
        ("harden --rating easy", r#"{"rating":"easy"}"#, small),
        ("repair", "{}", "1...............\n11.............."),
        ("minimize --symmetry mirror", r#"{"symmetry":"mirror"}"#, puzzles),
        ("canon", "{}", puzzles),
        ("convert --box 2x2", r#"{"box":"2x2","from":null}"#, small),
        ("cover --all", r#"{"all":true}"#, "a b\na\nb\na b\n"),
    ] {
        let arguments = Vec::from_iter(line.split(' ').chain(["-f", "json"]));
        let mut printed = xsolve(&arguments, input).objects();
        printed.iter_mut().for_each(|it| _ = it.as_object_mut().unwrap().remove("source"));
        assert!(!printed.is_empty(), "{line}");
        assert_eq!(run(arguments[0], options, input), Ok(printed), "{line}");
    }
}

#[test]
fn a_bad_name_or_option_is_refused_with_its_cause() {
    for (name, options, cause) in [
        ("slove", "{}", "no command \"slove\""),
        ("solve", "[]", "expected a map"),
        ("solve", r#"{"limt":3}"#, "unknown field `limt`"),
        ("solve", r#"{"timeout":-1}"#, "seconds above 0"),
        ("verify", r#"{"box":"2x2"}"#, "unknown field `box`"),
        ("repair", r#"{"symmetry":"round"}"#, "expected one of none, rotate180"),
        ("generate", r#"{"clues":3}"#, "the request cannot be met"),
        ("cover", r#"{"shard":"1/2"}"#, "--shard needs --count"),
    ] {
        let error = run(name, options, UNWIND).unwrap_err();
        assert!(error.contains(cause), "{name} {options}: {error}");
    }
}

#[test]
fn a_command_refuses_by_name_the_boards_that_it_does_not_take() {
    let samurai = xsolve::Grid::empty(xsolve::Shape::samurai()).to_string();
    let refusing = COMMANDS.iter().filter(|it| it.boards == Boards::Plain);
    for name in refusing.map(|command| command.name) {
        for (board, words) in
            [(&*samurai, "a samurai"), (FROM_ZERO, "a 9x9 grid with digits from 0")]
        {
            // Two of them, since a collection may put puzzles in batches.
            let answers = run(name, "{}", &format!("{board}\n{board}\n")).unwrap();
            let errors = Vec::from_iter(answers.iter().map(|answer| answer["error"].clone()));
            assert_eq!(errors, vec![format!("{name} cannot take {words}"); 2]);
        }
    }
    let outcome = xsolve(&["convert", "--shuffle"], &samurai);
    assert!(outcome.code == 2 && outcome.err.contains("cannot take a samurai"), "{outcome:?}");
}

#[test]
fn an_estimate_takes_any_board() {
    let answers = run("count", r#"{"estimate":true}"#, ".Shape~4x4~0-3").unwrap();
    assert_eq!(answers[0]["count"], 288);
}

#[test]
fn a_report_outlives_its_puzzle() {
    let report = Solve::new().report(&UNWIND.parse::<Puzzle>().unwrap()).unwrap();
    let line = std::thread::spawn(move || report.solution().unwrap().to_string());
    assert_eq!(line.join().unwrap(), UNWIND_SOLUTION);
}

#[test]
fn cancelling_ends_an_endless_collection() {
    let (cancel, puzzle) = (Cancel::new(), UNWIND.parse::<Puzzle>().unwrap());
    let endless =
        Collection::of(std::iter::repeat(puzzle)).settings(Settings::new().cancel(cancel.clone()));
    let summary = endless.write(&Solve::new(), std::io::sink(), |_, _| cancel.cancel());
    assert!(summary.unwrap().count(Status::Solved) > 0);
}
